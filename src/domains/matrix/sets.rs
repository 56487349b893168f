//! Small sets, as bits.

use std::{
    array,
    hash::{Hash, Hasher},
    iter,
};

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    pub fn with(&self, other: &Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.without(other).0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The words up to the last that is not empty, which is seldom more than one.
    fn words(&self) -> &[u64] {
        &self.0[..self.0.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)]
    }
}

impl Hash for Agents {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.words().iter().for_each(|word| word.hash(hasher));
    }
}

impl FromIterator<usize> for Agents {
    fn from_iter<I: IntoIterator<Item = usize>>(agents: I) -> Self {
        let mut set = Self::default();
        agents.into_iter().for_each(|agent| set.insert(agent));
        set
    }
}
