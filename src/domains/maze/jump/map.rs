//! What jump point search works out about a grid before its first query.

use super::bitmaps::Bitmaps;
use crate::domains::maze::{
    Direction, Grid, Moves, Point, Route, SolveError, geometry::Directions, jump::JumpRoute,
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
    ahead: Vec<Directions>,
    /// Where a scan has to stop: on the last cell before a wall, going straight also on a jump
    /// point, and going diagonally also on a cell from which a straight scan finds one.
    pub(super) stops: Bitmaps,
}

impl<'g> JumpMap<'g> {
    /// Prepares `grid`.
    ///
    /// # Errors
    ///
    /// Unless its moves are [octile](Moves::Octile).
    pub fn new(grid: &'g Grid) -> Result<Self, SolveError> {
        if grid.moves() != Moves::Octile {
            return Err(SolveError::NotOctile);
        }
        let forced = Directions::tabulate(|exits| {
            let is_forced = |&arrival: &_| forced_neighbours(exits, arrival) != Directions::NONE;
            Direction::STRAIGHT.into_iter().filter(is_forced).collect()
        });
        let ahead = jump_points_ahead(grid, &forced);
        let stops = stops(grid, &forced, &ahead);
        Ok(Self { grid, ahead, stops })
    }

    /// The way from `start` to `goal`, as a problem.
    ///
    /// # Errors
    ///
    /// As for [`Route::new`].
    pub fn route(&self, start: Point, goal: Point) -> Result<JumpRoute<'_>, SolveError> {
        Ok(JumpRoute { map: self, route: Route::new(self.grid, start, goal)? })
    }

    /// Each cell has a byte in `ahead` and eight bits in `stops`.
    pub(in crate::domains::maze) fn bytes_for(grid: &Grid) -> usize {
        2 * grid.cells().len()
    }

    #[inline]
    pub(super) fn jump_points_ahead(&self, point: Point) -> Directions {
        self.ahead[self.grid.index(point)]
    }
}

impl std::fmt::Debug for JumpMap<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("JumpMap").field("grid", self.grid).finish_non_exhaustive()
    }
}

/// The forced neighbours of a cell with these `exits` that was entered by a straight step: a side
/// that was blocked one step earlier, and the forward diagonal on that side.
#[inline]
pub(super) fn forced_neighbours(exits: Directions, arrival: Direction) -> Directions {
    let ahead_right = Direction::DIAGONAL[arrival as usize & 3];
    let right = exits.has(arrival.turned(1)) & !exits.has(ahead_right.turned(1));
    let left = exits.has(arrival.turned(3)) & !exits.has(ahead_right.turned(2));
    Directions::NONE
        .with(arrival.turned(1), right)
        .with(ahead_right, right)
        .with(arrival.turned(3), left)
        .with(ahead_right.turned(3), left)
}

/// For each set of exits, the straight arrivals that make a cell with those exits a jump point.
type Forced = [Directions; 256];

/// A cell's entry follows from its neighbour's, so each pass runs against its two directions.
fn jump_points_ahead(grid: &Grid, forced: &Forced) -> Vec<Directions> {
    let (exits, columns) = (grid.all_exits(), grid.columns() as usize);
    let mut ahead = vec![Directions::NONE; exits.len()];
    let mut look = |cell: usize, direction: Direction, neighbour: usize| {
        if exits[cell].has(direction) {
            let beyond = exits[neighbour].look_up(forced).or(ahead[neighbour]);
            ahead[cell] = ahead[cell].with(direction, beyond.has(direction));
        }
    };
    for cell in 0..exits.len() {
        look(cell, Direction::West, cell.wrapping_sub(1));
        look(cell, Direction::North, cell.wrapping_sub(columns));
    }
    for cell in (0..exits.len()).rev() {
        look(cell, Direction::East, cell + 1);
        look(cell, Direction::South, cell + columns);
    }
    ahead
}

fn stops(grid: &Grid, forced: &Forced, ahead: &[Directions]) -> Bitmaps {
    let for_exits = Directions::tabulate(|exits| {
        let blocked: Directions = Directions::ALL.filter(|&way| !exits.has(way)).collect();
        blocked.or(exits.look_up(forced))
    });
    let for_ahead = Directions::tabulate(|ahead| {
        let branches = |way: &Direction| way.sides().iter().any(|&side| ahead.has(side));
        Directions::DIAGONAL.filter(branches).collect()
    });
    let mut bitmaps = Bitmaps::new(grid);
    for (point, (&exits, ahead)) in grid.points().zip(grid.all_exits().iter().zip(ahead)) {
        // No scan ever reaches a cell without exits.
        if exits != Directions::NONE {
            bitmaps.mark(point, exits.look_up(&for_exits).or(ahead.look_up(&for_ahead)));
        }
    }
    bitmaps
}
