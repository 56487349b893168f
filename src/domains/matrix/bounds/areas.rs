//! The grid as a small graph, for questions of what can be reached and not of how soon.

use super::super::{
    Grid,
    grid::{Access, Cell, Tile},
};

/// A *post*, which is the cell of one agent or hostage; or else all the cells between which Neo can
/// walk and fly without crossing a post.
pub(super) type Area = usize;

#[derive(Debug)]
pub(super) struct Areas {
    of_cells: Vec<Area>,
    borders: Vec<Vec<Area>>,
    posts: Vec<Cell>,
}

impl Areas {
    pub fn new(grid: &Grid) -> Self {
        let cells = || (0..).take(grid.cell_count());
        let hostages = grid.hostages.iter().map(|hostage| hostage.cell);
        let posts: Vec<_> = grid.listing.agents.iter().copied().chain(hostages).collect();
        let mut found = vec![None; grid.cell_count()];
        posts.iter().enumerate().for_each(|(area, &cell)| found[usize::from(cell)] = Some(area));
        let access = |cell, _| match grid.tile(cell) {
            Tile::Agent(_) | Tile::Hostage(_) => Access::Closed,
            _ => Access::Open,
        };
        let mut count = posts.len();
        for first in cells() {
            if found[usize::from(first)].is_none() {
                let flooded = found.iter_mut().zip(grid.flood(first, access));
                flooded
                    .filter(|&(_, steps)| steps < u16::MAX)
                    .for_each(|(it, _)| *it = Some(count));
                count += 1;
            }
        }
        let mut areas = Self {
            of_cells: found.into_iter().flatten().collect(),
            borders: vec![vec![]; count],
            posts,
        };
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

    /// The cells of the first areas, which are the only ones that can ever be barred.
    pub fn posts(&self) -> &[Cell] {
        &self.posts
    }

    /// For each area, whether it can be reached from `start` without a step on a barred post.
    pub fn reached(&self, start: Cell, is_barred: impl Fn(Cell) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.count()];
        let mut edge = Vec::with_capacity(self.count());
        reached[self.of(start)] = true;
        edge.push(self.of(start));
        while let Some(area) = edge.pop() {
            for &next in self.borders(area) {
                if !reached[next] && !self.posts.get(next).is_some_and(|&post| is_barred(post)) {
                    reached[next] = true;
                    edge.push(next);
                }
            }
        }
        reached
    }

    /// The areas that are one step from `area`.
    pub fn borders(&self, area: Area) -> &[Area] {
        &self.borders[area]
    }
}
