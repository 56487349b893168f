//! Jump point search, as a problem for the ordinary A*.

mod bitmaps;
mod map;

use std::{
    hash::{Hash, Hasher},
    iter,
};

pub use map::JumpMap;

use super::{
    Direction, Distance, Point, Route, Terrain,
    geometry::Directions,
    moves::{DIAGONAL, STRAIGHT},
};
use crate::{Heuristic, Problem};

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
    pub(super) map: &'m JumpMap<'m>,
    pub(super) route: Route<'m>,
}

/// A state of a [`JumpRoute`]: a point, and the direction in which it was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JumpPoint {
    point: Point,
    /// `None` where every direction is open to the path: at its ends, and in and next to water.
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
pub struct Jump {
    down: i32,
    right: i32,
}

impl Jump {
    #[inline]
    fn between(from: Point, to: Point) -> Self {
        let down = to.row.wrapping_sub(from.row) as i32;
        Self { down, right: to.column.wrapping_sub(from.column) as i32 }
    }

    /// Its steps, cell by cell.
    pub fn steps(self) -> impl Iterator<Item = Direction> {
        let [diagonal, straight] =
            self.runs().map(|(way, steps)| iter::repeat_n(way, steps as usize));
        diagonal.chain(straight)
    }

    /// The direction and the length of the diagonal run and of the straight one.
    #[inline]
    fn runs(self) -> [(Direction, u32); 2] {
        let (rows, columns) = (self.down.unsigned_abs(), self.right.unsigned_abs());
        let (diagonal, vertical, horizontal) = match (self.down < 0, self.right < 0) {
            (true, true) => (Direction::NorthWest, Direction::North, Direction::West),
            (true, false) => (Direction::NorthEast, Direction::North, Direction::East),
            (false, false) => (Direction::SouthEast, Direction::South, Direction::East),
            (false, true) => (Direction::SouthWest, Direction::South, Direction::West),
        };
        let straight = if rows > columns { vertical } else { horizontal };
        [(diagonal, rows.min(columns)), (straight, rows.abs_diff(columns))]
    }
}

impl JumpRoute<'_> {
    /// How many steps lead from `point` to the next stop in a direction that is one of its exits.
    #[inline]
    fn run(&self, point: Point, direction: Direction) -> u32 {
        self.map.stops.scan(point, direction).next().unwrap_or(0)
    }

    /// Whether a straight run of `steps` from `point` passes no wall and no jump point.
    #[inline]
    fn is_clear(&self, point: Point, (direction, steps): (Direction, u32)) -> bool {
        steps == 0
            || self.map.grid.exits(point).has(direction) && self.run(point, direction) >= steps
    }

    /// Calls `reach` with the end and the cost of each jump from `from` that sets out in one of
    /// `directions`, all of which are exits.
    #[inline]
    fn jumps(&self, from: Point, directions: Directions, mut reach: impl FnMut(JumpPoint, u64)) {
        let Self { map, route } = *self;
        let mut go_straight = |corner: Point, diagonals: u32, ways: Directions| {
            for direction in ways {
                let steps = self.run(corner, direction);
                let end =
                    JumpPoint { point: corner.advance(direction, steps), arrival: Some(direction) };
                reach(end, u64::from(diagonals) * DIAGONAL + u64::from(steps) * STRAIGHT);
            }
        };
        go_straight(from, 0, map.jump_points_ahead(from).and(directions));

        // No table knows the goal, so the one jump that could end there is tried by itself.
        let [(towards_goal, to_turn), last_run] = Jump::between(from, route.goal).runs();
        let mut reaches_turn = to_turn == 0 && directions.has(last_run.0);
        for diagonal in directions.and(Directions::DIAGONAL) {
            let sides = Directions::from_iter(diagonal.sides());
            for steps in map.stops.scan(from, diagonal) {
                let corner = from.advance(diagonal, steps);
                go_straight(corner, steps, map.jump_points_ahead(corner).and(sides));
                if !map.grid.exits(corner).has(diagonal) {
                    reaches_turn |= diagonal == towards_goal && (1..=steps).contains(&to_turn);
                    break;
                }
            }
        }
        if reaches_turn && self.is_clear(from.advance(towards_goal, to_turn), last_run) {
            let cost = u64::from(to_turn) * DIAGONAL + u64::from(last_run.1) * STRAIGHT;
            reach(JumpPoint { point: route.goal, arrival: None }, cost);
        }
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
        let (grid, from) = (self.map.grid, state.point);
        let mut reach = |end: JumpPoint, cost| visit(Jump::between(from, end.point), end, cost);
        self.route.mark_explored(from);
        let exits = grid.exits(from);
        let directions = match (state.arrival, grid.terrain(from)) {
            (_, None) => return,
            (Some(arrival), _) => map::forced_neighbours(exits, arrival).with(arrival, true),
            (None, Some(Terrain::Land)) => Directions::ALL,
            // A step from water to land is one-way, which breaks the symmetry that jumps rely on.
            (None, _) => {
                let steps = grid.steps(from);
                return steps
                    .for_each(|(_, point, cost)| reach(JumpPoint { point, arrival: None }, cost));
            }
        };
        self.jumps(from, directions.and(exits), reach);
    }
}

impl Heuristic<JumpRoute<'_>> for Distance {
    #[inline]
    fn estimate(&self, jumps: &JumpRoute<'_>, state: &JumpPoint) -> u64 {
        self.estimate(&jumps.route, &state.point)
    }
}
