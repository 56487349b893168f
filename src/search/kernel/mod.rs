//! The parts that a search algorithm is made of, for writing your own.
//!
//! | Part | Job |
//! |---|---|
//! | [`Algorithm`] | The trait to implement. [`Search::new`](super::Search::new) then adds the builder, pause and resume, observers and the report |
//! | [`Context`] | The limits, statistics and bounds of one search |
//! | [`SearchGraph`] | Each state once, with *g* and its parent; duplicate detection and reopening |
//! | [`OpenList`] | Any [`Frontier`](crate::frontier::Frontier), without its outdated entries |
//! | [`Expander`] | Generates the successors of any open node, and makes room for them within the memory limit |
//! | [`Tally`] | What one of several threads or processes has counted and dropped |
//! | [`Order`] | A function of *g* and *h*, for [`best_first`](super::best_first()), if that is all you want to change |
//!
//! The crate's own algorithms are built on these. [`Algorithm`] shows a whole A*, and the manual's
//! page "Writing your own algorithm" explains partial-expansion A*.

mod algorithm;
mod context;
mod expander;
mod graph;
mod interrupt;
mod memory;
mod open_list;
pub(super) mod order;
mod tally;

pub use algorithm::{Algorithm, Progress};
pub use context::{Context, estimate};
pub(super) use expander::Batching;
pub use expander::Expander;
pub(super) use graph::Reopening;
pub use graph::{Insertion, SearchGraph, Successor};
pub use interrupt::{InsertError, Interrupt};
pub use open_list::OpenList;
pub use order::Order;
pub use tally::Tally;
