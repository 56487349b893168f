//! Collecting the most reward, with the algorithms that find the least cost.

mod maximum;
mod problem;
mod reward;

pub use maximum::Maximum;
pub use problem::{BoundError, Maximize, MaximizeHeuristic, MaximizeState, maximize};
pub use reward::Reward;
