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
//! use heurist::{Limits, Strategy, precomputed::Builder};
//! use heurist::domains::soldiers::{Estimate, Rule, Shelter, Soldiers};
//!
//! let soldiers = Soldiers::new(Shelter::B, Rule::Step);
//! let answer = soldiers.solve(Strategy::AStar, Estimate::Auto, &Builder::new(), &Limits::new())?;
//! assert_eq!((answer.cost(), answer.is_optimal()), (Some(21), true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod estimate;
mod rules;
mod shelter;
mod solve;
mod tables;

pub use super::ParseError;
pub use estimate::{Displaced, Walking};
pub use rules::{Move, Rule, Soldiers};
pub use shelter::Shelter;
pub use solve::{Estimate, SolveError};
pub use tables::Tables;
