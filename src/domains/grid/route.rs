//! The way between two points as a search problem, and its heuristics.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{
    cells::Grid,
    error::GridError,
    geometry::{Direction, Point},
    moves,
};
use crate::{
    Heuristic, Problem,
    domains::names::named,
    problem::{Indexed, Reversible},
};

/// The problem of getting from one point of a grid to another, a step at a time.
///
/// On an octile grid its costs are fixed-point, a straight step being 543,339,720:
/// [`Moves::length`](super::Moves::length) turns a cost into a length.
///
/// ```
/// use heurist::astar;
/// use heurist::domains::grid::{Distance, Grid, Moves, Point, Route, Terrain};
///
/// let terrain = |at| if at == Point::new(0, 1) { Terrain::Wall } else { Terrain::Land };
/// let grid = Grid::from_fn(2, 3, Moves::Orthogonal, terrain)?;
/// let route = Route::new(&grid, Point::new(0, 0), Point::new(0, 2))?;
/// assert_eq!(astar(&route, Distance::Manhattan).run()?.cost(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Route<'g> {
    pub(crate) grid: &'g Grid,
    pub(crate) start: Point,
    pub(crate) goal: Point,
    /// A flag for each cell, raised when it is expanded. Unlike an observer, this works for a
    /// strategy that is chosen at run time, on any number of threads.
    pub(crate) explored: Option<&'g [AtomicBool]>,
}

impl<'g> Route<'g> {
    /// The way from `start` to `goal`.
    ///
    /// # Errors
    ///
    /// If either is outside the grid, or else if either is a wall.
    pub fn new(grid: &'g Grid, start: Point, goal: Point) -> Result<Self, GridError> {
        grid.check(start)?;
        grid.check(goal)?;
        match [start, goal].into_iter().find(|&end| !grid.is_open(end)) {
            Some(wall) => Err(GridError::Wall(wall)),
            None => Ok(Self { grid, start, goal, explored: None }),
        }
    }

    /// Where the route ends.
    #[must_use]
    pub fn goal(&self) -> Point {
        self.goal
    }

    #[inline]
    pub(crate) fn mark_explored(&self, point: Point) {
        if let Some(flags) = self.explored {
            flags[self.grid.index(point)].store(true, Relaxed);
        }
    }
}

impl Problem for Route<'_> {
    type State = Point;
    type Action = Direction;
    type Cost = u64;

    fn start(&self) -> Point {
        self.start
    }

    #[inline]
    fn is_goal(&self, &point: &Point) -> bool {
        point == self.goal
    }

    #[inline]
    fn successors(&self, &point: &Point, mut visit: impl FnMut(Direction, Point, u64)) {
        self.mark_explored(point);
        for (direction, next, cost) in self.grid.steps(point) {
            visit(direction, next, cost);
        }
    }

    fn min_step_cost(&self) -> u64 {
        Direction::STRAIGHT
            .map(|direction| self.grid.cost(direction))
            .into_iter()
            .min()
            .unwrap_or(0)
    }
}

impl Indexed for Route<'_> {
    fn state_count(&self) -> usize {
        self.grid.cells().len()
    }

    #[inline]
    fn index(&self, &point: &Point) -> usize {
        self.grid.index(point)
    }
}

impl Reversible for Route<'_> {
    fn goals(&self, mut visit: impl FnMut(Point)) {
        visit(self.goal);
    }

    #[inline]
    fn predecessors(&self, &point: &Point, visit: impl FnMut(Direction, Point, u64)) {
        self.mark_explored(point);
        self.grid.steps_into(point, visit);
    }
}

/// The heuristics: distances to the goal that ignore the walls and the weights.
///
/// Each starts from two amounts: the rows between a point and the goal at the cost of a step in
/// that direction, and the same for the columns. All are consistent where they are admissible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distance {
    /// The sum of the two. It is admissible with four moves, where a step crosses only one row or
    /// one column and each must be crossed. With diagonal moves it is not.
    Manhattan,
    /// Manhattan distance, less what diagonal steps can save: with four moves, nothing. It is
    /// admissible because it is the exact cost on open ground, walls only take paths away,
    /// and weights only add to their cost.
    #[default]
    Octile,
    /// The hypotenuse of the two, rounded down. It is admissible because it never exceeds the
    /// octile distance: no path is shorter than a straight line.
    Euclidean,
    /// Always zero, which makes A* a uniform-cost search.
    Zero,
}

named!(Distance {
    Manhattan => "manhattan",
    Octile => "octile",
    Euclidean => "euclidean",
    Zero => "zero",
});

impl Heuristic<Route<'_>> for Distance {
    #[inline]
    fn estimate(&self, route: &Route<'_>, &point: &Point) -> u64 {
        self.between(route.grid, point, route.goal)
    }
}

impl Distance {
    /// The distance from `point` to `goal`, in the [costs](super::Moves::cost) of `grid`.
    #[inline]
    #[must_use]
    pub fn between(self, grid: &Grid, point: Point, goal: Point) -> u64 {
        let vertical = if goal.row < point.row { Direction::North } else { Direction::South };
        let horizontal = if goal.column < point.column { Direction::West } else { Direction::East };
        let rows = u64::from(goal.row.abs_diff(point.row));
        let columns = u64::from(goal.column.abs_diff(point.column));
        let legs = || (rows * grid.cost(vertical), columns * grid.cost(horizontal));
        match self {
            Self::Octile if grid.moves().is_octile() => {
                let diagonals = rows.min(columns);
                diagonals * moves::DIAGONAL + (rows.max(columns) - diagonals) * moves::STRAIGHT
            }
            Self::Manhattan | Self::Octile => legs().0 + legs().1,
            Self::Euclidean => hypotenuse(legs()),
            Self::Zero => 0,
        }
    }
}

/// In whole numbers, since a float that rounded up would overestimate.
fn hypotenuse((first, second): (u64, u64)) -> u64 {
    (u128::from(first).pow(2) + u128::from(second).pow(2)).isqrt() as u64
}
