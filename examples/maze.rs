//! Finds paths through 0/1 mazes, drawn mazes, the windy maze and Moving AI game maps.

mod common;

use std::{
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Parser;
use common::{
    Colour, DotOptions, Error, OutputFile, PictureFile, Result, Session, Timed, note, one_of, paint,
};
use heurist::{
    Limits, Outcome,
    domains::maze::{
        Answer, Direction, Distance, GameMap, Grid, Labelling, MAX_BYTES, Maze, Method, Picture,
        Point, Route, Scenarios, SolveError, Solver, Wind, WindyMaze,
    },
    search::Strategy,
};
use serde_json::json;

/// The memory that a cell takes in a grid, and while a maze is generated.
const CELL_BYTES: usize = 2;
const GENERATOR_CELL_BYTES: usize = 6;
/// How many times its size a file can take in memory while it is parsed.
const GRID_GROWTH: usize = 1 + CELL_BYTES;
const SCENARIO_GROWTH: usize = 6;

/// Finds paths through 0/1 mazes, drawn mazes, the windy maze and Moving AI game maps.
///
/// Prints YES or NO for each pair of points. Without a file it crosses a generated maze.
#[derive(Debug, Parser)]
struct Args {
    /// Rows of 0 (clear) and 1 (blocked), a drawing with # for walls, or a Moving AI .map; `-` is standard input
    file: Option<PathBuf>,

    /// Pairs of points, each as row,column from 0 [default: the start and goal in FILE]
    #[arg(value_name = "START END", conflicts_with_all = ["windy", "scen"])]
    points: Vec<Point>,

    /// Label the squares of the windy maze in FILE, or of the standard one, under DFS and A*
    #[arg(long, conflicts_with = "scen")]
    windy: bool,

    /// Where the wind comes from [default: south]
    #[arg(long, requires = "windy", ignore_case = true, value_parser = one_of(Wind::ALL))]
    wind: Option<Wind>,

    /// Print the length of each scenario in this file, on the Moving AI map in FILE
    #[arg(long, value_name = "FILE.scen", requires = "file", conflicts_with = "compare")]
    scen: Option<PathBuf>,

    /// How to search [default: jps on a Moving AI map, else astar]
    #[arg(long, value_name = "NAME", conflicts_with = "compare")]
    #[arg(ignore_case = true, value_parser = one_of(Vec::from_iter(Method::all())))]
    strategy: Option<Method>,

    /// The heuristic; with four moves, octile distance is Manhattan distance
    #[arg(long, value_name = "NAME", default_value_t)]
    #[arg(ignore_case = true, value_parser = one_of(Distance::ALL))]
    heuristic: Distance,

    /// Write a picture of the walls, the explored cells and the paths
    #[arg(long, value_name = "OUT", conflicts_with = "compare")]
    svg: Option<PathBuf>,

    /// The seed of the generated maze
    #[arg(long, default_value_t = 0, conflicts_with_all = ["file", "windy"])]
    seed: u64,

    /// The rows and columns of the generated maze
    #[arg(long, value_name = "ROWS,COLUMNS", default_value = "21,61")]
    #[arg(conflicts_with_all = ["file", "windy"])]
    size: Point,

    /// Print the generated maze and stop
    #[arg(long, conflicts_with_all = ["file", "windy", "json", "compare", "svg", "dot"])]
    generate: bool,

    #[command(flatten)]
    options: common::Options,

    #[command(flatten)]
    dot: DotOptions,
}

fn main() -> ExitCode {
    let args = Args::parse();
    common::run(&args.options, |session| {
        let program = Program { args: &args, session };
        match (&args.file, &args.scen) {
            _ if args.windy => program.windy(),
            (Some(map), Some(scenarios)) => program.scenarios(map, scenarios),
            (Some(file), None) => program.pairs(file),
            (None, _) => program.generated(),
        }
    })
}

/// The file of `--dot`, and the most nodes that go into it.
type Dot = (PictureFile, usize);

struct Program<'a> {
    args: &'a Args,
    session: &'a Session,
}

impl Program<'_> {
    fn generated(&self) -> Result {
        let (rows, columns, seed) = (self.args.size.row(), self.args.size.column(), self.args.seed);
        let cells = (rows as usize).saturating_mul(columns as usize);
        if cells <= Grid::MAX_CELLS && cells * GENERATOR_CELL_BYTES > self.session.free_memory() {
            return Err(Error::NoRoom(format!("a maze of {cells} cells")));
        }
        let maze = Maze::generate(rows, columns, seed)?;
        if self.args.generate {
            return Ok(writeln!(self.session, "{maze}")?);
        }
        let (start, goal) = (Point::new(0, 0), Point::new(rows - 1, columns - 1));
        note(format!("no input: crossing a generated maze (seed {seed}) from {start} to {goal}"));
        self.hold(maze.grid());
        self.ask(maze.grid(), &[[start, goal]], yes_or_no)
    }

    fn pairs(&self, file: &Path) -> Result {
        const USAGE: &str = "pairs of points after the file, as in `1,34 15,47`";
        let (typed, []) = self.args.points.as_chunks() else {
            let count = self.args.points.len();
            return Err(Error::usage(format!("expected {USAGE}, found {count} points")));
        };
        let mut marked = None;
        let grid = self.session.load(file, MAX_BYTES, GRID_GROWTH, |bytes| {
            if GameMap::has_header(&bytes) {
                return GameMap::parse_with_title(bytes)
                    .map(|(map, title)| (map.into_grid(), title));
            }
            marked = typed.is_empty().then(|| Maze::parse_ends(&bytes));
            Maze::parse_with_title(bytes).map(|(maze, title)| (maze.into_grid(), title))
        })?;
        self.hold(&grid);
        match marked {
            Some(Ok(ends)) => self.ask(&grid, &[ends], yes_or_no),
            Some(Err(cause)) => Err(Error::usage(format!("{cause}; or give {USAGE}"))),
            None if typed.is_empty() => Err(Error::usage(format!("expected --scen, or {USAGE}"))),
            None => self.ask(&grid, typed, yes_or_no),
        }
    }

    fn scenarios(&self, map: &Path, scenarios: &Path) -> Result {
        let grid =
            self.session.load(map, MAX_BYTES, GRID_GROWTH, GameMap::parse_with_title)?.into_grid();
        self.hold(&grid);
        let parse = |bytes| Scenarios::parse_for_with_title(bytes, &grid);
        let pairs: Vec<_> =
            (self.session.load(scenarios, MAX_BYTES, SCENARIO_GROWTH, parse)?.iter())
                .map(|query| [query.start(), query.goal()])
                .collect();
        self.ask(&grid, &pairs, |answer| match answer.cost() {
            Some(length) => format!("{length:.5}"),
            None => without_path(answer, "-1"),
        })
    }

    fn windy(&self) -> Result {
        let Self { args, session } = *self;
        let maze = match &args.file {
            Some(file) => {
                self.session.load(file, MAX_BYTES, GRID_GROWTH, WindyMaze::parse_with_title)?
            }
            None => {
                note("no input: using the standard windy maze");
                WindyMaze::standard()
            }
        };
        let maze = args.wind.into_iter().fold(maze, WindyMaze::with_wind);
        self.hold(maze.grid());
        let labelled = [Strategy::Dfs, Strategy::AStar].map(Method::from);
        let chosen = args.strategy.as_ref().map_or(&labelled[..], std::slice::from_ref);
        if args.options.compare || !labelled.contains(&chosen[0]) {
            return self.ask(maze.grid(), &[[maze.start(), maze.goal()]], cost_line);
        }

        let mut svg = Svg::create(args.svg.as_deref())?;
        let mut dot = args.dot.create()?.zip(args.dot.max_nodes());
        for (index, &method) in chosen.iter().enumerate() {
            // The two searches would hide each other in one picture, so the files get the last.
            let (is_dfs, is_last) = (method == Strategy::Dfs.into(), index + 1 == chosen.len());
            let mut labels = None;
            let answer = session.solve(method, |limits| -> Result<Answer> {
                let labelling = self.label(&maze, is_dfs, limits, dot.take_if(|_| is_last))?;
                Ok(labels.insert(labelling).answer().clone())
            })?;
            let Some(labels) = labels else { continue };
            if args.options.json {
                session.json(&answer, json!({ "strategy": method.to_string() }))?;
            } else {
                let (gap, title) =
                    (if index > 0 { "\n" } else { "" }, if is_dfs { "DFS" } else { "A*" });
                writeln!(session, "{gap}{title}:\n{labels}\n{}", cost_line(&answer))?;
            }
            self.show(labels.picture(), &mut svg, is_last)?;
        }
        svg.commit()
    }

    fn label<'g>(
        &self,
        maze: &'g WindyMaze,
        is_dfs: bool,
        limits: &Limits,
        dot: Option<Dot>,
    ) -> Result<Labelling<'g>> {
        let max_nodes = dot.as_ref().map_or(0, |&(_, max_nodes)| max_nodes);
        let (labelling, tree) = match is_dfs {
            true => Labelling::dfs_with_tree(maze, limits, max_nodes)?,
            false => Labelling::astar_with_tree(maze, self.args.heuristic, limits, max_nodes)?,
        };
        dot.map_or(Ok(()), |(file, _)| file.save(tree))?;
        Ok(labelling)
    }

    /// Counts `grid` against the memory limit.
    fn hold(&self, grid: &Grid) {
        self.session.reserve(grid.rows() as usize * grid.columns() as usize * CELL_BYTES);
    }

    /// Answers each pair with one solver, and prints the `line` of each answer.
    fn ask(&self, grid: &Grid, pairs: &[[Point; 2]], line: fn(&Answer) -> String) -> Result {
        let Self { args, session } = *self;
        for &[start, goal] in pairs {
            match Route::new(grid, start, goal) {
                Err(wall @ SolveError::Wall(_)) => note(wall),
                route => drop(route.map_err(Error::usage)?),
            }
        }
        let solver = Solver::new(grid).heuristic(args.heuristic);
        if args.options.compare {
            return pairs.iter().try_for_each(|&[start, goal]| {
                let methods = Method::all().filter(|method| method.suits(grid.moves()));
                session.compare(methods, |method, limits| {
                    solver.clone().method(method).solve(start, goal, limits).map_err(Error::usage)
                })
            });
        }

        let mut solver = args.strategy.into_iter().fold(solver, Solver::method);
        let mut svg = Svg::create(args.svg.as_deref())?;
        let mut dot = args.dot.create()?.zip(args.dot.max_nodes());
        for (index, &[start, goal]) in pairs.iter().enumerate() {
            let (mut picture, dot) = (None, dot.take_if(|_| index + 1 == pairs.len()));
            let answer = session.solve(format_args!("{start} to {goal}"), |limits| {
                self.search(&mut solver, [start, goal], limits, &mut picture, dot)
            })?;
            self.print(&answer, [start, goal], line)?;
            picture.map_or(Ok(()), |picture| self.show(picture, &mut svg, true))?;
        }
        svg.commit()
    }

    /// Searches, and leaves a picture only if one is wanted, since it costs time for every cell.
    fn search<'g>(
        &self,
        solver: &mut Solver<'g>,
        [start, goal]: [Point; 2],
        limits: &Limits,
        picture: &mut Option<Picture<'g>>,
        dot: Option<Dot>,
    ) -> Result<Answer> {
        let mut answer = None;
        if self.args.svg.is_some() || self.args.options.visualize {
            (answer, *picture) =
                Some(solver.draw(start, goal, limits).map_err(Error::usage)?).unzip();
        }
        let Some((file, max_nodes)) = dot else {
            return answer
                .map_or_else(|| solver.solve(start, goal, limits), Ok)
                .map_err(Error::usage);
        };
        // The tree takes a search of its own.
        let (own, tree) =
            solver.solve_with_tree(start, goal, limits, max_nodes).map_err(Error::usage)?;
        file.save(tree)?;
        Ok(answer.unwrap_or(own))
    }

    fn print(
        &self,
        answer: &Timed<Direction, f64>,
        ends: [Point; 2],
        line: fn(&Answer) -> String,
    ) -> Result {
        if self.args.options.json {
            let [start, goal] = ends.map(|end| [end.row(), end.column()]);
            return self.session.json(answer, json!({ "start": start, "goal": goal }));
        }
        Ok(writeln!(self.session, "{}", line(answer))?)
    }

    fn show<'g>(&self, picture: Picture<'g>, svg: &mut Svg<'g>, keep: bool) -> Result {
        if self.args.options.visualize {
            writeln!(self.session, "{}", coloured(&picture))?;
        }
        if keep {
            svg.add(picture);
        }
        Ok(())
    }
}

fn yes_or_no(answer: &Answer) -> String {
    answer.cost().map_or_else(|| without_path(answer, "NO"), |_| "YES".to_owned())
}

fn cost_line(answer: &Answer) -> String {
    answer.cost().map_or_else(|| without_path(answer, "no path"), |cost| format!("cost {cost}"))
}

/// A stopped search has proven nothing, and still needs its line so that later answers line up.
fn without_path(answer: &Answer, unsolvable: &str) -> String {
    if answer.outcome() == Outcome::Unsolvable { unsolvable } else { "STOPPED" }.to_owned()
}

fn coloured(picture: &Picture<'_>) -> String {
    let text = picture.to_string();
    let runs = text.as_bytes().chunk_by(u8::eq).map(String::from_utf8_lossy);
    runs.map(|run| match run.as_bytes()[0] {
        b' ' | b'\n' => run.into_owned(),
        b'#' => paint(run, Colour::Grey),
        b'~' => paint(run, Colour::Cyan),
        b'.' => paint(run, Colour::Yellow),
        b'S' | b'G' => paint(run, Colour::Green),
        _ => paint(run, Colour::Red),
    })
    .collect()
}

/// The file of `--svg`, if there is one, and the searches that go into it.
struct Svg<'g> {
    file: Option<OutputFile>,
    picture: Option<Picture<'g>>,
}

impl<'g> Svg<'g> {
    fn create(path: Option<&Path>) -> Result<Self> {
        Ok(Self { file: path.map(OutputFile::create).transpose()?, picture: None })
    }

    fn add(&mut self, search: Picture<'g>) {
        match &mut self.picture {
            Some(picture) => picture.overlay(search),
            None => self.picture = Some(search),
        }
    }

    fn commit(self) -> Result {
        let (Some(mut file), Some(picture)) = (self.file, self.picture) else { return Ok(()) };
        writeln!(file, "{}", picture.svg())?;
        file.commit()
    }
}
