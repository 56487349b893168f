//! The way to the nearest goal from every cell.

use std::fmt;

use super::{
    cells::Grid,
    error::GridError,
    geometry::{Direction, Point},
    moves::Moves,
};
use crate::{
    Cost, Limit, Limits, Problem,
    domains::memory::less_memory,
    flow_field,
    problem::{Indexed, Reversible},
};

/// For each cell, the cost to the nearest goal and the first step there, at nine bytes a cell.
///
/// One search serves any number of units. The field borrows nothing, and does not follow later
/// edits of the grid.
///
/// ```
/// use heurist::Limits;
/// use heurist::domains::grid::{FlowField, Grid, Moves, Point, Terrain};
///
/// let field = Grid::from_fn(9, 9, Moves::Orthogonal, |_| Terrain::Land)?;
/// let (mut unit, goal) = (Point::new(8, 0), Point::new(4, 4));
/// let flow = FlowField::new(&field, &[goal], &Limits::new())?;
/// assert_eq!(flow.cost(unit), Some(8.0));
/// while let Some(step) = flow.step(unit) {
///     unit = unit.step(step);
/// }
/// assert_eq!(unit, goal);
///
/// let near = FlowField::new(&field, &[goal], &Limits::new().max_expansions(9))?;
/// assert!(near.limit().is_some() && near.cost(Point::new(8, 0)).is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct FlowField {
    rows: u32,
    columns: u32,
    moves: Moves,
    costs: Vec<u64>,
    steps: Vec<Option<Direction>>,
    limit: Option<Limit>,
}

impl FlowField {
    /// The field that leads to the nearest of `goals`, of which walls are left out. At one of the
    /// `limits`, it covers the cells that are nearest to them.
    ///
    /// # Errors
    ///
    /// If a goal is outside the grid.
    #[inline]
    pub fn new(grid: &Grid, goals: &[Point], limits: &Limits) -> Result<Self, GridError> {
        goals.iter().try_for_each(|&goal| grid.check(goal))?;
        let (cells, moves) = (grid.cells().len(), grid.moves());
        let bytes = cells.saturating_mul(size_of::<u64>() + size_of::<Option<Direction>>());
        if limits.memory().is_some_and(|memory| memory < bytes) {
            let (costs, steps) = Default::default();
            return Ok(Self {
                rows: 0,
                columns: 0,
                moves,
                costs,
                steps,
                limit: Some(Limit::Memory),
            });
        }
        let limits = less_memory(limits.clone(), bytes);
        let field = flow_field(&Towards { grid, goals }).dense().limits(limits).field()?;
        let (mut costs, mut steps) = (vec![u64::INFINITY; cells], vec![None; cells]);
        for (&point, cost, step) in field.iter() {
            (costs[grid.index(point)], steps[grid.index(point)]) = (cost, step.copied());
        }
        let (rows, columns) = (grid.rows(), grid.columns());
        Ok(Self { rows, columns, moves, costs, steps, limit: field.limit() })
    }

    /// The cost of the cheapest path from `point` to a goal, if the field has one.
    #[inline]
    #[must_use]
    pub fn cost(&self, point: Point) -> Option<f64> {
        let cost = self.costs[self.index(point)?];
        (cost < u64::INFINITY).then(|| self.moves.length(cost))
    }

    /// The first step of that path. There is none at a goal.
    #[inline]
    #[must_use]
    pub fn step(&self, point: Point) -> Option<Direction> {
        self.steps[self.index(point)?]
    }

    /// The limit that kept some cells out of the field, if one did.
    #[must_use]
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    #[inline]
    fn index(&self, Point { row, column }: Point) -> Option<usize> {
        (row < self.rows && column < self.columns).then(|| (row * self.columns + column) as usize)
    }
}

impl fmt::Debug for FlowField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlowField").field("limit", &self.limit).finish_non_exhaustive()
    }
}

/// The ways to some goals. It has no starts, so no plan is traced.
struct Towards<'a> {
    grid: &'a Grid,
    goals: &'a [Point],
}

impl Problem for Towards<'_> {
    type State = Point;
    type Action = Direction;
    type Cost = u64;

    fn start(&self) -> Point {
        Point::new(0, 0)
    }

    fn starts(&self, _: impl FnMut(Point)) {}

    fn is_goal(&self, point: &Point) -> bool {
        self.grid.is_open(*point) && self.goals.contains(point)
    }

    fn successors(&self, &point: &Point, mut visit: impl FnMut(Direction, Point, u64)) {
        self.grid.steps(point).for_each(|(direction, next, cost)| visit(direction, next, cost));
    }
}

impl Indexed for Towards<'_> {
    fn state_count(&self) -> usize {
        self.grid.cells().len()
    }

    #[inline]
    fn index(&self, &point: &Point) -> usize {
        self.grid.index(point)
    }
}

impl Reversible for Towards<'_> {
    fn goals(&self, visit: impl FnMut(Point)) {
        self.goals.iter().copied().filter(|&goal| self.grid.is_open(goal)).for_each(visit);
    }

    #[inline]
    fn predecessors(&self, &point: &Point, visit: impl FnMut(Direction, Point, u64)) {
        self.grid.steps_into(point, visit);
    }
}
