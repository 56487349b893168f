//! State-space search.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod cost;
#[cfg(any(
    feature = "matrix",
    feature = "maze",
    feature = "npuzzle",
    feature = "pitchers",
    feature = "soldiers"
))]
pub mod domains;
pub mod heuristic;
pub mod precomputed;
pub mod problem;
pub mod search;
pub mod verify;

pub use cost::Cost;
pub use heuristic::Heuristic;
pub use problem::Problem;
pub use search::{
    CancelToken, Event, Limit, Limits, Observer, Outcome, Report, SearchError, Solution, Stats,
};
