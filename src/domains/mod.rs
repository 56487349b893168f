//! Five ready-made problems, each behind a feature of its name.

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
