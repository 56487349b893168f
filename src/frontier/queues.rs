//! Frontiers that go by arrival and ignore priorities.

use alloc::{collections::VecDeque, vec::Vec};
use core::{mem, ops::Range};

use super::{Discipline, Frontier, NodeId, Priority};
use crate::cost::Cost;

/// First in, first out: the frontier of [`bfs`](crate::bfs).
///
/// It keeps runs of consecutive nodes. New nodes are numbered as they arrive, so a search that
/// reopens none has a single run, which takes no memory.
#[derive(Clone, Debug, Default)]
pub struct Fifo {
    /// None of these runs is empty.
    earlier: VecDeque<Range<u64>>,
    newest: Range<u64>,
    len: usize,
}

impl Fifo {
    /// An empty queue.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    #[cold]
    fn start_run(&mut self, node: NodeId) {
        let ended = mem::replace(&mut self.newest, node.0.into()..node.0.into());
        if !ended.is_empty() {
            self.earlier.push_back(ended);
        }
    }

    /// [`Frontier::pop`], without the cost type that the trait would have to be told.
    #[inline]
    pub fn pop(&mut self) -> Option<NodeId> {
        let oldest = self.earlier.front_mut().unwrap_or(&mut self.newest);
        let node = oldest.next()?;
        if Range::is_empty(oldest) {
            self.earlier.pop_front();
        }
        self.len -= 1;
        Some(NodeId(node as u32))
    }
}

impl<C: Cost> Frontier<C> for Fifo {
    const DISCIPLINE: Discipline = Discipline::OldestFirst;

    #[inline]
    fn push(&mut self, node: NodeId, _: Priority<C>) {
        if u64::from(node.0) != self.newest.end {
            self.start_run(node);
        }
        self.newest.end += 1;
        self.len += 1;
    }

    #[inline]
    fn pop(&mut self) -> Option<NodeId> {
        Self::pop(self)
    }

    /// Successors queue up behind every waiting node, so a batch does not change the order.
    #[inline]
    fn pop_tied(&mut self) -> Option<NodeId> {
        Self::pop(self)
    }

    #[inline]
    fn len(&self) -> usize {
        self.len
    }

    fn clear(&mut self) {
        self.earlier.clear();
        (self.newest, self.len) = (0..0, 0);
    }

    fn release(&mut self) {
        *self = Self::default();
    }

    fn bytes(&self) -> usize {
        self.earlier.capacity() * size_of::<Range<u64>>()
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

    /// [`Frontier::pop`], without the cost type that the trait would have to be told.
    #[inline]
    pub fn pop(&mut self) -> Option<NodeId> {
        self.0.pop()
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
