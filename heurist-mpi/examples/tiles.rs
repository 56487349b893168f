//! Solves a sliding-tile puzzle on all ranks: `mpirun -np 3 tiles FILE --strategy astar`.

use std::{
    env,
    error::Error,
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    time::{Duration, Instant},
};

use clap::{Parser, ValueEnum};
use heurist::{
    Heuristic, Limit, Limits, Outcome, SearchError,
    domains::npuzzle::{
        Board, Goal, LinearConflict, Manhattan, Partition, Puzzle, SolveError, Solver, Tables,
    },
    precomputed::{BuildError, Builder},
    search::{Budget, ReportOf},
};
use heurist_mpi::{
    Share,
    mpi::{self, collective::SystemOperation, topology::SimpleCommunicator, traits::*},
};
use serde_json::json;

const SAMPLE: &str = "0 3 8 / 4 1 7 / 2 6 5";
/// A board that takes more expansions than this is worth the tables.
const EASY: u64 = 2_000_000;
const BAD_INPUT: u8 = 2;
const STOPPED: u8 = 3;

/// Prints the number of moves (-1 if there is no way), and then the directions in which the blank goes.
#[derive(Debug, Parser)]
struct Args {
    /// The board, up to 6x6: a row on each line, 0 for the blank; `-` is standard input. Only rank 0 reads it
    file: Option<PathBuf>,

    /// Where the tiles end: blank-last, blank-first or spiral
    #[arg(long, default_value = "blank-last")]
    goal: Goal,

    /// The algorithm
    #[arg(long, default_value = "idastar", ignore_case = true)]
    strategy: Strategy,

    /// The heuristic [default: linear-conflict, and tables if the board turns out hard]
    #[arg(long, ignore_case = true)]
    heuristic: Option<Estimate>,

    /// Print one JSON object, and nothing else
    #[arg(long)]
    json: bool,

    /// Stop the search after this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Stop the search before a rank needs more memory than this
    #[arg(long, value_name = "MIB", default_value = "4096")]
    memory_limit: usize,

    /// Stop the search after this many expansions on all ranks together
    #[arg(long, value_name = "COUNT")]
    max_expansions: Option<u64>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Strategy {
    Astar,
    Idastar,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Estimate {
    Manhattan,
    LinearConflict,
    Tables,
}

fn seconds(text: &str) -> Result<Duration, Box<dyn Error + Send + Sync>> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// A message for the user, and the exit status.
type Failure = (String, u8);

fn main() -> ExitCode {
    let universe = mpi::initialize().expect("MPI is initialised only here");
    let world = universe.world();
    let is_root = world.rank() == 0;
    let result = match Args::try_parse() {
        Ok(args) => run(&args, &world),
        Err(usage) => {
            let _ = is_root.then(|| usage.print());
            return ExitCode::from(usage.exit_code() as u8);
        }
    };
    ExitCode::from(result.unwrap_or_else(|(message, status)| {
        is_root.then(|| eprintln!("error: {message}"));
        status
    }))
}

fn run(args: &Args, world: &SimpleCommunicator) -> Result<u8, Failure> {
    let board = share_board(args.file.as_deref(), world)?;
    if !board.is_solvable(args.goal) {
        let record = json!({
            "outcome": "unsolvable", "cost": null, "actions": [], "optimal": false, "lower_bound": null,
            "limit": null, "expanded": 0, "generated": 0, "seconds": 0.0, "tiles": board.tiles(), "ranks": [],
        });
        print(world, if args.json { record.to_string() } else { "-1".into() });
        return Ok(0);
    }
    match (Puzzle::<1>::new(&board, args.goal), Puzzle::<4>::new(&board, args.goal)) {
        (Some(small), _) => answer(args, &board, &small, world),
        (_, Some(large)) => answer(args, &board, &large, world),
        _ => Err((format!("expected a side of at most 6, found {}", board.side()), BAD_INPUT)),
    }
}

/// Reads the board on rank 0 and sends its tiles to the others. If that fails, it sends none.
fn share_board(path: Option<&Path>, world: &SimpleCommunicator) -> Result<Board, Failure> {
    let read = (world.rank() == 0).then(|| read_board(path));
    let mut tiles = read.iter().flatten().next().map_or(Vec::new(), |board| board.tiles().to_vec());
    let mut count = tiles.len();
    world.process_at_rank(0).broadcast_into(&mut count);
    tiles.resize(count, 0);
    // Open MPI takes the address of an empty vector for `MPI_IN_PLACE`, and refuses it.
    if count > 0 {
        world.process_at_rank(0).broadcast_into(&mut tiles[..]);
    }
    read.unwrap_or_else(|| Board::new(tiles).map_err(|error| error.to_string()))
        .map_err(|message| (message, BAD_INPUT))
}

fn read_board(path: Option<&Path>) -> Result<Board, String> {
    let Some(path) = path else {
        eprintln!("no input given, so solving the sample {SAMPLE}; see --help");
        return Board::parse(SAMPLE).map_err(|error| error.to_string());
    };
    let (name, bound, mut bytes) = (path.display(), Board::MAX_BYTES as u64 + 1, Vec::new());
    let read = if path == Path::new("-") {
        io::stdin().take(bound).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(bound).read_to_end(&mut bytes))
    };
    read.map_err(|error| format!("cannot read {name}: {error}"))?;
    let (board, title) =
        Board::parse_with_title(bytes).map_err(|error| format!("{name}: {error}"))?;
    title.iter().for_each(|title| eprintln!("{name}: {title} and skipped"));
    Ok(board)
}

fn answer<const WORDS: usize>(
    args: &Args,
    board: &Board,
    puzzle: &Puzzle<WORDS>,
    world: &SimpleCommunicator,
) -> Result<u8, Failure> {
    let limits = Limits::new().memory_limit(args.memory_limit.saturating_mul(1 << 20));
    let limits = args.time_limit.into_iter().fold(limits, Limits::time_limit);
    let limits = args.max_expansions.into_iter().fold(limits, Limits::max_expansions);
    let (began, mut budget) = (Instant::now(), Budget::start(limits));
    let solve = |heuristic: &dyn Heuristic<Puzzle<WORDS>>, cap: Limits, budget: &mut Budget| {
        search(args.strategy, puzzle, heuristic, &cap, budget, world)
            .map_err(|error| (error.to_string(), 1))
    };

    let may_switch = args.heuristic.is_none() && Partition::for_side(board.side()).is_some();
    let mut result = match args.heuristic {
        Some(Estimate::Tables) => None,
        Some(Estimate::Manhattan) => Some(solve(&Manhattan, Limits::new(), &mut budget)?),
        _ if may_switch => {
            Some(solve(&LinearConflict, Limits::new().max_expansions(EASY), &mut budget)?)
        }
        _ => Some(solve(&LinearConflict, Limits::new(), &mut budget)?),
    };
    let mut proven = 0;
    let is_hard =
        may_switch && budget.spent().expanded == EASY && args.max_expansions != Some(EASY);
    if result
        .as_ref()
        .is_none_or(|(report, _)| is_hard && report.limit() == Some(Limit::Expansions))
    {
        proven = result.map_or(0, |(report, _)| report.lower_bound());
        result = Some(match build_tables(board, args.goal, &budget, world)? {
            Some(tables) => {
                budget.reserve(tables.bytes());
                solve(&tables, Limits::new(), &mut budget)?
            }
            None => solve(&LinearConflict, Limits::new(), &mut budget)?,
        });
    }
    let (report, shares) = result.expect("one of the searches has run");

    let proven = proven.max(report.lower_bound());
    let actions: Vec<_> =
        report.solution().iter().flat_map(|plan| plan.actions()).map(|it| it.name()).collect();
    if args.json {
        let record = json!({
            "outcome": if report.cost().is_some() { "solved" } else { "stopped" },
            "cost": report.cost(), "actions": actions, "optimal": report.is_optimal(),
            "lower_bound": proven, "limit": report.limit().map(|limit| limit.to_string()),
            "expanded": budget.spent().expanded, "generated": budget.spent().generated,
            "seconds": began.elapsed().as_secs_f64(), "tiles": board.tiles(), "ranks": shares,
        });
        print(world, record.to_string());
    } else if let Some(cost) = report.cost() {
        print(world, format!("{cost}\n{}", actions.join(" ")));
    }
    let Outcome::Stopped(limit) = report.outcome() else { return Ok(0) };
    if world.rank() == 0 {
        eprintln!("stopped by the {limit}; no plan costs less than {proven}");
    }
    Ok(STOPPED)
}

fn search<const WORDS: usize>(
    strategy: Strategy,
    puzzle: &Puzzle<WORDS>,
    heuristic: &dyn Heuristic<Puzzle<WORDS>>,
    cap: &Limits,
    budget: &mut Budget,
    world: &SimpleCommunicator,
) -> Result<(ReportOf<Puzzle<WORDS>>, Vec<Share>), SearchError> {
    match strategy {
        Strategy::Astar => {
            let mut search = heurist_mpi::astar(world, puzzle, heuristic);
            Ok((budget.run(&mut search, cap)?, search.algorithm().shares().to_vec()))
        }
        Strategy::Idastar => {
            let mut search = heurist_mpi::idastar(world, puzzle, heuristic);
            Ok((budget.run(&mut search, cap)?, search.algorithm().shares().to_vec()))
        }
    }
}

/// The tables, unless a limit has kept any rank from having them. Rank 0 goes first, so that ranks
/// which share its cache folder only have to load them.
fn build_tables(
    board: &Board,
    goal: Goal,
    budget: &Budget,
    world: &SimpleCommunicator,
) -> Result<Option<Tables>, Failure> {
    let chosen =
        env::var_os("HEURIST_CACHE_DIR").filter(|path| !path.is_empty()).map(PathBuf::from);
    let folder = chosen.or_else(|| Some(dirs::cache_dir()?.join("heurist")));
    let mut solver =
        Solver::new().goal(goal).builder(folder.into_iter().fold(Builder::new(), Builder::cache));
    let mut build = || solver.prepare(board.side(), &budget.left().max_expansions(u64::MAX));
    let first = (world.rank() == 0).then(&mut build);
    world.barrier();
    let tables = match first.unwrap_or_else(build) {
        Ok(tables) => Some(tables),
        Err(SolveError::Build(BuildError::Stopped(_))) => None,
        Err(error) => return Err((error.to_string(), BAD_INPUT)),
    };
    let mut all_have_them = false;
    world.all_reduce_into(&tables.is_some(), &mut all_have_them, SystemOperation::logical_and());
    if !all_have_them && world.rank() == 0 {
        eprintln!("the tables do not fit the limits, so the search goes without");
    }
    Ok(tables.filter(|_| all_have_them))
}

fn print(world: &SimpleCommunicator, text: String) {
    if world.rank() == 0 {
        // If the reader of a pipe has left, there is nobody to tell.
        let _ = writeln!(io::stdout(), "{text}");
    }
}
