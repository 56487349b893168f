//! Sliding-tile puzzles from 2x2 to 16x16.
//!
//! A [`Solver`] takes a [`Board`] and picks a method for it. To run the algorithms yourself, make
//! the board a [`Puzzle`].
//!
//! ```
//! use heurist::Limits;
//! use heurist::domains::npuzzle::{Board, Solver};
//!
//! let board: Board = "0 3 8 / 4 1 7 / 2 6 5".parse()?;
//! let answer = Solver::new().solve(&board, &Limits::new())?;
//! assert_eq!((answer.cost(), answer.is_optimal()), (Some(24), true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Every function that leads to a search or a table build is generic or `#[inline]`, so that it is
// compiled only in a program that calls it.

mod beam;
mod board;
mod error;
mod goal;
mod grid;
mod heuristics;
mod parse;
mod partition;
mod pattern;
mod picture;
mod puzzle;
mod searches;
mod solver;
mod state;
mod subgoals;
mod symmetry;
mod tables;

pub use super::{Method, ParseError};
pub use board::{Board, Direction};
pub use error::SolveError;
pub use goal::Goal;
pub use heuristics::{Estimate, LinearConflict, Manhattan, Misplaced};
pub use partition::Partition;
use puzzle::AnyPuzzle;
pub use puzzle::{Puzzle, Slide};
pub use solver::Solver;
pub use state::State;
pub use tables::{Lookups, Tables};

type Portfolio = crate::search::Portfolio<Direction, u32>;

/// What a [`Solver`] answers: the directions in which the blank goes, and their number.
pub type Answer = super::Answer<Direction, u32>;
