//! The search that measures a landmark, or lowers its values after an edit.

use std::hash::{Hash, Hasher};

use super::values::{Values, unit};
use crate::{
    Problem,
    domains::grid::{
        cells::Grid,
        geometry::{Direction, Directions},
        jump::JumpTable,
    },
    problem::Indexed,
};

/// A cell with a lower value than a landmark has for it. States of the same cell are equal, so a
/// search keeps the lowest.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Lowered {
    pub index: u32,
    pub value: i32,
    /// The steps out of it that canonical pruning leaves.
    onward: Directions,
}

impl Lowered {
    /// The start of the search. It leads to what the dirty cells lower, so that the cost of a
    /// state is its value.
    pub const ROOT: Self = Self { index: u32::MAX, value: 0, onward: Directions::NONE };
}

impl PartialEq for Lowered {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Hash for Lowered {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.index.hash(hasher);
    }
}

/// The cells whose values are too high for one landmark, as a problem for uniform-cost search.
pub(super) struct Repair<'a> {
    grid: &'a Grid,
    jumps: &'a JumpTable,
    values: &'a [Values],
    lane: usize,
    dirty: &'a [u32],
    pub lengths: [i32; 8],
}

impl<'a> Repair<'a> {
    pub fn new(
        grid: &'a Grid,
        jumps: &'a JumpTable,
        values: &'a [Values],
        lane: usize,
        dirty: &'a [u32],
    ) -> Self {
        let lengths =
            std::array::from_fn(|way| (grid.cost(Direction::ALL[way]) / unit(grid)) as i32);
        Self { grid, jumps, values, lane, dirty, lengths }
    }

    /// A cell as the landmark has it now, with all its steps.
    #[inline]
    fn unpruned(&self, index: u32) -> Lowered {
        let value = self.values[index as usize].0[self.lane];
        Lowered { index, value, onward: self.grid.exits_at(index as usize) }
    }

    /// Whether some step out of a cell breaks the inequality.
    pub fn is_dirty(&self, index: u32) -> bool {
        self.lowers(self.unpruned(index)).next().is_some()
    }

    /// The neighbours to which `cell` gives a lower value.
    #[inline]
    fn lowers(&self, cell: Lowered) -> impl Iterator<Item = Lowered> {
        cell.onward.filter_map(move |direction| {
            let next = self.grid.index_after(cell.index as usize, direction);
            let cost = self.lengths[direction as usize] * i32::from(self.grid.weight_at(next));
            let value = cell.value.saturating_add(cost);
            (value < self.values[next].0[self.lane]).then(|| Lowered {
                index: next as u32,
                value,
                onward: self.jumps.onward(next, direction),
            })
        })
    }
}

impl Problem for Repair<'_> {
    type State = Lowered;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> Lowered {
        Lowered::ROOT
    }

    fn is_goal(&self, _: &Lowered) -> bool {
        false
    }

    #[inline]
    fn successors(&self, &cell: &Lowered, mut visit: impl FnMut((), Lowered, u32)) {
        let reach = |next: Lowered| visit((), next, (next.value - cell.value) as u32);
        if cell == Lowered::ROOT {
            let dirty = self.dirty.iter().map(|&index| self.unpruned(index));
            dirty.flat_map(|cell| self.lowers(cell)).for_each(reach);
        } else {
            self.lowers(cell).for_each(reach);
        }
    }
}

impl Indexed for Repair<'_> {
    fn state_count(&self) -> usize {
        self.values.len() + 1
    }

    /// The root comes first.
    #[inline]
    fn index(&self, cell: &Lowered) -> usize {
        cell.index.wrapping_add(1) as usize
    }
}
