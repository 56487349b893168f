//! A board, its goal, and the moves on it.

use std::{fmt, ops::RangeInclusive};

use super::ParseError;
use crate::domains::{ParseErrorKind, names::named, random::Random, text::text_form};

/// The way in which the blank goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Direction {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

named!(Direction { Up => "up", Down => "down", Left => "left", Right => "right" });

impl Direction {
    /// The move that takes this one back.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The next cell in this direction, unless `cell` is at that edge.
    pub(super) fn step(self, cell: usize, side: usize) -> Option<usize> {
        match self {
            Self::Up => cell.checked_sub(side),
            Self::Down => (cell / side + 1 < side).then_some(cell + side),
            Self::Left => (!cell.is_multiple_of(side)).then(|| cell - 1),
            Self::Right => (cell % side + 1 < side).then_some(cell + 1),
        }
    }
}

/// Where the blank ends, with the tiles in order around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// In the last cell, as on the toy.
    #[default]
    BlankLast,
    /// In the first cell, as in the research literature.
    BlankFirst,
}

named!(Goal { BlankLast => "blank-last", BlankFirst => "blank-first" });

impl Goal {
    /// The cell in which `tile` belongs, on a board of `cells` cells.
    fn home(self, tile: usize, cells: usize) -> usize {
        match self {
            Self::BlankLast => (tile + cells - 1) % cells,
            Self::BlankFirst => tile,
        }
    }
}

/// A square of numbered tiles with one blank, which is written as 0.
///
/// ```
/// use heurist::domains::npuzzle::{Board, Direction, Goal};
///
/// let board: Board = "1 2 3 / 4 5 6 / 7 _ 8".parse()?;
/// assert!(board.is_solvable(Goal::BlankLast));
/// assert!(board.after(Direction::Right).unwrap().is_solved(Goal::BlankLast));
/// assert_eq!(board.to_string(), "1\t2\t3\n4\t5\t6\n7\t0\t8");
/// # Ok::<(), heurist::domains::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) tiles: Vec<u8>,
}

text_form!(Board);

impl Board {
    /// The sides that a board may have.
    pub const SIDES: RangeInclusive<usize> = 2..=8;

    /// The board that has `tiles` row by row.
    ///
    /// # Errors
    ///
    /// Fails unless they are the numbers below the square of one of [`SIDES`](Self::SIDES).
    pub fn new(tiles: impl Into<Vec<u8>>) -> Result<Self, ParseError> {
        let tiles = tiles.into();
        Self::check_count(tiles.len())?;
        Self::first_fault(&tiles).map_or(Ok(Self { tiles }), |(_, error)| Err(error))
    }

    /// A board from which `goal` can be reached, each such board being equally likely.
    ///
    /// # Errors
    ///
    /// Fails unless `side` is one of [`SIDES`](Self::SIDES).
    pub fn generate(side: usize, goal: Goal, seed: u64) -> Result<Self, ParseError> {
        if !Self::SIDES.contains(&side) {
            return Err(ParseError::new(ParseErrorKind::OutOfRange, "a side from 2 to 8", side));
        }
        let mut board = Self { tiles: (0..(side * side) as u8).collect() };
        Random::new(seed).shuffle(&mut board.tiles);
        if !board.is_solvable(goal) {
            let first = if board.blank() < 2 { 2 } else { 0 };
            board.tiles.swap(first, first + 1);
        }
        Ok(board)
    }

    /// The number of rows, and of columns.
    #[must_use]
    pub fn side(&self) -> usize {
        self.tiles.len().isqrt()
    }

    /// The tiles row by row.
    #[must_use]
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// Whether every tile is in its place.
    #[must_use]
    pub fn is_solved(&self, goal: Goal) -> bool {
        self.homes(goal).enumerate().all(|(cell, home)| cell == home)
    }

    /// Whether `goal` can be reached.
    ///
    /// A move swaps two cells and takes the blank one step, so the parities of the permutation and
    /// of the blank's distance from home change together. A board is solvable just if they agree.
    #[must_use]
    pub fn is_solvable(&self, goal: Goal) -> bool {
        let homes: Vec<_> = self.homes(goal).collect();
        let inversions_at = |cell| homes[..cell].iter().filter(|&&home| home > homes[cell]).count();
        let inversions: usize = (0..homes.len()).map(inversions_at).sum();
        // Both corners in which the blank may belong have an even row plus column.
        let (blank, side) = (self.blank(), self.side());
        (inversions + blank / side + blank % side).is_multiple_of(2)
    }

    /// The board after a move, unless the blank is at that edge.
    #[must_use]
    pub fn after(&self, direction: Direction) -> Option<Self> {
        let mut next = self.clone();
        next.tiles.swap(self.blank(), direction.step(self.blank(), self.side())?);
        Some(next)
    }

    fn blank(&self) -> usize {
        self.tiles.iter().take_while(|&&tile| tile != 0).count()
    }

    fn homes(&self, goal: Goal) -> impl Iterator<Item = usize> {
        self.tiles.iter().map(move |&tile| goal.home(tile.into(), self.tiles.len()))
    }

    pub(super) fn check_count(count: usize) -> Result<(), ParseError> {
        if Self::SIDES.into_iter().any(|side| side * side == count) {
            return Ok(());
        }
        let kind = if count > 64 { ParseErrorKind::TooLarge } else { ParseErrorKind::Inconsistent };
        let found = if count > 64 { "more".to_owned() } else { count.to_string() };
        Err(ParseError::new(kind, "4, 9, 16, 25, 36, 49 or 64 cells", found))
    }

    /// The first cell whose tile is too high or a repeat, and an error that names a missing one.
    pub(super) fn first_fault(tiles: &[u8]) -> Option<(usize, ParseError)> {
        let name = |tile| if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") };
        let missing = (0..tiles.len() as u8).find(|tile| !tiles.contains(tile))?;
        tiles.iter().enumerate().find_map(|(cell, &tile)| {
            let (kind, found) = if usize::from(tile) >= tiles.len() {
                (ParseErrorKind::OutOfRange, format!("{tile}, beyond the last tile"))
            } else if tiles[..cell].contains(&tile) {
                (ParseErrorKind::Duplicate, format!("{} again", name(tile)))
            } else {
                return None;
            };
            let expected = format!("{}, which is missing", name(missing));
            Some((cell, ParseError::new(kind, expected, found)))
        })
    }
}

/// Rows of tab-separated numbers. With `{:#}`, aligned columns and `_` for the blank.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (side, aligned) = (self.side(), f.alternate());
        let width = if aligned && side > 3 { 2 } else { 1 };
        for (cell, &tile) in self.tiles.iter().enumerate() {
            match (cell, cell % side) {
                (0, _) => {}
                (_, 0) => f.write_str("\n")?,
                _ => f.write_str(if aligned { " " } else { "\t" })?,
            }
            match tile {
                0 if aligned => write!(f, "{:>width$}", '_')?,
                _ => write!(f, "{tile:>width$}")?,
            }
        }
        Ok(())
    }
}
