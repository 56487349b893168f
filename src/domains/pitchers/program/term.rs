//! One pitcher's term in the cost of the integer program.

/// The steps for `x` loads of one pitcher, as a convex piecewise-linear function. Its three pieces
/// have the slope -2 up to `first_break`, `middle_slope` for one more load, and then 2.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    first_break: i8,
    at_first_break: i8,
    middle_slope: i8,
}

impl Term {
    /// `|2x + 1|`: the content is kept.
    pub const KEPT: Self = Self { first_break: -1, at_first_break: 1, middle_slope: 0 };
    /// `|2x|`: the content is not kept.
    pub const DISCARDED: Self = Self { first_break: 0, at_first_break: 0, middle_slope: 2 };
    /// The lesser of those two, since there is no content to make a difference.
    pub const EMPTY: Self = Self { first_break: -1, at_first_break: 1, middle_slope: -1 };
    /// The lesser of `|2x|` and `|2x - 1|`, counting a content that is kept as one more load.
    pub const FULL: Self = Self { first_break: 0, at_first_break: 0, middle_slope: 1 };

    /// The slope of the outer pieces.
    pub const STEEPEST: f64 = 2.0;

    pub fn at(self, loads: i128) -> i128 {
        let past = loads.saturating_sub(self.first_break.into());
        let rise = match past {
            ..=0 => past.saturating_mul(-2),
            _ => (past - 1).saturating_mul(2).saturating_add(self.middle_slope.into()),
        };
        rise.saturating_add(self.at_first_break.into())
    }

    /// The slope of piece 0, 1 or 2.
    pub fn slope(self, piece: usize) -> f64 {
        [-Self::STEEPEST, self.middle_slope.into(), Self::STEEPEST][piece]
    }

    /// Where piece 0 or 1 meets the next.
    pub fn breakpoint(self, piece: usize) -> f64 {
        f64::from(self.first_break) + piece as f64
    }

    /// The value of a piece, extended beyond its ends: by convexity, never above the term.
    pub fn extended(self, piece: usize, loads: f64) -> f64 {
        let breakpoint = self.breakpoint(piece / 2);
        self.at(breakpoint as i128) as f64 + self.slope(piece) * (loads - breakpoint)
    }
}
