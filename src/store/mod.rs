//! How a search remembers the states that it has seen.
//!
//! Each state lives once, in a [`Node`], and all else refers to it by number. A [`Store`] finds
//! that number again: [`Hashed`] for any problem, [`Dense`] for one with an index, and [`Pareto`]
//! for one with a dominance relation.

mod dense;
mod hashed;
mod hasher;
mod index;
pub(crate) mod memory;
mod node;
mod pareto;
mod registry;
mod table;

pub use dense::Dense;
pub use hashed::Hashed;
pub use hasher::{Mixed, MixedHasher};
pub use index::Store;
pub(crate) use index::{Index, KeepsAll, Lookup, Slots};
#[cfg(feature = "parallel")]
pub(crate) use node::MAX_STATES;
pub use node::Node;
pub use pareto::Pareto;
pub(crate) use registry::Registry;
