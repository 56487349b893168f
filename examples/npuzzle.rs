//! Solves sliding-tile puzzles from 2x2 to 16x16.

mod common;

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;
use common::{
    CacheOptions, Colour, DotOptions, Error, Options, Result, Session, SvgOptions, Timed, note,
    one_of, paint,
};
use heurist::{
    Limits, Outcome,
    domains::npuzzle::{
        Answer, Board, Direction, Estimate, Goal, Method, Partition, SolveError, Solver,
    },
    precomputed::BuildError,
};
use serde_json::json;

const SAMPLE: &str = "0 3 8 / 4 1 7 / 2 6 5";
/// About what a board takes in memory besides its tiles.
const BOARD_BYTES: usize = 48;
/// How many times its shortest line a board takes in memory.
const BATCH_GROWTH: usize = 8;

/// Solves a sliding-tile puzzle. Prints the number of moves (-1 if there is no way), and then the
/// directions in which the blank goes.
#[derive(Debug, Parser)]
#[command(name = "npuzzle")]
struct Args {
    /// The board: a row on each line, 0 for the blank; `-` is standard input
    #[arg(group = "input")]
    file: Option<PathBuf>,

    /// Solve the board on each line of this file, and print a line for each
    #[arg(long, value_name = "FILE", group = "input", conflicts_with_all = ["compare", "svg", "dot"])]
    batch: Option<PathBuf>,

    /// Solve a random solvable board of this side, 2 to 16
    #[arg(long, value_name = "N", group = "input")]
    random: Option<usize>,

    /// Which random board
    #[arg(long, value_name = "S", default_value_t = 0, requires = "random")]
    seed: u64,

    /// Where the tiles end: blank-last, blank-first, spiral, or a file with any board
    #[arg(long, value_name = "NAME|FILE", default_value = "blank-last")]
    goal: PathBuf,

    /// The algorithm [default: IDA* up to 4x4; above that, IDA* and beam search for 10 s]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["compare", "optimal"])]
    #[arg(ignore_case = true, value_parser = one_of(Vec::from_iter(Method::all())))]
    strategy: Option<Method>,

    /// The heuristic [default: linear-conflict, and tables if the board turns out hard]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Estimate::ALL))]
    heuristic: Option<Estimate>,

    /// Use these tables; 7-8 (4x4) takes 1.5 GiB, and 6-6-6-6 (5x5) 0.7 GiB
    #[arg(long, value_name = "PARTITION", value_parser = one_of(Partition::ALL))]
    tables: Option<Partition>,

    /// Go on until the plan is proven the shortest, also above 4x4
    #[arg(long, conflicts_with = "compare")]
    optimal: bool,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    svg: SvgOptions,

    #[command(flatten)]
    dot: DotOptions,

    #[command(flatten)]
    cache: CacheOptions,
}

fn main() -> ExitCode {
    let args = Args::parse();
    common::run(&args.options, |session| {
        let target = args.target()?;
        let (mut solver, boards) = (args.solver(&target)?, args.boards(session, &target)?);
        let (mut svg, mut dot) = (args.svg.create()?, args.dot.create()?);
        for (board, number) in boards.iter().zip(1..) {
            if args.options.compare {
                return compare(session, &args, solver, board);
            }
            let task = args.batch.as_ref().map_or("solving".into(), |_| format!("board {number}"));
            let answer =
                session.solve(task, |limits| match dot.take().zip(args.dot.max_nodes()) {
                    Some((file, max_nodes)) => {
                        let (answer, tree) =
                            solver.solve_with_tree(board, limits, max_nodes).map_err(explain)?;
                        file.save(tree).map(|()| answer)
                    }
                    None => solve(&mut solver, board, limits),
                })?;
            if let Some(file) = svg.take() {
                file.save(answer.cost().and_then(|_| board.svg(answer.actions())))?;
            }
            print(session, &args, board, &answer)?;
        }
        Ok(())
    })
}

/// What `--goal` names.
enum Target {
    Named(Goal),
    Board(Board),
}

impl Target {
    fn of_side(&self, side: usize) -> Result<Board> {
        match self {
            Self::Named(goal) => Ok(Board::solved(side, *goal)?),
            Self::Board(goal) if goal.side() == side => Ok(goal.clone()),
            Self::Board(goal) => Err(explain(SolveError::GoalSide(goal.side(), side))),
        }
    }
}

impl Args {
    fn target(&self) -> Result<Target> {
        let is_stdin = |path: &PathBuf| path.as_os_str() == "-";
        if is_stdin(&self.goal) && self.file.iter().chain(&self.batch).any(is_stdin) {
            return Err(Error::usage("the board and the goal cannot both be standard input"));
        }
        match self.goal.to_string_lossy().parse() {
            Ok(goal) => Ok(Target::Named(goal)),
            Err(error) if !is_stdin(&self.goal) && !self.goal.exists() => {
                Err(Error::usage(format!("--goal: {error}, which is no file either")))
            }
            Err(_) => common::load(&self.goal, Board::MAX_BYTES, Board::parse_with_title)
                .map(Target::Board),
        }
    }

    fn boards(&self, session: &Session, target: &Target) -> Result<Vec<Board>> {
        if let Some(path) = &self.batch {
            let boards = session.load(
                path,
                Board::MAX_BATCH_BYTES,
                BATCH_GROWTH,
                Board::parse_batch_with_title,
            )?;
            if let Target::Board(goal) = target
                && let Some(odd) = boards.iter().position(|board| board.side() != goal.side())
            {
                let error = SolveError::GoalSide(goal.side(), boards[odd].side());
                return Err(Error::usage(format!("board {}: {error}", odd + 1)));
            }
            session.reserve(boards.iter().map(|board| board.tiles().len() + BOARD_BYTES).sum());
            return Ok(boards);
        }
        let board = if let Some(path) = &self.file {
            common::load(path, Board::MAX_BYTES, Board::parse_with_title)?
        } else if let Some(side) = self.random {
            let board = target.of_side(side)?.shuffled(self.seed);
            note(format!("solving the random board of seed {}:\n{board:#}", self.seed));
            board
        } else {
            note(format!("no input given, so solving the sample {SAMPLE}; see --help"));
            SAMPLE.parse()?
        };
        Ok(vec![board])
    }

    fn solver(&self, target: &Target) -> Result<Solver> {
        if self.tables.is_some() && self.heuristic.is_some_and(|name| name != Estimate::Tables) {
            return Err(Error::usage("--tables goes only with --heuristic tables"));
        }
        let solver = Solver::new().builder(self.cache.builder());
        let solver = match target {
            Target::Named(goal) => solver.goal(*goal),
            Target::Board(goal) => solver.goal_board(goal.clone()),
        };
        // A strategy that is named stays serial, and so repeatable, unless threads are asked for.
        #[cfg(feature = "parallel")]
        let solver = match self.cache.threads {
            None if self.strategy.is_some() || self.options.compare => solver,
            _ => solver.parallel(),
        };
        let solver = self.strategy.into_iter().fold(solver, Solver::method);
        let solver = self.heuristic.into_iter().fold(solver, Solver::heuristic);
        let solver = self.tables.into_iter().fold(solver, Solver::partition);
        Ok(if self.optimal { solver.optimal() } else { solver })
    }
}

fn solve(solver: &mut Solver, board: &Board, limits: &Limits) -> Result<Answer> {
    solver.solve(board, limits).map_err(explain)
}

fn explain(error: SolveError) -> Error {
    match error {
        SolveError::NoTables(_) | SolveError::WrongSide(..) | SolveError::GoalSide(..) => {
            Error::usage(error)
        }
        other => other.into(),
    }
}

/// Every strategy gets the same heuristic, and none pays for the tables.
fn compare(session: &Session, args: &Args, mut solver: Solver, board: &Board) -> Result {
    if args.tables.is_some() || args.heuristic == Some(Estimate::Tables) {
        match session.work("building tables", |limits| solver.prepare(board.side(), limits)) {
            Err(stopped @ SolveError::Build(BuildError::Stopped(_))) => {
                note(stopped);
                session.mark_stopped();
                return Ok(());
            }
            other => drop(other.map_err(explain)?),
        }
    } else if args.heuristic.is_none() {
        solver = solver.heuristic(Estimate::LinearConflict);
    }
    session.compare(Method::all(), |method, limits| {
        solve(&mut solver.clone().method(method), board, limits)
    })
}

fn print(session: &Session, args: &Args, board: &Board, answer: &Timed<Direction, u32>) -> Result {
    let is_named = args.goal.to_string_lossy().parse::<Goal>().is_ok();
    if is_named && answer.outcome() == Outcome::Unsolvable {
        let goals = Goal::ALL.iter().filter(|&&goal| board.is_solvable(goal));
        let options: Vec<_> = goals.map(|goal| format!("--goal {goal}")).collect();
        if !options.is_empty() {
            note(format!("this board is solvable only with {}", options.join(" or ")));
        }
    }
    if args.options.json {
        let extra = json!({ "tiles": board.tiles(), "generated": answer.stats().generated });
        return session.json(answer, extra);
    }
    let moves = answer.actions().iter().map(|step| step.name()).collect::<Vec<_>>().join(" ");
    match (answer.cost(), answer.outcome()) {
        (Some(cost), _) if args.batch.is_some() => writeln!(session, "{cost}\t{moves}")?,
        (Some(cost), _) => writeln!(session, "{cost}\n{moves}")?,
        (None, Outcome::Unsolvable) => writeln!(session, "-1")?,
        // A batch keeps one line for each board.
        (None, _) if args.batch.is_some() => writeln!(session, "stopped")?,
        (None, _) => {}
    }
    if args.options.visualize && answer.cost().is_some() {
        let mut board = board.clone();
        writeln!(session, "\nstart\n{}", draw(&board))?;
        for (&direction, number) in answer.actions().iter().zip(1..) {
            board = board.after(direction).expect("a plan stays on the board");
            writeln!(session, "\n{number}: {direction}\n{}", draw(&board))?;
        }
    }
    Ok(())
}

fn draw(board: &Board) -> String {
    format!("{board:#}").replace('_', &paint('_', Colour::Yellow))
}
