//! The hashes of the states on the path, to find a cycle in constant time at any depth.

use alloc::{vec, vec::Vec};

/// Chains are this much fewer than buckets, so that the branch on an empty one predicts well.
const SPARSENESS: usize = 32;

/// A chained hash table that is also a stack: the newest entry heads its chain, and leaves first.
#[derive(Clone, Debug)]
pub(super) struct Trail {
    /// For each bucket, the depth of its newest entry plus one, or zero.
    heads: Vec<u32>,
    /// For each depth, the state's hash and the head that it displaced.
    entries: Vec<(u32, u32)>,
}

impl Trail {
    pub fn new() -> Self {
        Self { heads: vec![0; 8 * SPARSENESS], entries: Vec::with_capacity(8) }
    }

    /// Adds the path's new end. Returns whether `repeats` holds for a depth with the same hash.
    #[inline(always)]
    pub fn push(&mut self, hash: u64, repeats: impl Fn(usize) -> bool) -> bool {
        if self.entries.len() == self.entries.capacity() {
            self.grow();
        }
        let hash = (hash >> 32) as u32;
        let mut next = self.link(hash);
        while let Some(depth) = (next as usize).checked_sub(1) {
            let (other, older) = self.entries[depth];
            if other == hash && repeats(depth) {
                return true;
            }
            next = older;
        }
        false
    }

    #[inline(always)]
    fn link(&mut self, hash: u32) -> u32 {
        let bucket = hash as usize & (self.heads.len() - 1);
        let older = core::mem::replace(&mut self.heads[bucket], self.entries.len() as u32 + 1);
        self.entries.push((hash, older));
        older
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some((hash, older)) = self.entries.pop() {
            let bucket = hash as usize & (self.heads.len() - 1);
            self.heads[bucket] = older;
        }
    }

    #[cold]
    fn grow(&mut self) {
        let capacity = 2 * self.entries.len().max(4);
        // Very deep paths trade the sparseness for memory.
        let buckets = (capacity * SPARSENESS).min(capacity.max(1 << 14)).next_power_of_two();
        self.heads = vec![0; buckets];
        for (hash, _) in core::mem::replace(&mut self.entries, Vec::with_capacity(capacity)) {
            self.link(hash);
        }
    }

    /// The depth that there is room for.
    pub fn capacity(&self) -> usize {
        self.entries.capacity()
    }

    pub fn bytes(&self) -> usize {
        (self.heads.capacity() + 2 * self.entries.capacity()) * size_of::<u32>()
    }
}
