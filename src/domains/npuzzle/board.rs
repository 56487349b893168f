//! A board, and the moves on it.

use std::{fmt, ops::RangeInclusive};

use super::{Goal, ParseError};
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
    pub const SIDES: RangeInclusive<usize> = 2..=16;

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

    /// The board of `side` that `goal` describes.
    ///
    /// ```
    /// use heurist::domains::npuzzle::{Board, Goal};
    ///
    /// assert_eq!(Board::solved(3, Goal::Spiral)?.tiles(), [1, 2, 3, 8, 0, 4, 7, 6, 5]);
    /// # Ok::<(), heurist::domains::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails unless `side` is one of [`SIDES`](Self::SIDES).
    pub fn solved(side: usize, goal: Goal) -> Result<Self, ParseError> {
        if !Self::SIDES.contains(&side) {
            return Err(ParseError::new(ParseErrorKind::OutOfRange, "a side from 2 to 16", side));
        }
        Ok(Self { tiles: goal.tiles(side) })
    }

    /// A board from which `goal` can be reached, each such board being equally likely.
    ///
    /// # Errors
    ///
    /// Fails unless `side` is one of [`SIDES`](Self::SIDES).
    pub fn generate(side: usize, goal: Goal, seed: u64) -> Result<Self, ParseError> {
        Ok(Self::solved(side, goal)?.shuffled(seed))
    }

    /// A board from which this one can be reached, each such board being equally likely.
    ///
    /// ```
    /// let goal: heurist::domains::npuzzle::Board = "8 0 7 / 6 5 4 / 3 2 1".parse()?;
    /// assert!(goal.shuffled(1).can_reach(&goal));
    /// # Ok::<(), heurist::domains::ParseError>(())
    /// ```
    #[must_use]
    pub fn shuffled(&self, seed: u64) -> Self {
        let mut board = Self { tiles: Goal::BlankFirst.tiles(self.side()) };
        Random::new(seed).shuffle(&mut board.tiles);
        if !board.can_reach(self) {
            let first = if board.blank() < 2 { 2 } else { 0 };
            board.tiles.swap(first, first + 1);
        }
        board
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
        self.tiles == goal.tiles(self.side())
    }

    /// Whether `goal` [can be reached](Self::can_reach).
    #[must_use]
    pub fn is_solvable(&self, goal: Goal) -> bool {
        self.can_reach(&Self { tiles: goal.tiles(self.side()) })
    }

    /// Whether moves lead from this board to `goal`. None lead to a board of another side.
    ///
    /// A move swaps two cells and takes the blank one step, so the parities of the permutation and
    /// of the blank's distance from home change together. The goal can be reached just if they agree.
    ///
    /// ```
    /// let board: heurist::domains::npuzzle::Board = "1 2 / 3 0".parse()?;
    /// assert!(board.can_reach(&"0 1 / 3 2".parse()?) && !board.can_reach(&"2 1 / 3 0".parse()?));
    /// # Ok::<(), heurist::domains::ParseError>(())
    /// ```
    #[must_use]
    pub fn can_reach(&self, goal: &Self) -> bool {
        let (side, home_of) = (self.side(), goal.cells());
        if goal.side() != side {
            return false;
        }
        let homes: Vec<_> = self.tiles.iter().map(|&tile| home_of[usize::from(tile)]).collect();
        let inversions_at = |cell| homes[..cell].iter().filter(|&&home| home > homes[cell]).count();
        let inversions: usize = (0..homes.len()).map(inversions_at).sum();
        let [here, there] = [self.blank(), goal.blank()].map(|cell| cell / side + cell % side);
        (inversions + here + there).is_multiple_of(2)
    }

    /// The board after a move, unless the blank is at that edge.
    #[must_use]
    pub fn after(&self, direction: Direction) -> Option<Self> {
        let mut next = self.clone();
        next.tiles.swap(self.blank(), direction.step(self.blank(), self.side())?);
        Some(next)
    }

    pub(super) fn blank(&self) -> usize {
        self.tiles.iter().take_while(|&&tile| tile != 0).count()
    }

    /// The cell of each tile, the blank first.
    pub(super) fn cells(&self) -> Vec<usize> {
        let mut cells = vec![0; self.tiles.len()];
        self.tiles.iter().enumerate().for_each(|(cell, &tile)| cells[usize::from(tile)] = cell);
        cells
    }

    pub(super) fn check_count(count: usize) -> Result<(), ParseError> {
        if Self::SIDES.into_iter().any(|side| side * side == count) {
            return Ok(());
        }
        let (kind, found) = match count > Self::SIDES.end().pow(2) {
            true => (ParseErrorKind::TooLarge, "more".to_owned()),
            false => (ParseErrorKind::Inconsistent, count.to_string()),
        };
        Err(ParseError::new(kind, "a square of 4, 9, 16 and so on up to 256 cells", found))
    }

    /// The first cell whose tile is too high or a repeat, and an error that names a missing one.
    pub(super) fn first_fault(tiles: &[u8]) -> Option<(usize, ParseError)> {
        let name = |tile| if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") };
        let missing = (0..=u8::MAX).take(tiles.len()).find(|tile| !tiles.contains(tile))?;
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
        let width = if aligned { (self.tiles.len() - 1).ilog10() as usize + 1 } else { 1 };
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
