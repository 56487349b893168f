//! The store that drops dominated states.

use alloc::vec::Vec;
use core::{hash::BuildHasher, iter};

use super::{Hashed, Index, Lookup, Mixed, Node, Store, table::Table};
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

impl<P: Dominance, B: BuildHasher> Store<P> for Pareto<B> {}

impl<P: Dominance, B: BuildHasher> Index<P> for Pareto<B> {
    const EXACT: bool = false;
    const BYTES_PER_STATE: usize = Table::BYTES_PER_STATE + size_of::<NodeId>();

    fn clear(&mut self, _: &P, _: usize) {
        self.table.clear();
        self.older.clear();
    }

    fn release(&mut self) {
        (self.table, self.older) = (Table::default(), Vec::new());
    }

    #[inline]
    fn address(&self, problem: &P, state: &P::State) -> u64 {
        self.hasher.hash_one(problem.key(state))
    }

    #[inline]
    fn prefetch(&self, hash: u64) {
        self.table.prefetch(hash);
    }

    #[inline]
    fn guess(&self, _: u64) -> u32 {
        u32::MAX
    }

    fn find(
        &self,
        problem: &P,
        nodes: &[Node<P::State, P::Cost>],
        hash: u64,
        state: &P::State,
        cost: P::Cost,
    ) -> Lookup {
        let key = problem.key(state);
        let (place, newest) =
            self.table.probe(hash, |node| problem.key(&nodes[node.index()].state) == key);
        for id in iter::successors(newest, |&node| self.older(node)) {
            let rival = &nodes[id.index()];
            if rival.state == *state {
                return Lookup::Known(id);
            }
            if rival.cost <= cost && problem.dominates(&rival.state, state) {
                return Lookup::Dominated;
            }
        }
        Lookup::New(place)
    }

    /// Also closes and unlinks the nodes that the new one dominates.
    fn insert(
        &mut self,
        problem: &P,
        nodes: &mut [Node<P::State, P::Cost>],
        hash: u64,
        place: usize,
    ) {
        let Some((new, rivals)) = nodes.split_last_mut() else { return };
        let mut kept = NodeId(rivals.len() as u32);
        let mut next = self.table.node_at(place);
        self.table.set(place, hash, kept);
        self.older.push(kept);
        while let Some(id) = next {
            next = self.older(id);
            let rival = &mut rivals[id.index()];
            if new.cost <= rival.cost && problem.dominates(&new.state, &rival.state) {
                rival.close();
            } else {
                self.older[kept.index()] = id;
                kept = id;
            }
        }
        self.older[kept.index()] = kept;
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.table.capacity()
    }

    fn grow(
        &mut self,
        problem: &P,
        nodes: &[Node<P::State, P::Cost>],
        states: usize,
        max_bytes: usize,
    ) -> bool {
        let links = states.max(self.older.capacity()) * size_of::<NodeId>();
        if !self.table.reset(states, max_bytes.saturating_sub(links))
            || self.older.try_reserve_exact(states - nodes.len()).is_err()
        {
            self.table.clear();
            return false;
        }
        let key = |node: NodeId| problem.key(&nodes[node.index()].state);
        let hashes = nodes.iter().map(|node| self.hasher.hash_one(problem.key(&node.state)));
        self.table.refill(hashes, |earlier, later| key(earlier) == key(later));
        true
    }

    fn bytes(&self) -> usize {
        self.table.bytes() + self.older.capacity() * size_of::<NodeId>()
    }
}
