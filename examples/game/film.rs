//! The record of a run, and its animated picture.

use std::{
    fmt::{self, Display},
    ops::Range,
};

use heurist::domains::grid::Point;

use crate::level::{COLUMNS, ROWS, Tile};

const FRAMES_PER_SECOND: f64 = 10.0;
/// The picture stands still for this many frames before it begins again.
const PAUSE: u32 = 15;
const PIXELS_PER_CELL: u32 = 16;

/// For each tile and each unit, the frames in which something happened to it.
pub struct Film {
    tiles: Vec<Vec<(u32, Tile)>>,
    units: Vec<Vec<(u32, Point)>>,
    goals: Vec<Point>,
}

impl Film {
    /// The first frame, with the start and the goal of each unit.
    pub fn new(ends: impl Iterator<Item = (Point, Point)>) -> Self {
        let first = |cell| vec![(0, Tile::at(cell / COLUMNS, cell % COLUMNS, 0))];
        let (units, goals) = ends.map(|(start, goal)| (vec![(0, start)], goal)).unzip();
        Self { tiles: (0..ROWS * COLUMNS).map(first).collect(), units, goals }
    }

    /// The tile that `point` was last changed to.
    pub fn tile(&self, point: Point) -> Tile {
        let history = &self.tiles[index(point)];
        history[history.len() - 1].1
    }

    pub fn change(&mut self, point: Point, frame: u32, tile: Tile) {
        self.tiles[index(point)].push((frame, tile));
    }

    /// Records that a unit moves to `place` during `frames`.
    pub fn step(&mut self, unit: usize, frames: Range<u32>, place: Point) {
        let track = &mut self.units[unit];
        let (arrival, from) = track[track.len() - 1];
        if arrival < frames.start {
            track.push((frames.start, from));
        }
        track.push((frames.end, place));
    }

    pub fn svg(&self, frames: u32) -> impl Display {
        Svg { film: self, frames: frames + PAUSE }
    }
}

fn index(point: Point) -> usize {
    (point.row() * COLUMNS + point.column()) as usize
}

fn colour(tile: Tile) -> &'static str {
    match tile {
        Tile::Grass => "#e6f0d4",
        Tile::Forest => "#8fbf7f",
        Tile::Mud => "#b99a74",
        Tile::Sand => "#f3e6b8",
        Tile::Flood => "#7cc4e8",
        Tile::OpenDoor => "#ffd0b0",
        Tile::ShutDoor => "#c2410c",
        Tile::Rock => "#2b3240",
    }
}

struct Svg<'a> {
    film: &'a Film,
    frames: u32,
}

impl Svg<'_> {
    /// The attributes of an animation that takes each value in its frame, and keeps the last.
    fn timeline<T: Copy>(&self, keys: &[(u32, T)], show: impl Fn(T) -> String) -> String {
        let keys = || keys.iter().copied().chain(keys.last().map(|last| (self.frames, last.1)));
        let share = |frame| format!("{:.4}", f64::from(frame) / f64::from(self.frames));
        let times = Vec::from_iter(keys().map(|(frame, _)| share(frame))).join(";");
        let values = Vec::from_iter(keys().map(|(_, value)| show(value))).join(";");
        let seconds = f64::from(self.frames) / FRAMES_PER_SECOND;
        format!(r#"dur="{seconds}s" repeatCount="indefinite" keyTimes="{times}" values="{values}""#)
    }
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (COLUMNS * PIXELS_PER_CELL, ROWS * PIXELS_PER_CELL);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {COLUMNS} {ROWS}""#)?;
        writeln!(f, r#" width="{width}" height="{height}" role="img">"#)?;
        writeln!(
            f,
            "<title>Units cross forest, mud and a tidal shore, while doors open and shut</title>"
        )?;
        writeln!(f, r#"<g shape-rendering="crispEdges">"#)?;
        writeln!(f, r#"<path d="M0 0h{COLUMNS}v{ROWS}H0z" fill="{}"/>"#, colour(Tile::Grass))?;
        let tiles = (0..).zip(&self.film.tiles);
        for (cell, history) in tiles.filter(|(_, history)| history[0].1 != Tile::Grass) {
            let (x, y, fill) = (cell % COLUMNS, cell / COLUMNS, colour(history[0].1));
            write!(f, r#"<path d="M{x} {y}h1v1h-1z" fill="{fill}">"#)?;
            if history.len() > 1 {
                let timeline = self.timeline(history, |tile| colour(tile).to_owned());
                write!(f, r#"<animate attributeName="fill" calcMode="discrete" {timeline}/>"#)?;
            }
            writeln!(f, "</path>")?;
        }
        writeln!(f, "</g>")?;

        let centre = |point: Point| format!("{}.5 {}.5", point.column(), point.row());
        for (number, (track, &goal)) in self.film.units.iter().zip(&self.film.goals).enumerate() {
            // Steps of the golden angle keep any number of hues apart.
            let colour = format!("hsl({}, 75%, 42%)", number * 137 % 360);
            let ring = format!(r#"r=".4" fill="none" stroke="{colour}" stroke-width=".1""#);
            writeln!(f, r#"<circle transform="translate({})" {ring}/>"#, centre(goal))?;
            let disc = format!(r#"r=".36" fill="{colour}" stroke="white" stroke-width=".08""#);
            write!(f, r#"<circle transform="translate({})" {disc}>"#, centre(track[0].1))?;
            write!(f, r#"<animateTransform attributeName="transform" type="translate" "#)?;
            writeln!(f, "{}/></circle>", self.timeline(track, centre))?;
        }
        writeln!(f, "</svg>")
    }
}
