//! The heuristics.

use std::cell::RefCell;

use super::{
    bounds::Bounds,
    grid::Grid,
    node::Commitments,
    rules::{PlanCost, State},
};
use crate::{Cost, Heuristic, Limits, Problem, domains::names::named, search::Budget};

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

    pub(super) fn of(
        self,
        bounds: &mut Bounds<'_>,
        state: &State,
        commitments: &Commitments,
    ) -> PlanCost {
        if self.is_admissible() {
            return bounds.cost_to_go(state, commitments, self == Self::Routes);
        }
        let Some(ahead) = bounds.if_survivable(state, commitments) else {
            return PlanCost::INFINITY;
        };
        let mut work = state.tasks_left() + ahead.agent_kills;
        if self == Self::Strain {
            // While any work is left, having fewer than three kill actions to spare is penalised.
            let spare = state.kill_actions_left() - ahead.kill_actions;
            work =
                3 * work + 2 * ahead.kill_actions + 4 * work.min(1) * 3_u32.saturating_sub(spare);
        }
        (work, bounds.steps_to_next_task(state))
    }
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
        Self::on_budget(grid, estimate, &mut Budget::start(limits.clone()))
    }

    pub(super) fn on_budget(grid: &'a Grid, estimate: Estimate, budget: &mut Budget) -> Self {
        Self { estimate, bounds: Bounds::new(grid, budget).into() }
    }
}

impl Heuristic<Grid> for Estimator<'_> {
    fn estimate(&self, grid: &Grid, state: &State) -> PlanCost {
        if grid.is_goal(state) {
            return PlanCost::ZERO;
        }
        self.estimate.of(&mut self.bounds.borrow_mut(), state, &Commitments::default())
    }
}
