//! The heuristics.

use std::cell::RefCell;

use super::{
    Grid, State, Toll,
    bounds::{Bounds, Watch},
    errands::Fates,
};
use crate::{Cost, Heuristic, Limits, Problem, domains::names::named};

/// A way to estimate what remains. An [`Estimator`] computes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Estimate {
    /// For greedy search: the pick-ups, drops and kills that remain, and then the steps to the
    /// nearest of them. It is not admissible.
    Workload,
    /// For greedy search: like [`Workload`](Self::Workload), but each kill ahead and each wound
    /// weighs in, so that Neo fetches hostages before they turn and spares his health. It is not
    /// admissible.
    Strain,
    /// The deaths of hostages who could not be saved even if Neo cared for them alone; and the kills
    /// of those who have turned or cannot be reached before they do, of the agents who stand in
    /// every such kill's way, and of those who wall in a hostage or the booth.
    ///
    /// It is admissible. Each hostage is judged with the agents removed and every pill at its
    /// service, which can only help. Each other kill is counted for a different agent.
    Deadlines,
    /// [`Deadlines`](Self::Deadlines), with all the other hostages routed together: one more death
    /// if no order of pick-ups, drops and pills saves them, or else the kills it takes to make the
    /// walks short enough.
    ///
    /// It is admissible. A plan with no more deaths than `Deadlines` counts saves all the others, and
    /// if it kills *k* agents, none of its walks beats the shortest that crosses *k* agents.
    Routes,
}

named!(Estimate {
    Workload => "workload",
    Strain => "strain",
    Deadlines => "deadlines",
    Routes => "routes",
});

impl Estimate {
    /// Whether it never exceeds the cost that remains.
    #[must_use]
    pub fn is_admissible(self) -> bool {
        matches!(self, Self::Deadlines | Self::Routes)
    }

    pub(super) fn of(self, bounds: &mut Bounds<'_>, state: &State, fates: &Fates) -> Toll {
        match self {
            Self::Deadlines => return bounds.by_deadlines(state, fates),
            Self::Routes => return bounds.by_routes(state, fates),
            Self::Workload | Self::Strain => {}
        }
        let Some(outlook) = bounds.outlook(state, fates) else { return Toll::INFINITY };
        let mut work = chores(state) + outlook.agents;
        if self == Self::Strain {
            let spare = state.stamina() - outlook.strikes;
            work = 3 * work + 2 * outlook.strikes + 4 * work.min(1) * 3_u32.saturating_sub(spare);
        }
        (work, bounds.steps_to_work(state))
    }
}

/// The actions that remain apart from moves, roughly: two for each hostage at large, one to unload.
pub(super) fn chores(state: &State) -> u32 {
    2 * (state.waiting | state.turned).count_ones() + u32::from(state.load > 0)
}

/// An [`Estimate`] as a [`Heuristic`] for one grid. It remembers what it has worked out.
///
/// ```
/// use heurist::{astar, domains::matrix::{Estimate, Estimator, Grid}};
///
/// let grid: Grid = "1,4;1;0,0;0,3;0,1;;;0,2,50".parse()?;
/// let report = astar(&grid, Estimator::new(&grid, Estimate::Routes)).dominance().run()?;
/// assert_eq!(report.cost(), Some((0, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Estimator<'a> {
    estimate: Estimate,
    bounds: RefCell<Bounds<'a>>,
}

impl<'a> Estimator<'a> {
    /// Prepares `estimate` for the states of `grid`, and of no other.
    #[must_use]
    pub fn new(grid: &'a Grid, estimate: Estimate) -> Self {
        Self::within(grid, estimate, &Limits::new())
    }

    /// Like [`new`](Self::new), but it remembers no more than a third of the memory limit holds, and
    /// gives weaker estimates quickly once the time has run out or the token is cancelled.
    #[must_use]
    pub fn within(grid: &'a Grid, estimate: Estimate, limits: &Limits) -> Self {
        Self { estimate, bounds: RefCell::new(Bounds::new(grid, Watch::start(limits))) }
    }
}

impl Heuristic<Grid> for Estimator<'_> {
    fn estimate(&self, grid: &Grid, state: &State) -> Toll {
        if grid.is_goal(state) {
            return Toll::ZERO;
        }
        self.estimate.of(&mut self.bounds.borrow_mut(), state, &Fates::default())
    }
}
