//! Costs as bytes.

use crate::cost::Cost;

/// A cost that a table can hold: one with a form in bytes that is the same on every machine.
///
/// Every cost type that this crate provides is storable.
pub trait Storable: Cost {
    /// The length of that form, at least one.
    const BYTES: usize;

    /// Fills `bytes`, which are [`BYTES`](Self::BYTES) long.
    fn write(self, bytes: &mut [u8]);

    /// Reads back what [`write`](Self::write) wrote.
    fn read(bytes: &[u8]) -> Self;
}

macro_rules! little_endian {
    ($($cost:ty as $stored:ty),*) => {$(
        impl Storable for $cost {
            const BYTES: usize = size_of::<$stored>();

            #[inline]
            fn write(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&(self as $stored).to_le_bytes());
            }

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                bytes.try_into().map_or(Self::ZERO, |bytes| <$stored>::from_le_bytes(bytes) as Self)
            }
        }
    )*};
}

little_endian!(u8 as u8, u16 as u16, u32 as u32, u64 as u64, u128 as u128, usize as u64);
little_endian!(i8 as i8, i16 as i16, i32 as i32, i64 as i64, i128 as i128, isize as i64);
little_endian!(f32 as f32, f64 as f64);

impl<A: Storable, B: Storable> Storable for (A, B) {
    const BYTES: usize = A::BYTES + B::BYTES;

    fn write(self, bytes: &mut [u8]) {
        let (first, second) = bytes.split_at_mut(A::BYTES);
        self.0.write(first);
        self.1.write(second);
    }

    fn read(bytes: &[u8]) -> Self {
        let parts = bytes.split_at_checked(A::BYTES);
        parts.map_or(Self::ZERO, |(first, second)| (A::read(first), B::read(second)))
    }
}
