//! State-space search. Describe a problem once, and get every algorithm at the speed of a
//! hand-written solver, with a check that your heuristic is right.
//!
//! ```
//! use heurist::{astar, heuristic, problem, verify::Verifier};
//!
//! // A knight crosses the board.
//! let jumps = |&(x, y): &(i32, i32)| {
//!     [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
//!         .map(|(dx, dy)| ((x + dx, y + dy), 1))
//!         .into_iter()
//!         .filter(|((x, y), _)| (0..8).contains(x) && (0..8).contains(y))
//! };
//! let knight = problem::from_fn((0, 0), jumps, |&square| square == (7, 7));
//! let thirds = heuristic::from_fn(|&(x, y): &(i32, i32)| (14 - x - y) / 3);
//!
//! Verifier::new(&knight).admissible(thirds).assert_proven();
//!
//! let report = astar(&knight, thirds).max_expansions(10_000).run()?;
//! assert_eq!(report.cost(), Some(6));
//! assert!(report.is_optimal());
//! # Ok::<(), heurist::SearchError>(())
//! ```
//!
//! # Where to look
//!
//! | To | See |
//! |---|---|
//! | Describe a problem | [`Problem`] or [`problem::from_fn`], and [`Heuristic`] |
//! | Find the cheapest plan | [`astar`], [`ucs`], [`idastar`], [`fringe`], [`branch_and_bound`], [`bidirectional_ucs`], [`bidirectional_astar`] |
//! | Find the fewest steps | [`bfs`], [`iddfs`], [`bidirectional_bfs`] |
//! | Find a plan quickly | [`weighted_astar`], [`focal`], [`greedy`], [`beam`], [`dfs`], [`depth_limited`] |
//! | Improve a plan until a deadline | [`anytime_astar`], [`anytime_beam`] |
//! | Use rewards, negative steps or two costs | [`maximize`], [`bellman_ford`], [`pareto`], [`cheapest_within`] |
//! | List plans or states | [`all_optimal`], [`k_shortest`], [`Search::traverse`], [`Search::distances`] |
//! | Replan as the map changes, or guide many units | [`dstar_lite`], [`flow_field`], and `domains::grid` |
//! | Set limits, resume, observe | [`Search`] |
//! | Read the answer | [`Report`] |
//! | Run several searches under one set of limits | [`search::Portfolio`] |
//! | Draw a search | [`search::SearchTree`] |
//! | Write an algorithm | [`search::kernel`] |
//! | Check a heuristic | [`verify`] |
//! | Build a heuristic | [`precomputed`] |
//! | Answer many queries on one graph | [`precomputed::Hierarchy`] |
//!
//! # Features
//!
//! By default: `std`, `fxhash`, `priority-queue`, `parallel`, `persist`, `grid`, and the five
//! problems in `domains`, which are `matrix`, `pitchers`, `npuzzle`, `maze` and `soldiers`. On
//! request: `petgraph`, `serde` and `proptest`. With none, the crate is `no_std` with `alloc`.

#![cfg_attr(not(feature = "std"), no_std)]
#![warn(clippy::disallowed_methods)]

extern crate alloc;

mod cost;
#[cfg(any(
    feature = "matrix",
    feature = "grid",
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
    Stats, TieBreak, Workspace, all_optimal, anytime_astar, anytime_beam, astar, beam,
    bellman_ford, bfs, bidirectional_astar, bidirectional_bfs, bidirectional_ucs, branch_and_bound,
    cheapest_within, depth_limited, dfs, dstar_lite, flow_field, focal, fringe, greedy, idastar,
    iddfs, k_shortest, maximize, pareto, ucs, weighted_astar,
};

/// Compiles and runs the code in the manual.
#[cfg(all(doctest, feature = "default"))]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal,)*) => {$(
            #[doc = include_str!($path)]
            mod $name {}
        )*};
    }

    pages! {
        readme: "../README.md",
        algorithms: "../docs/algorithms.md",
        architecture: "../docs/architecture.md",
        control: "../docs/control.md",
        from_pathfinding: "../docs/from-pathfinding.md",
        grids: "../docs/grids.md",
        heuristics: "../docs/heuristics.md",
        modelling: "../docs/modelling.md",
        own_algorithm: "../docs/own-algorithm.md",
        performance: "../docs/performance.md",
        roads: "../docs/roads.md",
        tables: "../docs/tables.md",
        examples: "../docs/problems/examples.md",
        matrix: "../docs/problems/matrix.md",
        maze: "../docs/problems/maze.md",
        npuzzle: "../docs/problems/npuzzle.md",
        pitchers: "../docs/problems/pitchers.md",
        soldiers: "../docs/problems/soldiers.md",
    }
}
