//! Solves the Matrix rescue problem: `cargo run --example matrix -- --help`.

mod common;

use std::{fmt, path::Path, process::ExitCode};

use clap::Parser;
use common::{DotOptions, Error, Result, Session, SvgOptions, note};
use heurist::{
    Limits, Outcome,
    domains::{
        Answer,
        matrix::{
            Action, Estimate, Grid, Model, PlanCost, Strategy, answer_line, gen_grid,
            gen_grid_with_density,
        },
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
    #[arg(value_name = "GRID | FILE", conflicts_with_all = ["seed", "generate", "density"])]
    input: Option<String>,

    /// One of the assignment's strategies, or a plain algorithm on single actions [default: anytime]
    #[arg(long, ignore_case = true, value_parser = common::one_of(Solver::all()))]
    #[arg(conflicts_with = "compare")]
    strategy: Option<Solver>,

    /// What a node is: one action, or a walk and the action that ends it [default: actions for BF,
    /// ID and UC, and macro for the others]
    #[arg(long, ignore_case = true, value_parser = common::one_of(Model::ALL))]
    model: Option<Model>,

    /// The heuristic of a plain algorithm, which is astar unless given [default: routes]
    #[arg(long, ignore_case = true, value_parser = common::one_of(Estimate::ALL))]
    #[arg(conflicts_with = "compare")]
    heuristic: Option<Estimate>,

    /// Solve the random grid with this seed
    #[arg(long)]
    seed: Option<u64>,

    /// The share of a random grid's free cells that hold an agent, from 0 to 1 [default: up to 0.4]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    density: Option<f64>,

    /// Print a random grid and stop
    #[arg(long, conflicts_with_all = ["strategy", "heuristic", "compare", "visualize", "json"])]
    #[arg(conflicts_with_all = ["model", "svg", "dot"])]
    generate: bool,

    #[command(flatten)]
    options: common::Options,

    #[command(flatten)]
    svg: SvgOptions,

    #[command(flatten)]
    dot: DotOptions,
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
        return Ok(writeln!(session, "{}", random_grid(args)?)?);
    }
    let grid = read_grid(args)?;
    if args.options.compare {
        let model = |strategy: Strategy| args.model.unwrap_or(strategy.default_model());
        return session.compare_with(
            Strategy::ALL.iter().copied(),
            |strategy, limits| grid.solve_on(model(strategy), strategy, limits),
            |strategy, answer| own_fields(answer, model(strategy)),
            Some("model"),
        );
    }
    let (solver, model) = choose_solver(args)?;
    let estimate = args.heuristic.unwrap_or(Estimate::Routes);
    let (svg, dot) = (args.svg.create()?, args.dot.create()?.zip(args.dot.max_nodes()));
    let answer = session.solve(solver, |limits| {
        let Some((file, max_nodes)) = dot else {
            return solve(&grid, solver, model, estimate, limits);
        };
        let (answer, tree) = match solver {
            Solver::Matrix(it) => grid.solve_with_tree(model, it, limits, max_nodes)?,
            Solver::Plain(it) => grid.solve_by_with_tree(it, estimate, limits, max_nodes)?,
        };
        file.save(tree).map(|()| answer)
    })?;
    if let Some(file) = svg {
        let replay = answer.cost().map(|_| grid.replay(answer.actions())).transpose()?;
        file.save(replay.map(|replay| replay.svg()))?;
    }
    if args.options.json {
        return session.json(&answer, own_fields(&answer, model));
    }
    let is_sample = args.input.is_none() && args.seed.is_none() && args.density.is_none();
    if answer.outcome() == Outcome::Solved && (args.options.visualize || is_sample) {
        writeln!(session, "{}", grid.replay(answer.actions())?)?;
    }
    if let Ok(line) = answer_line(&answer) {
        writeln!(session, "{line}")?;
    }
    Ok(())
}

fn choose_solver(args: &Args) -> Result<(Solver, Model)> {
    let default = args
        .heuristic
        .map_or(Solver::Matrix(Strategy::default()), |_| Solver::Plain(search::Strategy::AStar));
    match args.strategy.unwrap_or(default) {
        Solver::Matrix(strategy) if args.heuristic.is_some() => {
            Err(Error::usage(format!("{strategy} takes no --heuristic; astar and greedy do")))
        }
        solver @ Solver::Matrix(it) => Ok((solver, args.model.unwrap_or(it.default_model()))),
        solver if args.model == Some(Model::Macro) => Err(Error::usage(format!(
            "{solver} runs on single actions; --model macro needs a strategy such as BF or AS1"
        ))),
        solver => Ok((solver, Model::Actions)),
    }
}

fn random_grid(args: &Args) -> Result<Grid> {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    Ok(match args.density {
        Some(density) => gen_grid_with_density(seed, density)?,
        None => gen_grid(seed),
    })
}

fn read_grid(args: &Args) -> Result<Grid> {
    match (&args.input, args.seed.is_some() || args.density.is_some()) {
        (Some(text), _) if text.contains([';', ',']) && !Path::new(text).exists() => {
            Ok(common::announce_title("the grid", Grid::parse_with_title(text)?))
        }
        (Some(path), _) => common::load(path, Grid::MAX_BYTES, Grid::parse_with_title),
        (None, true) => {
            let grid = random_grid(args)?;
            note(format!("solving {grid}"));
            Ok(grid)
        }
        (None, false) => {
            note(format!("no grid given; solving the sample {SAMPLE}"));
            Ok(SAMPLE.parse()?)
        }
    }
}

fn solve(
    grid: &Grid,
    solver: Solver,
    model: Model,
    estimate: Estimate,
    limits: &Limits,
) -> Result<Answer<Action, PlanCost>> {
    Ok(match solver {
        Solver::Matrix(Strategy::Anytime) if model == Model::Macro => {
            grid.solve_anytime(limits, report_progress())?
        }
        Solver::Matrix(strategy) => grid.solve_on(model, strategy, limits)?,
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

fn own_fields(answer: &Answer<Action, PlanCost>, model: Model) -> Value {
    let (deaths, kills) = answer.cost().unzip();
    json!({ "deaths": deaths, "kills": kills, "model": model.name() })
}

fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    let seed = RandomState::new().hash_one(()) % 1_000_000;
    note(format!("seed {seed}"));
    seed
}
