//! What is built once, by searching: pattern databases, landmarks and contraction hierarchies.
//!
//! A [`Builder`] makes them, within limits, on threads and through a cache folder if asked.
//!
//! | You have | Build |
//! |---|---|
//! | A function that maps many states to one | A [`PatternDatabase`] of a [`Projection`] |
//! | A smaller problem with numbered states | A [`PatternDatabase`] of your own [`Abstraction`], which is much faster and smaller |
//! | One graph whose costs may rise, and many queries | [`Landmarks`] |
//! | One fixed road network, and very many queries | A [`Hierarchy`] |
//!
//! The greatest of several estimates, [`max_of`](crate::heuristic::max_of), is always admissible.
//! Their sum, [`sum_of`](crate::heuristic::sum_of), is admissible if no step is paid for twice.

mod abstraction;
mod arcs;
mod builder;
#[cfg(feature = "persist")]
mod cache;
mod components;
mod dijkstra;
mod error;
mod event;
#[cfg(feature = "persist")]
mod file;
#[cfg(feature = "persist")]
mod fingerprint;
mod hierarchy;
mod job;
mod landmarks;
mod lost_step;
mod numbering;
mod pattern_database;
mod projection;
mod ranking;
mod soundness;
mod storable;

pub use abstraction::Abstraction;
pub use builder::Builder;
pub use error::BuildError;
#[cfg(feature = "persist")]
pub use error::FileError;
pub use event::BuildEvent;
pub use hierarchy::{Hierarchy, RouteError, Router, ShortestPath};
pub use landmarks::{Landmarks, Towards};
pub use lost_step::LostStep;
pub use pattern_database::PatternDatabase;
pub use projection::Projection;
pub use ranking::{Placements, Subsets};
pub use storable::Storable;
