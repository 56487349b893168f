//! Frontiers that go by arrival and ignore priorities.

use alloc::{collections::VecDeque, vec::Vec};

use super::{Discipline, Frontier, NodeId, Priority};
use crate::cost::Cost;

/// First in, first out: the frontier of [`bfs`](crate::bfs).
#[derive(Clone, Debug, Default)]
pub struct Fifo(VecDeque<NodeId>);

impl Fifo {
    /// An empty queue.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }
}

impl<C: Cost> Frontier<C> for Fifo {
    const DISCIPLINE: Discipline = Discipline::OldestFirst;

    #[inline]
    fn push(&mut self, node: NodeId, _: Priority<C>) {
        self.0.push_back(node);
    }

    #[inline]
    fn pop(&mut self) -> Option<NodeId> {
        self.0.pop_front()
    }

    /// Successors queue up behind every waiting node, so a batch does not change the order.
    #[inline]
    fn pop_tied(&mut self) -> Option<NodeId> {
        self.0.pop_front()
    }

    #[inline]
    fn len(&self) -> usize {
        self.0.len()
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn release(&mut self) {
        *self = Self::default();
    }

    fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<NodeId>()
    }
}

/// Last in, first out: the frontier of [`dfs`](crate::dfs).
#[derive(Clone, Debug, Default)]
pub struct Lifo(Vec<NodeId>);

impl Lifo {
    /// An empty stack.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }
}

impl<C: Cost> Frontier<C> for Lifo {
    #[inline]
    fn push(&mut self, node: NodeId, _: Priority<C>) {
        self.0.push(node);
    }

    #[inline]
    fn pop(&mut self) -> Option<NodeId> {
        self.0.pop()
    }

    #[inline]
    fn len(&self) -> usize {
        self.0.len()
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn release(&mut self) {
        *self = Self::default();
    }

    fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<NodeId>()
    }
}
