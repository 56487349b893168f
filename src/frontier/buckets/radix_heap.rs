//! A radix heap on 64-bit keys that also takes keys out of order.
//!
//! The entries of the *current* key are kept sorted. Greater keys lie in buckets: the level is the
//! highest base-1024 digit in which the key differs from the current one, and the bucket is the
//! key's digit there. So buckets are ordered by level and then by digit, and when the sorted entries
//! run out, only the first bucket has to be sorted or redistributed over lower levels.
//!
//! Buckets are linked lists in one pool, and a bitmap finds the first. A push or a pop then has
//! hardly a branch that depends on the key, which is where a binary heap loses its time.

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
pub(super) struct RadixHeap {
    /// The `rest` of the entries with the current key, the lowest last.
    sorted: Vec<u64>,
    /// Entries below the current key, or that belong too deep in `sorted` to be shifted in.
    out_of_order: BinaryHeap<Reverse<Entry>>,
    current: u64,
    pool: Vec<Link>,
    /// The list of unused links.
    free: u32,
    /// The first link of each bucket, for the levels that have been needed.
    heads: Vec<u32>,
    /// One bit for each bucket that holds entries.
    occupied: Vec<u64>,
    /// One bit for each word of `occupied` that is not zero.
    summary: u128,
    len: usize,
}

// The bitmap of all levels has no more words than the summary has bits.
const _: () = assert!(u64::BITS.div_ceil(DIGIT_BITS) as usize * DIGITS / 64 <= 128);

impl RadixHeap {
    pub const BYTES_PER_ENTRY: usize = size_of::<Link>();

    pub fn new() -> Self {
        Self {
            sorted: Vec::new(),
            out_of_order: BinaryHeap::new(),
            current: 0,
            pool: Vec::new(),
            free: END,
            heads: Vec::new(),
            occupied: Vec::new(),
            summary: 0,
            len: 0,
        }
    }

    // Without the forced inline, A* on a dense grid takes 1.9% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push(&mut self, key: u64, tie: u32, node: NodeId) {
        let entry = Entry::new(key, tie, node);
        self.len += 1;
        if key <= self.current {
            return self.push_sorted(entry);
        }
        if self.free == END {
            self.grow_pool();
        }
        let link = self.free;
        self.free = mem::replace(&mut self.pool[link as usize], Link { entry, next: END }).next;
        self.add_to_bucket(link, key);
    }

    // Without the forced inline, A* on a dense grid takes 1.3% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_to_bucket(&mut self, link: u32, key: u64) {
        // With small step costs nearly every key is of the lowest level, and with large ones none is.
        let (level, digits) = match key ^ self.current {
            difference if difference < DIGITS as u64 => (0, key),
            difference => {
                let level = difference.ilog2() / DIGIT_BITS;
                (level, key >> (level * DIGIT_BITS))
            }
        };
        let bucket = level as usize * DIGITS + digits as usize % DIGITS;
        if bucket >= self.heads.len() {
            self.add_levels(level);
        }
        self.pool[link as usize].next = mem::replace(&mut self.heads[bucket], link);
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.summary |= 1 << (bucket / 64);
    }

    #[cold]
    fn add_levels(&mut self, top: u32) {
        let buckets = (top as usize + 1) * DIGITS;
        self.heads.resize(buckets, END);
        self.occupied.resize(buckets / 64, 0);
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
    fn push_sorted(&mut self, entry: Entry) {
        let mut place = self.sorted.len();
        if entry.key < self.current || (place > FEW && self.sorted[place - FEW] < entry.rest) {
            return self.out_of_order.push(Reverse(entry));
        }
        self.sorted.push(entry.rest);
        let sorted = self.sorted.as_mut_slice();
        while place > 0 && sorted[place - 1] < entry.rest {
            sorted[place] = sorted[place - 1];
            place -= 1;
        }
        sorted[place] = entry.rest;
    }

    /// Empties the first bucket, and returns its number and its list.
    #[inline]
    fn take_first_bucket(&mut self) -> (usize, u32) {
        let word = self.summary.trailing_zeros() as usize;
        let bits = &mut self.occupied[word];
        let bucket = word * 64 + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        self.summary &= self.summary - u128::from(*bits == 0);
        (bucket, mem::replace(&mut self.heads[bucket], END))
    }

    /// Makes the lowest key the current one, and refills the empty `sorted` with its entries.
    // Without the forced inline, search on a road graph takes 1.4% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance(&mut self) {
        let (bucket, mut link) = self.take_first_bucket();
        if bucket >= DIGITS && self.pool[link as usize].next != END {
            link = self.redistribute(link);
        }
        self.current = self.pool[link as usize].entry.key;
        while link != END {
            let used = &mut self.pool[link as usize];
            self.sorted.push(used.entry.rest);
            link = mem::replace(&mut used.next, mem::replace(&mut self.free, link));
        }
        if self.sorted.len() > 1 {
            sort_ties(&mut self.sorted);
        }
    }

    /// Redistributes a list relative to its lowest key, and returns the list of that key.
    fn redistribute(&mut self, first: u32) -> u32 {
        let (mut link, mut lowest, mut highest) = (first, u64::MAX, 0);
        while let Some(&Link { entry, next }) = self.pool.get(link as usize) {
            (link, lowest, highest) = (next, lowest.min(entry.key), highest.max(entry.key));
        }
        if lowest == highest {
            return first;
        }
        (self.current, link) = (lowest, first);
        while let Some(&Link { entry, next }) = self.pool.get(link as usize) {
            self.add_to_bucket(link, entry.key);
            link = next;
        }
        self.take_first_bucket().1
    }

    #[inline]
    fn first_sorted(&self) -> Option<Entry> {
        self.sorted.last().map(|&rest| Entry { key: self.current, rest })
    }

    /// The lowest key and its tie.
    #[inline]
    pub fn peek(&mut self) -> Option<(u64, u32)> {
        if let Some(&Reverse(other)) = self.out_of_order.peek() {
            return Some(self.first_sorted().map_or(other, |first| first.min(other)).priority());
        }
        if self.sorted.is_empty() && self.summary != 0 {
            self.advance();
        }
        self.first_sorted().map(Entry::priority)
    }

    /// Whether the lowest key may be `key`. Unlike `peek` it never raises the current key, since
    /// the successors of the nodes just taken would then arrive out of order.
    #[inline]
    pub fn may_hold(&self, key: u64) -> bool {
        key > self.current || !self.sorted.is_empty() || !self.out_of_order.is_empty()
    }

    /// Whether no entry is out of order.
    #[inline]
    pub fn is_in_order(&self) -> bool {
        self.out_of_order.is_empty()
    }

    /// Whether the sorted entries have this key, and there are some.
    #[inline]
    pub fn is_at(&self, key: u64) -> bool {
        key == self.current && !self.sorted.is_empty()
    }

    /// Takes the lowest entry with its key, given that the heap is in order.
    // Without the forced inline, A* on a dense grid takes 4.5% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pop_in_order(&mut self) -> Option<(u64, NodeId)> {
        if self.sorted.is_empty() && self.summary != 0 {
            self.advance();
        }
        let entry = Entry { key: self.current, rest: self.sorted.pop()? };
        self.len -= 1;
        Some((entry.key, entry.node()))
    }

    /// Takes the entry that `peek` has just shown.
    #[inline]
    pub fn pop(&mut self) -> Option<NodeId> {
        let entry = match self.out_of_order.peek() {
            Some(Reverse(other)) if self.first_sorted().is_none_or(|first| *other < first) => {
                self.out_of_order.pop()?.0
            }
            _ => Entry { key: self.current, rest: self.sorted.pop()? },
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
            self.take_first_bucket();
        }
        self.sorted.clear();
        self.out_of_order.clear();
        self.pool.clear();
        (self.current, self.free, self.len) = (0, END, 0);
    }

    pub fn bytes(&self) -> usize {
        self.sorted.capacity() * size_of::<u64>()
            + self.out_of_order.capacity() * size_of::<Entry>()
            + self.pool.capacity() * size_of::<Link>()
            + self.heads.capacity() * size_of::<u32>()
    }
}
