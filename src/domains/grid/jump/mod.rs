//! Jump point search on any grid, as a problem for the ordinary A*.
//!
//! Canonical [pruning] leaves most cells with only their natural successors. A scan passes over
//! those cells without storing them, and only the others, the *jump points*, become states. A jump
//! is a run of steps in a primary direction, then a run in a secondary one.

mod bitmaps;
mod pruning;
mod table;

use std::{
    hash::{Hash, Hasher},
    iter,
};

pub(crate) use table::JumpTable;

use super::{
    cells::Grid,
    geometry::{Direction, Directions, Point},
    moves::Moves,
};
use crate::{Cost, Problem, Report, domains::Answer};

/// Each goal is tested at each expansion. Beyond this many, single steps are faster than jumps.
const MOST_GOALS_FOR_JUMPS: usize = 16;

/// A diagonal scan on uniform ground is cut at this many stops.
const STOPS_PER_DIAGONAL_SCAN: usize = 8;

/// A cell, and the last step of the cheapest known path to it.
///
/// Nodes of the same cell are equal, so a search keeps one for each cell. That is sound only for
/// a search that ends up expanding each cell at its optimal cost, such as A*.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Node {
    pub point: Point,
    /// `None` at the ends of a path.
    pub arrival: Option<Direction>,
}

impl PartialEq for Node {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.point == other.point
    }
}

impl Hash for Node {
    /// As one word, which hashes faster than two fields.
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from(self.point.row) << 32 | u64::from(self.point.column));
    }
}

/// The rows and columns that a jump covers, which determine its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Offset {
    down: i32,
    right: i32,
}

impl Offset {
    #[inline]
    fn between(from: Point, to: Point) -> Self {
        let down = to.row.wrapping_sub(from.row) as i32;
        Self { down, right: to.column.wrapping_sub(from.column) as i32 }
    }

    pub fn steps(self, moves: Moves) -> impl Iterator<Item = Direction> {
        let [first, second] = self.runs(moves).map(|(way, n)| iter::repeat_n(way, n as usize));
        first.chain(second)
    }

    /// The direction and the length of the primary run and of the secondary one.
    #[inline]
    fn runs(self, moves: Moves) -> [(Direction, u32); 2] {
        let (rows, columns) = (self.down.unsigned_abs(), self.right.unsigned_abs());
        let (diagonal, vertical, horizontal) = match (self.down < 0, self.right < 0) {
            (true, true) => (Direction::NorthWest, Direction::North, Direction::West),
            (true, false) => (Direction::NorthEast, Direction::North, Direction::East),
            (false, false) => (Direction::SouthEast, Direction::South, Direction::East),
            (false, true) => (Direction::SouthWest, Direction::South, Direction::West),
        };
        if !moves.is_octile() {
            return [(vertical, rows), (horizontal, columns)];
        }
        let straight = if rows > columns { vertical } else { horizontal };
        [(diagonal, rows.min(columns)), (straight, rows.abs_diff(columns))]
    }
}

/// The way from a start to the nearest goal, in jumps. All of these are points of the grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JumpProblem<'a> {
    pub grid: &'a Grid,
    pub table: &'a JumpTable,
    pub start: Point,
    /// Sorted.
    pub goals: &'a [Point],
}

impl JumpProblem<'_> {
    /// What a search found, in single steps.
    pub fn answer(moves: Moves, report: Report<Node, Offset, u64>) -> Answer<Direction, u64> {
        Answer::from(report).map_actions(|jumps| Self::steps(moves, &jumps))
    }

    pub fn steps(moves: Moves, jumps: &[Offset]) -> Vec<Direction> {
        let runs = || jumps.iter().flat_map(|jump| jump.runs(moves));
        let mut steps = Vec::with_capacity(runs().map(|(_, count)| count as usize).sum());
        for (direction, count) in runs() {
            steps.resize(steps.len() + count as usize, direction);
        }
        steps
    }

    /// Calls `reach` with the end and the cost of each jump that sets out in one of `directions`.
    #[inline]
    fn jumps(&self, from: Point, directions: Directions, mut reach: impl FnMut(Node, u64)) {
        let Self { grid, table, .. } = *self;
        self.secondary_jumps(from, 0, directions, &mut reach);
        let mut scanned = [0; 8];
        for direction in directions.and(pruning::primary(grid.moves())) {
            // A scan ends where the weight changes, so all its steps cost what the first does.
            let step_cost = grid.step_cost(from, direction);
            for (count, steps) in (1..).zip(table.stops().scan(from, direction)) {
                scanned[direction as usize] = steps;
                let point = from.advance(direction, steps);
                let cost = step_cost.saturating_mul(steps.into());
                let rule = table.rule(grid.index(point));
                if rule.jump_point.has(direction) || self.cuts_scan(direction, count, point) {
                    reach(Node { point, arrival: Some(direction) }, cost);
                    break;
                }
                self.secondary_jumps(point, cost, rule.after(direction), &mut reach);
                if rule.blocked.has(direction) {
                    break;
                }
            }
        }
        // The table does not know the goals, so the one jump that could end at each is tried.
        for &goal in self.goals {
            let [(first, to_turn), last] = Offset::between(from, goal).runs(grid.moves());
            let reaches_turn = match to_turn {
                0 => directions.has(last.0) && last.1 > 0,
                _ => to_turn <= scanned[first as usize],
            };
            let turn = from.advance(first, to_turn);
            if reaches_turn && self.is_clear(turn, last) {
                let cost = self.run_cost(from, (first, to_turn)).plus(self.run_cost(turn, last));
                reach(Node { point: goal, arrival: None }, cost);
            }
        }
    }

    /// Whether a primary scan becomes a state at its `count`th stop, which is no jump point. The
    /// rest of the scan is then done only if the heuristic calls for it.
    #[inline]
    fn cuts_scan(&self, direction: Direction, count: usize, stop: Point) -> bool {
        match direction {
            // With weights nearly every cell is a stop, and scans overlap.
            _ if self.grid.heaviest() > 1 => true,
            // With four moves, f rises with each step beyond the rows of the goals.
            Direction::North => self.goals.iter().all(|goal| stop.row < goal.row),
            Direction::South => self.goals.iter().all(|goal| stop.row > goal.row),
            _ => count == STOPS_PER_DIAGONAL_SCAN,
        }
    }

    /// Reaches the jump points that lie from `turn` in the secondary ones of `directions`.
    #[inline]
    fn secondary_jumps(
        &self,
        turn: Point,
        so_far: u64,
        directions: Directions,
        reach: &mut impl FnMut(Node, u64),
    ) {
        for direction in directions.and(self.table.ahead(self.grid.index(turn))) {
            let steps = self.table.stops().distance(turn, direction);
            let end = Node { point: turn.advance(direction, steps), arrival: Some(direction) };
            reach(end, so_far.plus(self.run_cost(turn, (direction, steps))));
        }
    }

    /// Whether one scan covers a secondary run.
    #[inline]
    fn is_clear(&self, from: Point, (direction, steps): (Direction, u32)) -> bool {
        steps == 0
            || self.grid.exits(from).has(direction)
                && self.table.stops().distance(from, direction) >= steps
    }

    /// The cost of a run that one scan covers.
    #[inline]
    fn run_cost(&self, from: Point, (direction, steps): (Direction, u32)) -> u64 {
        if steps == 0 {
            0
        } else {
            self.grid.step_cost(from, direction).saturating_mul(steps.into())
        }
    }
}

impl Problem for JumpProblem<'_> {
    type State = Node;
    type Action = Offset;
    type Cost = u64;

    fn start(&self) -> Node {
        Node { point: self.start, arrival: None }
    }

    #[inline]
    fn is_goal(&self, node: &Node) -> bool {
        self.goals.binary_search(&node.point).is_ok()
    }

    #[inline]
    fn successors(&self, node: &Node, mut visit: impl FnMut(Offset, Node, u64)) {
        let (grid, from) = (self.grid, node.point);
        let mut reach = |end: Node, cost| visit(Offset::between(from, end.point), end, cost);
        let directions = match node.arrival {
            Some(arrival) => self.table.onward(grid.index(from), arrival),
            None => grid.exits(from),
        };
        if self.goals.len() <= MOST_GOALS_FOR_JUMPS {
            return self.jumps(from, directions, reach);
        }
        for direction in directions {
            let end = Node { point: from.step(direction), arrival: Some(direction) };
            reach(end, grid.step_cost(from, direction));
        }
    }
}
