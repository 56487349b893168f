//! The algorithms, and the builder, limits, observers and report that they share.
//!
//! What most programs need is also at the top of the crate. The types that are only here serve to
//! name a [`Search`] that is stored, as in `Search<Rc<Route>, AStar<Route, Manhattan>>`.

// Rustdoc lists the methods of `Search` in the order of these modules, so the common ones lead.
mod driver;

mod builder;

mod algorithms;
mod best_first;
mod budget;
#[cfg(feature = "std")]
mod clock;
mod depth_first;
mod error;
pub mod kernel;
mod limits;
mod maximize;
pub(crate) mod meter;
mod negative_cycle;
mod observer;
mod options;
mod portfolio;
pub(crate) mod postorder;
mod report;
mod search_tree;
mod solution;
mod status;
#[cfg(feature = "serde")]
mod stored_report;
mod strategy;
mod threads;

pub use algorithms::*;
#[cfg(feature = "parallel")]
pub use best_first::ParallelAStar;
pub use best_first::{BestFirst, Distances, TieBreak, Traversal, Workspace, WorkspaceOf};
pub use budget::Budget;
pub use builder::Search;
pub use depth_first::{DepthFirst, DepthFirstInPlace};
pub use driver::Plans;
pub use error::SearchError;
pub use kernel::Algorithm;
pub use limits::{CancelToken, Limit, Limits};
pub use maximize::{
    BoundError, Maximize, MaximizeHeuristic, MaximizeState, Maximum, Reward, maximize,
};
pub use negative_cycle::NegativeCycle;
pub use observer::{Event, Observer, OnEvent};
pub use portfolio::Portfolio;
pub use report::{Outcome, Report, ReportOf, Stats};
pub use search_tree::SearchTree;
pub use solution::{Solution, SolutionOf};
pub use strategy::{Strategy, UnknownStrategy};
#[cfg(feature = "parallel")]
pub use threads::Parallel;
pub use threads::Serial;
