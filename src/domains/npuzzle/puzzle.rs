//! The puzzle as a search problem.

use super::{Board, Direction, Goal, State, grid::Grid};
use crate::{
    Problem,
    problem::{InPlace, Reversible},
};

/// The problem of solving a [`Board`], with states of `WORDS` words.
///
/// One word holds a side of up to 4, four words up to 6, and seven words any board.
///
/// ```
/// use heurist::{astar, idastar};
/// use heurist::domains::npuzzle::{Goal, LinearConflict, Manhattan, Puzzle};
///
/// let puzzle = Puzzle::<1>::new(&"0 3 8 / 4 1 7 / 2 6 5".parse()?, Goal::BlankLast).unwrap();
/// assert_eq!(astar(&puzzle, Manhattan).run()?.cost(), Some(24));
/// assert_eq!(idastar(&puzzle, LinearConflict).in_place().run()?.cost(), Some(24));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle<const WORDS: usize> {
    pub(super) grid: Grid,
    /// States always have tile `t` belong in cell `t`. For a goal with the blank last they hold
    /// the board turned half round and renumbered, so that heuristics and tables serve both goals.
    turned: bool,
    start: State<WORDS>,
    goal: State<WORDS>,
}

/// A puzzle whose states hold any board.
pub(super) type AnyPuzzle = Puzzle<7>;

/// A move of a [`Puzzle`] that is made in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    pub(super) tile: u8,
    pub(super) from: u8,
    pub(super) to: u8,
}

impl<const WORDS: usize> Puzzle<WORDS> {
    /// `None` if the board needs more words. Ask [`Board::is_solvable`] before you search.
    #[must_use]
    pub fn new(board: &Board, goal: Goal) -> Option<Self> {
        let (grid, turned) = (Grid::new(board.side()), goal == Goal::BlankLast);
        let count = grid.cell_count() as u8;
        let placements = board.tiles().iter().copied().zip(0..);
        (usize::from(count) <= State::<WORDS>::CAPACITY).then(|| Self {
            grid,
            turned,
            start: State::new(placements.map(|placement| turn(turned, count, placement))),
            goal: State::new((0..count).zip(0..)),
        })
    }

    /// The same puzzle with states of `N` words, which must hold it.
    pub(super) fn resized<const N: usize>(&self) -> Puzzle<N> {
        let tiles = || self.grid.tiles().chain([0]);
        let resize =
            |state: &State<WORDS>| State::new(tiles().map(|tile| (tile, state.cell(tile))));
        let (start, goal) = (resize(&self.start), resize(&self.goal));
        Puzzle { grid: self.grid.clone(), turned: self.turned, start, goal }
    }

    /// The board that `state` stands for.
    #[must_use]
    pub fn board(&self, state: &State<WORDS>) -> Board {
        let count = self.grid.cell_count() as u8;
        let tile_in = |cell| {
            let (_, cell) = turn(self.turned, count, (0, cell));
            turn(self.turned, count, (state.tile(cell), 0)).0
        };
        Board { tiles: (0..count).map(tile_in).collect() }
    }

    /// The way in which the blank goes, on the board as it was given.
    #[inline]
    pub(super) fn direction(&self, slide: Slide) -> Direction {
        let forwards = (slide.from > slide.to) != self.turned;
        match (slide.from.abs_diff(slide.to) == 1, forwards) {
            (true, true) => Direction::Right,
            (true, false) => Direction::Left,
            (false, true) => Direction::Down,
            (false, false) => Direction::Up,
        }
    }
}

/// A tile and its cell, on a board that is `turned` or not. Turning twice changes nothing.
fn turn(turned: bool, count: u8, (tile, cell): (u8, u8)) -> (u8, u8) {
    if turned { ((count - tile % count) % count, count - 1 - cell) } else { (tile, cell) }
}

impl<const WORDS: usize> Problem for Puzzle<WORDS> {
    type State = State<WORDS>;
    type Action = Direction;
    type Cost = u32;

    fn start(&self) -> State<WORDS> {
        self.start
    }

    #[inline]
    fn is_goal(&self, state: &State<WORDS>) -> bool {
        *state == self.goal
    }

    #[inline]
    fn successors(&self, state: &State<WORDS>, mut visit: impl FnMut(Direction, Self::State, u32)) {
        self.moves(state, None, |slide, cost| {
            let mut next = *state;
            self.apply(&mut next, slide);
            visit(self.direction(slide), next, cost);
        });
    }

    fn min_step_cost(&self) -> u32 {
        1
    }
}

impl<const WORDS: usize> Reversible for Puzzle<WORDS> {
    fn goals(&self, mut visit: impl FnMut(State<WORDS>)) {
        visit(self.goal);
    }

    #[inline]
    fn predecessors(
        &self,
        state: &Self::State,
        mut visit: impl FnMut(Direction, Self::State, u32),
    ) {
        self.successors(state, |direction, next, cost| visit(direction.opposite(), next, cost));
    }
}

impl<const WORDS: usize> InPlace for Puzzle<WORDS> {
    type Move = Slide;

    #[inline]
    fn moves(&self, state: &State<WORDS>, last: Option<Slide>, mut visit: impl FnMut(Slide, u32)) {
        let to = state.blank();
        for &from in self.grid.neighbours(to) {
            if last.is_none_or(|last| last.to != from) {
                visit(Slide { tile: state.tile(from), from, to }, 1);
            }
        }
    }

    #[inline]
    fn apply(&self, state: &mut State<WORDS>, slide: Slide) {
        state.swap(slide.tile, slide.from, slide.to);
    }

    #[inline]
    fn undo(&self, state: &mut State<WORDS>, slide: Slide) {
        self.apply(state, slide);
    }
}
