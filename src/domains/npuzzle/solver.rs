//! Choosing a method for a board.

use std::time::Duration;

use super::{
    Answer, Board, Estimate, Goal, Manhattan, Method, Partition, Puzzle, SolveError, Tables,
    ledger::{Ledger, within},
    searches::{self, Ready},
    staged,
};
use crate::{
    Heuristic, Limit, Limits, Problem, Stats,
    precomputed::{BuildError, Builder},
    search::Strategy,
};

/// The largest side on which the default always waits for the proof.
const LARGEST_PROVEN: usize = 4;
const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// A board that takes fewer expansions than this is solved before any table could be built.
const EASY: u64 = 500_000;
/// Up to this many expansions IDA* stays on one thread, which makes its plan the same on each run.
const SERIAL: u64 = 5_000_000;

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
    method: Option<Method>,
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

    /// Sets where the blank ends.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Runs this algorithm in place of the default method. IDA* moves in place, and keeps no
    /// transposition table.
    pub fn method(self, method: impl Into<Method>) -> Self {
        Self { method: Some(method.into()), ..self }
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

    /// Lets the default method search on the threads of `rayon`'s current pool.
    #[cfg(feature = "parallel")]
    pub fn parallel(self) -> Self {
        Self { parallel: true, ..self }
    }

    /// Builds tables with this builder's threads, cache and listener.
    pub fn builder(self, builder: Builder) -> Self {
        Self { builder, ..self }
    }

    /// Gets the tables for boards of `side` now, and not when the first board needs them.
    ///
    /// # Errors
    ///
    /// Fails at a limit, and if there are no such tables.
    pub fn prepare(&mut self, side: usize, limits: &Limits) -> Result<Tables, SolveError> {
        let partition =
            self.partition.or(Partition::for_side(side)).ok_or(SolveError::NoTables(side))?;
        if partition.side() != side {
            return Err(SolveError::WrongSide(partition, side));
        }
        if let Some(tables) = self.built.iter().find(|tables| tables.partition() == partition) {
            return Ok(tables.clone());
        }
        let tables = Tables::build(partition, &self.builder, limits)?;
        self.built.push(tables.clone());
        Ok(tables)
    }

    /// Solves `board`. Building tables counts against the time and the memory of `limits`.
    ///
    /// An unsolvable board is answered at once. Above side 4 the default method first makes a rough
    /// plan in some milliseconds, so only a limit on expansions can leave it without one.
    ///
    /// # Errors
    ///
    /// Fails if the tables that were asked for do not suit the board.
    // Every algorithm is compiled for three state sizes; this leaves that to crates that call it.
    #[inline]
    pub fn solve(&mut self, board: &Board, limits: &Limits) -> Result<Answer, SolveError> {
        if !board.is_solvable(self.goal) {
            Ok(Answer::unsolvable())
        } else if let Some(puzzle) = Puzzle::<1>::new(board, self.goal) {
            self.solve_puzzle(&puzzle, limits)
        } else if let Some(puzzle) = Puzzle::<4>::new(board, self.goal) {
            self.solve_puzzle(&puzzle, limits)
        } else {
            let puzzle = Puzzle::<7>::new(board, self.goal).expect("seven words hold any board");
            self.solve_puzzle(&puzzle, limits)
        }
    }

    fn solve_puzzle<const WORDS: usize>(
        &mut self,
        puzzle: &Puzzle<WORDS>,
        limits: &Limits,
    ) -> Result<Answer, SolveError> {
        let side = usize::from(puzzle.grid.side);
        let anytime = self.method.is_none() && side > LARGEST_PROVEN;
        let informed = self.method.is_none_or(Method::is_informed);
        let mut ledger = Ledger::new(limits.clone(), Manhattan.estimate(puzzle, &puzzle.start()));
        if anytime {
            ledger.record(staged::plan(puzzle, limits.expansions())?, Stats::default());
        }

        let mut tables = None;
        if informed && self.estimate == Some(Estimate::Tables) {
            tables = self.tables_within(side, &ledger.left(), &mut ledger)?;
            if tables.is_none() {
                return Ok(ledger.into_answer());
            }
        }
        if anytime && !self.optimal {
            ledger.default_time(DEFAULT_TIME);
        }
        if informed && self.estimate.is_none() && Partition::for_side(side).is_some() {
            let at_hand = self.built.iter().any(|tables| tables.partition().side() == side);
            if !at_hand && self.try_without_tables(puzzle, &mut ledger)? {
                return Ok(ledger.into_answer());
            }
            // If the tables do not fit half of the time or all of the memory, it goes without.
            tables = self.tables_within(side, &part_of_time(ledger.left(), 2), &mut ledger)?;
        }

        let estimate = match (&tables, self.estimate) {
            (Some(tables), _) => Ready::Tables(tables),
            (_, Some(Estimate::Misplaced)) => Ready::Misplaced,
            (_, Some(Estimate::Manhattan)) => Ready::Manhattan,
            _ => Ready::LinearConflict,
        };
        if let Some(method) = self.method {
            ledger
                .record(searches::run(method, puzzle, estimate, ledger.left())?, Stats::default());
        } else if anytime {
            searches::squeeze(puzzle, estimate, &mut ledger, self.optimal, self.parallel)?;
        } else {
            let limits = if self.parallel { ledger.at_most(SERIAL) } else { ledger.left() };
            ledger.record(searches::deepening(puzzle, estimate, false)(limits)?, Stats::default());
            if self.parallel && !ledger.is_closed() {
                let answer = searches::deepening(puzzle, estimate, true)(ledger.left())?;
                ledger.record(answer, Stats::default());
            }
        }
        Ok(ledger.into_answer())
    }

    /// Gives linear conflict a short try. Returns whether that settled the matter.
    fn try_without_tables<const WORDS: usize>(
        &self,
        puzzle: &Puzzle<WORDS>,
        ledger: &mut Ledger,
    ) -> Result<bool, SolveError> {
        let method = self.method.unwrap_or(Strategy::IdaStar.into());
        let limits = part_of_time(ledger.at_most(EASY), 4);
        let answer = searches::run(method, puzzle, Ready::LinearConflict, limits)?;
        let cut_short =
            matches!(answer.limit(), Some(Limit::Expansions | Limit::Time | Limit::Memory));
        ledger.record(answer, Stats::default());
        Ok(!cut_short || ledger.is_closed())
    }

    /// The tables, unless a limit stops their build.
    fn tables_within(
        &mut self,
        side: usize,
        limits: &Limits,
        ledger: &mut Ledger,
    ) -> Result<Option<Tables>, SolveError> {
        // A limit on expansions is meant for the search: a build would use it up at once.
        match self.prepare(side, &limits.clone().max_expansions(u64::MAX)) {
            Ok(tables) => {
                ledger.reserve(tables.bytes());
                Ok(Some(tables))
            }
            Err(SolveError::Build(BuildError::Stopped(limit))) => {
                ledger.stop(limit);
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}

/// `limits`, with their time, if they have one, divided by `divisor`.
fn part_of_time(limits: Limits, divisor: u32) -> Limits {
    limits.time().into_iter().fold(limits, |limits, time| within(limits, time / divisor))
}
