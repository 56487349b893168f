//! The default sorted frontier.

mod array;
mod radix_heap;
mod ties;
mod tournament;

use core::mem;

use self::{array::BucketArray, radix_heap::RadixHeap, tournament::Tournament};
use super::{BinaryHeap, Discipline, Frontier, NodeId, Priority};
use crate::cost::Cost;

/// Below this many entries, a stack for each priority costs more to allocate than it saves.
const ARRAY_FROM: usize = 4096;

/// Sorts nodes into buckets, in about constant time each. It is the default for sorted searches.
///
/// It is sound on any costs, and picks its layout as it goes. A few hundred nodes go into a
/// tournament tree. Many nodes with small whole priorities take four bytes each. Wide, sparse and
/// floating-point keys go into a radix heap, whose size does not depend on them. Costs
/// [without an exact rank](Cost::RANK_BITS) go into a [`BinaryHeap`].
#[derive(Clone, Debug)]
pub struct Buckets<C> {
    tournament: Tournament,
    /// Whether an entry did not fit the tournament tree, which until then holds all.
    outgrown: bool,
    array: BucketArray,
    radix: RadixHeap,
    unranked: BinaryHeap<C>,
    /// The key of the node taken last.
    taken: u64,
}

impl<C: Cost> Buckets<C> {
    const RANKED: bool = C::RANK_BITS.is_some();

    /// Empty buckets.
    #[must_use]
    pub fn new() -> Self {
        Self {
            tournament: Tournament::new(),
            outgrown: false,
            array: BucketArray::default(),
            radix: RadixHeap::new(),
            unranked: BinaryHeap::new(),
            taken: 0,
        }
    }

    /// Takes the lowest entry, or only one with the key `tied`.
    // Without the forced inline, A* on a dense grid takes 4.7% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, tied: Option<u64>) -> Option<NodeId> {
        if !self.outgrown {
            let (key, _) = self.tournament.lowest();
            if tied.is_some_and(|tied| tied != key) {
                return None;
            }
            let node = self.tournament.pop()?;
            self.taken = key;
            return Some(node);
        }
        // With wide keys the radix heap holds everything, and nothing has to be compared.
        if self.array.len() == 0 && self.radix.is_in_order() {
            if tied.is_some_and(|key| !self.radix.is_at(key)) {
                return None;
            }
            let (key, node) = self.radix.pop_in_order()?;
            self.taken = key;
            return Some(node);
        }
        self.take_by_comparing(tied)
    }

    #[cold]
    fn outgrow(&mut self) {
        self.outgrown = true;
        while let ((key, tie), Some(node)) = (self.tournament.lowest(), self.tournament.pop()) {
            self.radix.push(key, tie, node);
        }
    }

    #[inline]
    fn take_by_comparing(&mut self, tied: Option<u64>) -> Option<NodeId> {
        let may_be_in_radix = tied.is_none_or(|key| self.radix.may_hold(key));
        let in_radix = if may_be_in_radix { self.radix.peek() } else { None };
        let lowest_in_array =
            self.array.peek().filter(|&low| in_radix.is_none_or(|top| low <= top));
        let (key, _) = lowest_in_array.or(in_radix)?;
        if tied.is_some_and(|tied| tied != key) {
            return None;
        }
        self.taken = key;
        if lowest_in_array.is_some() { self.array.pop() } else { self.radix.pop() }
    }
}

impl<C: Cost> Default for Buckets<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Cost> Frontier<C> for Buckets<C> {
    const DISCIPLINE: Discipline = Discipline::LowestFirst;

    // Without the forced inline, A* on the 15-puzzle takes 3.0% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push(&mut self, node: NodeId, priority: Priority<C>) {
        if !Self::RANKED {
            return self.unranked.push(node, priority);
        }
        let (key, tie) = (priority.key.rank(), priority.tie);
        if !self.outgrown {
            if self.tournament.fits(key, tie) {
                return self.tournament.push(key, tie, node);
            }
            self.outgrow();
        }
        if BucketArray::fits(key, tie) && self.len() >= ARRAY_FROM {
            self.array.push(key, tie, node);
        } else {
            self.radix.push(key, tie, node);
        }
    }

    // Without the forced inline, short grid queries take 2.6% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pop(&mut self) -> Option<NodeId> {
        if Self::RANKED { self.take(None) } else { self.unranked.pop() }
    }

    // Without the forced inline, A* on a dense grid takes 1.2% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pop_tied(&mut self) -> Option<NodeId> {
        if Self::RANKED { self.take(Some(self.taken)) } else { self.unranked.pop_tied() }
    }

    #[inline]
    fn upcoming(&self) -> Option<NodeId> {
        self.tournament.peek().filter(|_| !self.outgrown)
    }

    #[inline]
    fn len(&self) -> usize {
        if Self::RANKED {
            self.tournament.len() + self.array.len() + self.radix.len()
        } else {
            self.unranked.len()
        }
    }

    fn clear(&mut self) {
        self.tournament.clear();
        if mem::take(&mut self.outgrown) {
            self.array = BucketArray::default();
            self.radix.clear();
        }
        self.unranked.clear();
    }

    fn release(&mut self) {
        *self = Self::default();
    }

    fn bytes(&self) -> usize {
        // The tournament's entries move to the radix heap all at once, so their room there counts.
        let to_move = self.tournament.len() * RadixHeap::BYTES_PER_ENTRY;
        to_move
            + self.tournament.bytes()
            + self.array.bytes()
            + self.radix.bytes()
            + self.unranked.bytes()
    }
}
