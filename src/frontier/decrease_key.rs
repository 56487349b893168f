//! A frontier that holds each node once.

use core::{
    cmp::Reverse,
    hash::{BuildHasherDefault, Hasher},
};

use priority_queue::PriorityQueue;

use super::{Discipline, Frontier, NodeId, Priority};
use crate::cost::Cost;

type Rank<C> = (Reverse<Priority<C>>, NodeId);

/// A heap that moves a node up when a cheaper path to it is found, in place of adding it again.
///
/// It is slower than the others, but never holds more entries than there are states. That pays on
/// dense graphs, where a node improves many times.
#[derive(Clone, Debug)]
pub struct DecreaseKey<C: Cost>(PriorityQueue<u32, Rank<C>, BuildHasherDefault<Spread>>);

impl<C: Cost> DecreaseKey<C> {
    /// An empty heap.
    #[must_use]
    pub fn new() -> Self {
        Self(PriorityQueue::with_default_hasher())
    }
}

impl<C: Cost> Default for DecreaseKey<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Cost> Frontier<C> for DecreaseKey<C> {
    const DISCIPLINE: Discipline = Discipline::LowestFirst;
    /// Beside each entry are its hash, a map slot, and two heap indices that may have doubled.
    const BYTES_PER_ENTRY: usize = size_of::<(u32, Rank<C>)>() + 6 * size_of::<usize>();

    fn push(&mut self, node: NodeId, priority: Priority<C>) {
        self.0.push(node.0, (Reverse(priority), node));
    }

    fn pop(&mut self) -> Option<NodeId> {
        self.0.pop().map(|(_, (_, node))| node)
    }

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
        self.0.capacity() * Self::BYTES_PER_ENTRY
    }
}

/// Node numbers are consecutive, so one multiplication spreads them evenly.
#[derive(Clone, Copy, Debug, Default)]
struct Spread(u64);

impl Hasher for Spread {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    #[inline]
    fn write_u32(&mut self, number: u32) {
        self.0 = (self.0 ^ u64::from(number)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
