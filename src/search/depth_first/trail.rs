//! The hashes of the states on the path, to find a cycle in constant time at any depth.

use alloc::{vec, vec::Vec};

/// There are this many slots for each state, so that the branch on a taken one predicts well.
const SPARSENESS: usize = 64;

/// A hash table from which backtracking removes nothing.
///
/// A slot names a depth, and is taken only while the path is that deep and its state there names
/// the slot in turn. A state is placed past taken slots only, and those outlast it on the path, so
/// no later lookup stops short of it.
#[derive(Clone, Debug)]
pub(super) struct Trail {
    slots: Vec<u32>,
    /// For each depth up to the greatest so far, the hash and the slot of the last state there.
    marks: Vec<(u32, u32)>,
}

impl Trail {
    pub fn new() -> Self {
        Self { slots: vec![0; 8 * SPARSENESS], marks: vec![(0, 0); 8] }
    }

    /// Marks the path's new end, unless `repeats` holds for a lesser depth with the same hash.
    #[inline(always)]
    pub fn closes_cycle(&mut self, depth: u32, hash: u32, repeats: impl Fn(usize) -> bool) -> bool {
        if depth as usize >= self.marks.len() {
            self.grow();
        }
        let mut slot = hash as usize;
        loop {
            slot &= self.slots.len() - 1;
            let owner = self.slots[slot];
            let (owners_hash, owners_slot) = self.marks[owner as usize];
            // One test of both conditions, since either alone is hard to predict.
            if (owners_slot ^ slot as u32) | u32::from(owner >= depth) != 0 {
                (self.slots[slot], self.marks[depth as usize]) = (depth, (hash, slot as u32));
                return false;
            }
            if owners_hash == hash && repeats(owner as usize) {
                return true;
            }
            slot += 1;
        }
    }

    /// Doubles the depth that there is room for. All marks are in use when this is needed.
    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        let depths = 2 * self.marks.len();
        // Very deep paths trade the sparseness for memory.
        self.slots = vec![0; (depths * SPARSENESS).min((2 * depths).max(1 << 12))];
        let marks = core::mem::replace(&mut self.marks, vec![(0, 0); depths]);
        for (depth, (hash, _)) in (0..).zip(marks) {
            self.closes_cycle(depth, hash, never);
        }
    }

    /// The depth that there is room for.
    pub fn capacity(&self) -> usize {
        self.marks.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.slots.as_slice()) + size_of_val(self.marks.as_slice())
    }
}

/// The test for a state that is known to be new.
pub(super) fn never(_: usize) -> bool {
    false
}
