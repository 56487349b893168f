//! The geometry of a board, looked up rather than divided out.

use super::Direction;

/// The most cells that a board has.
pub(super) const MAX_CELLS: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub side: u8,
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
    pub fn new(side: usize) -> Self {
        let mut cells = [Cell::default(); MAX_CELLS];
        for (index, cell) in cells.iter_mut().enumerate().take(side * side) {
            let (row, column) = (index / side, index % side);
            cell.place = [row as u8, column as u8];
            cell.mirrored = (column * side + row) as u8;
            for next in Direction::ALL.iter().filter_map(|direction| direction.step(index, side)) {
                cell.neighbours[usize::from(cell.degree)] = next as u8;
                cell.degree += 1;
            }
        }
        Self { side: side as u8, cells }
    }

    pub fn cell_count(&self) -> usize {
        usize::from(self.side).pow(2)
    }

    /// Every tile but the blank.
    #[inline]
    pub fn tiles(&self) -> impl Iterator<Item = u8> + use<> {
        (1..self.cell_count()).map(|tile| tile as u8)
    }

    /// The row and the column of `cell`.
    #[inline]
    pub fn place(&self, cell: u8) -> [u8; 2] {
        self.at(cell).place
    }

    /// The cell whose row and column are those of `cell`, exchanged.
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
        &self.cells[usize::from(cell) % MAX_CELLS]
    }
}
