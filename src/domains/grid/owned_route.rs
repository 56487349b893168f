//! A route that borrows nothing.

use std::sync::Arc;

use super::{
    cells::Grid,
    error::GridError,
    geometry::{Direction, Point},
    route::{Distance, Route},
};
use crate::{
    Heuristic, Problem,
    problem::{Indexed, Reversible},
};

/// A [`Route`] that owns its grid, or a share of it, so that a search on it can be kept.
///
/// ```
/// use heurist::domains::grid::{Grid, Moves, OwnedRoute, Point, Terrain};
/// use heurist::{search::Distances, ucs};
///
/// let grid = Grid::from_fn(4, 4, Moves::Orthogonal, |_| Terrain::Land)?;
/// let mut route = OwnedRoute::new(grid, Point::new(0, 0), Point::new(3, 3))?;
/// route.grid_mut().set_weight(Point::new(2, 3), 4)?;
/// assert_eq!(route.grid().weight(Point::new(2, 3)), Some(4));
/// let distances: Distances<Box<OwnedRoute>> = ucs(Box::new(route)).distances()?;
/// assert_eq!(distances.cost(&Point::new(2, 3)), Some(8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct OwnedRoute {
    grid: Arc<Grid>,
    start: Point,
    goal: Point,
}

impl OwnedRoute {
    /// The way from `start` to `goal`, on a `Grid` or an `Arc<Grid>`.
    ///
    /// # Errors
    ///
    /// As for [`Route::new`].
    pub fn new(grid: impl Into<Arc<Grid>>, start: Point, goal: Point) -> Result<Self, GridError> {
        let grid = grid.into();
        Route::new(&grid, start, goal)?;
        Ok(Self { grid, start, goal })
    }

    /// Its grid.
    #[must_use]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its grid, for editing. A grid that is shared is copied first.
    pub fn grid_mut(&mut self) -> &mut Grid {
        Arc::make_mut(&mut self.grid)
    }

    #[inline]
    fn borrowed(&self) -> Route<'_> {
        Route { grid: &self.grid, start: self.start, goal: self.goal, explored: None }
    }
}

impl Problem for OwnedRoute {
    type State = Point;
    type Action = Direction;
    type Cost = u64;

    fn start(&self) -> Point {
        self.start
    }

    #[inline]
    fn is_goal(&self, point: &Point) -> bool {
        self.borrowed().is_goal(point)
    }

    #[inline]
    fn successors(&self, point: &Point, visit: impl FnMut(Direction, Point, u64)) {
        self.borrowed().successors(point, visit);
    }

    fn min_step_cost(&self) -> u64 {
        self.borrowed().min_step_cost()
    }
}

impl Indexed for OwnedRoute {
    fn state_count(&self) -> usize {
        self.borrowed().state_count()
    }

    #[inline]
    fn index(&self, point: &Point) -> usize {
        self.borrowed().index(point)
    }
}

impl Reversible for OwnedRoute {
    fn goals(&self, visit: impl FnMut(Point)) {
        self.borrowed().goals(visit);
    }

    #[inline]
    fn predecessors(&self, point: &Point, visit: impl FnMut(Direction, Point, u64)) {
        self.borrowed().predecessors(point, visit);
    }
}

impl Heuristic<OwnedRoute> for Distance {
    #[inline]
    fn estimate(&self, route: &OwnedRoute, point: &Point) -> u64 {
        self.estimate(&route.borrowed(), point)
    }
}
