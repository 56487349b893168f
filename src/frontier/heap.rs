//! The textbook frontier.

use alloc::collections;
use core::cmp::Reverse;

use super::{Discipline, Frontier, NodeId, Priority};
use crate::cost::Cost;

/// A binary heap that leaves outdated entries in place. Among equals, the newest node is first.
#[derive(Clone, Debug)]
pub struct BinaryHeap<C> {
    entries: collections::BinaryHeap<(Reverse<Priority<C>>, NodeId)>,
    /// The key of the node taken last.
    taken: C,
}

impl<C: Cost> BinaryHeap<C> {
    /// An empty heap.
    #[must_use]
    pub fn new() -> Self {
        Self { entries: collections::BinaryHeap::new(), taken: C::ZERO }
    }
}

impl<C: Cost> Default for BinaryHeap<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Cost> Frontier<C> for BinaryHeap<C> {
    const DISCIPLINE: Discipline = Discipline::LowestFirst;

    #[inline]
    fn push(&mut self, node: NodeId, priority: Priority<C>) {
        self.entries.push((Reverse(priority), node));
    }

    #[inline]
    fn pop(&mut self) -> Option<NodeId> {
        let (Reverse(priority), node) = self.entries.pop()?;
        self.taken = priority.key;
        Some(node)
    }

    #[inline]
    fn pop_tied(&mut self) -> Option<NodeId> {
        let &(Reverse(next), _) = self.entries.peek()?;
        if self.taken == next.key { self.pop() } else { None }
    }

    #[inline]
    fn len(&self) -> usize {
        self.entries.len()
    }

    fn clear(&mut self) {
        self.entries.clear();
    }

    fn release(&mut self) {
        *self = Self::default();
    }

    fn bytes(&self) -> usize {
        self.entries.capacity() * size_of::<(Priority<C>, NodeId)>()
    }
}
