//! The arena of nodes, with the store that indexes it.

use alloc::vec::Vec;
use core::{iter, ops};

use super::{Hashed, Index, Lookup, memory};
use crate::{cost::Cost, frontier::NodeId, problem::Problem};

const CLOSED: u32 = 1 << 31;
const NO_PARENT: u32 = CLOSED - 1;

/// Node numbers share 32 bits with a flag, and one of them means "no parent".
pub(super) const MAX_STATES: usize = NO_PARENT as usize;

/// A state with the best known way to it.
#[derive(Clone, Debug)]
pub struct Node<S, C> {
    pub state: S,
    pub cost: C,
    /// The parent's number, and in the top bit whether the node is closed.
    link: u32,
}

impl<S, C> Node<S, C> {
    #[inline]
    pub fn new(state: S, cost: C, parent: Option<NodeId>) -> Self {
        Self { state, cost, link: parent.map_or(NO_PARENT, |parent| parent.0) }
    }

    #[inline]
    pub fn parent(&self) -> Option<NodeId> {
        Some(self.link & !CLOSED).filter(|&parent| parent != NO_PARENT).map(NodeId)
    }

    /// Whether the node needs no expansion unless a cheaper path to it turns up.
    #[inline]
    pub fn is_closed(&self) -> bool {
        self.link & CLOSED != 0
    }

    #[inline]
    pub fn close(&mut self) {
        self.link |= CLOSED;
    }

    /// Starts loading the node into the cache.
    #[inline(always)]
    pub fn prefetch(&self) {
        memory::prefetch(&self.link);
    }

    /// Records a cheaper path, which opens the node.
    #[inline]
    pub fn reopen(&mut self, cost: C, parent: Option<NodeId>) {
        self.cost = cost;
        self.link = parent.map_or(NO_PARENT, |parent| parent.0);
    }
}

/// Every state that a search has stored, each once.
///
/// Nothing here allocates but [`make_room`](Self::make_room), which must come before a lookup.
#[derive(Clone, Debug)]
pub struct Registry<S, C, T = Hashed> {
    pub nodes: Vec<Node<S, C>>,
    pub store: T,
    /// How many states the last search stored, as a guess at the next one's.
    last_len: usize,
}

impl<S, C> Default for Registry<S, C> {
    fn default() -> Self {
        Self::new(Hashed::default())
    }
}

impl<S, C, T> Registry<S, C, T> {
    pub fn new(store: T) -> Self {
        Self { nodes: Vec::new(), store, last_len: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// `node`, its parent, and so on back to a start.
    pub fn lineage(&self, node: NodeId) -> impl Iterator<Item = &Node<S, C>> {
        iter::successors(Some(&self[node]), |node| node.parent().map(|parent| &self[parent]))
    }

    /// The states from a start to `node`.
    pub fn path(&self, node: NodeId) -> Vec<S>
    where
        S: Clone,
    {
        let mut states = Vec::with_capacity(self.lineage(node).count());
        states.extend(self.lineage(node).map(|node| node.state.clone()));
        states.reverse();
        states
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
    }

    /// After `clear`, gives back what the next search may not need.
    pub fn release<P: Problem<State = S, Cost = C>>(&mut self, _: &P)
    where
        T: Index<P>,
    {
        self.nodes = Vec::new();
        self.store.release();
    }

    #[inline(always)]
    pub fn find<P: Problem<State = S, Cost = C>>(
        &self,
        problem: &P,
        address: u64,
        state: &S,
        cost: C,
    ) -> Lookup
    where
        T: Index<P>,
    {
        self.store.find(problem, &self.nodes, address, state, cost)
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

    /// Stores `node` at the place that [`find`](Self::find) has just given for its state.
    #[inline(always)]
    pub fn insert<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        address: u64,
        place: usize,
        node: Node<S, C>,
    ) -> NodeId
    where
        T: Index<P>,
    {
        let id = NodeId(self.nodes.len() as u32);
        self.nodes.push(node);
        self.store.insert(problem, &mut self.nodes, address, place);
        id
    }

    /// How many more states fit without allocating.
    #[inline]
    pub fn room<P: Problem<State = S, Cost = C>>(&self, _: &P) -> usize
    where
        T: Index<P>,
    {
        self.nodes.capacity().min(self.store.capacity()).saturating_sub(self.nodes.len())
    }

    pub fn bytes<P: Problem<State = S, Cost = C>>(&self, _: &P) -> usize
    where
        T: Index<P>,
    {
        self.arena_bytes() + self.store.bytes()
    }

    fn arena_bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node<S, C>>()
    }

    /// Makes room for `extra` more states, unless that would at any moment take more than `limit`
    /// bytes together with the `elsewhere` that the caller needs.
    pub fn make_room<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        extra: usize,
        limit: usize,
        elsewhere: usize,
    ) -> bool
    where
        T: Index<P>,
    {
        let needed = self.nodes.len().saturating_add(extra);
        let Some(budget) = limit.checked_sub(elsewhere) else { return false };
        if needed > MAX_STATES || self.bytes(problem) > budget {
            return false;
        }
        if self.room(problem) >= extra {
            return true;
        }
        // An array does not depend on the states, so it comes first and they share what is left.
        let is_array = T::BYTES_PER_STATE == 0;
        if is_array && !self.grow_store(problem, needed, needed, budget) {
            return false;
        }
        // The caller's share is expected to grow with the states, and to do so in leaps.
        let node_bytes = size_of::<Node<S, C>>();
        let per_state = node_bytes + T::BYTES_PER_STATE + elsewhere / needed.max(1024) * 3 / 2;
        let shared = limit - if is_array { self.store.bytes() } else { 0 };
        let affordable = (shared / per_state).clamp(needed, MAX_STATES);

        if self.nodes.capacity() < needed {
            let wanted = arena_size(needed, node_bytes);
            // Moving the arena may take the old and the new at once, so the last move comes early.
            let wanted = if wanted > affordable / 3 { affordable } else { wanted };
            let size = wanted.min((budget - self.bytes(problem)) / node_bytes);
            if size < needed || self.nodes.try_reserve_exact(size - self.nodes.len()).is_err() {
                return false;
            }
            memory::prefer_huge_pages(&self.nodes);
        }
        let wanted = store_size(needed.max(self.last_len.min(1024)));
        self.grow_store(problem, needed, wanted.min(affordable.max(self.nodes.capacity())), budget)
    }

    fn grow_store<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        needed: usize,
        wanted: usize,
        budget: usize,
    ) -> bool
    where
        T: Index<P>,
    {
        let max_bytes = budget.saturating_sub(self.arena_bytes());
        self.store.capacity() >= needed || self.store.grow(problem, &self.nodes, wanted, max_bytes)
    }
}

/// Small arenas grow in long strides to allocate seldom, and large ones in short to waste little.
///
/// The sizes between are skipped. Allocators copy such blocks when they grow and keep the holes,
/// whereas a larger one is remapped, and its pages cost nothing until they are used.
fn arena_size(needed: usize, node_bytes: usize) -> usize {
    const REMAPPED_FROM: usize = 33 << 20;
    if needed < (1 << 20) / node_bytes {
        (needed * 4).max(128)
    } else {
        (needed + needed / 4).max(REMAPPED_FROM / node_bytes)
    }
}

/// Each growth enters every state again, so a table grows fourfold while its size does not matter.
fn store_size(needed: usize) -> usize {
    let mut size = 224;
    while size < needed {
        size = size.saturating_mul(if size < 1 << 19 { 4 } else { 2 });
    }
    size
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
