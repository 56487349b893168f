//! The solvers.

use super::{Action, Answer, Estimate, Pitchers, Vessel, Water, program};
use crate::{
    Heuristic, Limit, Limits, Problem, SearchError, astar,
    domains::drawing::Drawing,
    heuristic, problem,
    search::{Budget, Strategy},
};

/// About how many branchings A*'s estimates may take in all, which is about a tenth of a second.
const SEARCH_EFFORT: u64 = 40_000;
/// How many steps are written out between two checks of the limits.
const STEPS_PER_CHECK: usize = 1 << 16;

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
/// plans can have millions of steps. So A* makes only as many of the last steps as take about a
/// tenth of a second. Any steps before those are read off the solution of the start's program,
/// which is proven to lose nothing. If A* made the whole plan, its expansions equal the plan's cost.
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
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    strategy: Option<Strategy>,
    estimate: Estimate,
    /// [`Solver::search`]. Only the methods that choose a strategy or a heuristic name it, so a
    /// program that calls neither does not compile every strategy.
    search: Option<SearchFn>,
}

type SearchFn = fn(&Solver, &Pitchers, &Budget, &mut Drawing) -> Result<Answer, SearchError>;

impl Solver {
    /// A solver with the default method and heuristic.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs this algorithm. There is no search from both ends, since the goals are too many.
    #[inline]
    pub fn method(self, strategy: Strategy) -> Self {
        Self { strategy: Some(strategy), search: Some(Self::search), ..self }
    }

    /// Uses this heuristic.
    #[inline]
    pub fn heuristic(self, estimate: Estimate) -> Self {
        Self { estimate, search: Some(Self::search), ..self }
    }

    /// Solves `pitchers`. An instance without a plan is answered at once, since no search of this
    /// space would end.
    ///
    /// A plan takes four bytes a step. One that passes the memory limit is not written out.
    ///
    /// # Errors
    ///
    /// If the search fails, which is not expected.
    #[inline]
    pub fn solve(&self, pitchers: &Pitchers, limits: &Limits) -> Result<Answer, SolveError> {
        self.answer(pitchers, limits, &mut Drawing::unwanted())
    }

    /// [`solve`](Self::solve), with the first `max_nodes` nodes of its search as Graphviz DOT: see
    /// [`SearchTree`](crate::search::SearchTree). Where the default method searches only for the
    /// last steps of a long plan, the root is the state before those, and *g* counts from there.
    ///
    /// ```
    /// use heurist::{Limits, domains::pitchers::{Pitchers, Solver}};
    ///
    /// let (_, dot) = Solver::new().solve_with_tree(&Pitchers::new([3, 5], 5)?, &Limits::new(), 100)?;
    /// assert!(dot.contains("0 0, inf 5"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `solve`.
    #[inline]
    pub fn solve_with_tree(
        &self,
        pitchers: &Pitchers,
        limits: &Limits,
        max_nodes: usize,
    ) -> Result<(Answer, String), SolveError> {
        Drawing::of(max_nodes, |drawing| self.answer(pitchers, limits, drawing))
    }

    #[inline]
    fn answer(
        &self,
        pitchers: &Pitchers,
        limits: &Limits,
        drawing: &mut Drawing,
    ) -> Result<Answer, SolveError> {
        let budget = &Budget::start(limits.clone());
        Ok(match self.search {
            _ if !pitchers.is_solvable() => Answer::unsolvable(),
            Some(search) => search(self, pitchers, budget, drawing)?,
            None => pitchers.shortest_plan(budget, drawing)?,
        })
    }

    #[inline]
    fn search(
        &self,
        pitchers: &Pitchers,
        budget: &Budget,
        drawing: &mut Drawing,
    ) -> Result<Answer, SearchError> {
        let strategy = self.strategy.unwrap_or(Strategy::AStar);
        if (strategy, self.estimate) == (Strategy::AStar, Estimate::Exact) {
            return pitchers.shortest_plan(budget, drawing);
        }
        // One expansion may ask for a hundred slow estimates, which must not outlast the limits.
        let estimate = heuristic::from_fn(|water: &Water| match self.estimate {
            Estimate::Exact if budget.interrupted().is_some() => {
                Estimate::Volume.estimate(pitchers, water)
            }
            chosen => chosen.estimate(pitchers, water),
        });
        let limits = &pitchers.search_limits(budget);
        let report = drawing.record(label, |observer| {
            strategy.run_observed(pitchers, estimate, limits, observer)
        })?;
        Ok(report.into())
    }
}

impl Pitchers {
    /// The default method, for an instance that has a plan.
    #[inline]
    fn shortest_plan(&self, budget: &Budget, drawing: &mut Drawing) -> Result<Answer, SearchError> {
        let minimum = self.minimize(&self.start(), program::MAX_COST, budget);
        let steps = minimum.lower_bound;
        let Some(loads) = minimum.loads else {
            return Ok(Answer::stopped(budget.interrupted().unwrap_or(Limit::Memory), steps));
        };
        let step_effort = (1 + minimum.branchings) * (self.capacities().len() as u64 + 1).pow(2);
        let searched = (SEARCH_EFFORT / step_effort).max(2).min(steps);
        let (mut plan, water) = match self.prefix(&loads, steps - searched, steps, budget) {
            Ok(prefix) => prefix,
            Err(limit) => return Ok(Answer::stopped(limit, steps)),
        };

        // Each partly full pitcher doubles the work of an estimate, and the plan needs at most one.
        let successors = |water: &Water| {
            let mut steps = Vec::new();
            self.successors(water, |action, next, cost| steps.push((action, next, cost)));
            steps.into_iter().filter(|(_, next, _)| self.partly_full(next) <= 1)
        };
        let suffix = problem::from_fn(water, successors, |water| self.is_goal(water));
        // A* expands no state that is farther from the goal than its start, so estimates are capped.
        let estimate =
            heuristic::from_fn(|water| self.minimize(water, searched + 1, budget).lower_bound);
        let search = astar(&suffix, estimate).limits(self.search_limits(budget));
        let report = drawing.record(label, |observer| search.observer(observer).run())?;
        let answer = match report.solution() {
            Some(suffix) => {
                plan.extend(suffix.actions());
                Answer::solved(plan, steps - searched + suffix.cost(), steps)
            }
            None => Answer::stopped(report.limit().ok_or(SearchError::MissingStep)?, steps),
        };
        Ok(answer.with_stats(report.stats()))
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
        let budget = Budget::start(limits.clone());
        let minimum = self.minimize(&self.start(), program::MAX_COST, &budget);
        match minimum.loads {
            Some(_) => Ok(Some(minimum.lower_bound)),
            None => Err(budget.interrupted().unwrap_or(Limit::Cost)),
        }
    }

    fn minimize(&self, water: &Water, cap: u64, budget: &Budget) -> program::Minimum {
        program::minimize(self, water, cap, &mut |_| budget.interrupted().is_some())
    }

    /// The first `count` of the `total` steps that carry `loads`, and the state after them.
    fn prefix(
        &self,
        loads: &[i128],
        count: u64,
        total: u64,
        budget: &Budget,
    ) -> Result<(Vec<Action>, Water), Limit> {
        let most = budget.left().memory().unwrap_or(usize::MAX) / size_of::<Action>();
        let total =
            usize::try_from(total).ok().filter(|&total| total <= most).ok_or(Limit::Memory)?;
        let (mut plan, mut water) = (Vec::new(), self.start());
        plan.try_reserve_exact(total).map_err(|_| Limit::Memory)?;
        for action in carry(loads).take(count as usize) {
            if plan.len() % STEPS_PER_CHECK == 0 {
                budget.interrupted().map_or(Ok(()), Err)?;
            }
            self.apply(&mut water, action);
            plan.push(action);
        }
        Ok((plan, water))
    }

    /// What is left of the limits. A search does not count the memory that states own, so its
    /// share is cut to leave room for that.
    fn search_limits(&self, budget: &Budget) -> Limits {
        const ALLOCATOR_OVERHEAD: usize = 16;
        let limits = budget.left();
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

/// The content of each pitcher in order, and then that of the infinite one.
fn label(water: &Water) -> String {
    let contents: Vec<_> = water.pitchers().iter().map(u64::to_string).collect();
    format!("{}, inf {}", contents.join(" "), water.tank())
}
