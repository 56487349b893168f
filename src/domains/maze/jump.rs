//! Jump point search, as a problem for the ordinary A*.

use std::{
    fmt,
    hash::{Hash, Hasher},
    slice,
};

use super::{Direction, Distance, Grid, Moves, Point, Route, SolveError};
use crate::{
    Heuristic, Problem,
    domains::grid::{JumpProblem, JumpTable, Node, Offset},
};

/// An octile grid, prepared for jump point search. It adds four bytes a cell, in linear time.
///
/// ```
/// use heurist::astar;
/// use heurist::domains::maze::{Distance, Grid, JumpMap, Moves, Point, Terrain};
///
/// let field = Grid::from_fn(100, 100, Moves::Octile, |_| Terrain::Land)?;
/// let map = JumpMap::new(&field)?;
/// let route = map.route(Point::new(0, 0), Point::new(40, 99))?;
/// let report = astar(&route, Distance::Octile).run()?;
/// assert_eq!(report.stats().expanded, 1);
/// assert_eq!(report.solution().unwrap().actions()[0].steps().count(), 99);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct JumpMap<'g> {
    grid: &'g Grid,
    table: JumpTable,
}

impl<'g> JumpMap<'g> {
    /// Prepares `grid`.
    ///
    /// # Errors
    ///
    /// Unless its moves are [octile](Moves::Octile).
    pub fn new(grid: &'g Grid) -> Result<Self, SolveError> {
        if !grid.moves().is_octile() {
            return Err(SolveError::NotOctile);
        }
        Ok(Self { grid, table: JumpTable::of(grid) })
    }

    /// The way from `start` to `goal`, as a problem.
    ///
    /// # Errors
    ///
    /// As for [`Route::new`].
    pub fn route(&self, start: Point, goal: Point) -> Result<JumpRoute<'_>, SolveError> {
        Ok(JumpRoute { map: self, route: Route::new(self.grid, start, goal)? })
    }

    /// The same problem with one state for each cell, which is faster but suits only A*.
    #[inline]
    pub(super) fn by_cell<'a>(&'a self, route: &'a Route<'_>) -> JumpProblem<'a> {
        let goals = slice::from_ref(&route.goal);
        JumpProblem { grid: self.grid, table: &self.table, start: route.start, goals }
    }
}

impl fmt::Debug for JumpMap<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JumpMap").field("grid", self.grid).finish_non_exhaustive()
    }
}

/// The problem of getting across an octile grid in jumps. [`JumpMap::route`] makes one.
///
/// Open ground has many shortest paths that differ only in the order of their steps. The canonical
/// one takes each diagonal step as early as it can, and so leaves a straight line only just past
/// the corner of a wall: at a *jump point*. This problem has only such paths, and only their jump
/// points as states, so A* finds the same cost as on a [`Route`] with far fewer expansions.
///
/// A jump is some diagonal steps and then some straight ones. In all eight directions, the next
/// cell that matters is found 64 cells at a time.
#[derive(Clone, Copy, Debug)]
pub struct JumpRoute<'m> {
    map: &'m JumpMap<'m>,
    route: Route<'m>,
}

/// A state of a [`JumpRoute`]: a point, and the direction in which it was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JumpPoint {
    point: Point,
    /// `None` where every direction is open to the path: at its ends.
    arrival: Option<Direction>,
}

impl JumpPoint {
    /// Where it is.
    #[must_use]
    pub fn point(self) -> Point {
        self.point
    }
}

impl Hash for JumpPoint {
    /// As one word, which hashes faster than three fields.
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let arrival = self.arrival.map_or(8, |direction| direction as u64);
        hasher.write_u64(
            u64::from(self.point.row) << 32 | u64::from(self.point.column) << 4 | arrival,
        );
    }
}

/// An action of a [`JumpRoute`]: a run of diagonal steps, then a run of straight ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Jump(Offset);

impl Jump {
    /// Its steps, cell by cell.
    pub fn steps(self) -> impl Iterator<Item = Direction> {
        self.0.steps(Moves::Octile)
    }
}

impl Problem for JumpRoute<'_> {
    type State = JumpPoint;
    type Action = Jump;
    type Cost = u64;

    fn start(&self) -> JumpPoint {
        JumpPoint { point: self.route.start, arrival: None }
    }

    #[inline]
    fn is_goal(&self, state: &JumpPoint) -> bool {
        state.point == self.route.goal
    }

    #[inline]
    fn successors(&self, state: &JumpPoint, mut visit: impl FnMut(Jump, JumpPoint, u64)) {
        let JumpPoint { point, arrival } = *state;
        if self.map.grid.is_open(point) {
            self.map.by_cell(&self.route).successors(
                &Node { point, arrival },
                |jump, end, cost| {
                    visit(Jump(jump), JumpPoint { point: end.point, arrival: end.arrival }, cost);
                },
            );
        }
    }
}

impl Heuristic<JumpRoute<'_>> for Distance {
    #[inline]
    fn estimate(&self, jumps: &JumpRoute<'_>, state: &JumpPoint) -> u64 {
        self.estimate(&jumps.route, &state.point)
    }
}
