//! What the stores have in common.

use super::Node;
use crate::{frontier::NodeId, problem::Problem};

/// A way to find the stored states of the problem `P`. This trait is sealed.
pub trait Store<P: Problem>: Index<P> {}

/// A store that keeps every state that it is given.
#[diagnostic::on_unimplemented(message = "a search with `dominance` does not see every state")]
pub trait KeepsAll {}

/// What a store knows about a state.
#[derive(Clone, Copy, Debug)]
pub enum Lookup {
    Known(NodeId),
    /// The state is not stored. It would go in this slot, until the store next changes.
    New(usize),
    Dominated,
    OutOfRange,
}

/// The part of a store that does not depend on the problem.
pub trait Slots {
    /// Whether an address is a hash, which several states may have, and not an index.
    const HASHES: bool = true;
    /// Whether a state is dropped only if that very state is stored.
    const EXACT: bool = true;
    /// The bytes that a stored state takes here, for sharing out a memory limit.
    const BYTES_PER_STATE: usize;

    /// After `clear`, gives back what the next search may not need.
    fn release(&mut self);

    /// Starts loading the memory that a lookup of `address` will need first.
    fn prefetch(&self, address: u64);

    /// The number of the node at `address`, as far as it can be told without a branch. It may be
    /// wrong if the store `HASHES`, and it is past all nodes if there is none.
    fn guess(&self, address: u64) -> u32;

    /// How many states fit before `grow` is needed.
    fn capacity(&self) -> usize;

    fn bytes(&self) -> usize;
}

/// The nodes of a search on `P`.
pub type Nodes<P> = [Node<<P as Problem>::State, <P as Problem>::Cost>];

pub trait Index<P: Problem>: Slots {
    /// Forgets the `stored` states, but keeps the allocation.
    fn clear(&mut self, problem: &P, stored: usize);

    /// The hash or index of `state`.
    fn address(&self, problem: &P, state: &P::State) -> u64;

    /// Looks for `state`, which has `address` and was reached at the cost `g`.
    fn find(
        &self,
        problem: &P,
        nodes: &Nodes<P>,
        address: u64,
        state: &P::State,
        g: P::Cost,
    ) -> Lookup;

    /// Enters the last of `nodes` in the slot that `find` gave for it.
    fn insert(&mut self, problem: &P, nodes: &mut Nodes<P>, address: u64, slot: usize);

    /// Makes room for `states` within `max_bytes` in all, if it can.
    fn grow(&mut self, problem: &P, nodes: &Nodes<P>, states: usize, max_bytes: usize) -> bool;
}
