//! Five ready-made problems, each behind a feature of its name.
//!
//! They look alike. Each has an instance that is read with `parse` or [`FromStr`](std::str::FromStr)
//! and printed back with [`Display`](std::fmt::Display), a seeded generator, named heuristics, and
//! a solver that takes [`Limits`](crate::Limits) and gives an [`Answer`].
//!
//! Every parser takes text as people save it: any line ends, UTF-8 or UTF-16 with a byte-order
//! mark, blank lines, any spacing, `//` comments, `#` comments where `#` is not a wall, and one
//! title line above the data. What is wrong or ambiguous gets a [`ParseError`].

#[allow(dead_code, reason = "no single domain uses all of it")]
mod answer;
#[allow(unused, reason = "no single domain uses all of it")]
mod names;
#[allow(dead_code, reason = "no single domain uses all of it")]
mod random;
#[allow(unused, reason = "no single domain uses all of it")]
mod text;

#[cfg(feature = "matrix")]
pub mod matrix;
#[cfg(feature = "maze")]
pub mod maze;
#[cfg(feature = "npuzzle")]
pub mod npuzzle;
#[cfg(feature = "pitchers")]
pub mod pitchers;
#[cfg(feature = "soldiers")]
pub mod soldiers;

pub use answer::Answer;
pub use text::{ParseError, ParseErrorKind};
