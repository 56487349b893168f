//! The open list of D* Lite, whose start moves.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Ordering;

use crate::{
    cost::{self, Cost},
    frontier::{NodeId, Priority},
    problem::Problem,
    search::{SearchError, kernel::Context},
    store::Node,
};

type NodeOf<P> = Node<<P as Problem>::State, <P as Problem>::Cost>;

/// Open nodes by *f*. It reads its own keys, which a [`Frontier`](crate::frontier::Frontier) hides.
///
/// A move of the start lowers no estimate by more than the estimate of that move. Adding this to all
/// later keys keeps the earlier ones lower bounds, so an entry is corrected only when it comes up.
pub(super) struct OpenNodes<P: Problem, H> {
    pub estimate: H,
    pub starts: Vec<P::State>,
    /// The sum of those estimates, which the paper calls *kₘ*.
    moved: P::Cost,
    heap: BinaryHeap<Entry<P::Cost>>,
}

impl<P: Problem, H> OpenNodes<P, H> {
    pub fn new(estimate: H) -> Self {
        Self { estimate, starts: Vec::new(), moved: Cost::ZERO, heap: BinaryHeap::new() }
    }

    /// Tells `context` the size of the list.
    #[inline]
    pub fn account(&self, context: &mut Context<P::Cost>) {
        let entry = size_of::<Entry<P::Cost>>();
        context.set_aside(self.heap.capacity() * entry, entry);
        context.note_frontier(self.heap.len());
    }
}

impl<P: Problem, H: Fn(&P, &P::State, &P::State) -> P::Cost> OpenNodes<P, H> {
    /// Makes `start` the only start.
    pub fn move_to(&mut self, problem: &P, start: &P::State) -> Result<(), SearchError> {
        if !self.starts.iter().eq([start]) {
            self.moved = self.moved.plus(self.h(problem, start)?);
            self.starts.clear();
            self.starts.push(start.clone());
        }
        Ok(())
    }

    /// Whether it is time to [`rebuild`](Self::rebuild), when a plan costs about `cost`. An offset that dwarfs
    /// that would swallow the last digits of floating-point keys, and outdated entries pile up.
    pub fn needs_rebuild(&self, cost: P::Cost, nodes: usize) -> bool {
        P::Cost::ROUNDING > 0.0 && self.moved > cost || self.heap.len() > 2 * nodes
    }

    #[inline]
    fn h(&self, problem: &P, state: &P::State) -> Result<P::Cost, SearchError> {
        self.starts.iter().try_fold(Cost::INFINITY, |least, start| {
            let h = (self.estimate)(problem, start, state);
            if h.is_valid() { Ok(cost::min(least, h)) } else { Err(SearchError::InvalidEstimate) }
        })
    }

    /// The exact entry of a node, and its *f*.
    #[inline]
    fn entry(
        &self,
        problem: &P,
        id: NodeId,
        node: &NodeOf<P>,
    ) -> Result<(Entry<P::Cost>, P::Cost), SearchError> {
        let h = self.h(problem, node.state())?;
        let f = node.g().plus(h);
        let priority = Priority::by_costs(f.plus(self.moved), h);
        Ok((Entry { key: priority.key(), tie: priority.tie(), node: id }, f))
    }

    #[inline]
    pub fn push(&mut self, problem: &P, id: NodeId, node: &NodeOf<P>) -> Result<(), SearchError> {
        self.heap.push(self.entry(problem, id, node)?.0);
        Ok(())
    }

    /// Gives each open node one exact entry.
    pub fn rebuild(&mut self, problem: &P, nodes: &[NodeOf<P>]) -> Result<(), SearchError> {
        self.heap.clear();
        self.moved = Cost::ZERO;
        let mut open = (0..).map(NodeId::new).zip(nodes).filter(|(_, node)| !node.is_closed());
        open.try_for_each(|(id, node)| self.push(problem, id, node))
    }

    /// The open node of the lowest *f*, with that *f*, unless a `known` plan is at least as cheap.
    /// It stays in the list until it is closed.
    #[inline]
    pub fn best_below(
        &mut self,
        known: P::Cost,
        problem: &P,
        nodes: &[NodeOf<P>],
    ) -> Result<Option<(NodeId, P::Cost)>, SearchError> {
        while let Some(&Entry { key, node, .. }) = self.heap.peek() {
            if self.moved > Cost::ZERO && key.try_add(self.moved).is_none() {
                // The offset may have made keys overflow, and lose their order.
                self.rebuild(problem, nodes)?;
            } else if known < Cost::INFINITY && key >= known.plus(self.moved) {
                break;
            } else if nodes[node.index()].is_closed() {
                self.heap.pop();
            } else {
                let (exact, f) = self.entry(problem, node, &nodes[node.index()])?;
                if exact.key <= key {
                    return Ok(Some((node, f)));
                }
                if let Some(mut top) = self.heap.peek_mut() {
                    *top = exact;
                }
            }
        }
        Ok(None)
    }
}

/// The greatest entry has the lowest key, then the lowest tie, then the newest node.
#[derive(Clone, Copy)]
struct Entry<C> {
    key: C,
    tie: u32,
    node: NodeId,
}

impl<C: Cost> Ord for Entry<C> {
    /// Most of the time goes into the heap, and one wide comparison spares it a branch.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let rest = |entry: &Self| u64::from(entry.tie) << 32 | u64::from(!entry.node.0);
        if C::RANK_BITS.is_some() {
            let whole = |entry: &Self| u128::from(entry.key.rank()) << 64 | u128::from(rest(entry));
            return whole(other).cmp(&whole(self));
        }
        let keys = other.key.partial_cmp(&self.key).unwrap_or(Ordering::Equal);
        keys.then(rest(other).cmp(&rest(self)))
    }
}

impl<C: Cost> PartialOrd for Entry<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> PartialEq for Entry<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Entry<C> {}
