//! A Bloom filter of one level's states.
//!
//! A breadth-first side can only meet the other side's newest level. A filter of that level fits
//! the cache, and spares nearly all lookups in the other side's table.

use alloc::vec::Vec;

/// A state's address chooses a word, and three bits in it. Without any words, it holds everything.
#[derive(Default)]
pub(super) struct Filter {
    /// Their number is a power of two.
    words: Vec<u64>,
}

impl Filter {
    /// Empties it, and gives it 16 bits or more for each of about `states`, within `max_bytes`.
    pub fn reset(&mut self, states: usize, max_bytes: usize) {
        let len = (states / 4).next_power_of_two();
        self.words.clear();
        if len <= max_bytes / size_of::<u64>() && self.words.try_reserve_exact(len).is_ok() {
            self.words.resize(len, 0);
        }
    }

    #[inline]
    pub fn insert(&mut self, address: u64) {
        let place = self.place(address);
        if let Some(word) = self.words.get_mut(place) {
            *word |= bits(address);
        }
    }

    #[inline]
    pub fn may_hold(&self, address: u64) -> bool {
        self.words.get(self.place(address)).is_none_or(|word| !word & bits(address) == 0)
    }

    #[inline]
    fn place(&self, address: u64) -> usize {
        (address / 64) as usize & self.words.len().wrapping_sub(1)
    }

    pub fn bytes(&self) -> usize {
        self.words.capacity() * size_of::<u64>()
    }
}

/// The low bits tell indices apart. The high bits of a hash make false hits, each a cache miss, rare.
#[inline]
fn bits(address: u64) -> u64 {
    1 << (address % 64) | 1 << ((address >> 52) % 64) | 1 << (address >> 58)
}
