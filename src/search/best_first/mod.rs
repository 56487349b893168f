//! The searches that are one loop over an open list, and their options.

mod algorithm;
mod distances;
mod options;
#[cfg(feature = "parallel")]
mod parallel;
mod search;
mod traversal;
mod workspace;

pub use algorithm::BestFirst;
pub use distances::Distances;
#[cfg(feature = "parallel")]
pub use parallel::ParallelAStar;
pub use search::TieBreak;
pub use traversal::Traversal;
pub(super) use workspace::AsWorkspace;
pub use workspace::{Workspace, WorkspaceOf};
