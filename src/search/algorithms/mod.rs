//! One file for each algorithm.

mod all_optimal;
mod anytime_astar;
mod astar;
mod beam;
mod best_first;
mod bfs;
mod bidirectional;
mod branch_and_bound;
mod depth_limited;
mod dfs;
mod focal;
mod fringe;
mod greedy;
mod idastar;
mod iddfs;
mod k_shortest;
mod ucs;
mod weighted_astar;

pub use all_optimal::{AllOptimal, Solutions, all_optimal};
pub use anytime_astar::anytime_astar;
pub use astar::{AStar, astar};
pub use beam::{Beam, anytime_beam, beam};
pub use best_first::best_first;
pub use bfs::{Bfs, bfs};
pub use bidirectional::{Bidirectional, bidirectional_astar, bidirectional_bfs, bidirectional_ucs};
pub use branch_and_bound::branch_and_bound;
pub use depth_limited::depth_limited;
pub use dfs::{Dfs, dfs};
pub use focal::{Focal, focal};
pub use fringe::{FringeSearch, fringe};
pub use greedy::{Greedy, greedy};
pub use idastar::idastar;
pub use iddfs::iddfs;
pub use k_shortest::{KShortest, k_shortest};
pub use ucs::{Ucs, ucs};
pub use weighted_astar::{WeightedAStar, weighted_astar};
