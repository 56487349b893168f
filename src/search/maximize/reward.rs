//! The numbers that can be rewards.

use crate::cost::Cost;

/// A type of reward for [`maximize`](super::maximize): any integer or float. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a reward",
    note = "use an integer type, `f32` or `f64`"
)]
pub trait Reward: Cost + Subtract {}

pub trait Subtract: Sized {
    /// The difference, if the type has it.
    fn checked_minus(self, other: Self) -> Option<Self>;
}

macro_rules! rewards {
    ($($number:ty)* => |$a:ident, $b:ident| $difference:expr) => {$(
        impl Reward for $number {}

        impl Subtract for $number {
            #[inline]
            fn checked_minus(self, $b: Self) -> Option<Self> {
                let $a = self;
                $difference
            }
        }
    )*};
}

rewards!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize => |a, b| a.checked_sub(b).filter(|&it| it != Self::MAX));
rewards!(f32 f64 => |a, b| Some(a - b).filter(|it| it.is_finite()));
