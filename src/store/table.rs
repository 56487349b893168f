//! A hash table of node numbers, four bytes a slot.

use alloc::vec::Vec;

use super::memory;
use crate::frontier::NodeId;

/// The slots that are looked at together: half a cache line, or two vector registers.
const GROUP: usize = 8;
/// Up to this many slots a table has five for each state: short probes are worth its few bytes.
const SMALL: usize = 1 << 16;
/// From this many states, memory is worth more than short probes, and seven slots in eight are used.
const HUGE: usize = 1 << 20;

type Group = [u32; GROUP];

/// Linear probing: slot by slot while the table is small and sparse, and later over groups of
/// slots, each filled from its front.
///
/// A slot holds a node's number plus one, or zero when free. The high bits that the number does not
/// need hold bits of the hash, so a wrong node is rarely looked at. In a sparse table the first slot
/// nearly always decides. A group is examined without a branch, so the usual lookup in a full table
/// has none that is hard to predict.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    slots: Vec<u32>,
    /// Where the groups begin, chosen so that none straddles two cache lines.
    first: usize,
    /// The number of slots from there on, which is a whole number of groups.
    len: usize,
    /// Rounds a place down to where probing may begin: to a group's first slot, or not at all.
    home_mask: usize,
    tag_mask: u32,
    capacity: usize,
}

impl Table {
    pub const BYTES_PER_STATE: usize = 6;

    /// The place where probing begins. It is the hash scaled to the table, which may have any size.
    #[inline]
    fn home(&self, hash: u64) -> usize {
        self.first + ((((hash >> 32) * self.len as u64) >> 32) as usize & self.home_mask)
    }

    #[inline]
    fn is_sparse(&self) -> bool {
        self.home_mask == usize::MAX
    }

    #[inline]
    fn group(&self, place: usize) -> &Group {
        self.slots.get(place..place + GROUP).and_then(<[u32]>::first_chunk).unwrap_or(&[0; GROUP])
    }

    /// The number plus one of the node in `slot` if its tag is the hash's, and else zero.
    #[inline]
    fn tagged(&self, slot: u32, hash: u64) -> u32 {
        let rest = slot ^ (hash as u32 & self.tag_mask);
        if rest & self.tag_mask == 0 { rest } else { 0 }
    }

    #[inline]
    fn all_tagged(&self, group: &Group, hash: u64) -> u32 {
        group.iter().fold(0, |all, &slot| all | self.tagged(slot, hash))
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        self.slots.get(self.home(hash)).inspect(|&slot| memory::prefetch(slot));
    }

    /// Usually the number of the node with this hash, if there is one; it may be any number.
    #[inline]
    pub fn guess(&self, hash: u64) -> u32 {
        let tagged = if self.is_sparse() {
            self.slots.get(self.home(hash)).map_or(0, |slot| slot & !self.tag_mask)
        } else {
            self.all_tagged(self.group(self.home(hash)), hash)
        };
        tagged.wrapping_sub(1)
    }

    /// The place of the first node that `matches` and that node, or else a free place.
    // Without the forced inlines here and below, breadth-first search takes 5.1% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn probe(&self, hash: u64, matches: impl Fn(NodeId) -> bool) -> (usize, Option<NodeId>) {
        if self.is_sparse() {
            self.probe_slots(hash, matches)
        } else {
            self.probe_groups(hash, matches)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn probe_slots(&self, hash: u64, matches: impl Fn(NodeId) -> bool) -> (usize, Option<NodeId>) {
        let mut place = self.home(hash);
        while let Some(&slot) = self.slots.get(place).filter(|&&slot| slot != 0) {
            let node = self.tagged(slot, hash).checked_sub(1).map(NodeId);
            if node.is_some_and(&matches) {
                return (place, node);
            }
            place = if place + 1 < self.slots.len() { place + 1 } else { 0 };
        }
        (place, None)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn probe_groups(&self, hash: u64, matches: impl Fn(NodeId) -> bool) -> (usize, Option<NodeId>) {
        let mut place = self.home(hash);
        loop {
            let group = self.group(place);
            if self.all_tagged(group, hash) != 0 {
                for (offset, &slot) in group.iter().enumerate() {
                    let node = self.tagged(slot, hash).checked_sub(1).map(NodeId);
                    if node.is_some_and(&matches) {
                        return (place + offset, node);
                    }
                }
            }
            let free: u32 = group.iter().map(|&slot| u32::from(slot == 0)).sum();
            place += GROUP - free as usize;
            if free > 0 {
                return (place, None);
            }
            if place == self.first + self.len {
                place = self.first;
            }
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
        // The groups of a whole batch are requested before the first is used.
        let (mut batch, mut node) = ([0; 64], NodeId(0));
        loop {
            let mut count = 0;
            for (waiting, hash) in batch.iter_mut().zip(&mut hashes) {
                self.prefetch(hash);
                (*waiting, count) = (hash, count + 1);
            }
            if count == 0 {
                return;
            }
            for &hash in &batch[..count] {
                let (place, _) = self.probe(hash, |earlier| same(earlier, node));
                self.set(place, hash, node);
                node.0 += 1;
            }
        }
    }

    /// The capacity to grow to, for at least `needed` states.
    ///
    /// Each growth enters every state again, so the table grows fourfold where it can do so and
    /// still take no more than about 22 bytes for each state. The sparse and the large ones double.
    pub fn next_capacity(needed: usize) -> usize {
        let mut size = 224;
        while size < needed {
            let quadruples = size == 224 || (SMALL / 6..1 << 19).contains(&size);
            size = size.saturating_mul(if quadruples { 4 } else { 2 });
        }
        size
    }

    /// Empties the table and sizes it for `states`, unless that takes over `max_bytes`.
    ///
    /// The old slots are freed before the new are allocated. If the allocator then refuses, the
    /// table is left without capacity.
    pub fn reset(&mut self, states: usize, max_bytes: usize) -> bool {
        // Under a memory limit, slots that only save time get a small share of it.
        let sparse = states.saturating_mul(5).min(SMALL).min(max_bytes / 8 / size_of::<u32>());
        let spare = if states < HUGE { states / 3 } else { states / 7 };
        let len = sparse.max(states + spare);
        // One group's worth of slots goes to the alignment.
        let groups = (len / GROUP + 1).min((max_bytes / size_of::<Group>()).saturating_sub(1));
        if groups * GROUP <= states + states / 8 {
            return false;
        }
        let len = (groups + 1) * GROUP;
        if len <= self.slots.capacity() {
            self.slots.clear();
            self.slots.resize(len, 0);
        } else {
            *self = Self::default();
            let Some(slots) = memory::try_zeros(len) else { return false };
            memory::prefer_huge_pages(&slots);
            self.slots = slots;
        }
        self.first = self.slots.as_ptr().align_offset(size_of::<Group>()) % GROUP;
        (self.len, self.capacity) = (groups * GROUP, states);
        self.home_mask = if self.len / 4 >= states { usize::MAX } else { !(GROUP - 1) };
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

    #[inline]
    pub fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<u32>()
    }
}
