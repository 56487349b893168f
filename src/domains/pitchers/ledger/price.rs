//! What a pitcher's loads cost in a ledger.

/// The steps for `x` loads of one pitcher. Drawn through its whole values it is a convex line of
/// three pieces: falling by 2 up to `knee`, changing by `middle` up to `knee + 1`, then rising by 2.
#[derive(Clone, Copy, Debug)]
pub struct Price {
    knee: i8,
    at_knee: i8,
    middle: i8,
}

impl Price {
    /// `|2x + 1|`: the content is kept.
    pub const KEPT: Self = Self { knee: -1, at_knee: 1, middle: 0 };
    /// `|2x|`: the content is not kept.
    pub const SPILLED: Self = Self { knee: 0, at_knee: 0, middle: 2 };
    /// The lesser of those two, since there is no content to make a difference.
    pub const EMPTY: Self = Self { knee: -1, at_knee: 1, middle: -1 };
    /// The lesser of `|2x|` and `|2x - 1|`, counting a content that is kept as one more load.
    pub const FULL: Self = Self { knee: 0, at_knee: 0, middle: 1 };

    /// The slope of the outer pieces.
    pub const STEEPEST: f64 = 2.0;

    pub fn of(self, loads: i128) -> i128 {
        let past = loads.saturating_sub(self.knee.into());
        let rise = match past {
            ..=0 => past.saturating_mul(-2),
            _ => (past - 1).saturating_mul(2).saturating_add(self.middle.into()),
        };
        rise.saturating_add(self.at_knee.into())
    }

    /// The slope of piece 0, 1 or 2.
    pub fn slope(self, piece: usize) -> f64 {
        [-Self::STEEPEST, self.middle.into(), Self::STEEPEST][piece]
    }

    /// Where piece 0 or 1 meets the next.
    pub fn corner(self, piece: usize) -> f64 {
        f64::from(self.knee) + piece as f64
    }

    /// The value of a piece, drawn on beyond its ends: by convexity, never above the price.
    pub fn along(self, piece: usize, loads: f64) -> f64 {
        let corner = self.corner(piece / 2);
        self.of(corner as i128) as f64 + self.slope(piece) * (loads - corner)
    }
}
