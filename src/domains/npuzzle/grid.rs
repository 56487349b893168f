//! The geometry of a board, looked up rather than divided out.

use super::Direction;

/// The most cells that a board has.
pub(super) const MAX_CELLS: usize = 256;

/// In a search, each tile is numbered by the cell in which it belongs, and so is the blank.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub side: u8,
    pub blank: u8,
    cells: [Cell; MAX_CELLS],
}

#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    /// The row and the column.
    place: [u8; 2],
    mirrored: u8,
    degree: u8,
    neighbours: [u8; 4],
}

impl Grid {
    pub fn new(side: usize, blank: u8) -> Self {
        let (blank_row, blank_column) = (usize::from(blank) / side, usize::from(blank) % side);
        let mut cells = [Cell::default(); MAX_CELLS];
        for (index, cell) in cells.iter_mut().enumerate().take(side * side) {
            let (row, column) = (index / side, index % side);
            cell.place = [row as u8, column as u8];
            cell.mirrored = if blank_row == blank_column {
                column * side + row
            } else if 2 * blank_column + 1 == side {
                row * side + (side - 1 - column)
            } else {
                index
            } as u8;
            for next in Direction::ALL.iter().filter_map(|direction| direction.step(index, side)) {
                cell.neighbours[usize::from(cell.degree)] = next as u8;
                cell.degree += 1;
            }
        }
        Self { side: side as u8, blank, cells }
    }

    pub fn cell_count(&self) -> usize {
        usize::from(self.side).pow(2)
    }

    /// Every tile but the blank.
    #[inline]
    pub fn tiles(&self) -> impl Iterator<Item = u8> + use<> {
        let blank = self.blank;
        (0..self.cell_count()).map(|tile| tile as u8).filter(move |&tile| tile != blank)
    }

    /// The row and the column of `cell`.
    #[inline]
    pub fn place(&self, cell: u8) -> [u8; 2] {
        self.at(cell).place
    }

    /// The image of `cell` in the diagonal or the middle column, whichever the blank belongs in.
    /// If it belongs in neither, no reflection keeps the goal, and this is `cell` itself.
    #[inline]
    pub fn mirrored(&self, cell: u8) -> u8 {
        self.at(cell).mirrored
    }

    #[inline]
    pub fn neighbours(&self, cell: u8) -> &[u8] {
        let cell = self.at(cell);
        &cell.neighbours[..usize::from(cell.degree)]
    }

    #[inline]
    pub fn distance(&self, a: u8, b: u8) -> u32 {
        let (a, b) = (self.place(a), self.place(b));
        u32::from(a[0].abs_diff(b[0])) + u32::from(a[1].abs_diff(b[1]))
    }

    #[inline]
    fn at(&self, cell: u8) -> &Cell {
        &self.cells[usize::from(cell)]
    }
}
