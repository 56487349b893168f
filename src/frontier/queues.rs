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
    earlier: VecDeque<Range<u32>>,
    newest: Range<u32>,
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
        let ended = mem::replace(&mut self.newest, node.0..node.0);
        if !ended.is_empty() {
            self.earlier.push_back(ended);
        }
    }

    #[inline]
    fn take(&mut self) -> Option<NodeId> {
        let oldest = self.earlier.front_mut().unwrap_or(&mut self.newest);
        let node = oldest.next()?;
        if Range::is_empty(oldest) {
            self.earlier.pop_front();
        }
        self.len -= 1;
        Some(NodeId(node))
    }
}

impl<C: Cost> Frontier<C> for Fifo {
    const DISCIPLINE: Discipline = Discipline::OldestFirst;

    #[inline]
    fn push(&mut self, node: NodeId, _: Priority<C>) {
        if node.0 != self.newest.end {
            self.start_run(node);
        }
        self.newest.end += 1;
        self.len += 1;
    }

    #[inline]
    fn pop(&mut self) -> Option<NodeId> {
        self.take()
    }

    /// Successors queue up behind every waiting node, so a batch does not change the order.
    #[inline]
    fn pop_tied(&mut self) -> Option<NodeId> {
        self.take()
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
        self.earlier.capacity() * size_of::<Range<u32>>()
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

#[cfg(test)]
mod tests {
    use rand_xoshiro::{
        SplitMix64,
        rand_core::{Rng, SeedableRng},
    };

    use super::*;

    fn agrees_with_a_plain_queue(mut fifo: impl Frontier<u32>, pops_in_ten: u64) {
        let mut random = SplitMix64::seed_from_u64(3);
        for _ in 0..20 {
            let (mut expected, mut fresh) = (VecDeque::new(), 0..);
            for _ in 0..500 {
                let node = match random.next_u64() % 10 {
                    roll if roll < pops_in_ten => {
                        assert_eq!(fifo.pop(), expected.pop_front());
                        continue;
                    }
                    9 => NodeId(random.next_u32() % (fresh.start + 1)),
                    _ => NodeId(fresh.next().unwrap()),
                };
                fifo.push(node, Priority { key: 0, tie: 0 });
                expected.push_back(node);
                assert_eq!(fifo.len(), expected.len());
            }
            fifo.clear();
        }
    }

    #[test]
    fn new_and_reopened_nodes_come_out_as_they_went_in() {
        for pops_in_ten in [2, 5, 7] {
            agrees_with_a_plain_queue(Fifo::new(), pops_in_ten);
        }
    }

    #[test]
    fn consecutive_nodes_take_no_memory() {
        let mut fifo = Fifo::new();
        (0..1000).for_each(|node| fifo.push(NodeId(node), Priority { key: 0, tie: 0 }));
        assert_eq!((Frontier::<u32>::len(&fifo), Frontier::<u32>::bytes(&fifo)), (1000, 0));
    }
}
