//! The puzzle as a search problem.

use super::{Board, Direction, Goal, State, grid::Grid, symmetry::Symmetry};
use crate::{
    Problem,
    problem::{InPlace, Reversible},
};

/// The problem of solving a [`Board`], with states of `WORDS` words.
///
/// One word holds a side of up to 4, four words up to 6, seven up to 8, and 32 any board.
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
    /// States hold the board turned by this, so that one set of tables serves all goals that have
    /// the blank in a like place, such as a corner.
    symmetry: Symmetry,
    /// For each tile of a state, its number on the board as it was given.
    numbers: Vec<u8>,
    start: State<WORDS>,
    pub(super) goal: State<WORDS>,
}

/// A puzzle whose states hold any board.
pub(super) type AnyPuzzle = Puzzle<32>;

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
        Self::with_goal(board, &Board { tiles: goal.tiles(board.side()) })
    }

    /// The problem of getting from `board` to `goal`. `None` if they need more words, or differ in
    /// their side. Ask [`Board::can_reach`] before you search.
    ///
    /// ```
    /// use heurist::{astar, domains::npuzzle::{Manhattan, Puzzle}};
    ///
    /// let puzzle = Puzzle::<1>::with_goal(&"1 2 / 3 0".parse()?, &"0 1 / 3 2".parse()?).unwrap();
    /// assert_eq!(astar(&puzzle, Manhattan).run()?.cost(), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_goal(board: &Board, goal: &Board) -> Option<Self> {
        let (side, count) = (board.side(), board.tiles.len());
        if goal.side() != side || count > State::<WORDS>::CAPACITY {
            return None;
        }
        let symmetry = Symmetry::normalising(goal.blank(), side);
        let turned = |board: &Board| -> Vec<u8> {
            board.cells().into_iter().map(|cell| symmetry.apply(cell) as u8).collect()
        };
        let (homes, mut numbers) = (turned(goal), vec![0; count]);
        homes.iter().zip(0..=u8::MAX).for_each(|(&home, tile)| numbers[usize::from(home)] = tile);
        Some(Self {
            grid: Grid::new(side, homes[0]),
            symmetry,
            numbers,
            start: State::new(homes.iter().copied().zip(turned(board))),
            goal: State::new(homes.iter().map(|&home| (home, home))),
        })
    }

    /// The same puzzle with states of `N` words, which must hold it.
    pub(super) fn resized<const N: usize>(&self) -> Puzzle<N> {
        let Self { grid, symmetry, numbers, start, goal } = self.clone();
        let tiles = || grid.tiles().chain([grid.blank]);
        let resize = |state: State<WORDS>| State::new(tiles().map(|tile| (tile, state.cell(tile))));
        Puzzle { start: resize(start), goal: resize(goal), grid, symmetry, numbers }
    }

    /// The board that `state` stands for.
    #[must_use]
    pub fn board(&self, state: &State<WORDS>) -> Board {
        let number_in = |cell| {
            let tile = state.tile(self.symmetry.apply(cell) as u8);
            self.numbers.get(usize::from(tile)).copied().unwrap_or(0)
        };
        Board { tiles: (0..self.numbers.len()).map(number_in).collect() }
    }

    /// The move of the blank into `cell`, which is beside it.
    pub(super) fn slide_into(&self, state: &State<WORDS>, cell: u8) -> Slide {
        Slide { tile: state.tile(cell), from: cell, to: state.cell(self.grid.blank) }
    }

    /// The way in which the blank goes, on the board as it was given.
    #[inline]
    pub(super) fn direction(&self, slide: Slide) -> Direction {
        self.symmetry.direction(slide.to, slide.from)
    }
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
        let to = state.cell(self.grid.blank);
        for &from in self.grid.neighbours(to) {
            if last.is_none_or(|last| last.to != from) {
                visit(Slide { tile: state.tile(from), from, to }, 1);
            }
        }
    }

    #[inline]
    fn apply(&self, state: &mut State<WORDS>, slide: Slide) {
        state.swap([slide.tile, self.grid.blank], slide.from, slide.to);
    }

    #[inline]
    fn undo(&self, state: &mut State<WORDS>, slide: Slide) {
        self.apply(state, slide);
    }
}
