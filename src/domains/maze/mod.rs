//! Mazes and game maps: one [`Grid`] model, three file formats, and a fast [`Solver`].
//!
//! | Format | Moves | Type |
//! |---|---|---|
//! | Rows of `0` and `1` | four, each of cost 1 | [`Maze`] |
//! | Rows of `.` and `#`, with a start and a goal | four, costed by the wind | [`WindyMaze`] |
//! | Moving AI `.map` and `.scen` | eight, with diagonals of √2 | [`GameMap`], [`Scenarios`] |
//!
//! ```
//! use heurist::domains::maze::{Maze, Point, Solver};
//! use heurist::{Limits, Outcome};
//!
//! let maze: Maze = "0 0 1 0\n1 0 0 1".parse()?;
//! let mut solver = Solver::new(maze.grid());
//! let (start, limits) = (Point::new(0, 0), Limits::new());
//! assert_eq!(solver.solve(start, Point::new(1, 2), &limits)?.cost(), Some(3.0));
//! assert_eq!(solver.solve(start, Point::new(0, 3), &limits)?.outcome(), Outcome::Unsolvable);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To run a search of your own, take a [`Route`] or a [`JumpRoute`] as the problem and a
//! [`Distance`] as the heuristic. For a map that changes, see [`grid`](super::grid).
//!
//! The functions that start a search are `#[inline]`, so only a crate that calls one compiles it.

mod formats;
mod jump;
mod labelling;
mod method;
mod picture;
mod solver;
mod tree;

pub use formats::{GameMap, MAX_BYTES, Maze, Scenario, Scenarios, WindyMaze};
pub use jump::{Jump, JumpMap, JumpPoint, JumpRoute};
pub use labelling::Labelling;
pub use method::Method;
pub use picture::Picture;
pub use solver::Solver;

pub use super::{
    ParseError,
    grid::{
        Direction, Distance, Grid, GridError as SolveError, Moves, Point, Route, Terrain, Wind,
    },
};

/// What a [`Solver`] answers: the steps cell by cell, and their [length](Moves::length).
pub type Answer = super::Answer<Direction, f64>;
