//! The puzzle as a beam search sees it.
//!
//! A beam needs an order among equally deep states, not a tight bound. Ordered by a bound alone it
//! does the easy moves first, and leaves distant tiles blocked by finished ones. So the score adds
//! the *squares* of the tiles' straight-line distances, which moves the distant tiles early.

use std::hash::{Hash, Hasher};

use super::{Direction, LinearConflict, Lookups, Puzzle, State, Tables};
use crate::{Heuristic, Problem, heuristic::Incremental, problem::InPlace};

pub(super) struct BeamPuzzle<'a, const WORDS: usize> {
    pub puzzle: Puzzle<WORDS>,
    pub tables: Option<&'a Tables>,
}

/// A state with the terms of its score, which each move updates.
#[derive(Clone, Copy)]
pub(super) struct Scored<const WORDS: usize> {
    state: State<WORDS>,
    lookups: Lookups,
    conflict: u32,
    squares: u32,
    /// Where the blank was before, so that the move back need not be scored.
    previous: u8,
}

impl<const WORDS: usize> PartialEq for Scored<WORDS> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<const WORDS: usize> Eq for Scored<WORDS> {}

impl<const WORDS: usize> Hash for Scored<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

impl<const WORDS: usize> BeamPuzzle<'_, WORDS> {
    /// What a move costs here. If no tile is more than `n` rows or columns from home, a score is at
    /// most `4 + n` times the moves that remain, and so stays admissible.
    #[inline]
    pub fn move_cost(&self) -> u32 {
        4 + u32::from(self.puzzle.grid.side - 1).max(7)
    }

    #[inline]
    fn square(&self, tile: u8, cell: u8) -> u32 {
        let (home, place) = (self.puzzle.grid.place(tile), self.puzzle.grid.place(cell));
        home.iter().zip(place).map(|(home, place)| u32::from(home.abs_diff(place)).pow(2)).sum()
    }
}

impl<const WORDS: usize> Problem for BeamPuzzle<'_, WORDS> {
    type State = Scored<WORDS>;
    type Action = Direction;
    type Cost = u32;

    fn start(&self) -> Scored<WORDS> {
        let (puzzle, state) = (&self.puzzle, self.puzzle.start());
        Scored {
            state,
            lookups: self.tables.map(|tables| tables.memo(puzzle, &state)).unwrap_or_default(),
            conflict: LinearConflict.memo(puzzle, &state),
            squares: puzzle.grid.tiles().map(|tile| self.square(tile, state.cell(tile))).sum(),
            previous: state.cell(puzzle.grid.blank),
        }
    }

    #[inline]
    fn is_goal(&self, scored: &Scored<WORDS>) -> bool {
        scored.squares == 0
    }

    #[inline]
    fn successors(&self, old: &Scored<WORDS>, mut visit: impl FnMut(Direction, Self::State, u32)) {
        let puzzle = &self.puzzle;
        puzzle.moves(&old.state, None, |slide, _| {
            if slide.from == old.previous {
                return;
            }
            let mut new = Scored { previous: slide.to, ..*old };
            puzzle.apply(&mut new.state, slide);
            if let Some(tables) = self.tables {
                new.lookups = tables.update(puzzle, &old.state, &old.lookups, slide);
            }
            new.conflict = LinearConflict.update(puzzle, &old.state, &old.conflict, slide);
            new.squares += self.square(slide.tile, slide.to);
            new.squares -= self.square(slide.tile, slide.from);
            visit(puzzle.direction(slide), new, self.move_cost());
        });
    }

    fn min_step_cost(&self) -> u32 {
        self.move_cost()
    }
}

/// The order of the beam.
pub(super) struct Score;

impl<const WORDS: usize> Heuristic<BeamPuzzle<'_, WORDS>> for Score {
    #[inline]
    fn estimate(&self, problem: &BeamPuzzle<'_, WORDS>, scored: &Scored<WORDS>) -> u32 {
        // A sum of the estimates has fewer ties than their maximum, so it ranks a layer better.
        let tables = match problem.tables {
            Some(_) => u32::from(scored.lookups.sums[0] + scored.lookups.sums[1]),
            None => 2 * scored.conflict,
        };
        tables + 2 * scored.conflict + scored.squares
    }
}
