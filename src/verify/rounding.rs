//! Comparisons that forgive float rounding, and nothing else.

use crate::cost::Cost;

/// Roundings allowed for the arithmetic inside an estimate, which cannot be counted from outside.
const UNSEEN_ROUNDINGS: f64 = 16.0;

/// Whether `cost` is above `bound`, a sum of `terms` costs, by more than rounding explains.
pub(super) fn exceeds<C: Cost>(cost: C, bound: C, terms: u32) -> bool {
    cost > bound && cost > bound.scale(1.0 + C::ROUNDING * (UNSEEN_ROUNDINGS + f64::from(terms)))
}

/// Whether both costs are valid and neither [`exceeds`] the other.
pub(super) fn agree<C: Cost>(a: C, b: C, terms: u32) -> bool {
    a.is_valid() && b.is_valid() && !exceeds(a, b, terms) && !exceeds(b, a, terms)
}
