//! Choosing a method for a board.

use std::time::Duration;

use super::{
    Answer, AnyPuzzle, Board, Estimate, Goal, Manhattan, Method, Partition, Portfolio, SolveError,
    Tables,
    heuristics::TableFree,
    searches::{self, Job, Prepared, Stopped},
    subgoals,
};
use crate::{
    Heuristic, Limit, Limits, Problem, SearchError,
    domains::drawing::Drawing,
    precomputed::{BuildError, Builder},
    search::{Budget, Strategy},
};

/// The largest side on which the default always waits for the proof.
const LARGEST_PROVEN: usize = 4;
const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// A board that takes fewer expansions than this is solved before any table could be built.
const EASY: u64 = 500_000;
/// Up to this many expansions IDA* stays on one thread, which makes its plan the same on each run.
const SERIAL: u64 = 5_000_000;
/// Time is shared out in slices, each a hundredth of the whole but no longer than this.
const LONGEST_SLICE: Duration = Duration::from_millis(100);
/// With a gap this small between plan and bound, the proof needs at most two more iterations.
const SMALL_GAP: u32 = 4;

/// [`searches::method`]. Only [`Solver::method`] and [`Solver::solve_with_tree`] name it, so a
/// program that calls neither does not compile every method.
type MethodRunner = fn(&AnyPuzzle, Job<'_>, &mut Portfolio) -> Stopped;

/// Solves boards, and keeps the tables that it builds for the next one.
///
/// By default a board of side 4 or less is solved optimally, by IDA*. Most larger ones are beyond
/// any known optimal solver, so they get 10 s unless the limits give a time. The answer is then the
/// proven optimum, or else the best plan found, with a proven lower bound.
///
/// ```
/// use std::time::Duration;
/// use heurist::{Limits, domains::npuzzle::{Board, Goal, Solver}};
///
/// let board = Board::generate(7, Goal::BlankLast, 1)?;
/// let answer = Solver::new().solve(&board, &Limits::new().time_limit(Duration::from_millis(50)))?;
/// assert!(answer.lower_bound() < answer.cost().unwrap());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    goal: Goal,
    /// It takes the place of `goal`.
    goal_board: Option<Board>,
    method: Option<Method>,
    runner: Option<MethodRunner>,
    estimate: Option<Estimate>,
    partition: Option<Partition>,
    optimal: bool,
    parallel: bool,
    builder: Builder,
    built: Vec<Tables>,
}

impl Solver {
    /// A solver with the default method and goal, no threads and no cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the goal, for boards of any side.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, goal_board: None, ..self }
    }

    /// Makes this board the goal, for boards of its side. Every method and heuristic applies.
    ///
    /// ```
    /// use heurist::{Limits, domains::npuzzle::Solver};
    ///
    /// let mut solver = Solver::new().goal_board("8 0 7 / 6 5 4 / 3 2 1".parse()?);
    /// let answer = solver.solve(&"8 5 7 / 6 4 0 / 3 2 1".parse()?, &Limits::new())?;
    /// assert_eq!(answer.cost(), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn goal_board(self, goal: Board) -> Self {
        Self { goal_board: Some(goal), ..self }
    }

    /// Runs this algorithm in place of the default method. IDA* moves in place, and keeps no
    /// transposition table.
    pub fn method(self, method: impl Into<Method>) -> Self {
        Self { method: Some(method.into()), runner: Some(searches::method), ..self }
    }

    /// Uses this heuristic. By default, linear conflict gets a short try and then tables are built.
    pub fn heuristic(self, estimate: Estimate) -> Self {
        Self { estimate: Some(estimate), ..self }
    }

    /// Uses the tables of this partition as the heuristic.
    pub fn partition(self, partition: Partition) -> Self {
        Self { estimate: Some(Estimate::Tables), partition: Some(partition), ..self }
    }

    /// Makes the default method go on until it has the proof or meets a limit, whatever the side.
    pub fn optimal(self) -> Self {
        Self { optimal: true, ..self }
    }

    /// Lets the default method search on the threads of `rayon`'s current pool, and also IDA*, and
    /// up to 6x6 A* and uniform-cost search, unless their tree is drawn.
    #[cfg(feature = "parallel")]
    pub fn parallel(self) -> Self {
        Self { parallel: true, ..self }
    }

    /// Builds tables with this builder's threads, cache and listener.
    pub fn builder(self, builder: Builder) -> Self {
        Self { builder, ..self }
    }

    /// Gets the tables for its goal and boards of `side` now, and not when a board needs them.
    ///
    /// # Errors
    ///
    /// Fails at a limit, and if there are no such tables.
    #[inline]
    pub fn prepare(&mut self, side: usize, limits: &Limits) -> Result<Tables, SolveError> {
        let partition =
            self.partition.or(Partition::for_side(side)).ok_or(SolveError::NoTables(side))?;
        if partition.side() != side {
            return Err(SolveError::WrongSide(partition, side));
        }
        let goal = self.goal_for(side)?;
        let grid = AnyPuzzle::with_goal(&goal, &goal).expect("it holds any board").grid;
        let is_wanted = |tables: &&Tables| tables.partition() == partition && tables.suit(&grid);
        if let Some(tables) = self.built.iter().find(is_wanted) {
            return Ok(tables.clone());
        }
        let tables = Tables::build_for(&grid, partition, &self.builder, limits)?;
        self.built.push(tables.clone());
        Ok(tables)
    }

    /// Solves `board`. Building tables counts against the time and the memory of `limits`.
    ///
    /// An unsolvable board is answered at once. Above side 4 the default method first makes a long
    /// plan in some milliseconds, so only a limit on expansions can leave it without one.
    ///
    /// # Errors
    ///
    /// Fails if the goal or the tables that were asked for do not suit the board.
    #[inline]
    pub fn solve(&mut self, board: &Board, limits: &Limits) -> Result<Answer, SolveError> {
        self.answer(board, limits, &mut Drawing::unwanted())
    }

    /// [`solve`](Self::solve), with the first `max_nodes` nodes of its last search as Graphviz DOT:
    /// see [`SearchTree`](crate::search::SearchTree). Above side 4, the default method's tree is
    /// that of a short IDA* that runs before the beam search.
    ///
    /// ```
    /// use heurist::{Limits, domains::npuzzle::Solver};
    ///
    /// let (_, dot) = Solver::new().solve_with_tree(&"1 2 / 0 3".parse()?, &Limits::new(), 100)?;
    /// assert!(dot.contains(r"1 2\n3 _"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `solve`.
    #[inline]
    pub fn solve_with_tree(
        &mut self,
        board: &Board,
        limits: &Limits,
        max_nodes: usize,
    ) -> Result<(Answer, String), SolveError> {
        self.runner = Some(searches::method);
        Drawing::of(max_nodes, |drawing| self.answer(board, limits, drawing))
    }

    #[inline]
    fn answer(
        &mut self,
        board: &Board,
        limits: &Limits,
        drawing: &mut Drawing,
    ) -> Result<Answer, SolveError> {
        let (side, goal) = (board.side(), self.goal_for(board.side())?);
        if !board.can_reach(&goal) {
            return Ok(Answer::unsolvable());
        }
        let puzzle = &AnyPuzzle::with_goal(board, &goal).expect("it holds any board");
        let is_anytime = self.method.is_none() && side > LARGEST_PROVEN;
        let is_informed = self.method.is_none_or(Method::is_informed);

        // Tables that were asked for are built before the default time begins.
        let budget = Budget::start(limits.clone());
        let mut tables = None;
        if is_informed && self.estimate == Some(Estimate::Tables) {
            tables = Some(self.tables_within(side, budget.left())?);
        }
        let mut limits = budget.left();
        if is_anytime && !self.optimal && limits.time().is_none() {
            limits = limits.time_limit(DEFAULT_TIME);
        }

        let mut portfolio = Portfolio::start(limits);
        portfolio.raise_lower_bound(Manhattan.estimate(puzzle, &puzzle.start()));
        if is_anytime {
            subgoals::plan(puzzle, &[], &mut portfolio)?;
        }
        if let Some(Err(limit)) = tables {
            portfolio.note_limit(limit);
            return Ok(portfolio.into());
        }
        if is_informed && self.estimate.is_none() && Partition::for_side(side).is_some() {
            let is_built = self.built.iter().any(|tables| tables.suit(&puzzle.grid));
            if !is_built && self.try_without_tables(puzzle, &mut portfolio, drawing)? {
                return Ok(portfolio.into());
            }
            // If the tables do not fit half of the time or all of the memory, it goes without.
            tables = Some(self.tables_within(side, part_of_time(portfolio.budget(), 2))?);
        }

        let estimate = match (&tables, self.estimate) {
            (Some(Ok(tables)), _) => {
                portfolio.budget_mut().reserve(tables.bytes());
                Prepared::Tables(tables)
            }
            (_, Some(Estimate::Misplaced)) => Prepared::TableFree(TableFree::Misplaced),
            (_, Some(Estimate::Manhattan)) => Prepared::TableFree(TableFree::Manhattan),
            _ => Prepared::TableFree(TableFree::LinearConflict),
        };
        if is_anytime {
            // Searches that take turns by the clock have no one tree, so a short IDA* is drawn.
            if drawing.is_wanted() {
                let turn = short_try(portfolio.budget());
                self.serial(puzzle, estimate, &mut portfolio, &turn, drawing)?;
            }
            self.interleave(puzzle, estimate, &mut portfolio)?;
        } else if self.method.is_none() && self.is_ida_parallel() && !drawing.is_wanted() {
            let turn = Limits::new().max_expansions(SERIAL);
            self.serial(puzzle, estimate, &mut portfolio, &turn, drawing)?;
            if !portfolio.is_done() {
                searches::ida(puzzle, estimate, true)(&mut portfolio, &Limits::new())?;
            }
        } else {
            self.serial(puzzle, estimate, &mut portfolio, &Limits::new(), drawing)?;
        }
        Ok(portfolio.into())
    }

    fn goal_for(&self, side: usize) -> Result<Board, SolveError> {
        match &self.goal_board {
            Some(goal) if goal.side() != side => Err(SolveError::GoalSide(goal.side(), side)),
            Some(goal) => Ok(goal.clone()),
            None => Ok(Board { tiles: self.goal.tiles(side) }),
        }
    }

    /// Runs the chosen method, or else IDA*, on one thread for at most `turn`.
    #[inline]
    fn serial(
        &self,
        puzzle: &AnyPuzzle,
        estimate: Prepared<'_>,
        portfolio: &mut Portfolio,
        turn: &Limits,
        drawing: &mut Drawing,
    ) -> Stopped {
        let method = self.method.unwrap_or(Strategy::IdaStar.into());
        match self.runner {
            Some(run) if method != Strategy::IdaStar.into() || drawing.is_wanted() => {
                let limits = portfolio.budget().at_most(turn);
                run(
                    puzzle,
                    Job { method, estimate, limits, parallel: self.parallel, drawing },
                    portfolio,
                )
            }
            _ => searches::ida(puzzle, estimate, self.parallel && self.method.is_some())(
                portfolio, turn,
            ),
        }
    }

    /// The two weak heuristics are there for comparison, so they get no threads.
    fn is_ida_parallel(&self) -> bool {
        self.parallel && !matches!(self.estimate, Some(Estimate::Misplaced | Estimate::Manhattan))
    }

    /// Gives linear conflict a short try. Returns whether there is no need to search again.
    #[inline]
    fn try_without_tables(
        &self,
        puzzle: &AnyPuzzle,
        portfolio: &mut Portfolio,
        drawing: &mut Drawing,
    ) -> Result<bool, SearchError> {
        let turn = short_try(portfolio.budget());
        let estimate = Prepared::TableFree(TableFree::LinearConflict);
        let limit = self.serial(puzzle, estimate, portfolio, &turn, drawing)?;
        let is_cut_short = matches!(limit, Some(Limit::Expansions | Limit::Time | Limit::Memory));
        Ok(!is_cut_short || portfolio.is_done())
    }

    /// Runs IDA*, which raises the bound, and beam search, which shortens the plan, in turns. The
    /// beam search gets nine slices of time in ten, unless a proof is asked for or is near.
    #[inline]
    fn interleave(
        &self,
        puzzle: &AnyPuzzle,
        estimate: Prepared<'_>,
        portfolio: &mut Portfolio,
    ) -> Result<(), SearchError> {
        let tables = if let Prepared::Tables(tables) = estimate { Some(tables) } else { None };
        let moves = portfolio.cost().unwrap_or(u32::MAX);
        let mut beam = Some(searches::beam(puzzle, tables, moves, self.parallel));
        let mut ida = searches::ida(puzzle, estimate, self.is_ida_parallel());
        let time = portfolio.budget().left().time();
        let slice = time.map_or(LONGEST_SLICE, |time| LONGEST_SLICE.min(time / 100));
        let slices = |count: u32| Limits::new().time_limit(slice * count);

        while !portfolio.is_done() {
            let gap = portfolio.cost().unwrap_or(u32::MAX) - portfolio.lower_bound();
            let ida_slices = if self.optimal || gap <= SMALL_GAP { 9 } else { 1 };
            if ida(portfolio, &slices(ida_slices))? != Some(Limit::Time) || portfolio.is_done() {
                break;
            }
            if let Some(resume) = &mut beam
                && resume(portfolio, &slices(10 - ida_slices))? != Some(Limit::Time)
            {
                beam = None;
            }
        }
        Ok(())
    }

    /// The tables, or the limit that stopped their build.
    #[inline]
    fn tables_within(
        &mut self,
        side: usize,
        limits: Limits,
    ) -> Result<Result<Tables, Limit>, SolveError> {
        // A limit on expansions is meant for the search: a build would use it up at once.
        match self.prepare(side, &limits.max_expansions(u64::MAX)) {
            Err(SolveError::Build(BuildError::Stopped(limit))) => Ok(Err(limit)),
            built => built.map(Ok),
        }
    }
}

/// The limits of a search that is only to settle an easy board.
fn short_try(budget: &Budget) -> Limits {
    part_of_time(budget, 4).max_expansions(EASY)
}

/// What is left of `budget`, with its time, if it has one, divided by `divisor`.
fn part_of_time(budget: &Budget, divisor: u32) -> Limits {
    let left = budget.left();
    left.time().map_or(left.clone(), |time| left.time_limit(time / divisor))
}
