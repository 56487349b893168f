//! The store that drops dominated states.

use alloc::vec::Vec;
use core::{hash::BuildHasher, iter};

use super::{Hashed, Index, Lookup, Mixed, Slots, Store, index::Nodes, table::Table};
use crate::{frontier::NodeId, problem::Dominance};

/// Keeps, for each [key](Dominance::key), the states that no other one dominates.
///
/// A new state is compared with each of those, so the key should keep them few.
#[derive(Clone, Debug)]
pub struct Pareto<B = Mixed> {
    /// The newest node of each key.
    table: Table,
    /// For each node, the next older one of its key that is not dominated, or else itself.
    older: Vec<NodeId>,
    hasher: B,
}

impl<B> Pareto<B> {
    pub(crate) fn hashing_like(store: Hashed<B>) -> Self {
        Self { table: Table::default(), older: Vec::new(), hasher: store.into_hasher() }
    }

    fn older(&self, node: NodeId) -> Option<NodeId> {
        Some(self.older[node.index()]).filter(|&older| older != node)
    }
}

impl Default for Pareto {
    fn default() -> Self {
        Self::hashing_like(Hashed::default())
    }
}

impl<P: Dominance, B: BuildHasher> Store<P> for Pareto<B> {}

impl<B> Slots for Pareto<B> {
    const EXACT: bool = false;
    const BYTES_PER_STATE: usize = Table::BYTES_PER_STATE + size_of::<NodeId>();

    fn release(&mut self) {
        (self.table, self.older) = (Table::default(), Vec::new());
    }

    #[inline]
    fn prefetch(&self, hash: u64) {
        self.table.prefetch(hash);
    }

    #[inline]
    fn guess(&self, _: u64) -> u32 {
        u32::MAX
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.table.capacity()
    }

    fn bytes(&self) -> usize {
        self.table.bytes() + self.older.capacity() * size_of::<NodeId>()
    }
}

impl<P: Dominance, B: BuildHasher> Index<P> for Pareto<B> {
    fn clear(&mut self, _: &P, _: usize) {
        self.table.clear();
        self.older.clear();
    }

    #[inline]
    fn address(&self, problem: &P, state: &P::State) -> u64 {
        self.hasher.hash_one(problem.key(state))
    }

    fn find(
        &self,
        problem: &P,
        nodes: &Nodes<P>,
        hash: u64,
        state: &P::State,
        g: P::Cost,
    ) -> Lookup {
        let key = problem.key(state);
        let (slot, newest) =
            self.table.probe(hash, |node| problem.key(&nodes[node.index()].state) == key);
        for id in iter::successors(newest, |&node| self.older(node)) {
            let other = &nodes[id.index()];
            if other.state == *state {
                return Lookup::Known(id);
            }
            if problem.prunes((&other.state, other.g), (state, g)) {
                return Lookup::Dominated;
            }
        }
        Lookup::New(slot)
    }

    /// Also closes and unlinks the nodes that the new one dominates.
    fn insert(&mut self, problem: &P, nodes: &mut Nodes<P>, hash: u64, slot: usize) {
        let Some((new, earlier)) = nodes.split_last_mut() else { return };
        let mut kept = NodeId(earlier.len() as u32);
        let mut next = self.table.node_at(slot);
        self.table.set(slot, hash, kept);
        self.older.push(kept);
        while let Some(id) = next {
            next = self.older(id);
            let other = &mut earlier[id.index()];
            if problem.prunes((&new.state, new.g), (&other.state, other.g)) {
                other.close();
            } else {
                self.older[kept.index()] = id;
                kept = id;
            }
        }
        self.older[kept.index()] = kept;
    }

    fn grow(&mut self, problem: &P, nodes: &Nodes<P>, states: usize, max_bytes: usize) -> bool {
        // The old links and the new may exist at once.
        let links = (states + self.older.capacity()) * size_of::<NodeId>();
        if links + self.table.bytes() > max_bytes
            || self.older.try_reserve_exact(states - nodes.len()).is_err()
            || !self.table.reset(states, max_bytes - links)
        {
            return false;
        }
        let key = |node: NodeId| problem.key(&nodes[node.index()].state);
        let hashes = nodes.iter().map(|node| self.hasher.hash_one(problem.key(&node.state)));
        self.table.refill(hashes, |earlier, later| key(earlier) == key(later));
        true
    }
}
