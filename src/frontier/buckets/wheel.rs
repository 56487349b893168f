//! A radix heap on 64-bit keys that also takes keys out of order.
//!
//! The entries of one key, the *horizon*, are kept sorted. Greater keys lie in bins: the level is
//! the highest base-1024 digit in which the key differs from the horizon, and the bin is the key's
//! digit there. So bins are ordered by level and then by digit, and when the sorted entries run
//! out, only the first bin has to be sorted or spread over lower levels.
//!
//! Bins are lists in one pool, and a bitmap finds the first. Filing and taking an entry then has
//! hardly a branch that depends on its key, which is where a binary heap loses its time.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::{cmp::Reverse, mem};

use super::ties::sort_ties;
use crate::frontier::NodeId;

const DIGIT_BITS: u32 = 10;
const DIGITS: usize = 1 << DIGIT_BITS;

/// Up to this many entries are shifted to sort one in.
const FEW: usize = 16;
/// Ends a list.
const END: u32 = u32::MAX;

/// The key, then the tie and the inverted node, which puts the newest of equal nodes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    key: u64,
    rest: u64,
}

impl Entry {
    #[inline]
    fn new(key: u64, tie: u32, node: NodeId) -> Self {
        Self { key, rest: u64::from(tie) << 32 | u64::from(!node.0) }
    }

    #[inline]
    fn priority(self) -> (u64, u32) {
        (self.key, (self.rest >> 32) as u32)
    }

    #[inline]
    fn node(self) -> NodeId {
        NodeId(!(self.rest as u32))
    }
}

#[derive(Clone, Copy, Debug)]
struct Link {
    entry: Entry,
    next: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Wheel {
    /// The `rest` of entries at the horizon, sorted, the lowest last.
    near: Vec<u64>,
    /// Entries below the horizon, or that belong too deep in `near` to be shifted in.
    late: BinaryHeap<Reverse<Entry>>,
    horizon: u64,
    pool: Vec<Link>,
    /// The list of unused links.
    free: u32,
    /// The first link of each bin, for the levels that have been needed.
    heads: Vec<u32>,
    /// One bit for each bin that holds entries.
    occupied: Vec<u64>,
    /// One bit for each word of `occupied` that is not zero.
    summary: u128,
    len: usize,
}

// The bitmap of all levels has no more words than the summary has bits.
const _: () = assert!(u64::BITS.div_ceil(DIGIT_BITS) as usize * DIGITS / 64 <= 128);

impl Wheel {
    pub fn new() -> Self {
        Self {
            near: Vec::new(),
            late: BinaryHeap::new(),
            horizon: 0,
            pool: Vec::new(),
            free: END,
            heads: Vec::new(),
            occupied: Vec::new(),
            summary: 0,
            len: 0,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, tie: u32, node: NodeId) {
        let entry = Entry::new(key, tie, node);
        self.len += 1;
        if key <= self.horizon {
            return self.push_near(entry);
        }
        if self.free == END {
            self.grow_pool();
        }
        let link = self.free;
        self.free = mem::replace(&mut self.pool[link as usize], Link { entry, next: END }).next;
        self.file(link, key);
    }

    #[inline(always)]
    fn file(&mut self, link: u32, key: u64) {
        let level = (key ^ self.horizon | 1).ilog2() / DIGIT_BITS;
        let bin = level as usize * DIGITS + (key >> (level * DIGIT_BITS)) as usize % DIGITS;
        if bin >= self.heads.len() {
            self.add_levels(level);
        }
        self.pool[link as usize].next = mem::replace(&mut self.heads[bin], link);
        self.occupied[bin / 64] |= 1 << (bin % 64);
        self.summary |= 1 << (bin / 64);
    }

    #[cold]
    fn add_levels(&mut self, top: u32) {
        let bins = (top as usize + 1) * DIGITS;
        self.heads.resize(bins, END);
        self.occupied.resize(bins / 64, 0);
    }

    /// Adds a run of unused links.
    #[cold]
    fn grow_pool(&mut self) {
        let (first, unused) = (self.pool.len() as u32, Entry::new(0, 0, NodeId(0)));
        let nexts = (first + 1..first + 40).chain([END]);
        self.pool.extend(nexts.map(|next| Link { entry: unused, next }));
        self.free = first;
    }

    #[inline]
    fn push_near(&mut self, entry: Entry) {
        let mut place = self.near.len();
        if entry.key < self.horizon || (place > FEW && self.near[place - FEW] < entry.rest) {
            return self.late.push(Reverse(entry));
        }
        self.near.push(entry.rest);
        let near = self.near.as_mut_slice();
        while place > 0 && near[place - 1] < entry.rest {
            near[place] = near[place - 1];
            place -= 1;
        }
        near[place] = entry.rest;
    }

    /// Empties the first bin, and returns its number and its list.
    #[inline(always)]
    fn take_first_bin(&mut self) -> (usize, u32) {
        let word = self.summary.trailing_zeros() as usize;
        let bits = &mut self.occupied[word];
        let bin = word * 64 + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        self.summary &= self.summary - u128::from(*bits == 0);
        (bin, mem::replace(&mut self.heads[bin], END))
    }

    /// Moves the horizon to the lowest key, and refills the empty `near` with its entries.
    #[inline(always)]
    fn advance(&mut self) {
        let (bin, mut link) = self.take_first_bin();
        if bin >= DIGITS && self.pool[link as usize].next != END {
            link = self.spread(link);
        }
        self.horizon = self.pool[link as usize].entry.key;
        while link != END {
            let used = &mut self.pool[link as usize];
            self.near.push(used.entry.rest);
            link = mem::replace(&mut used.next, mem::replace(&mut self.free, link));
        }
        if self.near.len() > 1 {
            sort_ties(&mut self.near);
        }
    }

    /// Files a list anew around its lowest key, and returns the list of that key.
    fn spread(&mut self, first: u32) -> u32 {
        let (mut link, mut lowest, mut highest) = (first, u64::MAX, 0);
        while let Some(&Link { entry, next }) = self.pool.get(link as usize) {
            (link, lowest, highest) = (next, lowest.min(entry.key), highest.max(entry.key));
        }
        if lowest == highest {
            return first;
        }
        (self.horizon, link) = (lowest, first);
        while let Some(&Link { entry, next }) = self.pool.get(link as usize) {
            self.file(link, entry.key);
            link = next;
        }
        self.take_first_bin().1
    }

    #[inline(always)]
    fn nearest(&self) -> Option<Entry> {
        self.near.last().map(|&rest| Entry { key: self.horizon, rest })
    }

    /// The lowest key and its tie.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<(u64, u32)> {
        if let Some(&Reverse(late)) = self.late.peek() {
            return Some(self.nearest().map_or(late, |near| near.min(late)).priority());
        }
        if self.near.is_empty() && self.summary != 0 {
            self.advance();
        }
        self.nearest().map(Entry::priority)
    }

    /// Whether the lowest key may be `key`. Unlike `peek` it never moves the horizon, past which
    /// the successors of the nodes just taken would have to be sorted in one by one.
    #[inline(always)]
    pub fn may_hold(&self, key: u64) -> bool {
        key > self.horizon || !self.near.is_empty() || !self.late.is_empty()
    }

    /// Whether no entry came too late for the sorted ones.
    #[inline(always)]
    pub fn is_in_order(&self) -> bool {
        self.late.is_empty()
    }

    /// Whether the sorted entries have this key, and there are some.
    #[inline(always)]
    pub fn is_at(&self, key: u64) -> bool {
        key == self.horizon && !self.near.is_empty()
    }

    /// Takes the lowest entry with its key, given that the wheel is in order.
    #[inline(always)]
    pub fn pop_in_order(&mut self) -> Option<(u64, NodeId)> {
        if self.near.is_empty() && self.summary != 0 {
            self.advance();
        }
        let entry = Entry { key: self.horizon, rest: self.near.pop()? };
        self.len -= 1;
        Some((entry.key, entry.node()))
    }

    /// Takes the entry that `peek` has just shown.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<NodeId> {
        let entry = match self.late.peek() {
            Some(Reverse(late)) if self.nearest().is_none_or(|near| *late < near) => {
                self.late.pop()?.0
            }
            _ => Entry { key: self.horizon, rest: self.near.pop()? },
        };
        self.len -= 1;
        Some(entry.node())
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        while self.summary != 0 {
            self.take_first_bin();
        }
        self.near.clear();
        self.late.clear();
        self.pool.clear();
        (self.horizon, self.free, self.len) = (0, END, 0);
    }

    pub fn bytes(&self) -> usize {
        self.near.capacity() * size_of::<u64>()
            + self.late.capacity() * size_of::<Entry>()
            + self.pool.capacity() * size_of::<Link>()
            + self.heads.capacity() * size_of::<u32>()
    }
}
