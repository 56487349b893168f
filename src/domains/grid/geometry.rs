//! Points and directions.

use std::fmt;

use crate::domains::names::named;

/// The most cells that a grid may have.
pub(super) const MAX_CELLS: usize = 1 << 28;

/// A cell of a grid, counted from 0 at the top left. It is written `row,column`.
///
/// ```
/// use heurist::domains::grid::{Direction, Point};
///
/// let point = Point::new(1, 34).step(Direction::South);
/// assert_eq!((point.row(), point.to_string()), (2, "2,34".into()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    pub(crate) row: u32,
    pub(crate) column: u32,
}

impl Point {
    /// The point in `row` and `column`.
    #[inline]
    #[must_use]
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// The row, which Moving AI files call y.
    #[inline]
    #[must_use]
    pub const fn row(self) -> u32 {
        self.row
    }

    /// The column, which Moving AI files call x.
    #[inline]
    #[must_use]
    pub const fn column(self) -> u32 {
        self.column
    }

    /// The neighbour in `direction`. Above row 0 and left of column 0 it is outside every grid.
    #[inline]
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        self.advance(direction, 1)
    }

    #[inline]
    pub(crate) const fn advance(self, direction: Direction, steps: u32) -> Self {
        let (down, right) = direction.offset();
        Self {
            row: self.row.wrapping_add_signed(down * steps as i32),
            column: self.column.wrapping_add_signed(right * steps as i32),
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

/// A step to a neighbouring cell. North is up, and steps are named `up`, `down-left` and so on.
///
/// Successors are generated in the order of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Direction {
    /// One column left.
    West,
    /// One row up.
    North,
    /// One column right.
    East,
    /// One row down.
    South,
    /// Up and left.
    NorthWest,
    /// Up and right.
    NorthEast,
    /// Down and right.
    SouthEast,
    /// Down and left.
    SouthWest,
}

named!(Direction {
    West => "left",
    North => "up",
    East => "right",
    South => "down",
    NorthWest => "up-left",
    NorthEast => "up-right",
    SouthEast => "down-right",
    SouthWest => "down-left",
});

impl Direction {
    /// Clockwise, so that a quarter turn is the next one.
    pub(crate) const STRAIGHT: [Self; 4] = [Self::West, Self::North, Self::East, Self::South];
    /// Each lies between the straight direction of the same position and the next.
    pub(crate) const DIAGONAL: [Self; 4] =
        [Self::NorthWest, Self::NorthEast, Self::SouthEast, Self::SouthWest];

    /// The change of row and of column.
    #[inline]
    pub(crate) const fn offset(self) -> (i32, i32) {
        const OFFSETS: [(i32, i32); 8] =
            [(0, -1), (-1, 0), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, 1), (1, -1)];
        OFFSETS[self as usize]
    }

    /// The direction after that many clockwise quarter turns.
    #[inline]
    pub(crate) const fn turned(self, quarters: usize) -> Self {
        Self::ALL[self as usize & 4 | (self as usize + quarters) & 3]
    }

    #[inline]
    pub(crate) const fn opposite(self) -> Self {
        self.turned(2)
    }

    /// The two straight directions that make up a diagonal one.
    #[inline]
    pub(crate) const fn sides(self) -> [Self; 2] {
        let first = Self::STRAIGHT[self as usize & 3];
        [first, first.turned(1)]
    }
}

/// A set of directions in one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Directions(u8);

impl Directions {
    pub const NONE: Self = Self(0);
    pub const VERTICAL: Self = Self::NONE.with(Direction::North, true).with(Direction::South, true);
    pub const DIAGONAL: Self = Self(0xF0);
    pub const ALL: Self = Self(u8::MAX);

    /// The value of `function` for every set, for [`look_up`](Self::look_up).
    pub fn tabulate<T>(function: impl Fn(Self) -> T) -> [T; 256] {
        std::array::from_fn(|bits| function(Self(bits as u8)))
    }

    #[inline]
    pub const fn look_up<T: Copy>(self, table: &[T; 256]) -> T {
        table[self.0 as usize]
    }

    #[inline]
    pub const fn has(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 != 0
    }

    /// This set, with `direction` added if `wanted`.
    #[inline]
    pub const fn with(self, direction: Direction, wanted: bool) -> Self {
        Self(self.0 | (wanted as u8) << direction as u8)
    }

    #[inline]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub const fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub const fn straight(self) -> Self {
        self.without(Self::DIAGONAL)
    }
}

impl From<Direction> for Directions {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::NONE.with(direction, true)
    }
}

impl FromIterator<Direction> for Directions {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        directions.into_iter().fold(Self::NONE, |set, direction| set.with(direction, true))
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let first = *Direction::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}
