//! The store that works for every problem.

use core::hash::{BuildHasher, Hash};

use super::{Index, KeepsAll, Lookup, Mixed, Node, Slots, Store, index::Nodes, table::Table};
use crate::{frontier::NodeId, problem::Problem};

/// Finds states by their hash, in a table of four-byte slots. It is the default store.
#[derive(Clone, Debug)]
pub struct Hashed<B = Mixed> {
    table: Table,
    hasher: B,
}

impl<B> Hashed<Mixed<B>> {
    pub(crate) fn with_hasher(hasher: B) -> Self {
        Self { table: Table::default(), hasher: Mixed(hasher) }
    }
}

impl<B> Hashed<B> {
    pub(super) fn into_hasher(self) -> B {
        self.hasher
    }
}

impl Default for Hashed {
    fn default() -> Self {
        Self { table: Table::default(), hasher: Mixed::default() }
    }
}

impl<B: BuildHasher> Hashed<B> {
    /// The node of `state` among `nodes`, for a table that has outlived its problem.
    #[inline]
    pub(crate) fn get<S: Eq + Hash, C>(&self, nodes: &[Node<S, C>], state: &S) -> Option<NodeId> {
        self.table.probe(self.hasher.hash_one(state), |node| nodes[node.index()].state == *state).1
    }
}

impl<P: Problem, B: BuildHasher> Store<P> for Hashed<B> {}

impl<B> KeepsAll for Hashed<B> {}

impl<B> Slots for Hashed<B> {
    const BYTES_PER_STATE: usize = Table::BYTES_PER_STATE;

    fn release(&mut self) {
        self.table = Table::default();
    }

    #[inline]
    fn prefetch(&self, hash: u64) {
        self.table.prefetch(hash);
    }

    #[inline]
    fn guess(&self, hash: u64) -> u32 {
        self.table.guess(hash)
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.table.capacity()
    }

    fn bytes(&self) -> usize {
        self.table.bytes()
    }
}

impl<P: Problem, B: BuildHasher> Index<P> for Hashed<B> {
    fn clear(&mut self, _: &P, _: usize) {
        self.table.clear();
    }

    #[inline]
    fn address(&self, _: &P, state: &P::State) -> u64 {
        self.hasher.hash_one(state)
    }

    // Without the forced inline, breadth-first search takes 3.4% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn find(&self, _: &P, nodes: &Nodes<P>, hash: u64, state: &P::State, _: P::Cost) -> Lookup {
        match self.table.probe(hash, |node| nodes[node.index()].state == *state) {
            (_, Some(node)) => Lookup::Known(node),
            (slot, None) => Lookup::New(slot),
        }
    }

    #[inline]
    fn insert(&mut self, _: &P, nodes: &mut Nodes<P>, hash: u64, slot: usize) {
        self.table.set(slot, hash, NodeId(nodes.len() as u32 - 1));
    }

    fn grow(&mut self, _: &P, nodes: &Nodes<P>, states: usize, max_bytes: usize) -> bool {
        if !self.table.reset(states, max_bytes) {
            return false;
        }
        self.table.refill(nodes.iter().map(|node| self.hasher.hash_one(&node.state)), |_, _| false);
        true
    }
}
