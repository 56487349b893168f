//! A bit for each cell, laid out so that one direction can be scanned a word at a time.

use crate::domains::maze::{Direction, Grid, Point, geometry::Directions};

/// Marked cells, in an order in which a step in one direction is the next bit.
///
/// East is reading order, and south goes down each column. Diagonals are stored one after
/// another, wrapping round at the sides. The other four directions are those orders backwards.
#[derive(Clone, Debug)]
pub(super) struct Bitmaps {
    rows: u32,
    columns: u32,
    words: [Vec<u64>; 8],
}

impl Bitmaps {
    pub fn new(grid: &Grid) -> Self {
        let words = [(); 8].map(|()| vec![0; grid.cells().len().div_ceil(64)]);
        Self { rows: grid.rows(), columns: grid.columns(), words }
    }

    #[inline]
    fn position(&self, Point { row, column }: Point, direction: Direction) -> usize {
        use Direction::*;
        let Self { rows, columns, .. } = *self;
        let forwards = match direction {
            East | West => row * columns + column,
            South | North => column * rows + row,
            SouthEast | NorthWest => (column + (rows - row)) % columns * rows + row,
            SouthWest | NorthEast => (column + row) % columns * rows + row,
        };
        match direction {
            East | South | SouthEast | SouthWest => forwards as usize,
            West | North | NorthWest | NorthEast => (rows * columns - 1 - forwards) as usize,
        }
    }

    /// Marks `point` for each of `directions`.
    #[inline]
    pub fn mark(&mut self, point: Point, directions: Directions) {
        // All eight are written, which is faster than branching on each.
        for &direction in Direction::ALL {
            let position = self.position(point, direction);
            self.words[direction as usize][position / 64] |=
                u64::from(directions.has(direction)) << (position % 64);
        }
    }

    /// The distances from `point` to the marked cells beyond it, nearest first. They mean
    /// something only up to the edge of the grid, so callers must stop by then.
    #[inline]
    pub fn scan(&self, point: Point, direction: Direction) -> Scan<'_> {
        let origin = self.position(point, direction);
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
