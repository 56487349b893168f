//! One file for each algorithm.

mod astar;
mod bfs;
mod branch_and_bound;
mod depth_limited;
mod dfs;
mod greedy;
mod idastar;
mod iddfs;
mod ucs;
mod weighted_astar;

pub use astar::{AStar, astar};
pub use bfs::{Bfs, bfs};
pub use branch_and_bound::branch_and_bound;
pub use depth_limited::depth_limited;
pub use dfs::{Dfs, dfs};
pub use greedy::{Greedy, greedy};
pub use idastar::idastar;
pub use iddfs::iddfs;
pub use ucs::{Ucs, ucs};
pub use weighted_astar::{WeightedAStar, weighted_astar};
