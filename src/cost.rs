//! What a step or a plan costs.

use core::fmt::Debug;

/// A cost: ordered and summable. Only [`bellman_ford`](crate::bellman_ford) takes negative ones.
///
/// It is implemented for every integer type, for `f32` and `f64`, and for pairs of costs, which
/// compare by their first part and then by their second.
///
/// ```
/// use heurist::Cost;
///
/// assert_eq!(200_u8.try_add(50), Some(250));
/// assert_eq!(200_u8.try_add(100), None);
/// assert_eq!((1_u32, 0.5).plus((2, 0.25)), (3, 0.75));
/// assert!((0.1_f64 + 0.2).agrees_with(0.3, 2));
/// assert_eq!((u8::LOWEST, i8::LOWEST), (0, -128));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    note = "use an integer type, `f32`, `f64`, or a pair of those"
)]
pub trait Cost: Copy + PartialOrd + Debug + Send + Sync + 'static {
    /// The cost of the empty plan.
    const ZERO: Self;

    /// More than any plan may cost; for integers, their `MAX`.
    ///
    /// As an estimate it marks a dead end, and as the cost of a step it blocks that step.
    const INFINITY: Self;

    /// The least value, which as a lower bound claims nothing even if steps can be negative.
    const LOWEST: Self = Self::ZERO;

    /// The relative error of one addition: zero for exact types.
    const ROUNDING: f64 = 0.0;

    /// How many low bits [`rank`](Self::rank) fills, if it keeps unequal costs apart.
    ///
    /// Such costs are sorted into buckets; all others go through a binary heap.
    const RANK_BITS: Option<u32> = None;

    /// The sum, or `None` if it reaches [`INFINITY`](Self::INFINITY), or a signed integer's `MIN`.
    #[must_use]
    fn try_add(self, other: Self) -> Option<Self>;

    /// The difference, or zero if `other` is the greater.
    #[must_use]
    fn minus(self, other: Self) -> Self;

    /// The product with a positive factor, at most [`INFINITY`](Self::INFINITY). Integers round
    /// down, and floats to the nearest.
    #[must_use]
    fn scale(self, factor: f64) -> Self;

    /// An approximation that never reverses the order of two costs, for reports.
    #[must_use]
    fn to_f64(self) -> f64;

    /// The sum, saturating at [`INFINITY`](Self::INFINITY).
    #[inline]
    #[must_use]
    fn plus(self, other: Self) -> Self {
        self.try_add(other).unwrap_or(Self::INFINITY)
    }

    /// Whether this is neither negative nor NaN.
    #[inline]
    #[must_use]
    fn is_valid(self) -> bool {
        self >= Self::ZERO
    }

    /// Whether two sums of up to `terms` costs are equal, but for [rounding](Self::ROUNDING).
    ///
    /// By default it goes by [`to_f64`](Self::to_f64). A cost with several parts should compare
    /// each part, as pairs do.
    #[inline]
    #[must_use]
    fn agrees_with(self, other: Self, terms: u32) -> bool {
        let (a, b) = (self.to_f64(), other.to_f64());
        let allowed = Self::ROUNDING * f64::from(terms) * a.min(b);
        // Unequal costs with one approximation differ in a part that it does not show.
        self == other || (Self::ROUNDING > 0.0 && a != b && a.max(b) - a.min(b) <= allowed)
    }

    /// An integer that sorts as valid costs do: exactly so if [`RANK_BITS`](Self::RANK_BITS) is
    /// set, and otherwise well enough to break ties.
    #[inline]
    #[must_use]
    fn rank(self) -> u64 {
        self.to_f64().rank()
    }
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
            const INFINITY: Self = Self::MAX;
            const LOWEST: Self = Self::MIN;
            const RANK_BITS: Option<u32> = if Self::BITS <= 64 { Some(Self::BITS) } else { None };

            #[inline]
            fn try_add(self, other: Self) -> Option<Self> {
                Some(self.plus(other)).filter(|&sum| sum != Self::MAX && (Self::MIN == 0 || sum != Self::MIN))
            }

            #[inline]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[inline]
            fn minus(self, other: Self) -> Self {
                self.saturating_sub(other).max(0)
            }

            #[inline]
            fn scale(self, factor: f64) -> Self {
                let product = self as f64 * factor;
                if factor == 1.0 {
                    self
                } else if product < EXACT_IN_F64 {
                    product as Self
                } else {
                    // Up here the conversions may have rounded up, which a bound must never do.
                    (product * (1.0 - 4.0 * f64::EPSILON)) as Self
                }
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn rank(self) -> u64 {
                if Self::BITS <= 64 { self as u64 } else { self.try_into().unwrap_or(u64::MAX) }
            }
        }
    )*};
}

/// Integers below this survive a product in `f64` with an error of less than one.
const EXACT_IN_F64: f64 = (1_u64 << 51) as f64;

integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! float_costs {
    ($($float:ident: $bits:literal)*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;
            const INFINITY: Self = $float::INFINITY;
            const LOWEST: Self = $float::NEG_INFINITY;
            const ROUNDING: f64 = $float::EPSILON as f64;
            const RANK_BITS: Option<u32> = Some($bits);

            #[inline]
            fn try_add(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|&sum| sum < $float::INFINITY)
            }

            #[inline]
            fn plus(self, other: Self) -> Self {
                self + other
            }

            #[inline]
            fn minus(self, other: Self) -> Self {
                if self > other { self - other } else { 0.0 }
            }

            #[inline]
            fn scale(self, factor: f64) -> Self {
                (f64::from(self) * factor) as Self
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }

            /// Floats that are not negative sort as their bits do, once `-0.0` has lost its sign.
            #[inline]
            fn rank(self) -> u64 {
                self.abs().to_bits().into()
            }
        }
    )*};
}

float_costs!(f32: 32 f64: 64);

impl<A: Cost, B: Cost> Cost for (A, B) {
    const ZERO: Self = (A::ZERO, B::ZERO);
    const INFINITY: Self = (A::INFINITY, B::INFINITY);
    const LOWEST: Self = (A::LOWEST, B::LOWEST);
    const ROUNDING: f64 = A::ROUNDING.max(B::ROUNDING);
    const RANK_BITS: Option<u32> = match (A::RANK_BITS, B::RANK_BITS) {
        (Some(first), Some(second)) if first + second <= 64 => Some(first + second),
        _ => None,
    };

    #[inline]
    fn try_add(self, other: Self) -> Option<Self> {
        Some((self.0.try_add(other.0)?, self.1.try_add(other.1)?))
    }

    /// Each part saturates on its own, so that the sum never exceeds the true one.
    #[inline]
    fn plus(self, other: Self) -> Self {
        (self.0.plus(other.0), self.1.plus(other.1))
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        if self > other { (self.0.minus(other.0), self.1.minus(other.1)) } else { Self::ZERO }
    }

    #[inline]
    fn scale(self, factor: f64) -> Self {
        (self.0.scale(factor), self.1.scale(factor))
    }

    /// The first part: no single number can keep the order of both.
    #[inline]
    fn to_f64(self) -> f64 {
        self.0.to_f64()
    }

    #[inline]
    fn is_valid(self) -> bool {
        self.0.is_valid() && self.1.is_valid()
    }

    #[inline]
    fn agrees_with(self, other: Self, terms: u32) -> bool {
        self.0.agrees_with(other.0, terms) && self.1.agrees_with(other.1, terms)
    }

    #[inline]
    fn rank(self) -> u64 {
        match (Self::RANK_BITS, B::RANK_BITS) {
            (Some(_), Some(bits)) => self.0.rank() << bits | self.1.rank(),
            _ => u64::from(coarse_rank(self.0)) << 32 | u64::from(coarse_rank(self.1)),
        }
    }
}

/// The rank in 32 bits: exact when small, and its leading bits when not.
#[inline]
pub(crate) fn coarse_rank<C: Cost>(cost: C) -> u32 {
    const KEPT_BITS: u32 = 26;
    let rank = cost.rank();
    if matches!(C::RANK_BITS, Some(..=32)) {
        return rank as u32;
    }
    let dropped = (u64::BITS - rank.leading_zeros()).saturating_sub(KEPT_BITS);
    (dropped << KEPT_BITS) + (rank >> dropped) as u32
}

/// Whether no part of `cost` is infinite, NaN or saturated. A sum that has saturated says nothing
/// about the true one.
#[inline]
pub(crate) fn fits<C: Cost>(cost: C) -> bool {
    cost.try_add(C::ZERO).is_some()
}

#[inline]
pub(crate) fn max<C: Cost>(a: C, b: C) -> C {
    if b > a { b } else { a }
}

/// `Iterator::min_by_key`, for keys that are only `PartialOrd`.
pub(crate) fn first_minimum<T, K: PartialOrd>(
    items: impl Iterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Option<T> {
    items.reduce(|least, item| if key(&item) < key(&least) { item } else { least })
}

#[inline]
pub(crate) fn min<C: Cost>(a: C, b: C) -> C {
    if b < a { b } else { a }
}
