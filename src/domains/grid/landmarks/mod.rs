//! Landmark distances (the ALT heuristic) that stay admissible under edits.
//!
//! Each landmark gives every cell a value *d* such that *d(next) ≤ d(cell) + cost* for every step.
//! Summing along a path shows that *d(goal) - d(cell)* is a consistent estimate. At first *d* is
//! the distance from the landmark. An edit that raises costs keeps the inequality, and only makes
//! the estimate weaker. One that lowers them is repaired by lowering *d* outwards from the edit.
//!
//! Where each step can be taken back at the same cost, *d(cell) - d(goal)* is an estimate too.

mod repair;
mod values;

use self::{
    repair::{Lowered, Repair},
    values::{COUNT, FAR, Values, unit},
};
use super::{
    cells::{Grid, Terrain},
    components::Components,
    geometry::Point,
    jump::JumpTable,
};
use crate::{
    Stats, Workspace,
    store::{Dense, memory},
    ucs,
};

/// For each landmark, the range that a path's values have to reach. It is as wide as can be on a
/// side where the landmark proves nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    low: [i32; COUNT],
    high: [i32; COUNT],
}

/// A landmark is measured again once costs have risen in one cell of this many.
const CELLS_PER_RISE: usize = 64;

/// Edits may leave this many dirty cells for each row and column. That bounds their memory, and the
/// work of a repair between two looks at the limits.
const DIRTY_PER_LINE: usize = 8;

/// The memory of the searches that measure landmarks.
pub(super) type Scratch = Workspace<Lowered, u32, Dense>;

#[derive(Clone, Debug, Default)]
pub(super) struct Landmarks {
    /// Empty until the first landmark is placed.
    values: Vec<Values>,
    landmarks: Vec<Landmark>,
}

#[derive(Clone, Debug, Default)]
struct Landmark {
    /// The cells whose steps may break the inequality. The landmark is used only if there are none.
    dirty: Vec<u32>,
    /// How many edits have raised a cost since it was placed.
    rises: usize,
    /// Whether it had too many dirty cells to list. It is not used until it has been placed again.
    is_given_up: bool,
}

impl Landmarks {
    /// What [`estimate`](Self::estimate) needs to know about `goals`, unless no landmark is ready.
    /// A grid `is_symmetric` if each step can be taken back at the same cost.
    pub fn target(&self, grid: &Grid, goals: &[Point], is_symmetric: bool) -> Option<Target> {
        let mut target = None;
        let is_ready = |landmark: &Landmark| landmark.dirty.is_empty() && !landmark.is_given_up;
        for (lane, _) in self.landmarks.iter().enumerate().filter(|(_, it)| is_ready(it)) {
            let values = goals.iter().map(|&goal| self.values[grid.index(goal)].0[lane]);
            let target = target.get_or_insert(Target { low: [0; COUNT], high: [FAR; COUNT] });
            target.low[lane] = values.clone().min()?;
            target.high[lane] = if is_symmetric { values.max()? } else { FAR };
        }
        target
    }

    /// Starts loading what [`estimate`](Self::estimate) reads for `point`.
    #[inline]
    pub fn prefetch(&self, grid: &Grid, point: Point) {
        memory::prefetch(&self.values[grid.index(point)].0[0]);
    }

    /// A lower bound on the cost from `point` to the goals of `target`.
    #[inline]
    pub fn estimate(&self, grid: &Grid, target: &Target, point: Point) -> u64 {
        let own = &self.values[grid.index(point)].0;
        let gap = |lane: usize| (target.low[lane] - own[lane]).max(own[lane] - target.high[lane]);
        (0..COUNT).map(gap).fold(0, i32::max) as u64 * unit(grid)
    }

    /// Notes an edit that made some step more costly, or took one away.
    pub fn note_rise(&mut self) {
        self.landmarks.iter_mut().for_each(|landmark| landmark.rises += 1);
    }

    /// Notes an edit at `point` that may have made some step cheaper, or added one.
    pub fn note_fall(&mut self, grid: &Grid, jumps: &JumpTable, point: Point) {
        let most_dirty = DIRTY_PER_LINE * (grid.rows() + grid.columns()) as usize;
        for (lane, landmark) in self.landmarks.iter_mut().enumerate().filter(|it| !it.1.is_given_up)
        {
            let repair = Repair::new(grid, jumps, &self.values, lane, &[]);
            let around = grid.around(point).map(|cell| grid.index(cell) as u32);
            landmark.dirty.extend(around.filter(|&cell| repair.is_dirty(cell)));
            if landmark.dirty.len() > most_dirty {
                *landmark = Landmark { is_given_up: true, ..Landmark::default() };
            }
        }
    }

    /// How many dirty cells each landmark has, which wait for [`repair`](Self::repair).
    pub fn dirty_cells(&self) -> [usize; COUNT] {
        std::array::from_fn(|lane| self.landmarks.get(lane).map_or(0, |it| it.dirty.len()))
    }

    /// Lowers the values of one landmark in at most that many `cells`, the lowest first. Returns
    /// the work done, or `None` if there was no memory for it.
    #[inline]
    pub fn repair(
        &mut self,
        (grid, jumps): (&Grid, &JumpTable),
        lane: usize,
        cells: u64,
        scratch: &mut Scratch,
    ) -> Option<Stats> {
        let dirty = &mut self.landmarks[lane].dirty;
        let repair = Repair::new(grid, jumps, &self.values, lane, dirty);
        let longest_step = repair.lengths.iter().max()? * i32::from(grid.heaviest());
        let settled = ucs(&repair).reuse(scratch).max_expansions(cells).distances().ok()?;
        let lowered = settled.iter().map(|(cell, _)| *cell).filter(|&it| it != Lowered::ROOT);
        let (lowered, limit, stats) = (Vec::from_iter(lowered), settled.limit(), settled.stats());
        for cell in &lowered {
            self.values[cell.index as usize].0[lane] = cell.value;
        }

        if limit.is_none() {
            *dirty = Vec::new();
        } else {
            // Only a cell within one step of the highest value can have a neighbour that still waits.
            let highest = lowered.iter().map(|cell| cell.value).max()?;
            let outermost = lowered.iter().filter(|cell| cell.value >= highest - longest_step);
            dirty.extend(outermost.map(|cell| cell.index));
            let repair = Repair::new(grid, jumps, &self.values, lane, &[]);
            dirty.retain(|&cell| repair.is_dirty(cell));
        }
        Some(stats)
    }

    /// The memory that placing a landmark would still take.
    pub fn bytes_to_allocate(&self, grid: &Grid) -> usize {
        (grid.cells().len() - self.values.len()).saturating_mul(size_of::<Values>())
    }

    /// The number of the next landmark that has not been placed.
    pub fn missing(&self) -> Option<usize> {
        Some(self.landmarks.len()).filter(|&placed| placed < COUNT)
    }

    /// The number of a landmark that many edits have weakened.
    pub fn outdated(&self) -> Option<usize> {
        let most_rises = self.values.len() / CELLS_PER_RISE;
        self.landmarks.iter().position(|it| it.is_given_up || it.rises > most_rises)
    }

    /// Places a landmark that is missing or outdated, and leaves it to be repaired.
    pub fn place(&mut self, grid: &Grid, components: &Components, lane: usize) {
        if lane < self.landmarks.len() {
            self.values.iter_mut().for_each(|values| values.0[lane] = FAR);
            self.landmarks[lane] = Landmark::default();
        } else {
            if self.values.is_empty() {
                self.values.reserve_exact(grid.cells().len());
                memory::prefer_huge_pages(&self.values);
            }
            self.values.resize(grid.cells().len(), Values([FAR; COUNT]));
            self.landmarks.push(Landmark::default());
        }
        if let Some(site) = site(grid, components, lane) {
            self.values[grid.index(site)].0[lane] = 0;
            self.landmarks[lane].dirty.push(grid.index(site) as u32);
        }
    }
}

/// Where a landmark goes: on the largest piece of land, as near as can be to a corner of the grid
/// or to the middle of a side. A landmark helps most when it lies behind the start.
fn site(grid: &Grid, components: &Components, lane: usize) -> Option<Point> {
    const HALVES: [(u32, u32); COUNT] =
        [(0, 0), (2, 2), (0, 2), (2, 0), (0, 1), (2, 1), (1, 0), (1, 2)];
    /// Only every so many cells are looked at. It is a prime, so that the sample does not line up
    /// with the columns.
    const STRIDE: usize = 13;

    let point =
        |index: usize| Point::new(index as u32 / grid.columns(), index as u32 % grid.columns());
    let land =
        (0..grid.cells().len()).step_by(STRIDE).filter(|&at| grid.cells()[at] == Terrain::Land);
    let mut sample: Vec<_> =
        land.map(point).map(|at| (components.component(grid, at), at)).collect();
    sample.sort_by_key(|&(component, _)| component);
    let largest = sample.chunk_by(|a, b| a.0 == b.0).max_by_key(|equal| equal.len())?;

    let (row, column) = (HALVES[lane].0 * grid.rows() / 2, HALVES[lane].1 * grid.columns() / 2);
    let distance = |cell: &Point| cell.row.abs_diff(row) + cell.column.abs_diff(column);
    largest.iter().map(|&(_, cell)| cell).min_by_key(distance)
}
