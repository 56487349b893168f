//! A radix heap on 64-bit keys that also takes keys out of order.
//!
//! Entries up to the *horizon* are kept sorted. Those beyond it lie unsorted in bins: the level is
//! the highest base-64 digit in which the key differs from the horizon, and the bin is the key's
//! digit there. So bins are ordered by level and then by digit, and when the sorted entries run
//! out, only the first bin has to be sorted or spread over lower levels.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::{cmp::Reverse, mem};

use crate::frontier::NodeId;

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

/// Up to this many entries are shifted to sort one in, and sorted in place of being spread.
const FEW: usize = 24;
/// A bin that is emptied keeps an allocation of up to this many entries.
const KEPT: usize = 2048;

/// Key, tie and inverted node in one number, which puts the newest of equal nodes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u128);

impl Entry {
    #[inline]
    fn new(key: u64, tie: u32, node: NodeId) -> Self {
        Self(u128::from(key) << 64 | u128::from(tie) << 32 | u128::from(!node.0))
    }

    #[inline]
    fn key(self) -> u64 {
        (self.0 >> 64) as u64
    }

    #[inline]
    fn priority(self) -> (u64, u32) {
        (self.key(), (self.0 >> 32) as u32)
    }

    #[inline]
    fn node(self) -> NodeId {
        NodeId(!(self.0 as u32))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Wheel {
    /// Sorted, the lowest last.
    near: Vec<Entry>,
    /// Entries within the horizon that belong too deep in `near` to be shifted in.
    late: BinaryHeap<Reverse<Entry>>,
    /// It starts out infinite, so that a small search never allocates the bins.
    horizon: u64,
    bins: Vec<Vec<Entry>>,
    /// One bit for each bin that holds entries.
    occupied: [u64; LEVELS],
    /// One bit for each level that holds entries.
    levels: u32,
    len: usize,
    /// The capacity of all bins.
    binned_capacity: usize,
}

impl Wheel {
    pub fn new() -> Self {
        Self {
            near: Vec::new(),
            late: BinaryHeap::new(),
            horizon: u64::MAX,
            bins: Vec::new(),
            occupied: [0; LEVELS],
            levels: 0,
            len: 0,
            binned_capacity: 0,
        }
    }

    #[inline]
    pub fn push(&mut self, key: u64, tie: u32, node: NodeId) {
        let entry = Entry::new(key, tie, node);
        self.len += 1;
        if key > self.horizon { self.push_far(entry) } else { self.push_near(entry) }
    }

    #[inline]
    fn push_far(&mut self, entry: Entry) {
        let level = (entry.key() ^ self.horizon).ilog2() / DIGIT_BITS;
        let digit = (entry.key() >> (level * DIGIT_BITS)) as usize % DIGITS;
        let bin = &mut self.bins[level as usize * DIGITS + digit];
        if bin.len() == bin.capacity() {
            self.binned_capacity += grow(bin);
        }
        bin.push(entry);
        self.occupied[level as usize] |= 1 << digit;
        self.levels |= 1 << level;
    }

    #[inline]
    fn push_near(&mut self, entry: Entry) {
        let mut place = self.near.len();
        if place > FEW && self.near[place - FEW] < entry {
            return self.push_deep(entry);
        }
        if place == self.near.capacity() {
            self.near.reserve(2 * FEW);
        }
        self.near.push(entry);
        let near = self.near.as_mut_slice();
        while place > 0 && near[place - 1] < entry {
            near[place] = near[place - 1];
            place -= 1;
        }
        near[place] = entry;
    }

    fn push_deep(&mut self, entry: Entry) {
        self.late.push(Reverse(entry));
        if self.horizon == u64::MAX && self.late.len() == 4 * FEW {
            self.start_binning();
        }
    }

    /// Draws the horizon in to the lowest key, which is allowed while all bins are empty.
    #[cold]
    fn start_binning(&mut self) {
        self.bins.resize_with(LEVELS * DIGITS, Vec::new);
        let mut entries: Vec<_> = self.late.drain().map(|Reverse(entry)| entry).collect();
        entries.append(&mut self.near);
        self.spread(&entries);
    }

    /// Moves the horizon to the lowest key of `entries`, and sorts or bins each of them.
    fn spread(&mut self, entries: &[Entry]) {
        self.horizon = entries.iter().map(|entry| entry.key()).min().unwrap_or(self.horizon);
        for &entry in entries {
            if entry.key() == self.horizon { self.near.push(entry) } else { self.push_far(entry) }
        }
        sort(&mut self.near);
    }

    /// Refills the empty `near` from the first bin.
    fn advance(&mut self) {
        let level = self.levels.trailing_zeros() as usize;
        let digits = &mut self.occupied[level];
        let first = level * DIGITS + digits.trailing_zeros() as usize;
        *digits &= *digits - 1;
        self.levels ^= u32::from(*digits == 0) << level;

        let bin = &mut self.bins[first];
        if level == 0 || bin.len() <= FEW {
            self.near.extend_from_slice(bin);
            bin.clear();
            sort(&mut self.near);
            self.horizon = self.near[0].key();
        } else {
            let mut entries = mem::take(bin);
            self.spread(&entries);
            entries.clear();
            self.bins[first] = entries;
        }
        if self.bins[first].capacity() > KEPT {
            self.binned_capacity -= mem::take(&mut self.bins[first]).capacity();
        }
    }

    /// The lowest key and its tie.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<(u64, u32)> {
        if self.len == 0 {
            return None;
        }
        if let Some(&Reverse(late)) = self.late.peek() {
            return Some(self.near.last().map_or(late, |&near| near.min(late)).priority());
        }
        if self.near.is_empty() {
            self.advance();
        }
        self.near.last().map(|entry| entry.priority())
    }

    /// Takes the entry that `peek` has just shown.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<NodeId> {
        let entry = match self.late.peek() {
            Some(Reverse(late)) if self.near.last().is_none_or(|near| late < near) => {
                self.late.pop()?.0
            }
            _ => self.near.pop()?,
        };
        self.len -= 1;
        Some(entry.node())
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.near.clear();
        self.late.clear();
        for (level, digits) in self.occupied.iter_mut().enumerate() {
            while *digits != 0 {
                self.bins[level * DIGITS + digits.trailing_zeros() as usize].clear();
                *digits &= *digits - 1;
            }
        }
        (self.horizon, self.levels, self.len) = (u64::MAX, 0, 0);
    }

    pub fn bytes(&self) -> usize {
        (self.near.capacity() + self.late.capacity() + self.binned_capacity) * size_of::<Entry>()
            + self.bins.capacity() * size_of::<Vec<Entry>>()
    }
}

/// Doubles a full bin, and returns the capacity that it gained.
#[cold]
fn grow(bin: &mut Vec<Entry>) -> usize {
    let before = bin.capacity();
    bin.reserve(8);
    bin.capacity() - before
}

/// Ignores the nodes, so that a run of equal priorities is seen to be sorted in one pass.
#[inline]
fn sort(entries: &mut [Entry]) {
    entries.sort_unstable_by_key(|entry| Reverse(entry.0 >> 32));
}
