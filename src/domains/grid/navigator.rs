//! Optimal paths on a grid that changes.

use std::{fmt, sync::Arc};

use super::{
    Answer,
    cells::{Grid, Terrain},
    error::GridError,
    geometry::Point,
    map::{Map, Revision},
    path_query::PathQuery,
    upkeep::Upkeep,
};
use crate::{Limit, Limits};

/// [`Navigator::new`] gives no landmarks to a larger grid, where they would take over 32 MiB.
const MOST_CELLS_PREPARED: usize = 1 << 20;

/// Owns a [`Grid`], lets it be edited, and finds optimal paths on it.
///
/// It searches by A* on jump points, with four moves or eight and with any weights. A goal that
/// cannot be reached is recognised without a search. The tables for both take six bytes a cell,
/// and an edit repairs them around its cell.
///
/// Eight landmarks sharpen the heuristic, at 32 bytes a cell: see [`prepare`](Self::prepare). They
/// change no cost, but may change which of several equally cheap paths is found. A query's limits
/// apply to its search, and not to the tables.
///
/// ```
/// use heurist::{Limits, Outcome};
/// use heurist::domains::grid::{Grid, Moves, Navigator, Point, Terrain};
///
/// let hall = Grid::from_fn(1, 9, Moves::Octile, |_| Terrain::Land)?;
/// let mut navigator = Navigator::new(hall);
/// let (from, door, limits) = (Point::new(0, 3), Point::new(0, 1), Limits::new());
/// let exits = [Point::new(0, 0), Point::new(0, 8)];
/// assert_eq!(navigator.solve_any(from, &exits, &limits)?.cost(), Some(3.0));
///
/// navigator.set_terrain(door, Terrain::Wall)?;
/// assert_eq!(navigator.solve_any(from, &exits, &limits)?.cost(), Some(5.0));
/// assert_eq!(navigator.solve(from, exits[0], &limits)?.outcome(), Outcome::Unsolvable);
///
/// navigator.set_weight(exits[1], 3)?;
/// assert_eq!(navigator.solve(from, exits[1], &limits)?.cost(), Some(7.0));
/// assert_eq!(navigator.grid().weight(exits[1]), Some(3));
/// assert!(!navigator.into_grid().is_open(door));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Navigator {
    /// It is shared only while a [`PathQuery`] runs, so an edit never copies it.
    map: Arc<Map>,
    upkeep: Upkeep,
    /// The memory that `solve` reuses.
    query: PathQuery,
}

impl Navigator {
    /// Takes `grid` and builds its tables, in time proportional to its cells. A grid of up to 2²⁰
    /// cells is also [prepared](Self::prepare), which takes most of that time.
    #[inline]
    #[must_use]
    pub fn new(grid: Grid) -> Self {
        let mut navigator = Self::unprepared(grid);
        if navigator.grid().cells().len() <= MOST_CELLS_PREPARED {
            navigator.prepare(&Limits::new());
        }
        navigator
    }

    /// As [`new`](Self::new), but with no landmarks until [`prepare`](Self::prepare) is called. It
    /// suits a map that gets few queries, or that has to be ready soon.
    #[must_use]
    pub fn unprepared(grid: Grid) -> Self {
        Self::of(Map::new(grid))
    }

    fn of(map: Map) -> Self {
        Self {
            map: Arc::new(map),
            upkeep: Upkeep::default(),
            query: PathQuery::new(Point::new(0, 0), []),
        }
    }

    /// The grid, with all edits so far.
    #[must_use]
    pub fn grid(&self) -> &Grid {
        &self.map.grid
    }

    /// The grid, by value.
    #[must_use]
    pub fn into_grid(self) -> Grid {
        Arc::unwrap_or_clone(self.map).grid
    }

    /// Changes the terrain of a cell, which keeps its weight.
    ///
    /// # Errors
    ///
    /// If `point` is outside the grid. Nothing is changed then.
    #[inline]
    pub fn set_terrain(&mut self, point: Point, terrain: Terrain) -> Result<(), GridError> {
        if self.grid().terrain(point) != Some(terrain) {
            Arc::make_mut(&mut self.map).edit(point, |grid| grid.set_terrain(point, terrain))?;
            self.upkeep.after_edit(Arc::make_mut(&mut self.map));
        }
        Ok(())
    }

    /// Changes the weight of a cell. A step costs its length times the weight of the cell entered.
    ///
    /// # Errors
    ///
    /// If `point` is outside the grid, or `weight` is 0. Nothing is changed then.
    #[inline]
    pub fn set_weight(&mut self, point: Point, weight: u8) -> Result<(), GridError> {
        if self.grid().weight(point) != Some(weight) {
            Arc::make_mut(&mut self.map).edit(point, |grid| grid.set_weight(point, weight))?;
            self.upkeep.after_edit(Arc::make_mut(&mut self.map));
        }
        Ok(())
    }

    /// Finds the cheapest path from `from` to `to`. There is none if either is a wall.
    ///
    /// # Errors
    ///
    /// If either is outside the grid.
    #[inline]
    pub fn solve(&mut self, from: Point, to: Point, limits: &Limits) -> Result<Answer, GridError> {
        self.solve_any(from, &[to], limits)
    }

    /// Finds the cheapest path from `from` to any of `goals`.
    ///
    /// # Errors
    ///
    /// If one of the points is outside the grid.
    #[inline]
    pub fn solve_any(
        &mut self,
        from: Point,
        goals: &[Point],
        limits: &Limits,
    ) -> Result<Answer, GridError> {
        // A caller who limits the work has no time to spare for the landmarks.
        if limits.time().is_none() && limits.expansions().is_none() {
            self.upkeep.spend_credit(Arc::make_mut(&mut self.map), limits);
        }
        self.query.reset(from, goals.iter().copied());
        let answer = self.query.advance(&self.map, limits)?;
        self.upkeep.after_query(answer.stats());
        Ok(answer)
    }

    /// Works on `query` until it is answered or one of `limits` is reached.
    ///
    /// The next call goes on from there, with its own limits. If the map has changed in between,
    /// the search [starts afresh](PathQuery::restarts), so an answer is always optimal on the
    /// present map. Any number of threads can advance their own queries at once. [`PathQuery`] has
    /// an example.
    ///
    /// # Errors
    ///
    /// If one of the query's points is outside the grid.
    #[inline]
    pub fn advance(&self, query: &mut PathQuery, limits: &Limits) -> Result<Answer, GridError> {
        query.advance(&self.map, limits)
    }

    /// Builds or repairs the landmarks now, and returns the limit that interrupted it, if any.
    ///
    /// Landmarks make long searches several times faster, and cost eight searches of the whole map.
    /// An edit repairs them near its cell. One that it cannot finish, as when a door opens a
    /// shortcut, is left out of use. [`solve`](Self::solve) catches up on those bit by bit, unless
    /// it has a limit on time or expansions. Otherwise call this in each frame, under a small limit.
    ///
    /// It returns at once if there is nothing to do. It looks at the limits between pieces of work.
    /// Placing a landmark is one piece, which clears its value in every cell. The others are short
    /// searches, whose size grows only with the side of the grid.
    ///
    /// ```
    /// use heurist::Limits;
    /// use heurist::domains::grid::{Grid, Moves, Navigator, Terrain};
    ///
    /// let field = Grid::from_fn(64, 64, Moves::Octile, |_| Terrain::Land)?;
    /// let mut navigator = Navigator::unprepared(field);
    /// assert!(navigator.prepare(&Limits::new().max_expansions(1000)).is_some());
    /// assert!(navigator.prepare(&Limits::new()).is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn prepare(&mut self, limits: &Limits) -> Option<Limit> {
        self.upkeep.prepare(Arc::make_mut(&mut self.map), limits)
    }
}

impl Clone for Navigator {
    fn clone(&self) -> Self {
        let mut map = Map::clone(&self.map);
        // The two may repair their landmarks differently, so a query must not resume on the other.
        map.revision = Revision::default();
        Self::of(map)
    }
}

impl fmt::Debug for Navigator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Navigator").field("grid", self.grid()).finish_non_exhaustive()
    }
}
