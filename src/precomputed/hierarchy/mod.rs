//! Contraction hierarchies, after Geisberger, Sanders, Schultes and Delling.

mod contraction;
mod graph;
mod remaining;
mod route;
mod router;
#[cfg(feature = "persist")]
mod saved;
mod table;
mod upward;
mod witness;

pub use route::{RouteError, ShortestPath};
pub use router::Router;
pub use table::Hierarchy;
