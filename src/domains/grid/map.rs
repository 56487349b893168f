//! A grid together with the tables that every edit keeps in step with it.

use std::sync::Arc;

use super::{
    cells::{Grid, Terrain},
    components::Components,
    error::GridError,
    geometry::Point,
    jump::{JumpProblem, JumpTable},
    landmarks::{Landmarks, Target},
    moves::Moves,
    route::Distance,
};

/// Beyond this many goals, the distance is measured to the rectangle around them.
const MOST_GOALS_MEASURED: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Map {
    pub grid: Grid,
    pub components: Components,
    pub landmarks: Landmarks,
    pub jumps: JumpTable,
    /// It is replaced by every change that a paused search must not see.
    pub revision: Revision,
    /// How many cells that are not walls have each weight.
    cells_of_weight: [u32; 256],
    water_cells: usize,
}

/// Stands for one state of one map. Revisions are told apart by their address.
#[derive(Clone, Debug, Default)]
pub(super) struct Revision(Arc<()>);

impl Revision {
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The ends of a query, and what its heuristic needs to know about them.
#[derive(Clone, Debug)]
pub(super) struct Ends {
    start: Point,
    /// The goals that can be reached, sorted. There is at least one.
    goals: Vec<Point>,
    /// The top left and the bottom right corner of the rectangle around the goals.
    bounds: [Point; 2],
    least_weight: u64,
    landmarks: Option<Target>,
}

impl Map {
    pub fn new(grid: Grid) -> Self {
        let mut cells_of_weight = [0; 256];
        for weight in grid.points().filter_map(|cell| open_weight(&grid, cell)) {
            cells_of_weight[usize::from(weight)] += 1;
        }
        let (components, jumps) = (Components::of(&grid), JumpTable::of(&grid));
        let water_cells = grid.cells().iter().filter(|&&cell| cell == Terrain::Water).count();
        let (landmarks, revision) = Default::default();
        Self { grid, components, landmarks, jumps, revision, cells_of_weight, water_cells }
    }

    /// Applies an `edit` of the cell at `point`, and repairs the tables.
    pub fn edit(
        &mut self,
        point: Point,
        edit: impl FnOnce(&mut Grid) -> Result<(), GridError>,
    ) -> Result<(), GridError> {
        let cell = |grid: &Grid| (grid.terrain(point), open_weight(grid, point));
        let (old_terrain, old_weight) = cell(&self.grid);
        edit(&mut self.grid)?;
        let (terrain, weight) = cell(&self.grid);
        // The weight of a wall changes no step.
        if (terrain, weight) == (old_terrain, old_weight) {
            return Ok(());
        }
        self.revision = Revision::default();

        old_weight.inspect(|&weight| self.cells_of_weight[usize::from(weight)] -= 1);
        weight.inspect(|&weight| self.cells_of_weight[usize::from(weight)] += 1);
        self.water_cells -= usize::from(old_terrain == Some(Terrain::Water));
        self.water_cells += usize::from(terrain == Some(Terrain::Water));
        self.jumps.repair(&self.grid, point);
        if terrain != old_terrain {
            self.components.repair(&self.grid, point);
        }
        // Water and land each allow steps that the other does not, so a change can be both.
        if terrain != old_terrain && old_weight.is_some()
            || weight > old_weight && terrain == old_terrain
        {
            self.landmarks.note_rise();
        }
        if weight.is_some() && (terrain != old_terrain || weight < old_weight) {
            self.landmarks.note_fall(&self.grid, &self.jumps, point);
        }
        Ok(())
    }

    /// Sets up a query, unless no goal can be reached.
    #[inline]
    pub fn ends(&self, start: Point, goals: &[Point]) -> Result<Option<Ends>, GridError> {
        let grid = &self.grid;
        grid.check(start)?;
        goals.iter().try_for_each(|&goal| grid.check(goal))?;
        let mut goals = goals.to_vec();
        goals.retain(|&goal| self.components.connect(grid, start, goal));
        goals.sort_unstable();
        goals.dedup();
        let Some(&first) = goals.first() else { return Ok(None) };
        let bounds = goals.iter().fold([first; 2], |[low, high], goal| {
            let low = Point::new(low.row.min(goal.row), low.column.min(goal.column));
            [low, Point::new(high.row.max(goal.row), high.column.max(goal.column))]
        });
        let mut weights = (0..).zip(&self.cells_of_weight).filter(|(_, cells)| **cells > 0);
        let least_weight = weights.next().map_or(1, |(weight, _)| weight);
        let is_symmetric = weights.next().is_none()
            && self.water_cells == 0
            && !matches!(grid.moves(), Moves::Windy(_));
        let target = self.landmarks.target(grid, &goals, is_symmetric);
        let mut ends = Ends { start, goals, bounds, least_weight, landmarks: None };
        // With four moves, the Manhattan distance is often exact. Landmarks that add nothing to it
        // at the start then seldom repay the cache miss of each look-up.
        let distance = self.estimate(&ends, start);
        let adds = |target: &Target| self.landmarks.estimate(grid, target, start) > distance;
        ends.landmarks = target.filter(|target| grid.moves().is_octile() || adds(target));
        Ok(Some(ends))
    }

    #[inline]
    pub fn problem<'a>(&'a self, ends: &'a Ends) -> JumpProblem<'a> {
        JumpProblem { grid: &self.grid, table: &self.jumps, start: ends.start, goals: &ends.goals }
    }

    /// Starts loading what the estimate of `point` needs, since the landmarks outgrow the cache.
    #[inline]
    pub fn prefetch(&self, ends: &Ends, point: Point) {
        if ends.landmarks.is_some() {
            self.landmarks.prefetch(&self.grid, point);
        }
    }

    /// The greater of two consistent estimates: the distance on open ground of the least weight,
    /// and that of the landmarks.
    #[inline]
    pub fn estimate(&self, ends: &Ends, point: Point) -> u64 {
        let to = |goal: Point| Distance::Octile.between(&self.grid, point, goal);
        let distance = match (&ends.goals[..], ends.bounds) {
            (&[goal], _) => to(goal),
            (goals, _) if goals.len() <= MOST_GOALS_MEASURED => {
                goals.iter().map(|&goal| to(goal)).min().unwrap_or(0)
            }
            (_, [low, high]) => to(Point::new(
                point.row.clamp(low.row, high.row),
                point.column.clamp(low.column, high.column),
            )),
        };
        let by_landmarks = |target| self.landmarks.estimate(&self.grid, target, point);
        let by_landmarks = ends.landmarks.as_ref().map_or(0, by_landmarks);
        distance.saturating_mul(ends.least_weight).max(by_landmarks)
    }
}

fn open_weight(grid: &Grid, point: Point) -> Option<u8> {
    grid.weight(point).filter(|_| grid.is_open(point))
}
