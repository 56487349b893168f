//! The grid as a small graph, for questions of what can be reached and not of how soon.

use super::super::{
    Grid,
    grid::{Access, Cell},
};

/// The cell of one agent, under that agent's number; or else all the cells between which Neo can
/// walk and fly without crossing an agent's.
pub(super) type Area = usize;

#[derive(Debug)]
pub(super) struct Areas {
    of_cells: Vec<Area>,
    borders: Vec<Vec<Area>>,
}

impl Areas {
    pub fn new(grid: &Grid) -> Self {
        let cells = || (0..).take(grid.cell_count());
        let access = |cell, _| grid.agent_in(cell).map_or(Access::Open, |_| Access::Closed);
        let mut found: Vec<_> = cells().map(|cell| grid.agent_in(cell)).collect();
        let mut count = grid.listing.agents.len();
        for first in cells() {
            if found[usize::from(first)].is_none() {
                let flooded = found.iter_mut().zip(grid.flood(first, access));
                flooded
                    .filter(|&(_, steps)| steps < u16::MAX)
                    .for_each(|(it, _)| *it = Some(count));
                count += 1;
            }
        }
        let mut areas =
            Self { of_cells: found.into_iter().flatten().collect(), borders: vec![vec![]; count] };
        for cell in cells() {
            for next in grid.neighbours(cell) {
                let (own, other) = (areas.of(cell), areas.of(next));
                if own != other && !areas.borders[own].contains(&other) {
                    areas.borders[own].push(other);
                }
            }
        }
        areas
    }

    pub fn count(&self) -> usize {
        self.borders.len()
    }

    pub fn of(&self, cell: Cell) -> Area {
        self.of_cells[usize::from(cell)]
    }

    /// The areas that are one step from `area`.
    pub fn borders(&self, area: Area) -> &[Area] {
        &self.borders[area]
    }
}
