//! The default hasher, and the finishing mix that makes any hasher fit for linear probing.

use core::hash::{BuildHasher, BuildHasherDefault, Hasher};

/// A [`BuildHasher`] whose hashes pass through a multiply-and-fold mix.
///
/// Fast hashers leave some bits weak, and packed states then pile up in a few slots. After the mix,
/// every bit depends on all the others. `Mixed` alone is the default hasher: `fxhash` under the
/// feature of that name, and otherwise the same mix on each word. Neither resists crafted
/// collisions; for hostile states, pass `RandomState` to [`Search::hasher`](crate::Search::hasher).
///
/// ```
/// use std::collections::HashMap;
///
/// let mut memo: HashMap<u64, u32, heurist::store::Mixed> = HashMap::default();
/// memo.insert(1 << 60, 7);
/// assert_eq!(memo[&(1 << 60)], 7);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Mixed<B = BuildHasherDefault<Words>>(pub(super) B);

impl<B: BuildHasher> BuildHasher for Mixed<B> {
    type Hasher = MixedHasher<B::Hasher>;

    #[inline]
    fn build_hasher(&self) -> Self::Hasher {
        MixedHasher(self.0.build_hasher())
    }
}

/// The hasher that [`Mixed`] builds.
#[derive(Clone, Copy, Debug)]
pub struct MixedHasher<H>(H);

macro_rules! forward_writes {
    ($($write:ident: $value:ty),*) => {$(
        #[inline]
        fn $write(&mut self, value: $value) {
            self.0.$write(value);
        }
    )*};
}

impl<H: Hasher> Hasher for MixedHasher<H> {
    forward_writes!(write: &[u8], write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64);
    forward_writes!(write_u128: u128, write_usize: usize);

    /// The fold alone leaves keys in arithmetic progression, such as a grid's cells, in clumps.
    #[inline]
    fn finish(&self) -> u64 {
        mix(self.0.finish()).wrapping_mul(0x2545_f491_4f6c_dd1d)
    }
}

#[inline]
fn mix(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

/// Hashes a word at a time. It keeps `fxhash` out of the crate's signatures.
#[derive(Clone, Debug, Default)]
pub struct Words(WordState);

#[cfg(feature = "fxhash")]
type WordState = fxhash::FxHasher64;
#[cfg(not(feature = "fxhash"))]
type WordState = u64;

macro_rules! write_as_words {
    ($($write:ident: $value:ty),*) => {$(
        #[inline]
        fn $write(&mut self, value: $value) {
            self.write_u64(value as u64);
        }
    )*};
}

impl Hasher for Words {
    write_as_words!(write_u8: u8, write_u16: u16, write_u32: u32, write_usize: usize);

    #[inline]
    fn write_u64(&mut self, word: u64) {
        #[cfg(feature = "fxhash")]
        self.0.write_u64(word);
        #[cfg(not(feature = "fxhash"))]
        {
            // The offset keeps leading zeros from vanishing.
            self.0 = mix(self.0.wrapping_add(0x2545_f491_4f6c_dd1d) ^ word);
        }
    }

    #[inline]
    fn write_u128(&mut self, value: u128) {
        self.write_u64(value as u64);
        self.write_u64((value >> 64) as u64);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        if !rest.is_empty() {
            // One overlapping read is quicker than gathering the bytes that are left.
            self.write_u64(match bytes.last_chunk() {
                Some(&last) => u64::from_le_bytes(last) >> (64 - 8 * rest.len()),
                None => rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)),
            });
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        #[cfg(feature = "fxhash")]
        return self.0.finish();
        #[cfg(not(feature = "fxhash"))]
        self.0
    }
}
