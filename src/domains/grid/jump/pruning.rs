//! Canonical pruning: the successors that a cell needs, given the step that entered it.
//!
//! A successor is pruned if the parent reaches it, within the 3x3 cells around, at a lower cost or
//! at the same cost with a last step of higher [precedence]. On uniform ground these are the rules
//! of jump point search; with weights they follow Carlson and others, "Optimal Pathfinding on
//! Weighted Grid Maps" (2023).
//!
//! No cell loses its optimal cost, even if a search keeps only one arrival for each cell. Among
//! the last steps of the optimal paths to a cell, take the one of highest precedence. By induction
//! on cost, some optimal arrival reaches the cell where that step begins, and it cannot prune the
//! step: the other way would be cheaper than optimal, or end in a step of higher precedence.

use std::collections::HashMap;

use crate::domains::grid::{
    cells::Grid,
    geometry::{Direction, Directions, Point},
    moves::Moves,
};

/// The directions that a canonical path takes first: the diagonals, or with four moves, north and
/// south. A scan in one of them branches into scans in the other, *secondary* directions.
#[inline]
pub(super) fn primary(moves: Moves) -> Directions {
    if moves.is_octile() { Directions::DIAGONAL } else { Directions::VERTICAL }
}

/// The directions that a path may go on in, after a step in `direction` on uniform ground.
pub(super) fn natural(moves: Moves, direction: Direction) -> Directions {
    let branches = match primary(moves).has(direction) {
        true if moves.is_octile() => Directions::from_iter(direction.sides()),
        true => Directions::from_iter([Direction::West, Direction::East]),
        false => Directions::NONE,
    };
    branches.with(direction, true)
}

/// Breaks ties between last steps. The lower value wins, so secondary steps come last in a path.
fn precedence(moves: Moves, direction: Direction) -> u8 {
    8 * u8::from(primary(moves).has(direction)) + direction as u8
}

/// How paths may go on from a cell. The default is the rule of a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Rule {
    /// The directions that are not pruned, for each direction of arrival.
    successors: [Directions; 8],
    /// The arrivals that make the cell a jump point: it has a forced neighbour, or the next step
    /// in the same direction has another weight.
    pub jump_point: Directions,
    /// The arrivals after which the same direction is blocked or pruned.
    pub blocked: Directions,
}

impl Rule {
    #[inline]
    pub fn after(&self, arrival: Direction) -> Directions {
        self.successors[arrival as usize]
    }

    fn at(grid: &Grid, cell: Point) -> Self {
        let (moves, local) = (grid.moves(), LocalGraph::around(grid, cell));
        let mut rule = Self::default();
        for arrival in Directions::ALL {
            if !grid.exits(cell.step(arrival.opposite())).has(arrival) {
                continue;
            }
            let kept = local.canonical_successors(arrival);
            let is_forced = kept.and(natural(moves, arrival)) != kept;
            let changes_weight =
                kept.has(arrival) && grid.weight(cell.step(arrival)) != grid.weight(cell);
            rule.successors[arrival as usize] = kept;
            rule.jump_point = rule.jump_point.with(arrival, is_forced || changes_weight);
            rule.blocked = rule.blocked.with(arrival, !kept.has(arrival));
        }
        rule
    }

    /// The rule that prunes nothing, which is sound for any cell with these exits.
    fn unpruned(exits: Directions) -> Self {
        Self { successors: [exits; 8], jump_point: Directions::ALL, blocked: Directions::NONE }
    }
}

/// The steps among the 3x3 cells around a cell, which are numbered in reading order.
struct LocalGraph {
    moves: Moves,
    exits: [Directions; 9],
    weights: [u64; 9],
    lengths: [u64; 8],
}

impl LocalGraph {
    const MIDDLE: usize = 4;

    fn around(grid: &Grid, middle: Point) -> Self {
        let lengths = std::array::from_fn(|way| grid.cost(Direction::ALL[way]));
        let mut local =
            Self { moves: grid.moves(), exits: [Directions::NONE; 9], weights: [0; 9], lengths };
        for cell in grid.around(middle) {
            let (row, column) = (cell.row + 1 - middle.row, cell.column + 1 - middle.column);
            let stays_inside = |way: &Direction| {
                let end = Point::new(row, column).step(*way);
                end.row < 3 && end.column < 3
            };
            let place = (3 * row + column) as usize;
            local.exits[place] = grid.exits(cell).filter(stays_inside).collect();
            local.weights[place] = grid.weight_at(grid.index(cell)).into();
        }
        local
    }

    /// Where a step leads, and what it costs.
    fn step(&self, from: usize, direction: Direction) -> (usize, u64) {
        let (down, right) = direction.offset();
        let to = from.wrapping_add_signed((3 * down + right) as isize);
        (to, self.lengths[direction as usize] * self.weights[to])
    }

    fn canonical_successors(&self, arrival: Direction) -> Directions {
        let (parent, _) = self.step(Self::MIDDLE, arrival.opposite());
        // A path's cost and then its precedence, as one number.
        let rank = |cost: u64, last| cost << 8 | u64::from(precedence(self.moves, last));
        // For each cell, the best path of at most two steps from the parent.
        let mut best = [u64::MAX; 9];
        best[parent] = 0;
        for first in self.exits[parent] {
            let (between, so_far) = self.step(parent, first);
            best[between] = best[between].min(rank(so_far, first));
            for last in self.exits[between] {
                let (end, cost) = self.step(between, last);
                best[end] = best[end].min(rank(so_far + cost, last));
            }
        }
        let (_, so_far) = self.step(parent, arrival);
        let is_best = |&last: &Direction| {
            let (end, cost) = self.step(Self::MIDDLE, last);
            best[end] == rank(so_far + cost, last)
        };
        self.exits[Self::MIDDLE].filter(is_best).collect()
    }
}

/// The terrain and the weights of the 3x3 cells around a cell, which decide its [`Rule`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Neighbourhood([u32; 3]);

impl Neighbourhood {
    pub fn of(grid: &Grid, cell: Point) -> Self {
        let columns = [cell.step(Direction::West), cell, cell.step(Direction::East)];
        Self(columns.map(|middle| Self::column(grid, middle)))
    }

    /// The neighbourhood of `cell`, given that this is the one of the cell to its west.
    pub fn shifted(self, grid: &Grid, cell: Point) -> Self {
        Self([self.0[1], self.0[2], Self::column(grid, cell.step(Direction::East))])
    }

    /// Ten bits for each of three cells, which are zero for a wall and outside the grid.
    #[inline]
    fn column(grid: &Grid, middle: Point) -> u32 {
        let code = |cell| match grid.terrain(cell).map_or(0, |terrain| terrain as u32) {
            0 => 0,
            terrain => terrain << 8 | u32::from(grid.weight_at(grid.index(cell))),
        };
        let (above, below) = (middle.step(Direction::North), middle.step(Direction::South));
        code(above) << 20 | code(middle) << 10 | code(below)
    }

    /// A multiplicative hash.
    fn cache_slot(self) -> usize {
        let mix = |hash: u64, &column: &u32| {
            (hash.rotate_left(32) ^ u64::from(column)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        (self.0.iter().fold(0, mix) >> (u64::BITS - CACHE_SLOTS.ilog2())) as usize
    }
}

const CACHE_SLOTS: usize = 1024;

/// The distinct rules of a grid, numbered so that a cell stores two bytes.
#[derive(Clone, Debug)]
pub(super) struct Rules {
    rules: Vec<Rule>,
    numbers: HashMap<Rule, u16>,
    /// Recent neighbourhoods. Most maps repeat a few hundred of them.
    cache: Vec<(Neighbourhood, u16)>,
}

impl Rules {
    pub fn new() -> Self {
        // The cache starts out saying that a cell among walls has rule 0.
        let rules = vec![Rule::default()];
        Self { rules, numbers: HashMap::new(), cache: vec![Default::default(); CACHE_SLOTS] }
    }

    #[inline]
    pub fn get(&self, number: u16) -> &Rule {
        &self.rules[usize::from(number)]
    }

    /// The number of the rule of `cell`, which has this `neighbourhood`.
    pub fn number(&mut self, grid: &Grid, cell: Point, neighbourhood: Neighbourhood) -> u16 {
        let slot = neighbourhood.cache_slot();
        if self.cache[slot].0 != neighbourhood {
            let mut rule = Rule::at(grid, cell);
            // Noisy weights can use up the numbers. The last 256 are kept for the unpruned rules.
            if self.rules.len() > usize::from(u16::MAX - 256) && !self.numbers.contains_key(&rule) {
                rule = Rule::unpruned(grid.exits(cell));
            }
            let number = *self.numbers.entry(rule).or_insert_with(|| {
                self.rules.push(rule);
                (self.rules.len() - 1) as u16
            });
            self.cache[slot] = (neighbourhood, number);
        }
        self.cache[slot].1
    }
}
