//! The store for states that have an index.

use alloc::vec::Vec;

use super::{Index, KeepsAll, Lookup, Slots, Store, index::Nodes, memory, node::MAX_STATES};
use crate::{frontier::NodeId, problem::Indexed};

/// Finds states in an array, at four bytes for each [index](Indexed) whether reached or not.
///
/// Clearing it takes no time, so in a [`Workspace`](crate::Workspace) it suits short queries too.
#[derive(Clone, Debug, Default)]
pub struct Dense {
    /// A node's number plus `stamp + 1`. Whatever earlier searches left is `stamp` or less.
    slots: Vec<u32>,
    stamp: u32,
    /// The present problem's state count; a reused array may be longer.
    count: usize,
}

impl<P: Indexed> Store<P> for Dense {}

impl KeepsAll for Dense {}

impl Slots for Dense {
    const HASHES: bool = false;
    const BYTES_PER_STATE: usize = 0;

    fn release(&mut self) {
        if self.slots.len() > self.count {
            self.slots = Vec::new();
        }
    }

    #[inline]
    fn prefetch(&self, index: u64) {
        if (index as usize) < self.slots.len() {
            memory::prefetch(&self.slots[index as usize]);
        }
    }

    #[inline]
    fn guess(&self, index: u64) -> u32 {
        self.slots.get(index as usize).map_or(u32::MAX, |slot| slot.wrapping_sub(self.stamp + 1))
    }

    #[inline]
    fn capacity(&self) -> usize {
        if self.slots.len() >= self.count { MAX_STATES } else { 0 }
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<u32>()
    }
}

impl<P: Indexed> Index<P> for Dense {
    fn clear(&mut self, problem: &P, stored: usize) {
        self.count = problem.state_count();
        self.stamp += stored as u32;
        if self.stamp as usize > MAX_STATES {
            self.slots.fill(0);
            self.stamp = 0;
        }
    }

    #[inline]
    fn address(&self, problem: &P, state: &P::State) -> u64 {
        problem.index(state) as u64
    }

    #[inline]
    fn find(&self, _: &P, _: &Nodes<P>, index: u64, _: &P::State, _: P::Cost) -> Lookup {
        let index = index as usize;
        match self.slots.get(index) {
            Some(&slot) if slot > self.stamp => Lookup::Known(NodeId(slot - self.stamp - 1)),
            Some(_) if index < self.count => Lookup::New(index),
            _ => Lookup::OutOfRange,
        }
    }

    #[inline]
    fn insert(&mut self, _: &P, nodes: &mut Nodes<P>, _: u64, slot: usize) {
        self.slots[slot] = self.stamp + nodes.len() as u32;
    }

    fn grow(&mut self, _: &P, _: &Nodes<P>, _: usize, max_bytes: usize) -> bool {
        if self.count > max_bytes / size_of::<u32>() {
            return false;
        }
        self.slots = Vec::new();
        memory::try_zeros(self.count).map(|slots| self.slots = slots).is_some()
    }
}
