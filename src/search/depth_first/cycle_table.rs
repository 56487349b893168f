//! The hashes of the states on the path, to find a cycle in constant time at any depth.

use alloc::{vec, vec::Vec};

/// There are this many slots for each state, so that the branch on a taken one predicts well.
const SPARSENESS: usize = 64;

/// A hash table with linear probing, from which backtracking removes nothing.
///
/// A slot holds a depth. It is live if that depth is still on the path, and the entry for that depth
/// points back to the slot. Other slots are stale, and count as free. States leave the path in the
/// reverse order of their insertion, so no probe sequence is ever broken.
#[derive(Clone, Debug)]
pub(super) struct CycleTable {
    slots: Vec<u32>,
    /// For each depth up to the greatest so far, the hash and the slot of the last state there.
    entries: Vec<(u32, u32)>,
}

impl CycleTable {
    /// The table of a path that holds only a start with this hash.
    pub fn new(hash: u32) -> Self {
        let mut table = Self { slots: vec![0; 8 * SPARSENESS], entries: vec![(0, 0); 8] };
        table.try_insert(0, hash, never);
        table
    }

    /// Enters the path's new end. False if it closes a cycle: `repeats` holds for a lesser depth
    /// with the same hash.
    #[inline]
    pub fn try_insert(&mut self, depth: u32, hash: u32, repeats: impl Fn(usize) -> bool) -> bool {
        if depth as usize >= self.entries.len() {
            self.grow();
        }
        let mut slot = hash as usize;
        loop {
            slot &= self.slots.len() - 1;
            let owner = self.slots[slot];
            let (owners_hash, owners_slot) = self.entries[owner as usize];
            // Both conditions are tested at once, since either alone is hard to predict.
            let is_stale = (owners_slot ^ slot as u32) | u32::from(owner >= depth) != 0;
            if is_stale {
                (self.slots[slot], self.entries[depth as usize]) = (depth, (hash, slot as u32));
                return true;
            }
            if owners_hash == hash && repeats(owner as usize) {
                return false;
            }
            slot += 1;
        }
    }

    /// Doubles the depth that there is room for. All entries are in use when this is needed.
    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        let depths = 2 * self.entries.len();
        // Very deep paths trade the sparseness for memory.
        self.slots = vec![0; (depths * SPARSENESS).min((2 * depths).max(1 << 12))];
        let entries = core::mem::replace(&mut self.entries, vec![(0, 0); depths]);
        for (depth, (hash, _)) in (0..).zip(entries) {
            self.try_insert(depth, hash, never);
        }
    }

    /// The depth that there is room for.
    pub fn capacity(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.slots.as_slice()) + size_of_val(self.entries.as_slice())
    }
}

/// The test for a state that is known to be new.
fn never(_: usize) -> bool {
    false
}
