//! Five ready-made problems, and a grid for games and robots, each behind a feature of its name.
//!
//! The five look alike. Each has an instance that is read with `parse` or [`FromStr`](std::str::FromStr)
//! and printed back with [`Display`](std::fmt::Display), a seeded `generate`, named heuristics, and
//! a `Solver` whose `solve` takes [`Limits`](crate::Limits) and gives an [`Answer`] or a
//! `SolveError`. Matrix keeps its assignment's `gen_grid`, and its grids have `solve` themselves.
//!
//! Every parser takes text as people save it: any line ends, UTF-8 or UTF-16 with a byte-order
//! mark, blank lines, any spacing, `//` comments, `#` comments where `#` is not a wall, and one
//! [`Title`] line above the data. What is wrong or ambiguous gets a [`ParseError`].

#![cfg_attr(
    not(all(
        feature = "matrix",
        feature = "maze",
        feature = "npuzzle",
        feature = "pitchers",
        feature = "soldiers"
    )),
    allow(
        dead_code,
        unused_imports,
        unused_macros,
        reason = "only all five together use all that they share"
    )
)]

mod answer;
mod drawing;
#[cfg(feature = "grid")]
mod memory;
#[cfg(any(feature = "maze", feature = "npuzzle", feature = "soldiers"))]
mod method;
mod names;
#[cfg(any(feature = "npuzzle", feature = "soldiers"))]
mod orders;
mod portfolio;
#[cfg(any(
    feature = "matrix",
    feature = "maze",
    feature = "npuzzle",
    feature = "pitchers",
    feature = "soldiers"
))]
mod random;
mod svg;
mod text;

#[cfg(feature = "grid")]
pub mod grid;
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
#[cfg(any(feature = "maze", feature = "npuzzle", feature = "soldiers"))]
pub use method::Method;
pub use text::{ParseError, ParseErrorKind, Title};
