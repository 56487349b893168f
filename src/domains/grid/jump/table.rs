//! What jump point search knows about each cell, and how an edit repairs it.

use super::{
    bitmaps::Bitmaps,
    pruning::{Neighbourhood, Rule, Rules, natural, primary},
};
use crate::domains::grid::{
    cells::Grid,
    geometry::{Direction, Directions, Point},
};

/// The tables from which the jumps out of any cell are read.
///
/// Scans read bitmaps, 64 cells at a time. JPS+ stores each cell's jump distances instead, but one
/// new wall on open ground changes those across the whole map, and bits only along a few lines.
#[derive(Clone, Debug)]
pub(crate) struct JumpTable {
    rules: Rules,
    rule_of_cell: Vec<u16>,
    /// For each cell, the secondary directions in which a scan ends at a jump point.
    ahead: Vec<Directions>,
    /// Where a scan stops: at a jump point, where it is blocked, and where it branches into a scan
    /// that has a jump point ahead.
    stops: Bitmaps,
    /// For each set of secondary directions, the primary ones that branch into any of them.
    branching_into: [Directions; 256],
}

impl JumpTable {
    pub const BYTES_PER_CELL: usize = 4;

    pub fn of(grid: &Grid) -> Self {
        let (cells, moves) = (grid.cells().len(), grid.moves());
        let mut table = Self {
            rules: Rules::new(),
            rule_of_cell: Vec::with_capacity(cells),
            ahead: vec![Directions::NONE; cells],
            stops: Bitmaps::new(grid),
            branching_into: Directions::tabulate(|ways| {
                let branches = |&way: &_| natural(moves, way).and(ways) != Directions::NONE;
                primary(moves).filter(branches).collect()
            }),
        };
        let mut neighbourhood = Neighbourhood::default();
        for cell in grid.points() {
            neighbourhood = match cell.column {
                0 => Neighbourhood::of(grid, cell),
                _ => neighbourhood.shifted(grid, cell),
            };
            table.rule_of_cell.push(table.rules.number(grid, cell, neighbourhood));
        }
        // A cell's entry follows from the next one's, so each pass runs against its direction.
        for direction in secondary(grid) {
            let is_forwards = matches!(direction, Direction::East | Direction::South);
            for count in 0..cells {
                let index = if is_forwards { cells - 1 - count } else { count };
                table.update_ahead(grid, index, direction);
            }
        }
        for (index, cell) in grid.points().enumerate() {
            table.stops.flip(cell, table.stops_at(grid, index));
        }
        table
    }

    /// Follows a change at `point`: in the cells around it, and back along the scans to those.
    pub fn repair(&mut self, grid: &Grid, point: Point) {
        for cell in grid.around(point) {
            let number = self.rules.number(grid, cell, Neighbourhood::of(grid, cell));
            self.change(grid, cell, |table, index| table.rule_of_cell[index] = number);
        }
        for cell in grid.around(point) {
            for direction in secondary(grid) {
                let mut update = |cell| {
                    self.change(grid, cell, |it, index| it.update_ahead(grid, index, direction))
                };
                update(cell);
                let mut earlier = cell.step(direction.opposite());
                while grid.contains(earlier) && update(earlier) {
                    earlier = earlier.step(direction.opposite());
                }
            }
        }
    }

    /// Changes the entries of `cell`, and keeps its stops in step with them.
    #[inline]
    fn change<T>(
        &mut self,
        grid: &Grid,
        cell: Point,
        change: impl FnOnce(&mut Self, usize) -> T,
    ) -> T {
        let index = grid.index(cell);
        let before = self.stops_at(grid, index);
        let result = change(self, index);
        self.stops.flip(cell, self.stops_at(grid, index).xor(before));
        result
    }

    /// The steps out of a cell that a canonical path may take after `arrival`.
    #[inline]
    pub fn onward(&self, index: usize, arrival: Direction) -> Directions {
        self.rule(index).after(arrival)
    }

    #[inline]
    pub(super) fn rule(&self, index: usize) -> &Rule {
        self.rules.get(self.rule_of_cell[index])
    }

    #[inline]
    pub(super) fn ahead(&self, index: usize) -> Directions {
        self.ahead[index]
    }

    #[inline]
    pub(super) fn stops(&self) -> &Bitmaps {
        &self.stops
    }

    /// Derives a cell's entry for `direction` from the next cell's, and says whether it changed.
    #[inline]
    fn update_ahead(&mut self, grid: &Grid, index: usize, direction: Direction) -> bool {
        let is_ahead = grid.exits_at(index).has(direction) && {
            let next = grid.index_after(index, direction);
            let rule = self.rule(next);
            rule.jump_point.or(self.ahead[next].without(rule.blocked)).has(direction)
        };
        let before = self.ahead[index];
        self.ahead[index] = before.without(direction.into()).with(direction, is_ahead);
        self.ahead[index] != before
    }

    /// The directions in which a scan has to stop at a cell.
    #[inline]
    fn stops_at(&self, grid: &Grid, index: usize) -> Directions {
        let (rule, branching) = (self.rule(index), self.ahead[index].look_up(&self.branching_into));
        rule.jump_point.or(rule.blocked).or(branching).and(grid.moves().directions())
    }
}

fn secondary(grid: &Grid) -> Directions {
    Directions::ALL.straight().without(primary(grid.moves()))
}
