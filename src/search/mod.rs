//! The algorithms, and the builder, limits, observers and report that they share.
//!
//! What most programs need is also at the top of the crate. The types that are only here serve to
//! name a [`Search`] that is stored, as in `Search<Rc<Route>, AStar<Route, Manhattan>>`.

mod algorithms;
mod best_first;
mod builder;
mod context;
mod depth_first;
mod error;
mod limits;
pub(crate) mod meter;
mod observer;
mod report;
mod solution;
mod strategy;
mod threads;
mod tree;

pub use algorithms::*;
pub use best_first::{BestFirst, Distances, TieBreak, Traversal, Workspace};
pub use builder::{Algorithm, Plans, Search};
pub use depth_first::DepthFirst;
pub use error::SearchError;
pub use limits::{CancelToken, Limit, Limits};
pub use observer::{Event, Observer, OnEvent};
pub use report::{Outcome, Report, ReportOf, Stats};
pub use solution::{Solution, SolutionOf};
pub use strategy::{Strategy, UnknownStrategy};
