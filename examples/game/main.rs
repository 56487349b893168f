//! Units cross a map whose doors and tide change, and share a budget of expansions in each frame.

mod film;
mod level;

use std::{
    error::Error,
    fs,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{Parser, value_parser};
use film::Film;
use heurist::{
    Limits, Outcome,
    domains::grid::{Direction, Grid, GridError, Moves, Navigator, PathQuery, Point, Terrain},
};
use level::{COLUMNS, ROWS, Tile};

/// Under a tiny budget, no search may finish before the map changes again.
const LAST_FRAME: u32 = 2000;

/// Units cross a map whose doors and tide change, and share a budget of expansions in each frame.
#[derive(Debug, Parser)]
struct Args {
    /// How many units set out
    #[arg(long, default_value_t = 24, value_parser = value_parser!(u32).range(1..=1000))]
    units: u32,

    /// The expansions that all searches together may make in one frame
    #[arg(long, default_value_t = 400, value_parser = value_parser!(u64).range(1..))]
    budget: u64,

    /// Write an animated picture of the run
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

struct Unit {
    place: Point,
    goal: Point,
    /// Its search, which is kept between frames.
    query: PathQuery,
    /// Whether it waits for that search.
    is_planning: bool,
    /// The steps to come, the next one last.
    steps: Vec<Direction>,
    /// The frame in which its present step ends.
    busy_until: u32,
}

impl Unit {
    fn new(number: u32) -> Self {
        let place = Point::new(number * 7 % ROWS, number / ROWS % 2);
        let goal = Point::new(number * 11 % ROWS, COLUMNS - 1 - number / ROWS % 2);
        let query = PathQuery::new(place, [goal]);
        Self { place, goal, query, is_planning: true, steps: Vec::new(), busy_until: 0 }
    }

    fn replan(&mut self) {
        self.query.reset(self.place, [self.goal]);
        self.steps.clear();
        self.is_planning = self.place != self.goal;
    }

    /// Searches for at most `budget` expansions, and returns how many it made.
    fn think(&mut self, navigator: &Navigator, budget: u64) -> Result<u64, GridError> {
        let before = self.query.stats().expanded;
        let answer = navigator.advance(&mut self.query, &Limits::new().max_expansions(budget))?;
        self.is_planning = matches!(answer.outcome(), Outcome::Stopped(_));
        self.steps = answer.actions().iter().rev().copied().collect();
        Ok(answer.stats().expanded - before)
    }

    fn walk(&mut self, grid: &Grid, frame: u32) {
        if frame >= self.busy_until
            && let Some(step) = self.steps.pop()
        {
            self.place = self.place.step(step);
            self.busy_until = frame + grid.weight(self.place).map_or(1, u32::from);
        }
    }
}

/// Brings the navigator's map up to date, and says whether it changed.
fn update_map(
    navigator: &mut Navigator,
    units: &[Unit],
    frame: u32,
    film: &mut Film,
) -> Result<bool, GridError> {
    let mut has_changed = false;
    for point in (0..ROWS * COLUMNS).map(|cell| Point::new(cell / COLUMNS, cell % COLUMNS)) {
        let tile = Tile::at(point.row(), point.column(), frame);
        let is_held_open = tile == Tile::ShutDoor && units.iter().any(|unit| unit.place == point);
        if film.tile(point) != tile && !is_held_open {
            navigator.set_terrain(point, terrain(tile))?;
            navigator.set_weight(point, tile.slowness().unwrap_or(1))?;
            film.change(point, frame, tile);
            has_changed = true;
        }
    }
    Ok(has_changed)
}

fn terrain(tile: Tile) -> Terrain {
    if tile.slowness().is_some() { Terrain::Land } else { Terrain::Wall }
}

fn play(args: &Args) -> Result<(), Box<dyn Error>> {
    let first_tile = |point: Point| Tile::at(point.row(), point.column(), 0);
    let grid = Grid::from_fn(ROWS, COLUMNS, Moves::Octile, |point| terrain(first_tile(point)))?;
    let grid = grid.with_weights(|point| first_tile(point).slowness().unwrap_or(1))?;
    let mut navigator = Navigator::new(grid);
    let mut units: Vec<_> = (0..args.units).map(Unit::new).collect();
    let mut film = Film::new(units.iter().map(|unit| (unit.place, unit.goal)));

    let (mut frame, mut busiest) = (0, 0);
    let is_under_way = |unit: &Unit, frame| unit.place != unit.goal || unit.busy_until > frame;
    while frame < LAST_FRAME && units.iter().any(|unit| is_under_way(unit, frame)) {
        if update_map(&mut navigator, &units, frame, &mut film)? {
            units.iter_mut().for_each(Unit::replan);
        }
        let mut spent = 0;
        for (number, unit) in units.iter_mut().enumerate() {
            if unit.is_planning && spent < args.budget {
                spent += unit.think(&navigator, args.budget - spent)?;
            }
            let from = unit.place;
            unit.walk(navigator.grid(), frame);
            if unit.place != from {
                film.step(number, frame..unit.busy_until, unit.place);
            }
        }
        // A frame in which no unit thinks has time for the landmarks.
        if spent == 0 {
            navigator.prepare(&Limits::new().max_expansions(args.budget));
        }
        (frame, busiest) = (frame + 1, busiest.max(spent));
    }

    if let Some(path) = &args.svg {
        fs::write(path, film.svg(frame).to_string())
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    } else {
        eprintln!("add `--svg OUT` for an animated picture of the run");
    }
    let arrived = units.iter().filter(|unit| unit.place == unit.goal).count();
    let summary = format!("{arrived} of {} units arrived in {frame} frames", args.units);
    match writeln!(io::stdout(), "{summary}; the busiest frame made {busiest} expansions") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn main() -> ExitCode {
    match play(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}
