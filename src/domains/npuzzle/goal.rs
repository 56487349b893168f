//! The goals that have a name.

use crate::domains::names::named;

/// Where the tiles end. For any other goal, see [`Solver::goal_board`](super::Solver::goal_board).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// In order, with the blank in the last cell, as on the toy.
    #[default]
    BlankLast,
    /// In order, with the blank in the first cell, as in the research literature.
    BlankFirst,
    /// Clockwise from the first cell inwards, with the blank at the end: `1 2 3 / 8 0 4 / 7 6 5`.
    Spiral,
}

named!(Goal { BlankLast => "blank-last", BlankFirst => "blank-first", Spiral => "spiral" });

impl Goal {
    /// The tiles row by row, for a side that a board may have.
    pub(super) fn tiles(self, side: usize) -> Vec<u8> {
        let count = side * side;
        let number = |cell| match self {
            Self::BlankLast => cell + 1,
            Self::BlankFirst => cell,
            Self::Spiral => spiral_rank(cell / side, cell % side, side) + 1,
        };
        (0..count).map(|cell| (number(cell) % count) as u8).collect()
    }
}

/// How many cells come before this one on the spiral.
fn spiral_rank(row: usize, column: usize, side: usize) -> usize {
    let ring = row.min(column).min(side - 1 - row.max(column));
    let ring_side = side - 2 * ring;
    let from_corner = row + column - 2 * ring;
    let on_ring = if row <= column { from_corner } else { 4 * (ring_side - 1) - from_corner };
    side * side - ring_side * ring_side + on_ring
}
