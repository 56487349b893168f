//! The strategies, typed and as the assignment's strings.

use std::{
    io::{self, Write},
    time::Duration,
};

use super::{
    anytime,
    error::SolveError,
    estimate::{Estimate, Estimator},
    grid::Grid,
    planner::{Answer, Planner},
    subproblem::{Method, Shared},
};
use crate::{
    Limits, Outcome, TieBreak, bfs,
    domains::names::named,
    iddfs,
    search::{Budget, Portfolio},
    ucs,
};

/// The memory limit of a solver that is given none.
const DEFAULT_MEMORY: usize = 2 << 30;
/// The time limit of the anytime solver when it is given none.
const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// Paths cross all the time, so iterative deepening is hopeless without a table.
const TRANSPOSITIONS: usize = 1 << 23;

/// How to solve a grid: the assignment's eight strategies, and the one to use.
///
/// `BF`, `ID` and `UC` expand a node for each action. The others expand one for each *macro
/// action*: a walk and then a `carry`, `drop`, `takePill` or `kill`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// `BF`: the fewest actions, whatever their cost. For small grids.
    BreadthFirst,
    /// `DF`: any plan.
    DepthFirst,
    /// `ID`: the fewest actions, whatever their cost. For small grids.
    IterativeDeepening,
    /// `UC`: the optimum. For small grids.
    UniformCost,
    /// `GR1`: any plan, by greedy search with [`Estimate::Workload`].
    Greedy1,
    /// `GR2`: any plan, by greedy search with [`Estimate::Strain`].
    Greedy2,
    /// `AS1`: the optimum, by A* with [`Estimate::Deadlines`].
    AStar1,
    /// `AS2`: the optimum, by A* with [`Estimate::Routes`].
    AStar2,
    /// `anytime`: a plan at once, better ones as it goes, and then the proof. It stops after 60
    /// seconds unless it is given another time limit.
    #[default]
    Anytime,
}

named!(Strategy {
    BreadthFirst => "BF",
    DepthFirst => "DF",
    IterativeDeepening => "ID",
    UniformCost => "UC",
    Greedy1 => "GR1",
    Greedy2 => "GR2",
    AStar1 => "AS1",
    AStar2 => "AS2",
    Anytime => "anytime",
});

impl Grid {
    /// Searches for a plan, and replays it by the rules. Without a memory limit, 2 GiB applies.
    ///
    /// # Errors
    ///
    /// Only through a bug in this crate. Reaching a limit is an [`Outcome`].
    ///
    /// ```
    /// use heurist::{Limits, domains::matrix::{Strategy, gen_grid}};
    ///
    /// let answer = gen_grid(1).solve(Strategy::Anytime, &Limits::new())?;
    /// assert!(answer.is_optimal());
    /// # Ok::<(), heurist::domains::matrix::SolveError>(())
    /// ```
    #[inline]
    pub fn solve(&self, strategy: Strategy, limits: &Limits) -> Result<Answer, SolveError> {
        let limits = with_defaults(limits);
        let plan = |method| self.plan(&limits, |planner| planner.solve(method));
        let report = match strategy {
            Strategy::Anytime => return self.solve_anytime(&limits, |_| {}),
            Strategy::DepthFirst => return plan(Method::DepthFirst),
            Strategy::Greedy1 => return plan(Method::Greedy(Estimate::Workload)),
            Strategy::Greedy2 => return plan(Method::Greedy(Estimate::Strain)),
            Strategy::AStar1 => return plan(Method::AStar(Estimate::Deadlines)),
            Strategy::AStar2 => return plan(Method::AStar(Estimate::Routes)),
            Strategy::BreadthFirst => bfs(self).limits(limits).run(),
            Strategy::IterativeDeepening => {
                iddfs(self).transposition_table(TRANSPOSITIONS).limits(limits).run()
            }
            // Most steps are free. Taking ties in order keeps the plan from wandering.
            Strategy::UniformCost => {
                ucs(self).tie_break(TieBreak::InsertionOrder).limits(limits).run()
            }
        };
        self.replayed(report?.into())
    }

    /// Runs any of the engine's algorithms on single actions, which suits only small grids.
    ///
    /// Unlike a search of your own, it claims no bound from an estimate that is not admissible.
    ///
    /// # Errors
    ///
    /// Only through a bug in this crate.
    #[inline]
    pub fn solve_by(
        &self,
        algorithm: crate::search::Strategy,
        estimate: Estimate,
        limits: &Limits,
    ) -> Result<Answer, SolveError> {
        let mut budget = Budget::start(with_defaults(limits));
        let estimator = Estimator::on_budget(self, estimate, &mut budget);
        let answer = Answer::from(algorithm.run(self, estimator, &budget.left())?);
        let is_sound = estimate.is_admissible() || !algorithm.is_informed();
        if is_sound || answer.outcome() == Outcome::Unsolvable {
            return self.replayed(answer);
        }
        self.replayed(answer.with_lower_bound((0, 0)))
    }

    fn replayed(&self, answer: Answer) -> Result<Answer, SolveError> {
        if answer.outcome() == Outcome::Solved {
            self.replay(answer.actions())?;
        }
        Ok(answer)
    }

    /// [`solve`](Self::solve) by [`Strategy::Anytime`], calling `on_plan` with each better plan.
    ///
    /// At a limit, the answer has the best plan so far and a proven lower bound.
    ///
    /// # Errors
    ///
    /// Only through a bug in this crate.
    ///
    /// ```
    /// use heurist::{Limits, domains::matrix::gen_grid};
    ///
    /// let mut costs = Vec::new();
    /// let answer = gen_grid(1).solve_anytime(&Limits::new(), |plan| costs.extend(plan.cost()))?;
    /// assert_eq!(costs.pop(), answer.cost());
    /// # Ok::<(), heurist::domains::matrix::SolveError>(())
    /// ```
    pub fn solve_anytime(
        &self,
        limits: &Limits,
        mut on_plan: impl FnMut(&Answer),
    ) -> Result<Answer, SolveError> {
        let limits = with_defaults(limits).time_limit(limits.time().unwrap_or(DEFAULT_TIME));
        self.plan(&limits, |planner| anytime::solve(planner, &mut on_plan))
    }

    /// Calls `run` with a planner for this grid.
    fn plan<T>(&self, limits: &Limits, run: impl FnOnce(Planner<'_, '_>) -> T) -> T {
        let mut portfolio = Portfolio::start(limits.clone());
        let shared = &Shared::new(self, portfolio.budget_mut());
        run(Planner { shared, portfolio })
    }
}

fn with_defaults(limits: &Limits) -> Limits {
    limits.clone().memory_limit(limits.memory().unwrap_or(DEFAULT_MEMORY))
}

/// An answer as the assignment wants it: `plan;deaths;kills;nodes`, or `No Solution`.
///
/// # Errors
///
/// With [`SolveError::Stopped`] if a limit was reached without a plan.
pub fn answer_line(answer: &Answer) -> Result<String, SolveError> {
    match (answer.cost(), answer.limit()) {
        (Some((deaths, kills)), _) => {
            let plan: Vec<_> = answer.actions().iter().map(|action| action.name()).collect();
            Ok(format!("{};{deaths};{kills};{}", plan.join(","), answer.stats().expanded))
        }
        (None, Some(limit)) => Err(SolveError::Stopped(limit)),
        (None, None) => Ok("No Solution".to_owned()),
    }
}

/// The assignment's interface: solves a grid string by a [`Strategy`]'s name, and gives the
/// [`answer_line`]. With `visualize` it prints each step to standard output.
///
/// # Errors
///
/// If the grid or the name is wrong, or the search needs more than 2 GiB.
///
/// ```
/// use heurist::domains::matrix::solve;
///
/// let answer = solve("1,3;1;0,0;0,2;;;;0,1,50", "AS1", false)?;
/// assert!(answer.starts_with("right,carry,right,drop;0;0;"));
/// # Ok::<(), heurist::domains::matrix::SolveError>(())
/// ```
#[inline]
pub fn solve(grid: &str, strategy: &str, visualize: bool) -> Result<String, SolveError> {
    let grid: Grid = grid.parse()?;
    let answer = grid.solve(strategy.parse()?, &Limits::new())?;
    if visualize && answer.outcome() == Outcome::Solved {
        write!(io::stdout().lock(), "{}", grid.replay(answer.actions())?)?;
    }
    answer_line(&answer)
}
