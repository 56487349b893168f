//! A board packed into a few words.

use std::hash::{Hash, Hasher};

/// The cell of each tile, packed into `WORDS` words. [`Puzzle::board`](super::Puzzle::board)
/// unpacks it.
///
/// The blank counts as a tile. Heuristics ask where a tile is far more often than moves ask what is
/// in a cell, and the latter takes only a few operations a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> State<WORDS> {
    const BITS: usize = match WORDS {
        1 => 4,
        ..8 => 6,
        _ => 8,
    };
    const PER_WORD: usize = 64 / Self::BITS;
    const FIELD: u64 = (1 << Self::BITS) - 1;
    /// The lowest bit of every field.
    const ONES: u64 = (u64::MAX >> (64 % Self::BITS)) / Self::FIELD;
    /// How many tiles fit, with the blank.
    pub(super) const CAPACITY: usize = WORDS * Self::PER_WORD;

    /// Packs each tile with its cell.
    pub(super) fn new(placements: impl Iterator<Item = (u8, u8)>) -> Self {
        let mut state = Self([0; WORDS]);
        placements.for_each(|(tile, cell)| state.toggle(tile, cell));
        state
    }

    #[inline]
    pub(super) fn cell(&self, tile: u8) -> u8 {
        let (word, shift) = Self::field(tile);
        (self.0[word] >> shift & Self::FIELD) as u8
    }

    /// The tile in `cell`. Unused fields hold zero, but they come last and the first match counts.
    #[inline]
    pub(super) fn tile(&self, cell: u8) -> u8 {
        let matches = self.0.iter().enumerate().find_map(|(index, word)| {
            // The lowest field that borrows from its top bit is the lowest one that is zero.
            let differences = word ^ (Self::ONES * u64::from(cell));
            let borrows = differences.wrapping_sub(Self::ONES) & !differences;
            let zeros = borrows & (Self::ONES << (Self::BITS - 1));
            let field = zeros.trailing_zeros() as usize / Self::BITS;
            (zeros != 0).then_some(index * Self::PER_WORD + field)
        });
        matches.unwrap_or(0) as u8
    }

    /// Exchanges two tiles, which are in the cells `a` and `b` in either order.
    #[inline]
    pub(super) fn swap(&mut self, [one, other]: [u8; 2], a: u8, b: u8) {
        self.toggle(one, a ^ b);
        self.toggle(other, a ^ b);
    }

    #[inline]
    fn toggle(&mut self, tile: u8, bits: u8) {
        let (word, shift) = Self::field(tile);
        self.0[word] ^= u64::from(bits) << shift;
    }

    #[inline]
    fn field(tile: u8) -> (usize, usize) {
        let tile = usize::from(tile);
        (tile / Self::PER_WORD % WORDS, tile % Self::PER_WORD * Self::BITS)
    }
}

/// An array would hash its length too, and its words as bytes.
impl<const WORDS: usize> Hash for State<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

/// A state is stored as its words, and means something only to the puzzle that it came from.
#[cfg(feature = "serde")]
mod stored {
    use std::fmt;

    use serde::{
        Deserialize, Deserializer, Serialize, Serializer,
        de::{Error, SeqAccess, Visitor},
        ser::SerializeTuple,
    };

    use super::State;

    impl<const WORDS: usize> Serialize for State<WORDS> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut words = serializer.serialize_tuple(WORDS)?;
            self.0.iter().try_for_each(|word| words.serialize_element(word))?;
            words.end()
        }
    }

    impl<'de, const WORDS: usize> Deserialize<'de> for State<WORDS> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_tuple(WORDS, Words)
        }
    }

    struct Words<const WORDS: usize>;

    impl<'de, const WORDS: usize> Visitor<'de> for Words<WORDS> {
        type Value = State<WORDS>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "{WORDS} words")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut stored: A) -> Result<State<WORDS>, A::Error> {
            let mut words = [0; WORDS];
            for (index, word) in words.iter_mut().enumerate() {
                *word =
                    stored.next_element()?.ok_or_else(|| Error::invalid_length(index, &self))?;
            }
            Ok(State(words))
        }
    }
}
