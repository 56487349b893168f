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
pub mod frontier;
pub mod heuristic;
pub mod precomputed;
pub mod problem;
pub mod search;
pub mod store;
pub mod verify;

pub use cost::Cost;
pub use heuristic::Heuristic;
pub use problem::Problem;
pub use search::{
    CancelToken, Event, Limit, Limits, Observer, Outcome, Report, Search, SearchError, Solution,
    Stats, Strategy, TieBreak, Workspace, all_optimal, anytime_astar, anytime_beam, astar, beam,
    bfs, bidirectional_astar, bidirectional_bfs, bidirectional_ucs, branch_and_bound,
    depth_limited, dfs, fringe, greedy, idastar, iddfs, k_shortest, ucs, weighted_astar,
};
