//! Nine little soldiers: the assignment's best-first trace, the fewest moves, and the first levels.

mod common;

use std::{
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::Parser;
use common::{
    CacheOptions, Colour, DotOptions, Error, Options, OutputFile, Result, Session, SvgOptions,
    note, one_of, paint,
};
use heurist::{
    Limit, Limits, Outcome,
    domains::soldiers::{
        Answer, Estimate, Method, Move, Rule, Shelter, Soldiers, SolveError, Solver,
    },
    search::Strategy,
};
use serde_json::json;

/// Where the assignment's search halts.
const HALT: u64 = 700;

/// Brings nine soldiers to their cells. By default it traces a greedy search on the number of
/// displaced soldiers, which halts after 700 expansions; `--strategy astar` finds the fewest moves
#[derive(Debug, Parser)]
struct Args {
    /// `A`, `B`, or a file with the contents of cells 1 to 13; `-` is standard input
    #[arg(value_name = "FILE|A|B")]
    start: Option<PathBuf>,

    /// The search algorithm
    #[arg(long, default_value = "greedy", ignore_case = true)]
    #[arg(value_parser = one_of(Vec::from_iter(Method::all())))]
    strategy: Method,

    /// The lower bound that guides it [default: displaced for greedy, else auto]
    #[arg(long, ignore_case = true, value_parser = one_of(Estimate::ALL))]
    heuristic: Option<Estimate>,

    /// Count a soldier's walk over any distance as one move
    #[arg(long)]
    slide: bool,

    /// Print each expanded state of greedy or astar, as the default search does
    #[arg(long, conflicts_with_all = ["json", "compare", "dot"])]
    trace: bool,

    /// Print the first levels of the state space, and solve nothing
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(conflicts_with_all = ["json", "compare", "visualize", "trace", "svg"])]
    levels: Option<u32>,

    /// Write the same text to this file too
    #[arg(long, value_name = "FILE", conflicts_with = "compare")]
    output: Option<PathBuf>,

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
        let rule = if args.slide { Rule::Slide } else { Rule::Step };
        let soldiers = Soldiers::new(args.start()?, rule);
        if args.options.compare {
            let solver = |strategy, limits: &Limits| args.solve(&soldiers, strategy, limits, None);
            return session.compare(Method::all(), solver);
        }
        let file = args.output.as_ref().map(OutputFile::create).transpose()?;
        let mut out = Tee { session, file, failure: None };
        match args.levels {
            Some(count) => list_levels(&args, &soldiers, count, &mut out)?,
            None => answer(&args, &soldiers, &mut out)?,
        }
        out.finish()
    })
}

impl Args {
    fn start(&self) -> Result<Shelter> {
        match &self.start {
            Some(name) if name.as_os_str().eq_ignore_ascii_case("a") => Ok(Shelter::A),
            Some(name) if name.as_os_str().eq_ignore_ascii_case("b") => Ok(Shelter::B),
            Some(path) => common::load(path, Shelter::MAX_BYTES, Shelter::parse_with_title),
            None => {
                note("no input given; solving the sample start B");
                Ok(Shelter::B)
            }
        }
    }

    fn is_assignment(&self, strategy: Method) -> bool {
        strategy == Strategy::Greedy.into()
            && matches!(self.heuristic, None | Some(Estimate::Displaced))
    }

    fn solve(
        &self,
        soldiers: &Soldiers,
        strategy: Method,
        limits: &Limits,
        mut trace: Option<&mut Tee<'_>>,
    ) -> Result<Answer> {
        let solver = Solver::new().method(strategy).builder(self.cache.builder());
        let (solver, is_traced) =
            (solver.heuristic(self.heuristic.unwrap_or_default()), trace.is_some());
        let on_expand =
            |shelter, h| trace.iter_mut().for_each(|out| out.line(format!("{shelter} h={h}")));
        let solved = if let Some((file, max_nodes)) = self.dot.create()?.zip(self.dot.max_nodes()) {
            let (answer, tree) = if self.is_assignment(strategy) {
                soldiers.best_first_with_tree(limits, max_nodes, on_expand)?
            } else {
                solver.solve_with_tree(soldiers, limits, max_nodes)?
            };
            file.save(tree)?;
            Ok(answer)
        } else if self.is_assignment(strategy) {
            soldiers.best_first(limits, on_expand)
        } else if is_traced {
            solver.trace(soldiers, limits, on_expand)
        } else {
            solver.solve(soldiers, limits)
        };
        solved.map_err(|error| match error {
            SolveError::Untraceable(_) => Error::usage(error),
            other => other.into(),
        })
    }
}

fn answer(args: &Args, soldiers: &Soldiers, out: &mut Tee<'_>) -> Result {
    let Options { json, visualize, max_expansions, .. } = args.options;
    let is_assignment = args.is_assignment(args.strategy);
    let halt = max_expansions.or(is_assignment.then_some(HALT));
    let is_traced = args.trace || (is_assignment && !json);
    let svg = args.svg.create()?;
    let answer = out.session.solve("solving", |limits| {
        let limits = halt.into_iter().fold(limits.clone(), Limits::max_expansions);
        let solved = args.solve(soldiers, args.strategy, &limits, is_traced.then_some(&mut *out));
        out.failure.take().map_or(solved, |error| Err(error.into()))
    })?;
    if let Some(file) = svg {
        file.save(answer.cost().and_then(|_| soldiers.svg(answer.actions())))?;
    }

    let is_halted = is_assignment && answer.outcome() == Outcome::Stopped(Limit::Expansions);
    if json {
        out.line(answer.to_json(json!({})));
    } else if let Some(moves) = answer.cost() {
        out.line("Solution:");
        for (done, shelter) in soldiers.replay(answer.actions()).enumerate() {
            let last = done.checked_sub(1).map(|last| answer.actions()[last]);
            if visualize { draw(shelter, done, last, out) } else { out.line(shelter) }
        }
        let plural = if moves == 1 { "" } else { "s" };
        let proof = if answer.is_optimal() { "optimal" } else { "not proven optimal" };
        out.line(format!("{moves} move{plural} ({proof})"));
    } else if is_halted {
        out.line(format!(
            "Halted after {} expansions without a solution.",
            answer.stats().expanded
        ));
    }
    if is_halted {
        note("--strategy astar finds the fewest moves from any start");
    }
    Ok(())
}

fn list_levels(args: &Args, soldiers: &Soldiers, count: u32, out: &mut Tee<'_>) -> Result {
    let (session, mut begun) = (out.session, 0);
    let dot = args.dot.create()?.zip(args.dot.max_nodes());
    let list = |level, shelter: Shelter| {
        if level == begun {
            begun += 1;
            out.line(format!("Level {begun}:"));
        }
        out.line(format!("{shelter} h={}", shelter.displaced()));
    };
    let stopped = session.work("listing levels", |limits| match dot {
        Some((file, max_nodes)) => {
            let (stopped, tree) = soldiers.levels_with_tree(count, limits, max_nodes, list)?;
            file.save(tree).map(|()| stopped)
        }
        None => Ok(soldiers.levels(count, limits, list)?),
    })?;
    if let Some(limit) = stopped.filter(|_| out.failure.is_none()) {
        note(format!("stopped by {}; the list is incomplete", common::cause(limit)));
        out.session.mark_stopped();
    }
    Ok(())
}

/// Draws the recesses above the corridor, with the soldier who has just moved in colour.
fn draw(shelter: Shelter, done: usize, last: Option<Move>, out: &mut Tee<'_>) {
    let moved = last.filter(|_| out.file.is_none()).map(|last| last.to);
    let show = |(cell, content)| match content {
        0 => ".".to_owned(),
        soldier if Some(cell) == moved => paint(soldier, Colour::Cyan),
        soldier => soldier.to_string(),
    };
    let cells: Vec<_> = (1..).zip(shelter.cells()).map(show).collect();
    let (corridor, recesses) = cells.split_at(10);
    out.line(last.map_or("start".to_owned(), |last| format!("move {done}: {last}")));
    out.line(format!("      {}\n{}\n", recesses.join("   "), corridor.join(" ")));
}

/// The screen, and the file of `--output`. A failed write is kept for later, because the searches'
/// observers cannot return it.
struct Tee<'s> {
    session: &'s Session,
    file: Option<OutputFile>,
    failure: Option<io::Error>,
}

impl Tee<'_> {
    fn line(&mut self, text: impl Display) {
        if self.failure.is_some() {
            return;
        }
        let on_screen = match writeln!(self.session, "{text}") {
            // The file is still wanted when the screen's reader has seen enough.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.file.is_some() => {
                Ok(())
            }
            other => other,
        };
        let in_file = self.file.as_mut().map_or(Ok(()), |file| writeln!(file, "{text}"));
        self.failure = on_screen.and(in_file).err();
        if self.failure.is_some() {
            self.session.limits().token().inspect(|token| token.cancel());
        }
    }

    fn finish(self) -> Result {
        match self.failure {
            Some(error) => Err(error.into()),
            None => self.file.map_or(Ok(()), OutputFile::commit),
        }
    }
}
