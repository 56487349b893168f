//! Turning a board so that all goals share a few places for the blank.

use super::Direction;

/// One of the eight symmetries of a square board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symmetry {
    side: usize,
    /// Whether the rows, and the columns, are counted from the other end.
    flips: [bool; 2],
    /// Whether rows and columns are then exchanged.
    transposes: bool,
}

impl Symmetry {
    /// The one that takes `cell` into the first quarter of the board, on or above its diagonal.
    pub fn normalising(cell: usize, side: usize) -> Self {
        let flips = [cell / side, cell % side].map(|line| 2 * line >= side);
        let flipped = Self { side, flips, transposes: false }.apply(cell);
        Self { side, flips, transposes: flipped / side > flipped % side }
    }

    pub fn apply(self, cell: usize) -> usize {
        let flip = |line, axis: usize| if self.flips[axis] { self.side - 1 - line } else { line };
        let (row, column) = (flip(cell / self.side, 0), flip(cell % self.side, 1));
        if self.transposes { column * self.side + row } else { row * self.side + column }
    }

    /// The direction on the original board of a step between two cells of its image.
    #[inline]
    pub fn direction(self, from: u8, to: u8) -> Direction {
        let is_horizontal = (from.abs_diff(to) == 1) != self.transposes;
        match (is_horizontal, (to > from) != self.flips[usize::from(is_horizontal)]) {
            (true, true) => Direction::Right,
            (true, false) => Direction::Left,
            (false, true) => Direction::Down,
            (false, false) => Direction::Up,
        }
    }
}
