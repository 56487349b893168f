//! A hash table of node numbers, four bytes a slot.

use alloc::vec::Vec;
use core::hint::black_box;

use super::try_zeros;
use crate::frontier::NodeId;

/// Up to this many slots a table is kept sparse: short probes are worth more than its few bytes.
const SMALL: usize = 1 << 16;

/// Linear probing over slots that hold a node's number plus one, or zero when free. The high bits
/// that the number does not need hold bits of the hash, so a wrong node is rarely looked at.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    slots: Vec<u32>,
    tag_mask: u32,
    capacity: usize,
}

impl Table {
    pub const BYTES_PER_STATE: usize = 6;

    /// The hash scaled to the table, which therefore may have any size.
    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    pub fn touch(&self, hash: u64) -> u32 {
        self.slots.get(self.home(hash)).copied().unwrap_or(0)
    }

    /// The place of the first node that `matches` and that node, or else a free place.
    #[inline(always)]
    pub fn probe(&self, hash: u64, matches: impl Fn(NodeId) -> bool) -> (usize, Option<NodeId>) {
        let mut place = self.home(hash);
        loop {
            let Some(&slot) = self.slots.get(place) else {
                if place == 0 {
                    return (0, None);
                }
                place = 0;
                continue;
            };
            if slot == 0 {
                return (place, None);
            }
            if (slot ^ hash as u32) & self.tag_mask == 0 {
                let node = NodeId((slot & !self.tag_mask) - 1);
                if matches(node) {
                    return (place, Some(node));
                }
            }
            place += 1;
        }
    }

    #[inline]
    pub fn node_at(&self, place: usize) -> Option<NodeId> {
        (self.slots[place] & !self.tag_mask).checked_sub(1).map(NodeId)
    }

    #[inline]
    pub fn set(&mut self, place: usize, hash: u64, node: NodeId) {
        self.slots[place] = hash as u32 & self.tag_mask | (node.0 + 1);
    }

    /// Enters nodes `0..`, given their hashes. One replaces an earlier one that is the `same`.
    #[inline]
    pub fn refill(
        &mut self,
        mut hashes: impl Iterator<Item = u64>,
        same: impl Fn(NodeId, NodeId) -> bool,
    ) {
        let (mut batch, mut node) = ([0; 64], NodeId(0));
        loop {
            let mut len = 0;
            for (to, hash) in batch.iter_mut().zip(&mut hashes) {
                (*to, len) = (hash, len + 1);
            }
            // With nothing between them, these loads miss the cache together.
            black_box(batch[..len].iter().fold(0, |all, &hash| all ^ self.touch(hash)));
            for &hash in &batch[..len] {
                let (place, _) = self.probe(hash, |earlier| same(earlier, node));
                self.set(place, hash, node);
                node.0 += 1;
            }
            if len < batch.len() {
                return;
            }
        }
    }

    /// Empties the table and sizes it for `states`, unless that takes over `max_bytes`.
    ///
    /// The old slots are freed before the new are allocated. If the allocator then refuses, the
    /// table is left without capacity.
    pub fn reset(&mut self, states: usize, max_bytes: usize) -> bool {
        let len = if states <= SMALL / 4 { states * 4 } else { (states / 3 * 4 + 4).max(SMALL) };
        let len = len.min(max_bytes / size_of::<u32>());
        if len < states + states / 4 + 1 {
            return false;
        }
        if len <= self.slots.capacity() {
            self.slots.clear();
            self.slots.resize(len, 0);
        } else {
            *self = Self::default();
            let Some(slots) = try_zeros(len) else { return false };
            self.slots = slots;
        }
        self.capacity = states;
        self.tag_mask = !(u32::MAX >> (states as u32 | 1).leading_zeros());
        true
    }

    /// Forgets all nodes at no cost: the next `reset` wipes only as many slots as it needs.
    pub fn clear(&mut self) {
        self.slots.clear();
        self.capacity = 0;
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<u32>()
    }
}

#[cfg(test)]
mod tests {
    use core::hash::{BuildHasher, Hash};

    use super::*;
    use crate::store::Mixed;

    /// How far from home the keys end up on average, in a table that is as full as they get.
    fn mean_displacement<K: Hash>(keys: impl Iterator<Item = K>) -> f64 {
        let hashes: Vec<_> = keys.map(|key| <Mixed>::default().hash_one(key)).collect();
        let mut table = Table::default();
        assert!(table.reset(hashes.len(), usize::MAX));
        table.refill(hashes.iter().copied(), |_, _| false);
        let displacements = hashes.iter().enumerate().map(|(index, &hash)| {
            let (place, found) = table.probe(hash, |node| node.index() == index);
            assert!(found.is_some());
            (place + table.slots.len() - table.home(hash)) % table.slots.len()
        });
        displacements.sum::<usize>() as f64 / hashes.len() as f64
    }

    /// The `n`th ordering of sixteen tiles, four bits each.
    fn packed_board(mut n: u64) -> u64 {
        let mut tiles: [u64; 16] = core::array::from_fn(|tile| tile as u64);
        for place in 0..16 {
            let choices = 16 - place as u64;
            tiles.swap(place, place + (n % choices) as usize);
            n /= choices;
        }
        tiles.iter().fold(0, |board, tile| board << 4 | tile)
    }

    #[test]
    fn patterned_keys_probe_no_further_than_random_ones() {
        // Knuth: random keys at load a lie (1 / (1 - a) - 1) / 2 from home, which is 1.5 at 3/4.
        let allowed = 1.5 * 1.1;
        let numbers = || 0..1_u64 << 20;
        assert!(mean_displacement(numbers().map(packed_board)) < allowed);
        assert!(mean_displacement(numbers().map(|n| (n as i32 >> 10, n as i32 & 1023))) < allowed);
        for shift in (0..=44).step_by(4) {
            let found = mean_displacement(numbers().map(|n| n << shift));
            assert!(found < allowed, "{found} for keys shifted by {shift}");
        }
    }
}
