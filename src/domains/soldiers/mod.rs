//! Nine little soldiers, Dudeney's "Nine Men in a Trench": bring each soldier to his own cell.
//!
//! ```text
//!          11    12    13
//!  1  2  3  4  5  6  7  8  9 10
//! ```
//!
//! The shelter is a corridor of ten cells with three recesses. A move takes one soldier into an
//! empty cell, and the goal has soldier `k` in cell `k`. Every arrangement can be solved.
//!
//! ```
//! use heurist::Limits;
//! use heurist::domains::soldiers::{Rule, Shelter, Soldiers, Solver};
//!
//! let soldiers = Soldiers::new(Shelter::B, Rule::Step);
//! let answer = Solver::new().solve(&soldiers, &Limits::new())?;
//! assert_eq!((answer.cost(), answer.is_optimal()), (Some(21), true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Every function that leads to a search or a table build is generic or `#[inline]`, so that it is
// compiled only in a program that calls it.

mod assignment;
mod estimate;
mod picture;
mod rules;
mod shelter;
mod solver;
mod tables;

pub use super::{Method, ParseError};
pub use estimate::{Displaced, Walking};
pub use rules::{Move, Rule, Soldiers};
pub use shelter::Shelter;
pub use solver::{Estimate, SolveError, Solver};
pub use tables::Tables;

/// What a [`Solver`] answers: the moves, and their number.
pub type Answer = super::Answer<Move, u32>;
