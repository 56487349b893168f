//! What jump point search works out about a grid before its first query.

use super::lanes::Lanes;
use crate::domains::maze::{
    Direction, Grid, Moves, Point, Route, SolveError, geometry::Directions, grid::points,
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
    pub fn new(grid: &'g Grid) -> Result<Self, SolveError> {
        if grid.moves() != Moves::Octile {
            return Err(SolveError::NotOctile);
        }
        let turns = Directions::tabulate(|exits| {
            let turns_after = |&arrival: &_| forced_turns(exits, arrival) != Directions::NONE;
            Direction::STRAIGHT.into_iter().filter(turns_after).collect()
        });
        let sights = sights(grid, &turns);
        let stops = stops(grid, &turns, &sights);
        Ok(Self { grid, sights, stops })
    }

    /// The way from `start` to `goal`, as a problem.
    ///
    /// # Errors
    ///
    /// As for [`Route::new`].
    pub fn route(&self, start: Point, goal: Point) -> Result<JumpRoute<'_>, SolveError> {
        Ok(JumpRoute { map: self, route: Route::new(self.grid, start, goal)? })
    }

    /// A byte of sights and eight bits of stops for each cell.
    pub(in crate::domains::maze) fn bytes_for(grid: &Grid) -> usize {
        2 * grid.cells().len()
    }

    #[inline]
    pub(super) fn sights(&self, point: Point) -> Directions {
        self.sights[self.grid.index(point)]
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

/// For each set of exits, the straight arrivals that make a cell with those exits a jump point.
type Turns = [Directions; 256];

/// A cell sees what its neighbour is or sees, so each sweep runs against its two directions.
fn sights(grid: &Grid, turns: &Turns) -> Vec<Directions> {
    let (exits, columns) = (grid.all_exits(), grid.columns() as usize);
    let mut sights = vec![Directions::NONE; exits.len()];
    let mut look = |cell: usize, direction: Direction, neighbour: usize| {
        if exits[cell].has(direction) {
            let beyond = exits[neighbour].look_up(turns).or(sights[neighbour]);
            sights[cell] = sights[cell].with(direction, beyond.has(direction));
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
    sights
}

fn stops(grid: &Grid, turns: &Turns, sights: &[Directions]) -> Lanes {
    let for_exits = Directions::tabulate(|exits| {
        let blocked: Directions = Directions::ALL.filter(|&way| !exits.has(way)).collect();
        blocked.or(exits.look_up(turns))
    });
    let for_sights = Directions::tabulate(|sights| {
        let sees_aside = |way: &Direction| way.sides().iter().any(|&side| sights.has(side));
        Directions::DIAGONAL.filter(sees_aside).collect()
    });
    let mut lanes = Lanes::new(grid);
    for (point, (&exits, sights)) in
        points(grid.rows(), grid.columns()).zip(grid.all_exits().iter().zip(sights))
    {
        // No scan ever reaches a cell without exits.
        if exits != Directions::NONE {
            lanes.mark(point, exits.look_up(&for_exits).or(sights.look_up(&for_sights)));
        }
    }
    lanes
}
