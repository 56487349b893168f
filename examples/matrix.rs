//! Solves the Matrix rescue problem: `cargo run --example matrix -- --help`.

mod common;

use std::{fmt, path::Path, process::ExitCode};

use clap::Parser;
use common::{Error, Result, Session, note};
use heurist::{
    Limits, Outcome,
    domains::{
        Answer,
        matrix::{Action, Estimate, Grid, PlanCost, Strategy, answer_line, gen_grid},
    },
    search,
};
use serde_json::{Value, json};

const SAMPLE: &str = "5,5;2;3,4;1,2;0,3,1,4;2,3;4,4,0,2,0,2,4,4;2,2,91,2,4,62";

/// Rescues hostages with the fewest deaths, and then the fewest kills.
///
/// The last line of output is `plan;deaths;kills;nodes`, or `No Solution`.
#[derive(Debug, Parser)]
#[command(name = "matrix")]
struct Args {
    /// `M,N;C;NeoX,NeoY;BoothX,BoothY;agents;pills;pads;hostages`, a file that holds it, or `-`
    #[arg(value_name = "GRID | FILE", conflicts_with_all = ["seed", "generate"])]
    input: Option<String>,

    /// One of the assignment's strategies, or a plain algorithm on single actions [default: anytime]
    #[arg(long, ignore_case = true, value_parser = common::one_of(Solver::all()))]
    #[arg(conflicts_with = "compare")]
    strategy: Option<Solver>,

    /// The heuristic of a plain algorithm, which is astar unless given [default: routes]
    #[arg(long, ignore_case = true, value_parser = common::one_of(Estimate::ALL))]
    #[arg(conflicts_with = "compare")]
    heuristic: Option<Estimate>,

    /// Solve the random grid with this seed
    #[arg(long)]
    seed: Option<u64>,

    /// Print a random grid and stop
    #[arg(long, conflicts_with_all = ["strategy", "heuristic", "compare", "visualize", "json"])]
    generate: bool,

    #[command(flatten)]
    options: common::Options,
}

#[derive(Clone, Copy, Debug)]
enum Solver {
    Matrix(Strategy),
    Plain(search::Strategy),
}

impl Solver {
    fn all() -> Vec<Self> {
        let plain = search::Strategy::ALL.iter().copied().map(Self::Plain);
        Strategy::ALL.iter().copied().map(Self::Matrix).chain(plain).collect()
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Matrix(strategy) => strategy.fmt(f),
            Self::Plain(strategy) => strategy.fmt(f),
        }
    }
}

fn main() -> ExitCode {
    let args = Args::parse();
    common::run(&args.options, |session| run(&args, session))
}

fn run(args: &Args, session: &Session) -> Result {
    if args.generate {
        return Ok(writeln!(session, "{}", gen_grid(args.seed.unwrap_or_else(fresh_seed)))?);
    }
    let grid = read_grid(args)?;
    if args.options.compare {
        let strategies = Strategy::ALL.iter().copied();
        return session.compare_with(
            strategies,
            |it, limits| grid.solve(it, limits),
            deaths_and_kills,
        );
    }
    let solver = match (args.strategy, args.heuristic) {
        (Some(Solver::Matrix(strategy)), Some(_)) => {
            return Err(Error::usage(format!(
                "{strategy} takes no --heuristic; astar and greedy do"
            )));
        }
        (Some(solver), _) => solver,
        (None, Some(_)) => Solver::Plain(search::Strategy::AStar),
        (None, None) => Solver::Matrix(Strategy::default()),
    };
    let estimate = args.heuristic.unwrap_or(Estimate::Routes);
    let answer = session.solve(solver, |limits| solve(&grid, solver, estimate, limits))?;
    if args.options.json {
        return session.json(&answer, deaths_and_kills(&answer));
    }
    let is_sample = args.input.is_none() && args.seed.is_none();
    if answer.outcome() == Outcome::Solved && (args.options.visualize || is_sample) {
        writeln!(session, "{}", grid.replay(answer.actions())?)?;
    }
    if let Ok(line) = answer_line(&answer) {
        writeln!(session, "{line}")?;
    }
    Ok(())
}

fn read_grid(args: &Args) -> Result<Grid> {
    match (&args.input, args.seed) {
        (Some(text), _) if text.contains([';', ',']) && !Path::new(text).exists() => {
            Ok(common::announce_title("the grid", Grid::parse_with_title(text)?))
        }
        (Some(path), _) => common::load(path, Grid::MAX_BYTES, Grid::parse_with_title),
        (None, Some(seed)) => {
            let grid = gen_grid(seed);
            note(format!("solving {grid}"));
            Ok(grid)
        }
        (None, None) => {
            note(format!("no grid given; solving the sample {SAMPLE}"));
            Ok(SAMPLE.parse()?)
        }
    }
}

fn solve(
    grid: &Grid,
    solver: Solver,
    estimate: Estimate,
    limits: &Limits,
) -> Result<Answer<Action, PlanCost>> {
    Ok(match solver {
        Solver::Matrix(Strategy::Anytime) => grid.solve_anytime(limits, report_progress())?,
        Solver::Matrix(strategy) => grid.solve(strategy, limits)?,
        Solver::Plain(algorithm) => grid.solve_by(algorithm, estimate, limits)?,
    })
}

/// Notes each better plan, once the search has lasted long enough for that to be of interest.
fn report_progress() -> impl FnMut(&Answer<Action, PlanCost>) {
    let began = std::time::Instant::now();
    move |plan| {
        if let Some((deaths, kills)) = plan.cost().filter(|_| began.elapsed().as_secs() > 0) {
            note(format!("best so far: {deaths} deaths, {kills} kills"));
        }
    }
}

fn deaths_and_kills(answer: &Answer<Action, PlanCost>) -> Value {
    let (deaths, kills) = answer.cost().unzip();
    json!({ "deaths": deaths, "kills": kills })
}

fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    let seed = RandomState::new().hash_one(()) % 1_000_000;
    note(format!("seed {seed}"));
    seed
}
