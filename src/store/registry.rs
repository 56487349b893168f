//! The array of nodes, with the store that indexes it.

use alloc::vec::Vec;
use core::{iter, ops};

use super::{Hashed, Index, Lookup, Node, Slots, memory, node::MAX_STATES, table::Table};
use crate::{cost::Cost, frontier::NodeId, problem::Problem};

/// Every state that a search has stored, each once.
///
/// Nothing here allocates but [`make_room`](Self::make_room), which must come before an insertion.
#[derive(Clone, Debug)]
pub struct Registry<S, C, T = Hashed> {
    pub nodes: Vec<Node<S, C>>,
    pub store: T,
    /// How many states the last search stored, as a guess at the next one's.
    last_len: usize,
    /// The memory that the stored states own, and the most that one of them has owned.
    pub owned: usize,
    pub most_owned: usize,
}

impl<S, C> Default for Registry<S, C> {
    fn default() -> Self {
        Self::new(Hashed::default())
    }
}

impl<S, C, T> Registry<S, C, T> {
    pub fn new(store: T) -> Self {
        Self { nodes: Vec::new(), store, last_len: 0, owned: 0, most_owned: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    fn node_bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node<S, C>>()
    }
}

impl<S, C, T: Slots> Registry<S, C, T> {
    /// After `clear`, gives back what the next search may not need.
    pub fn release(&mut self) {
        self.nodes = Vec::new();
        self.store.release();
    }

    /// How many more states fit without allocating.
    #[inline]
    pub fn room(&self) -> usize {
        self.nodes.capacity().min(self.store.capacity()).saturating_sub(self.nodes.len())
    }

    pub fn bytes(&self) -> usize {
        (self.node_bytes() + self.store.bytes()).saturating_add(self.owned)
    }
}

impl<S, C: Cost, T> Registry<S, C, T> {
    pub fn clear<P: Problem<State = S, Cost = C>>(&mut self, problem: &P)
    where
        T: Index<P>,
    {
        self.last_len = self.nodes.len();
        self.store.clear(problem, self.nodes.len());
        self.nodes.clear();
        (self.owned, self.most_owned) = (0, 0);
    }

    #[inline]
    pub fn find<P>(&self, problem: &P, address: u64, state: &S, g: C) -> Lookup
    where
        P: Problem<State = S, Cost = C>,
        T: Index<P>,
    {
        self.store.find(problem, &self.nodes, address, state, g)
    }

    /// The node of `state`, if it is stored.
    #[inline]
    pub fn get<P: Problem<State = S, Cost = C>>(&self, problem: &P, state: &S) -> Option<NodeId>
    where
        T: Index<P>,
    {
        match self.find(problem, self.store.address(problem, state), state, C::INFINITY) {
            Lookup::Known(node) => Some(node),
            _ => None,
        }
    }

    /// Stores `node` in the slot that [`find`](Self::find) has just given for its state.
    #[inline]
    pub fn insert<P>(&mut self, problem: &P, address: u64, slot: usize, node: Node<S, C>) -> NodeId
    where
        P: Problem<State = S, Cost = C>,
        T: Index<P>,
    {
        let id = NodeId(self.nodes.len() as u32);
        self.count_owned(problem.owned_bytes(&node.state));
        self.nodes.push(node);
        self.store.insert(problem, &mut self.nodes, address, slot);
        id
    }

    /// Puts `new` in the place of `node`, whose state is equal but may own another amount of memory.
    #[inline]
    pub fn replace<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        node: NodeId,
        new: Node<S, C>,
    ) {
        self.count_owned(problem.owned_bytes(&new.state));
        self.owned = self.owned.saturating_sub(problem.owned_bytes(&self[node].state));
        self[node] = new;
    }

    #[inline]
    fn count_owned(&mut self, bytes: usize) {
        (self.owned, self.most_owned) =
            (self.owned.saturating_add(bytes), self.most_owned.max(bytes));
    }

    /// Stores `state` unless it is stored already. Returns its node, or `None` if there is no room.
    pub fn intern<P>(&mut self, problem: &P, state: S, max_bytes: usize) -> Option<NodeId>
    where
        P: Problem<State = S, Cost = C>,
        T: Index<P>,
    {
        if !self.make_room(problem, 1, max_bytes, problem.owned_bytes(&state)) {
            return None;
        }
        let address = self.store.address(problem, &state);
        match self.find(problem, address, &state, C::ZERO) {
            Lookup::Known(node) => Some(node),
            Lookup::New(slot) => {
                Some(self.insert(problem, address, slot, Node::new(state, C::ZERO, None)))
            }
            Lookup::Dominated | Lookup::OutOfRange => None,
        }
    }

    /// Makes room for `extra` more states, unless that would at any moment take more than `limit`
    /// bytes together with the `elsewhere` that the caller needs.
    pub fn make_room<P>(
        &mut self,
        problem: &P,
        extra: usize,
        limit: usize,
        elsewhere: usize,
    ) -> bool
    where
        P: Problem<State = S, Cost = C>,
        T: Index<P>,
    {
        let (len, needed) = (self.len(), self.len().saturating_add(extra));
        let Some(budget) = limit.checked_sub(elsewhere) else { return false };
        if needed > MAX_STATES || self.bytes() > budget {
            return false;
        }
        if self.room() >= extra {
            return true;
        }
        // An array does not depend on the states, so it comes first and they share what is left.
        let is_array = T::BYTES_PER_STATE == 0;
        if is_array && !self.grow_store(problem, needed, budget) {
            return false;
        }
        // Each growth copies or rehashes every state. Growing by less than an eighth, as the last
        // bytes under a limit would allow, would take quadratic time.
        let least = needed.max(len + len / 8).min(MAX_STATES);
        // The caller's share is expected to grow with the states, and to do so in leaps.
        let node_size = size_of::<Node<S, C>>();
        let per_state = (node_size + T::BYTES_PER_STATE + elsewhere / needed.max(1024) * 3 / 2)
            .saturating_add(self.owned / needed.max(1));
        let shared = limit - if is_array { self.store.bytes() } else { 0 };
        let affordable = (shared / per_state).clamp(least, MAX_STATES);

        if self.nodes.capacity() < needed {
            let wanted = next_node_capacity(needed, node_size);
            // Moving the nodes may take the old block and the new, so the last move comes early.
            let wanted = if wanted > affordable / 3 { affordable } else { wanted };
            let mut sizes = descending(wanted.min((budget - self.bytes()) / node_size), least);
            if !sizes.any(|size| self.nodes.try_reserve_exact(size - len).is_ok()) {
                return false;
            }
            memory::prefer_huge_pages(&self.nodes);
        }
        let wanted = Table::next_capacity(needed.max(self.last_len.min(1024)));
        let wanted = wanted.min(affordable.max(self.nodes.capacity())).max(least);
        let has_room = self.store.capacity() >= needed
            || descending(wanted, least).any(|size| self.grow_store(problem, size, budget));
        if !has_room {
            // A table is freed before a larger one is asked for, and lookups must go on working.
            self.grow_store(problem, len, budget);
        }
        has_room
    }

    fn grow_store<P>(&mut self, problem: &P, states: usize, budget: usize) -> bool
    where
        P: Problem<State = S, Cost = C>,
        T: Index<P>,
    {
        let max_bytes = budget.saturating_sub(self.node_bytes() + self.owned);
        self.store.capacity() >= states || self.store.grow(problem, &self.nodes, states, max_bytes)
    }
}

/// The sizes to try in turn while an allocation is refused; none if `wanted` is below `least`.
fn descending(wanted: usize, least: usize) -> impl Iterator<Item = usize> {
    let smaller = move |&size: &usize| (size > least).then(|| (size - size / 4 - 1).max(least));
    iter::successors((wanted >= least).then_some(wanted), smaller)
}

/// Small arrays of nodes double to allocate seldom, and large ones grow by a quarter to waste little.
///
/// The sizes just below the large ones are skipped. Allocators copy such blocks when they grow and
/// keep the holes, whereas a larger one is remapped, and its pages cost nothing until they are used.
fn next_node_capacity(needed: usize, node_size: usize) -> usize {
    const REMAPPED_FROM: usize = 33 << 20;
    if needed <= 256 {
        (needed * 4).max(128)
    } else if needed < REMAPPED_FROM / 4 / node_size {
        needed * 2
    } else {
        (needed + needed / 4).max(REMAPPED_FROM / node_size)
    }
}

impl<S, C, T> ops::Index<NodeId> for Registry<S, C, T> {
    type Output = Node<S, C>;

    #[inline]
    fn index(&self, node: NodeId) -> &Node<S, C> {
        &self.nodes[node.index()]
    }
}

impl<S, C, T> ops::IndexMut<NodeId> for Registry<S, C, T> {
    #[inline]
    fn index_mut(&mut self, node: NodeId) -> &mut Node<S, C> {
        &mut self.nodes[node.index()]
    }
}
