//! How a search remembers the states that it has seen.
//!
//! Each state lives once, in an arena, and all else refers to it by number. A [`Store`] finds that
//! number again: [`Hashed`] for any problem, [`Dense`] for one with an index, and [`Pareto`] for
//! one with a dominance relation.

mod dense;
mod hashed;
mod hasher;
mod memory;
mod pareto;
mod registry;
mod table;

pub use dense::Dense;
pub use hashed::Hashed;
pub use hasher::{Mixed, MixedHasher};
pub use pareto::Pareto;
pub(crate) use registry::{Node, Registry};
pub(crate) use sealed::{Index, KeepsAll, Lookup};

use crate::problem::Problem;

/// A way to find the stored states of the problem `P`. This trait is sealed.
pub trait Store<P: Problem>: Index<P> {}

mod sealed {
    use super::{Dense, Hashed, Node};
    use crate::{frontier::NodeId, problem::Problem};

    /// A store that keeps every state that it is given.
    #[diagnostic::on_unimplemented(message = "a search with `dominance` does not see every state")]
    pub trait KeepsAll {}

    impl<B> KeepsAll for Hashed<B> {}
    impl KeepsAll for Dense {}

    /// What a store knows about a state.
    #[derive(Clone, Copy, Debug)]
    pub enum Lookup {
        Known(NodeId),
        /// Not stored; it would go in this place, until the store next changes.
        New(usize),
        Dominated,
        OutOfRange,
    }

    pub trait Index<P: Problem> {
        /// Whether a lookup is slow enough to be worth avoiding, or overlapping with others.
        const HASHES: bool = true;
        /// Whether a state is dropped only if that very state is stored.
        const EXACT: bool = true;
        /// The bytes that a stored state takes here, for sharing out a memory limit.
        const BYTES_PER_STATE: usize;

        /// Forgets the `stored` states, but keeps the allocation.
        fn clear(&mut self, problem: &P, stored: usize);

        /// After `clear`, gives back what the next search may not need.
        fn release(&mut self);

        /// The hash or index of `state`.
        fn address(&self, problem: &P, state: &P::State) -> u64;

        /// Starts loading the memory that a lookup of `address` will need first.
        fn prefetch(&self, address: u64);

        /// The number of the node at `address`, as far as it can be told without a branch. It may
        /// be wrong if the store `HASHES`, and it is past all nodes if there is none.
        fn guess(&self, address: u64) -> u32;

        /// Looks for `state`, which has `address` and was reached at `cost`.
        fn find(
            &self,
            problem: &P,
            nodes: &[Node<P::State, P::Cost>],
            address: u64,
            state: &P::State,
            cost: P::Cost,
        ) -> Lookup;

        /// Enters the last of `nodes` at the place that `find` gave for it.
        fn insert(
            &mut self,
            problem: &P,
            nodes: &mut [Node<P::State, P::Cost>],
            address: u64,
            place: usize,
        );

        /// How many states fit before `grow` is needed.
        fn capacity(&self) -> usize;

        /// Makes room for `states` within `max_bytes` in all, if it can.
        fn grow(
            &mut self,
            problem: &P,
            nodes: &[Node<P::State, P::Cost>],
            states: usize,
            max_bytes: usize,
        ) -> bool;

        fn bytes(&self) -> usize;
    }
}
