//! The heuristics' names, and those that need no table.

use super::{Puzzle, Slide, State, grid::Grid};
use crate::{Heuristic, domains::names::named, heuristic::Incremental};

/// The heuristics by name, from the weakest to the strongest. All are admissible and consistent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Estimate {
    /// [`Misplaced`].
    Misplaced,
    /// [`Manhattan`].
    Manhattan,
    /// [`LinearConflict`].
    LinearConflict,
    /// [`Tables`](super::Tables), for sides 3 to 6.
    Tables,
}

named!(Estimate {
    Misplaced => "misplaced",
    Manhattan => "manhattan",
    LinearConflict => "linear-conflict",
    Tables => "tables",
});

/// Counts the tiles that are not in their place.
///
/// It is admissible because each of them must move, and a move takes one tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Misplaced;

/// Adds up the rows and columns between each tile and its place.
///
/// It is admissible because a move takes one tile by one row or one column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Manhattan;

/// [`Manhattan`], plus two moves for each tile that must leave its own row or column.
///
/// Tiles that stay within a line cannot pass each other. So of those that are in their own line,
/// all but a longest run in the right order must step out and back. It is admissible because
/// Manhattan distance counts no such step, and rows charge vertical steps and columns horizontal
/// ones. Counting the *pairs* in the wrong order is not, since one tile can make way for several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LinearConflict;

/// Any of those three, so that one compiled search serves them all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TableFree {
    Misplaced,
    Manhattan,
    LinearConflict,
}

/// Implements [`Heuristic`] and [`Incremental`] through a [`TableFree`]. The memo is the estimate.
macro_rules! table_free_heuristics {
    ($($heuristic:ty => $kind:expr),*) => {$(
        impl<const WORDS: usize> Heuristic<Puzzle<WORDS>> for $heuristic {
            #[inline]
            fn estimate(&self, puzzle: &Puzzle<WORDS>, state: &State<WORDS>) -> u32 {
                $kind(*self).total(&puzzle.grid, state)
            }
        }

        impl<const WORDS: usize> Incremental<Puzzle<WORDS>> for $heuristic {
            type Memo = u32;

            fn memo(&self, puzzle: &Puzzle<WORDS>, state: &State<WORDS>) -> u32 {
                self.estimate(puzzle, state)
            }

            #[inline]
            fn update(&self, on: &Puzzle<WORDS>, state: &State<WORDS>, h: &u32, slide: Slide) -> u32 {
                let [before, after] = $kind(*self).change(&on.grid, state, slide);
                h + after - before
            }

            #[inline]
            fn value(&self, h: &u32) -> u32 {
                *h
            }
        }
    )*};
}

table_free_heuristics! {
    Misplaced => |_| TableFree::Misplaced,
    Manhattan => |_| TableFree::Manhattan,
    LinearConflict => |_| TableFree::LinearConflict,
    TableFree => std::convert::identity
}

/// Indexes into [`Grid::place`].
const ROW: usize = 0;
const COLUMN: usize = 1;

impl TableFree {
    #[inline]
    fn total<const WORDS: usize>(self, grid: &Grid, state: &State<WORDS>) -> u32 {
        let manhattan = grid.tiles().map(|tile| grid.distance(state.cell(tile), tile));
        let conflicts = (0..grid.side)
            .map(|line| detours(grid, state, ROW, line) + detours(grid, state, COLUMN, line));
        match self {
            Self::Misplaced => grid.tiles().map(|tile| u32::from(state.cell(tile) != tile)).sum(),
            Self::Manhattan => manhattan.sum(),
            Self::LinearConflict => manhattan.chain(conflicts).sum(),
        }
    }

    /// The terms of the total that `slide` touches, before it and after it.
    #[inline]
    fn change<const WORDS: usize>(
        self,
        grid: &Grid,
        state: &State<WORDS>,
        slide: Slide,
    ) -> [u32; 2] {
        let Slide { tile, from, to } = slide;
        let [before, after] = [grid.distance(from, tile), grid.distance(to, tile)];
        match self {
            Self::Misplaced => return [before.min(1), after.min(1)],
            Self::Manhattan => return [before, after],
            Self::LinearConflict => {}
        }
        // Sliding along a line keeps its order, so only entering or leaving the tile's own matters.
        let axis = if from.abs_diff(to) == 1 { COLUMN } else { ROW };
        let line = grid.place(tile)[axis];
        if grid.place(from)[axis] != line && grid.place(to)[axis] != line {
            return [before, after];
        }
        let mut next = *state;
        next.swap([tile, grid.blank], from, to);
        [before + detours(grid, state, axis, line), after + detours(grid, &next, axis, line)]
    }
}

/// The moves that the tiles of one row or column need to get past each other.
#[inline]
fn detours<const WORDS: usize>(grid: &Grid, state: &State<WORDS>, axis: usize, line: u8) -> u32 {
    let (first, stride) = if axis == ROW { (line * grid.side, 1) } else { (line, grid.side) };
    // Patience sorting, with a bit for the top of each pile. A tile that starts no new pile does
    // not lengthen the longest run in the right order.
    let (mut tops, mut conflicts) = (0_u32, 0);
    for tile in (0..grid.side).map(|step| first + step * stride) {
        let place = grid.place(state.cell(tile));
        let bit = u32::from((place[axis] == line) & (tile != grid.blank)) << place[1 - axis];
        let higher = tops & bit.wrapping_neg();
        conflicts += u32::from(higher != 0);
        tops ^= bit | (higher & higher.wrapping_neg());
    }
    2 * conflicts
}
