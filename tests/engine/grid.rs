//! A grid with weighted cells, which may be endless.

use heurist::{
    Cost, Heuristic, Problem,
    problem::{Indexed, Reversible},
};

pub type Cell = (i32, i32);

/// A step costs what `weight` gives for the cell that it enters, and at least `least`.
pub struct Grid<C> {
    pub size: Cell,
    pub goal: Cell,
    pub weight: fn(Cell) -> C,
    pub least: C,
}

const MOVES: [(&str, Cell); 4] =
    [("up", (0, -1)), ("down", (0, 1)), ("left", (-1, 0)), ("right", (1, 0))];

/// A number that looks random and depends on the cell alone.
pub fn noise((x, y): Cell) -> u32 {
    let seed = (u64::from(x as u32) << 32 | u64::from(y as u32)).wrapping_add(1);
    let mixed = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

impl Grid<u32> {
    pub fn open(size: Cell, goal: Cell) -> Self {
        Self { size, goal, weight: |_| 1, least: 1 }
    }

    pub fn hilly(side: i32) -> Self {
        Self {
            weight: |cell| 1 + noise(cell) % 9,
            ..Self::open((side, side), (side - 1, side - 1))
        }
    }

    /// Too large to exhaust, with a goal too far to reach.
    pub fn endless() -> Self {
        Self::hilly(1 << 28)
    }
}

impl<C> Grid<C> {
    /// The steps out of `cell`, or with a negative `sign` into it. It is compiled only once.
    #[inline(never)]
    fn steps(&self, cell: Cell, sign: i32, visit: &mut dyn FnMut(&'static str, Cell, C)) {
        for (name, other) in self.neighbours(cell, sign) {
            visit(name, other, (self.weight)(if sign > 0 { other } else { cell }));
        }
    }

    pub fn neighbours(
        &self,
        (x, y): Cell,
        sign: i32,
    ) -> impl Iterator<Item = (&'static str, Cell)> {
        let (width, height) = self.size;
        let inside = move |(x, y): Cell| (0..width).contains(&x) && (0..height).contains(&y);
        let steps = MOVES.map(|(name, (dx, dy))| (name, (x + sign * dx, y + sign * dy)));
        steps.into_iter().filter(move |&(_, next)| inside((x, y)) && inside(next))
    }
}

impl<C: Cost> Problem for Grid<C> {
    type State = Cell;
    type Action = &'static str;
    type Cost = C;

    fn start(&self) -> Cell {
        (0, 0)
    }

    fn is_goal(&self, &cell: &Cell) -> bool {
        cell == self.goal
    }

    fn successors(&self, &cell: &Cell, mut visit: impl FnMut(&'static str, Cell, C)) {
        self.steps(cell, 1, &mut visit);
    }

    fn min_step_cost(&self) -> C {
        self.least
    }
}

impl<C: Cost> Reversible for Grid<C> {
    fn goals(&self, mut visit: impl FnMut(Cell)) {
        visit(self.goal);
    }

    fn predecessors(&self, &cell: &Cell, mut visit: impl FnMut(&'static str, Cell, C)) {
        self.steps(cell, -1, &mut visit);
    }
}

impl<C: Cost> Indexed for Grid<C> {
    fn state_count(&self) -> usize {
        self.size.0 as usize * self.size.1 as usize
    }

    fn index(&self, &(x, y): &Cell) -> usize {
        y as usize * self.size.0 as usize + x as usize
    }
}

/// The least cost of the steps to a cell.
#[derive(Clone, Copy)]
pub struct Manhattan(pub Cell);

impl<C: Cost> Heuristic<Grid<C>> for Manhattan {
    fn estimate(&self, grid: &Grid<C>, &(x, y): &Cell) -> C {
        grid.least.scale((x.abs_diff(self.0.0) + y.abs_diff(self.0.1)).into())
    }
}

pub fn both_ways<C>(grid: &Grid<C>) -> [Manhattan; 2] {
    [Manhattan(grid.goal), Manhattan((0, 0))]
}
