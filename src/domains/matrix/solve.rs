//! Running a strategy, typed and with the assignment's strings.

use std::{
    io::{self, Write},
    time::Duration,
};

use super::{
    anytime,
    error::SolveError,
    estimate::{Estimate, Estimator},
    grid::Grid,
    planner::{Answer, Planner, TRANSPOSITIONS},
    rules::State,
    strategy::{Model, Strategy},
    subproblem::{Method, Shared},
};
use crate::{
    Limits, Outcome, TieBreak, bfs,
    domains::drawing::Drawing,
    iddfs,
    search::{Budget, Portfolio},
    ucs,
};

/// The memory limit of a solver that is given none.
const DEFAULT_MEMORY: usize = 2 << 30;
/// The time limit of the anytime solver when it is given none.
const DEFAULT_TIME: Duration = Duration::from_secs(60);

impl Grid {
    /// Searches for a plan on the strategy's [default model](Strategy::default_model), and replays
    /// it by the rules. Without a memory limit, 2 GiB applies.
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
        self.solve_on(strategy.default_model(), strategy, limits)
    }

    /// [`solve`](Self::solve) on the given model, so that strategies can be compared.
    ///
    /// # Errors
    ///
    /// Only through a bug in this crate.
    ///
    /// ```
    /// use heurist::{Limits, domains::matrix::{Grid, Model, Strategy}};
    ///
    /// let grid: Grid = "1,9;1;0,0;0,8;;;;0,4,50".parse()?;
    /// let nodes = |model| {
    ///     let answer = grid.solve_on(model, Strategy::BreadthFirst, &Limits::new());
    ///     answer.map(|answer| answer.stats().expanded)
    /// };
    /// assert!(nodes(Model::Macro)? < nodes(Model::Actions)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn solve_on(
        &self,
        model: Model,
        strategy: Strategy,
        limits: &Limits,
    ) -> Result<Answer, SolveError> {
        self.run_strategy(model, strategy, limits, &mut Drawing::unwanted())
    }

    /// [`solve_on`](Self::solve_on), with the first `max_nodes` nodes of its search as Graphviz DOT:
    /// see [`SearchTree`](crate::search::SearchTree). Of several searches, the one that found the
    /// plan is drawn, or else the last.
    ///
    /// ```
    /// use heurist::{Limits, domains::matrix::{Estimate, Grid, Strategy}, search};
    ///
    /// let (grid, limits): (Grid, _) = ("1,3;1;0,0;0,2;;;;0,1,50".parse()?, Limits::new());
    /// let strategy = Strategy::UniformCost;
    /// let (answer, dot) = grid.solve_with_tree(strategy.default_model(), strategy, &limits, 100)?;
    /// assert!(answer.is_optimal() && dot.contains("digraph"));
    ///
    /// let (same, _) = grid.solve_by_with_tree(search::Strategy::AStar, Estimate::Routes, &limits, 100)?;
    /// assert_eq!(same.cost(), answer.cost());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only through a bug in this crate.
    #[inline]
    pub fn solve_with_tree(
        &self,
        model: Model,
        strategy: Strategy,
        limits: &Limits,
        max_nodes: usize,
    ) -> Result<(Answer, String), SolveError> {
        Drawing::of(max_nodes, |drawing| self.run_strategy(model, strategy, limits, drawing))
    }

    #[inline]
    fn run_strategy(
        &self,
        model: Model,
        strategy: Strategy,
        limits: &Limits,
        drawing: &mut Drawing,
    ) -> Result<Answer, SolveError> {
        let method = match strategy {
            Strategy::Anytime => return self.run_anytime(model, limits, drawing, &mut |_| {}),
            Strategy::BreadthFirst => Method::BreadthFirst,
            Strategy::DepthFirst => Method::DepthFirst,
            Strategy::IterativeDeepening => Method::IterativeDeepening,
            Strategy::UniformCost => Method::UniformCost,
            Strategy::Greedy1 => Method::Greedy(Estimate::Workload),
            Strategy::Greedy2 => Method::Greedy(Estimate::Strain),
            Strategy::AStar1 => Method::AStar(Estimate::Deadlines),
            Strategy::AStar2 => Method::AStar(Estimate::Routes),
        };
        let limits = with_defaults(limits);
        if model == Model::Macro || strategy.default_model() == Model::Macro {
            return self.plan(model, limits, drawing, |planner| planner.solve(method));
        }
        // These three need neither bounds nor refinement, so they search the grid itself.
        let label = |state: &State| self.describe(state);
        let report = drawing.record(label, |observer| match method {
            Method::BreadthFirst => bfs(self).limits(limits).observer(observer).run(),
            Method::IterativeDeepening => {
                let search = iddfs(self).transposition_table(TRANSPOSITIONS);
                search.limits(limits).observer(observer).run()
            }
            // Most steps are free. Taking ties in order keeps the plan from wandering.
            _ => {
                let search = ucs(self).tie_break(TieBreak::InsertionOrder);
                search.limits(limits).observer(observer).run()
            }
        });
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
        self.run_algorithm(algorithm, estimate, limits, &mut Drawing::unwanted())
    }

    /// [`solve_by`](Self::solve_by), with a tree as from [`solve_with_tree`](Self::solve_with_tree).
    ///
    /// # Errors
    ///
    /// Only through a bug in this crate.
    #[inline]
    pub fn solve_by_with_tree(
        &self,
        algorithm: crate::search::Strategy,
        estimate: Estimate,
        limits: &Limits,
        max_nodes: usize,
    ) -> Result<(Answer, String), SolveError> {
        Drawing::of(max_nodes, |drawing| self.run_algorithm(algorithm, estimate, limits, drawing))
    }

    #[inline]
    fn run_algorithm(
        &self,
        algorithm: crate::search::Strategy,
        estimate: Estimate,
        limits: &Limits,
        drawing: &mut Drawing,
    ) -> Result<Answer, SolveError> {
        let mut budget = Budget::start(with_defaults(limits));
        let estimator = Estimator::on_budget(self, estimate, &mut budget);
        let report = drawing.record(
            |state| self.describe(state),
            |observer| algorithm.run_observed(self, estimator, &budget.left(), observer),
        );
        let answer = Answer::from(report?);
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
        self.run_anytime(Model::Macro, limits, &mut Drawing::unwanted(), &mut on_plan)
    }

    #[inline]
    fn run_anytime(
        &self,
        model: Model,
        limits: &Limits,
        drawing: &mut Drawing,
        on_plan: &mut dyn FnMut(&Answer),
    ) -> Result<Answer, SolveError> {
        let limits = with_defaults(limits).time_limit(limits.time().unwrap_or(DEFAULT_TIME));
        self.plan(model, limits, drawing, |planner| anytime::solve(planner, on_plan))
    }

    /// Calls `run` with a planner for this grid.
    fn plan<T>(
        &self,
        model: Model,
        limits: Limits,
        drawing: &mut Drawing,
        run: impl FnOnce(Planner<'_, '_>) -> T,
    ) -> T {
        let mut portfolio = Portfolio::start(limits);
        let shared = &Shared::new(self, model, portfolio.budget_mut());
        run(Planner { shared, portfolio, drawing })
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
