//! A digest of what a table was built for.
//!
//! It is part of the file format: any change here makes every saved table foreign.

use alloc::vec;

use super::{Abstraction, Storable};
use crate::cost::Cost;

const SAMPLES: usize = 1 << 16;

/// Unlike `Hash`, this comes out the same on every machine and in every release.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fingerprint(pub(super) u64);

impl Fingerprint {
    pub(super) fn named(name: &str) -> Self {
        let mut fingerprint = Self(name.len() as u64);
        fingerprint.add_bytes(name.as_bytes());
        fingerprint
    }

    /// Looks at every state of a small abstraction, and at a fixed sample of a large one.
    pub(super) fn sampled<A: Abstraction>(name: &str, abstraction: &A) -> Self {
        let size = abstraction.size();
        if size <= SAMPLES {
            return Self::named(name).with_states(abstraction, 0..size);
        }
        let sample = (0..SAMPLES as u64).map(|nth| (mix(nth) % size as u64) as usize);
        Self::named(name).with_states(abstraction, sample)
    }

    pub(super) fn with_states<A: Abstraction>(
        mut self,
        abstraction: &A,
        states: impl Iterator<Item = usize>,
    ) -> Self {
        let mut cost_bytes = vec![0; A::Cost::BYTES];
        // Infinity tells apart cost types of one width.
        A::Cost::INFINITY.write(&mut cost_bytes);
        self.add_bytes(&cost_bytes);
        self.add(abstraction.size() as u64);
        abstraction.goals(|goal| self.add(goal as u64));
        for state in states {
            self.add(!(state as u64));
            abstraction.predecessors(state, |earlier, cost| {
                cost.write(&mut cost_bytes);
                self.add(earlier as u64);
                self.add_bytes(&cost_bytes);
            });
        }
        self
    }

    fn add_bytes(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.add(byte.into()));
    }

    fn add(&mut self, word: u64) {
        self.0 = mix(self.0 ^ word);
    }
}

/// One step of SplitMix64: a bijection in which each bit affects all others.
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}
