//! The solvers.

use std::time::Instant;

use super::{Action, Answer, Estimate, Pitchers, Vessel, Water, ledger};
use crate::{Heuristic, Limit, Limits, Problem, SearchError, astar, heuristic, search::Strategy};

/// About how many branchings A*'s estimates may take in all, which is about a tenth of a second.
const SEARCH_EFFORT: u64 = 40_000;
/// How many steps are written out between two looks at the limits.
const STEPS_PER_LOOK: usize = 1 << 16;

/// A [`Solver`] could not answer. An unsolvable instance or a limit is no error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The search failed.
    #[error(transparent)]
    Search(#[from] SearchError),
}

/// Finds plans; by default a shortest one, by A* on [`Estimate::Exact`].
///
/// That search expands one state a step, but each successor's estimate is an integer program, and
/// plans can have millions of steps. So A* makes at most the last 40,000 / ((*b* + 1)(*n* + 1)²)
/// steps, though at least two, where *n* is the number of pitchers and *b* that of the branchings
/// in the start's program. Any steps before those are read off the start's cheapest ledger, which
/// is proven to lose nothing. If A* made the whole plan, its expansions equal the plan's cost.
///
/// Every other choice of method and heuristic searches for the whole plan.
///
/// ```
/// use heurist::{Limits, search::Strategy};
/// use heurist::domains::pitchers::{Estimate, Pitchers, Solver};
///
/// let solver = Solver::new().method(Strategy::IdaStar).heuristic(Estimate::Volume);
/// assert_eq!(solver.solve(&Pitchers::new([3, 5], 4)?, &Limits::new())?.cost(), Some(7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    strategy: Strategy,
    estimate: Estimate,
}

impl Default for Solver {
    fn default() -> Self {
        Self { strategy: Strategy::AStar, estimate: Estimate::Exact }
    }
}

impl Solver {
    /// A solver with the default method and heuristic.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs this algorithm. There is no search from both ends, since the goals are too many.
    pub fn method(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Uses this heuristic.
    pub fn heuristic(self, estimate: Estimate) -> Self {
        Self { estimate, ..self }
    }

    /// Solves `pitchers`. An instance without a plan is answered at once, since no search of this
    /// space would end.
    ///
    /// A plan takes four bytes a step. One that passes the memory limit is not written out.
    ///
    /// # Errors
    ///
    /// If the search fails, which is not expected.
    // Inlined so that only the programs that call it pay for compiling every strategy.
    #[inline]
    pub fn solve(&self, pitchers: &Pitchers, limits: &Limits) -> Result<Answer, SolveError> {
        let Self { strategy, estimate } = *self;
        if !pitchers.is_solvable() {
            return Ok(Answer::unsolvable());
        }
        if (strategy, estimate) == (Strategy::AStar, Estimate::Exact) {
            return Ok(pitchers.shortest_plan(limits)?);
        }
        // One expansion may ask for a hundred slow estimates, which must not outlast the limits.
        let watch = Watch::new(limits);
        let hurried = heuristic::from_fn(|water: &Water| match estimate {
            Estimate::Exact if watch.reached().is_some() => {
                Estimate::Volume.estimate(pitchers, water)
            }
            _ => estimate.estimate(pitchers, water),
        });
        Ok(strategy.run(pitchers, hurried, &pitchers.for_search(&watch))?.into())
    }
}

impl Pitchers {
    /// The default method, for an instance that has a plan.
    fn shortest_plan(&self, limits: &Limits) -> Result<Answer, SearchError> {
        let watch = Watch::new(limits);
        let least = self.cheapest_ledger(&watch);
        let steps = least.lower_bound;
        let Some(loads) = least.loads else {
            return Ok(Answer::stopped(watch.reached().unwrap_or(Limit::Memory), steps));
        };
        let effort_per_step = (1 + least.branchings) * (self.capacities().len() as u64 + 1).pow(2);
        let searched = (SEARCH_EFFORT / effort_per_step).max(2).min(steps);
        let (mut plan, water) = match self.open(&loads, steps - searched, steps, &watch) {
            Ok(opening) => opening,
            Err(limit) => return Ok(Answer::stopped(limit, steps)),
        };

        // A* is done before it gets to a state that is farther off, so how far does not matter.
        let estimate = heuristic::from_fn(|water: &Water| {
            ledger::cheapest(self, water, searched + 1, &mut |_| watch.reached().is_some())
                .lower_bound
        });
        let ending = Ending { pitchers: self, start: water };
        let report = astar(&ending, estimate).limits(self.for_search(&watch)).run()?;
        let answer = Answer::from(report).map_cost(|rest| rest + steps - searched);
        Ok(answer.with_lower_bound(steps).map_actions(|rest| {
            // A search that was stopped has no steps, and the opening alone is no plan.
            if rest.is_empty() {
                return rest;
            }
            plan.extend(rest);
            plan
        }))
    }

    /// The length of a shortest plan, or `None` if there is no plan, without writing it out.
    ///
    /// ```
    /// use heurist::{Limits, domains::pitchers::Pitchers};
    ///
    /// let close = Pitchers::new([2_000_000_001, 2_000_000_000], 1_000_000_000)?;
    /// assert_eq!(close.fewest_steps(&Limits::new()), Ok(Some(3_999_999_999)));
    /// # Ok::<(), heurist::domains::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The limit that was reached: [`Limit::Cost`] if every plan has 10¹⁰ steps or more.
    pub fn fewest_steps(&self, limits: &Limits) -> Result<Option<u64>, Limit> {
        if !self.is_solvable() {
            return Ok(None);
        }
        let watch = Watch::new(limits);
        let least = self.cheapest_ledger(&watch);
        match least.loads {
            Some(_) => Ok(Some(least.lower_bound)),
            None => Err(watch.reached().unwrap_or(Limit::Cost)),
        }
    }

    fn cheapest_ledger(&self, watch: &Watch<'_>) -> ledger::Least {
        ledger::cheapest(self, &self.start(), ledger::HORIZON, &mut |_| watch.reached().is_some())
    }

    /// The first `count` of the `total` steps that carry `loads`, and the state after them.
    fn open(
        &self,
        loads: &[i128],
        count: u64,
        total: u64,
        watch: &Watch<'_>,
    ) -> Result<(Vec<Action>, Water), Limit> {
        let most = watch.limits.memory().unwrap_or(usize::MAX) / size_of::<Action>();
        let total =
            usize::try_from(total).ok().filter(|&total| total <= most).ok_or(Limit::Memory)?;
        let (mut plan, mut water) = (Vec::new(), self.start());
        plan.try_reserve_exact(total).map_err(|_| Limit::Memory)?;
        for action in carry(loads).take(count as usize) {
            if plan.len() % STEPS_PER_LOOK == 0 {
                watch.reached().map_or(Ok(()), Err)?;
            }
            self.apply(&mut water, action);
            plan.push(action);
        }
        Ok((plan, water))
    }

    /// What is left of the limits. A search does not count the memory that states own, so its
    /// share is cut to leave room for that.
    fn for_search(&self, watch: &Watch<'_>) -> Limits {
        const ALLOCATOR_OVERHEAD: usize = 16;
        let limits = watch.limits.after(watch.began.elapsed(), 0);
        let counted = 2 * size_of::<Water>();
        let owned = size_of_val(self.capacities()) + ALLOCATOR_OVERHEAD;
        match limits.memory() {
            Some(bytes) => limits.memory_limit(bytes / (counted + owned) * counted),
            None => limits,
        }
    }
}

/// The steps that carry `loads` with pitchers that begin empty: all that go into the tank, and
/// then all that come out of it, of which each pitcher keeps its last.
fn carry(loads: &[i128]) -> impl Iterator<Item = Action> {
    let pitchers =
        || (0..).zip(loads).map(|(number, &loads)| (number, Vessel::Pitcher(number), loads));
    let by_turns =
        |pair: [Action; 2], steps: i128| pair.into_iter().cycle().take(steps.max(0) as usize);
    let adding = pitchers().flat_map(move |(number, pitcher, loads)| {
        by_turns([Action::Fill(number), Action::Pour(pitcher, Vessel::Tank)], 2 * loads)
    });
    let taking = pitchers().flat_map(move |(_, pitcher, loads)| {
        by_turns([Action::Pour(Vessel::Tank, pitcher), Action::Empty(pitcher)], -2 * loads - 1)
    });
    adding.chain(taking)
}

/// Watches the clock and the cancel token during work that is no search.
struct Watch<'a> {
    limits: &'a Limits,
    began: Instant,
}

impl<'a> Watch<'a> {
    fn new(limits: &'a Limits) -> Self {
        Self { limits, began: Instant::now() }
    }

    fn reached(&self) -> Option<Limit> {
        if self.limits.token().is_some_and(|token| token.is_cancelled()) {
            return Some(Limit::Cancelled);
        }
        self.limits.time().filter(|&time| self.began.elapsed() >= time).map(|_| Limit::Time)
    }
}

/// The same rules from a later start, without the states in which several pitchers are partly
/// full. Each of those doubles the work of an estimate, and a ledger's plan never adds one.
struct Ending<'a> {
    pitchers: &'a Pitchers,
    start: Water,
}

impl Problem for Ending<'_> {
    type State = Water;
    type Action = Action;
    type Cost = u64;

    fn start(&self) -> Water {
        self.start.clone()
    }

    fn is_goal(&self, water: &Water) -> bool {
        self.pitchers.is_goal(water)
    }

    fn successors(&self, water: &Water, mut visit: impl FnMut(Action, Water, u64)) {
        self.pitchers.successors(water, |action, next, cost| {
            if self.pitchers.partly_full(&next) <= 1 {
                visit(action, next, cost);
            }
        });
    }
}
