//! The grid as a small graph, for questions of what can be reached and not of how soon.

use crate::domains::matrix::grid::{Access, Cell, Grid, Tile};

/// The cell of one agent or hostage, or else a connected component of all the other cells.
pub(super) type Region = usize;

#[derive(Debug)]
pub(super) struct Regions {
    of_cells: Vec<Region>,
    /// For each region, those that are one step from it.
    pub adjacent: Vec<Vec<Region>>,
    /// The cells of the agents and hostages. They are the first regions, and only they can be blocked.
    pub occupied: Vec<Cell>,
}

impl Regions {
    pub fn new(grid: &Grid) -> Self {
        const UNSET: Region = Region::MAX;
        let hostages = grid.hostages.iter().map(|hostage| hostage.cell);
        let occupied: Vec<_> = grid.listing.agents.iter().copied().chain(hostages).collect();
        let mut of_cells = vec![UNSET; grid.cell_count()];
        (0..).zip(&occupied).for_each(|(region, &cell)| of_cells[usize::from(cell)] = region);
        let access =
            |cell, _| Access::unless(matches!(grid.tile(cell), Tile::Agent(_) | Tile::Hostage(_)));
        let mut adjacent = vec![vec![]; occupied.len()];
        while let Some(first) = of_cells.iter().position(|&region| region == UNSET) {
            let cells = of_cells.iter_mut().zip(grid.steps_from(first as Cell, access));
            cells.filter(|&(_, steps)| steps < u16::MAX).for_each(|(it, _)| *it = adjacent.len());
            adjacent.push(vec![]);
        }
        for (cell, &own) in (0..).zip(&of_cells) {
            for other in grid.neighbours(cell).map(|next| of_cells[usize::from(next)]) {
                if own != other && !adjacent[own].contains(&other) {
                    adjacent[own].push(other);
                }
            }
        }
        Self { of_cells, adjacent, occupied }
    }

    pub fn of(&self, cell: Cell) -> Region {
        self.of_cells[usize::from(cell)]
    }

    /// The status of each region for Neo at `start`, given which occupied cells are blocked.
    pub fn statuses(&self, start: Cell, is_blocked: impl Fn(Cell) -> bool) -> Vec<Status> {
        let status = |&cell| if is_blocked(cell) { Status::Blocked } else { Status::CutOff };
        let mut statuses: Vec<_> = self.occupied.iter().map(status).collect();
        statuses.resize(self.adjacent.len(), Status::CutOff);
        self.enter(&mut statuses, self.of(start));
        statuses
    }

    /// Marks `region` as reached, and with it all that is no longer cut off.
    pub fn enter(&self, statuses: &mut [Status], region: Region) {
        statuses[region] = Status::Reached;
        for &next in &self.adjacent[region] {
            if statuses[next] == Status::CutOff {
                self.enter(statuses, next);
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    /// An agent or a turned hostage stands there.
    Blocked,
    /// It is free, but every way to it is blocked.
    CutOff,
    Reached,
}
