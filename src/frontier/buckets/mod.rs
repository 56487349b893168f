//! The default sorted frontier.

mod grid;
mod ties;
mod tournament;
mod wheel;

use core::mem;

use self::{grid::Grid, tournament::Tournament, wheel::Wheel};
use super::{BinaryHeap, Discipline, Frontier, NodeId, Priority};
use crate::cost::Cost;

/// Below this many entries, a stack for each priority costs more to allocate than it saves.
const GRID_FROM: usize = 4096;

/// Sorts nodes into buckets, in about constant time each. It is the default for sorted searches.
///
/// It is sound on any costs, and picks its layout as it goes. A few hundred nodes meet in a
/// tournament tree. Many nodes with small whole priorities take four bytes each. Wide, sparse and
/// floating-point keys go into a radix heap, whose size does not depend on them. Costs
/// [without an exact rank](Cost::RANK_BITS) go into a [`BinaryHeap`].
#[derive(Clone, Debug)]
pub struct Buckets<C> {
    tournament: Tournament,
    /// Whether an entry did not fit the tournament, which until then holds all.
    outgrown: bool,
    grid: Grid,
    wheel: Wheel,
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
            grid: Grid::default(),
            wheel: Wheel::new(),
            unranked: BinaryHeap::new(),
            taken: 0,
        }
    }

    /// Takes the lowest entry, or only one with the key `tied`.
    #[inline(always)]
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
        // With wide keys the wheel holds everything, and nothing has to be compared.
        if self.grid.len() == 0 && self.wheel.is_in_order() {
            if tied.is_some_and(|key| !self.wheel.is_at(key)) {
                return None;
            }
            let (key, node) = self.wheel.pop_in_order()?;
            self.taken = key;
            return Some(node);
        }
        self.take_by_comparing(tied)
    }

    #[cold]
    fn outgrow(&mut self) {
        self.outgrown = true;
        while let ((key, tie), Some(node)) = (self.tournament.lowest(), self.tournament.pop()) {
            self.wheel.push(key, tie, node);
        }
    }

    #[inline]
    fn take_by_comparing(&mut self, tied: Option<u64>) -> Option<NodeId> {
        let looks = tied.is_none_or(|key| self.wheel.may_hold(key));
        let in_wheel = if looks { self.wheel.peek() } else { None };
        let lowest_in_grid = self.grid.peek().filter(|&low| in_wheel.is_none_or(|top| low <= top));
        let (key, _) = lowest_in_grid.or(in_wheel)?;
        if tied.is_some_and(|tied| tied != key) {
            return None;
        }
        self.taken = key;
        if lowest_in_grid.is_some() { self.grid.pop() } else { self.wheel.pop() }
    }
}

impl<C: Cost> Default for Buckets<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Cost> Frontier<C> for Buckets<C> {
    const DISCIPLINE: Discipline = Discipline::LowestFirst;

    #[inline(always)]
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
        if Grid::fits(key, tie) && self.len() >= GRID_FROM {
            self.grid.push(key, tie, node);
        } else {
            self.wheel.push(key, tie, node);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<NodeId> {
        if Self::RANKED { self.take(None) } else { self.unranked.pop() }
    }

    #[inline(always)]
    fn pop_tied(&mut self) -> Option<NodeId> {
        if Self::RANKED { self.take(Some(self.taken)) } else { self.unranked.pop_tied() }
    }

    #[inline]
    fn len(&self) -> usize {
        if Self::RANKED {
            self.tournament.len() + self.grid.len() + self.wheel.len()
        } else {
            self.unranked.len()
        }
    }

    fn clear(&mut self) {
        self.tournament.clear();
        if mem::take(&mut self.outgrown) {
            self.grid = Grid::default();
            self.wheel.clear();
        }
        self.unranked.clear();
    }

    fn release(&mut self) {
        *self = Self::default();
    }

    fn bytes(&self) -> usize {
        self.tournament.bytes() + self.grid.bytes() + self.wheel.bytes() + self.unranked.bytes()
    }
}

#[cfg(test)]
mod tests {
    use alloc::{collections::BTreeSet, vec::Vec};

    use rand_xoshiro::{
        SplitMix64,
        rand_core::{Rng, SeedableRng},
    };

    use super::*;

    /// Mixes pushes and pops, with keys drawn around the one taken last, against a sorted set.
    fn agrees_with_a_sorted_set(next_key: impl Fn(u64, u64) -> u64, ties: u64) {
        let mut random = SplitMix64::seed_from_u64(7);
        let mut buckets = Buckets::<u64>::new();
        for size in [10, 300, 40_000, 700, 100] {
            let (mut priorities, mut expected, mut taken) = (Vec::new(), BTreeSet::new(), 0);
            for turn in 0..3 * size {
                if turn < size || (turn < 2 * size && random.next_u64() % 2 == 0) {
                    let key = next_key(taken, random.next_u64());
                    let priority = Priority { key, tie: (random.next_u64() % ties) as u32 };
                    expected.insert((priority, priorities.len()));
                    buckets.push(NodeId(priorities.len() as u32), priority);
                    priorities.push(priority);
                }
                if turn >= size || turn % 3 == 0 {
                    let lowest = expected.first().map(|&(priority, _)| priority);
                    let node = buckets.pop().map(NodeId::index);
                    assert_eq!(node.map(|node| priorities[node]), lowest);
                    if let Some(node) = node {
                        assert!(expected.remove(&(priorities[node], node)));
                        taken = priorities[node].key;
                    }
                }
                assert_eq!(buckets.len(), expected.len());
            }
            assert!(buckets.bytes() < 1 << 23);
            buckets.push(NodeId(0), Priority { key: u64::MAX, tie: 0 });
            buckets.clear();
        }
    }

    #[test]
    fn sorts_small_keys() {
        agrees_with_a_sorted_set(|taken, random| taken + random % 3, 20);
        agrees_with_a_sorted_set(|_, random| random % 40, 1);
    }

    #[test]
    fn sorts_keys_on_both_sides_of_the_grid() {
        agrees_with_a_sorted_set(|_, random| random % 700, 200);
    }

    #[test]
    fn sorts_priorities_on_both_sides_of_the_tournament() {
        let edge = u64::from(u32::MAX);
        agrees_with_a_sorted_set(|_, random| edge - 1 - random % 5, 1 << 22);
        agrees_with_a_sorted_set(|_, random| edge + 1 - random % 200, 2);
        agrees_with_a_sorted_set(|_, random| random % 3, (1 << 22) + (1 << 15));
    }

    #[test]
    fn sorts_many_ties_of_one_key() {
        for ties in [2, 64, 4096, 4097, 5000] {
            agrees_with_a_sorted_set(|taken, random| taken.max(1000) + 1 + random % 9, ties);
        }
    }

    #[test]
    fn without_ties_the_newest_of_equals_is_taken_first() {
        let mut buckets = Buckets::<u32>::new();
        let mut push_and_pop = |nodes: core::ops::Range<u32>| {
            nodes.for_each(|node| buckets.push(NodeId(node), Priority { key: 5, tie: 0 }));
            buckets.pop().map(NodeId::index)
        };
        let taken = [0..3, 3..5, 5..5, 5..5].map(&mut push_and_pop);
        assert_eq!(taken, [2, 4, 3, 1].map(Some));
    }

    #[test]
    fn sorts_huge_and_sparse_keys() {
        agrees_with_a_sorted_set(|_, random| random >> (random % 64), 3);
        agrees_with_a_sorted_set(|_, random| u64::MAX - random % 3, 1 << 32);
        agrees_with_a_sorted_set(|taken, random| taken + random % (1 << 40), 3);
        agrees_with_a_sorted_set(|taken, random| (taken + random % 5000).saturating_sub(99), 9);
    }
}
