//! Small sets, as bits.

use std::iter;

/// A set of hostages or of pills, by their numbers.
pub(super) type Set = u32;

/// The members of `set`, in rising order.
pub(super) fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut rest = set.into();
    iter::from_fn(move || {
        let member = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
        rest &= rest - 1;
        Some(member)
    })
}

/// The numbers below `count`, which must be below 32.
pub(super) const fn first(count: usize) -> Set {
    (1 << count) - 1
}

pub(super) const fn has(set: Set, member: usize) -> bool {
    set >> member & 1 == 1
}

/// A set of the agents that a grid starts with, by their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Agents([u64; Self::CAPACITY / 64]);

impl Agents {
    pub const CAPACITY: usize = 512;

    pub fn contains(&self, agent: usize) -> bool {
        self.0[agent / 64] >> (agent % 64) & 1 == 1
    }

    pub fn insert(&mut self, agent: usize) {
        self.0[agent / 64] |= 1 << (agent % 64);
    }

    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}
