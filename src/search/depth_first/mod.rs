//! The searches that store only their path, and their options.

mod algorithm;
mod cycle_table;
mod fast_path;
mod nearest;
#[cfg(feature = "parallel")]
mod parallel;
mod path;
mod schedule;
mod stack;
mod transpositions;
mod workers;

pub(super) use algorithm::TABLE_ENTRIES;
pub use algorithm::{DepthFirst, DepthFirstInPlace};
pub(super) use schedule::Schedule;
