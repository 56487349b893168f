//! What jump point search works out about a grid before its first query.

use super::lanes::Lanes;
use crate::domains::maze::{
    Direction, Error, Grid, Moves, Point, Route, geometry::Directions, grid::points,
    jump::JumpRoute,
};

/// An octile grid, prepared for jump point search. It adds two bytes a cell, in linear time.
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
    pub(super) grid: &'g Grid,
    /// For each cell, the straight directions in which a jump point comes before any wall.
    sights: Vec<Directions>,
    /// Where a scan has to stop: on the last cell before a wall, going straight also on a jump
    /// point, and going diagonally also on a cell that has one in sight.
    pub(super) stops: Lanes,
}

impl<'g> JumpMap<'g> {
    /// Prepares `grid`.
    ///
    /// # Errors
    ///
    /// Unless its moves are [octile](Moves::Octile).
    pub fn new(grid: &'g Grid) -> Result<Self, Error> {
        if grid.moves() != Moves::Octile {
            return Err(Error::NotOctile);
        }
        let sights = vec![Directions::NONE; grid.cells().len()];
        let mut map = Self { grid, sights, stops: Lanes::new(grid) };
        // A cell sees what its neighbour sees, so each sweep runs against its two directions.
        let cells = || points(grid.rows(), grid.columns());
        cells().for_each(|point| map.look(point, Direction::NorthWest.sides()));
        cells().rev().for_each(|point| map.look(point, Direction::SouthEast.sides()));
        cells().for_each(|point| map.mark_stops(point));
        Ok(map)
    }

    /// The way from `start` to `goal`, as a problem.
    ///
    /// # Errors
    ///
    /// As for [`Route::new`].
    pub fn route(&self, start: Point, goal: Point) -> Result<JumpRoute<'_>, Error> {
        Ok(JumpRoute { map: self, route: Route::new(self.grid, start, goal)? })
    }

    #[inline]
    pub(super) fn sights(&self, point: Point) -> Directions {
        self.sights[self.grid.index(point)]
    }

    #[inline]
    fn look(&mut self, point: Point, directions: [Direction; 2]) {
        let mut sights = self.sights(point);
        for direction in directions {
            if self.grid.exits(point).has(direction) {
                let next = point.step(direction);
                let found = is_jump_point(self.grid.exits(next), direction);
                sights = sights.with(direction, found | self.sights(next).has(direction));
            }
        }
        self.sights[self.grid.index(point)] = sights;
    }

    #[inline]
    fn mark_stops(&mut self, point: Point) {
        let (exits, sights) = (self.grid.exits(point), self.sights(point));
        if exits == Directions::NONE {
            return;
        }
        let mut stops = Directions::NONE;
        for diagonal in Direction::DIAGONAL {
            let [side, other] = diagonal.sides();
            stops = stops
                .with(side, !exits.has(side) | is_jump_point(exits, side))
                .with(diagonal, !exits.has(diagonal) | sights.has(side) | sights.has(other));
        }
        stops.for_each(|direction| self.stops.mark(point, direction));
    }
}

impl std::fmt::Debug for JumpMap<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("JumpMap").field("grid", self.grid).finish_non_exhaustive()
    }
}

/// The turns that a path must consider in a cell with these `exits`, which it entered by a
/// straight step: to a side that a wall hid until now, and diagonally forwards on that side.
#[inline]
pub(super) fn forced_turns(exits: Directions, arrival: Direction) -> Directions {
    let ahead_right = Direction::DIAGONAL[arrival as usize & 3];
    let right = exits.has(arrival.turned(1)) & !exits.has(ahead_right.turned(1));
    let left = exits.has(arrival.turned(3)) & !exits.has(ahead_right.turned(2));
    Directions::NONE
        .with(arrival.turned(1), right)
        .with(ahead_right, right)
        .with(arrival.turned(3), left)
        .with(ahead_right.turned(3), left)
}

#[inline]
fn is_jump_point(exits: Directions, arrival: Direction) -> bool {
    forced_turns(exits, arrival) != Directions::NONE
}
