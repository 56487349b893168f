//! A bit for each cell, laid out so that one direction can be scanned a word at a time.

use crate::domains::grid::{
    cells::Grid,
    geometry::{Direction, Directions, Point},
};

/// Marked cells, with one bitmap for each direction, in which a step that way is the next bit.
///
/// East is reading order, and south goes down each column. Diagonals are stored one after
/// another, wrapping round at the sides. The other four directions are those orders backwards.
#[derive(Clone, Debug)]
pub(super) struct Bitmaps {
    rows: u32,
    columns: u32,
    /// For each straight direction, what a cell's position gains by a row and by a column, and
    /// the position of the top left cell. The arithmetic wraps.
    strides: [[u32; 3]; 4],
    /// The diagonal bitmaps are empty if there are no diagonal moves.
    words: [Vec<u64>; 8],
}

impl Bitmaps {
    pub fn new(grid: &Grid) -> Self {
        let (rows, columns, cells) = (grid.rows(), grid.columns(), grid.cells().len());
        let (east, south) = ([columns, 1, 0], [1, rows, 0]);
        let backwards = |[by_row, by_column, _]: [u32; 3]| {
            [by_row.wrapping_neg(), by_column.wrapping_neg(), cells as u32 - 1]
        };
        let is_used = |way: usize| way < 4 || grid.moves().is_octile();
        let words =
            std::array::from_fn(|way| vec![0; usize::from(is_used(way)) * cells.div_ceil(64)]);
        Self { rows, columns, strides: [backwards(east), backwards(south), east, south], words }
    }

    #[inline]
    fn straight_position(&self, point: Point, direction: Direction) -> usize {
        let [by_row, by_column, first] = self.strides[direction as usize % 4];
        let in_row = first.wrapping_add(point.column.wrapping_mul(by_column));
        in_row.wrapping_add(point.row.wrapping_mul(by_row)) as usize
    }

    #[inline]
    fn position(&self, point: Point, direction: Direction) -> usize {
        use Direction::*;
        let (Self { rows, columns, .. }, Point { row, column }) = (self, point);
        let forwards = match direction {
            West | North | East | South => return self.straight_position(point, direction),
            SouthEast | NorthWest => (column + (rows - row)) % columns * rows + row,
            SouthWest | NorthEast => (column + row) % columns * rows + row,
        };
        match direction {
            SouthEast | SouthWest => forwards as usize,
            _ => (rows * columns - 1 - forwards) as usize,
        }
    }

    /// Marks or unmarks `point` for each of `directions`, which the grid's moves must have.
    #[inline]
    pub fn flip(&mut self, point: Point, directions: Directions) {
        for direction in directions {
            let position = self.position(point, direction);
            self.words[direction as usize][position / 64] ^= 1 << (position % 64);
        }
    }

    /// The distances from `point` to the marked cells beyond it, nearest first. They mean
    /// something only up to the edge of the grid, so callers must stop by then.
    #[inline]
    pub fn scan(&self, point: Point, direction: Direction) -> Scan<'_> {
        self.scan_from(self.position(point, direction), direction)
    }

    /// The first distance of a scan in a straight direction.
    #[inline]
    pub fn distance(&self, point: Point, direction: Direction) -> u32 {
        self.scan_from(self.straight_position(point, direction), direction).next().unwrap_or(0)
    }

    #[inline]
    fn scan_from(&self, origin: usize, direction: Direction) -> Scan<'_> {
        let (words, index) = (&self.words[direction as usize][..], origin / 64);
        Scan { words, origin, index, remaining: words[index] & (!1 << (origin % 64)) }
    }
}

pub(super) struct Scan<'a> {
    words: &'a [u64],
    origin: usize,
    index: usize,
    /// What is left of the word at `index`.
    remaining: u64,
}

impl Iterator for Scan<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        while self.remaining == 0 {
            self.index += 1;
            self.remaining = *self.words.get(self.index)?;
        }
        let position = self.index * 64 + self.remaining.trailing_zeros() as usize;
        self.remaining &= self.remaining - 1;
        Some((position - self.origin) as u32)
    }
}
