//! Which steps there are, and what each costs.

use super::geometry::{Direction, Directions, MAX_CELLS};
use crate::domains::names::named;

/// Where the wind comes from. A step with it costs 1, across it 2, and against it 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wind {
    /// From the left.
    West,
    /// From the top.
    North,
    /// From the right.
    East,
    /// From the bottom, as in the standard maze.
    #[default]
    South,
}

named!(Wind { West => "west", North => "north", East => "east", South => "south" });

/// The ways to move on a [`Grid`](super::Grid).
///
/// Searches add up whole numbers, so that equally long paths tie exactly: sums of `f64` square
/// roots differ in their last bits, and A* then expands every one of those paths.
/// [`length`](Self::length) turns such a cost into the figure that people expect.
///
/// ```
/// use heurist::domains::grid::{Direction, Moves};
///
/// let diagonal = Moves::Octile.cost(Direction::NorthEast).unwrap();
/// assert!((Moves::Octile.length(diagonal) - 2_f64.sqrt()).abs() < 1e-15);
/// assert_eq!(Moves::Orthogonal.cost(Direction::NorthEast), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Four ways, each of length 1.
    Orthogonal,
    /// Four ways, at the costs that the wind sets.
    Windy(Wind),
    /// Eight ways. A diagonal has length √2, and needs both cells at its sides clear. Between two
    /// water cells, both must be water.
    Octile,
    /// As `Octile`, but a diagonal may cut a corner: one clear cell at its sides is enough. It
    /// never passes between two walls.
    OctileCuttingCorners,
}

/// `DIAGONAL / STRAIGHT` is a convergent of √2, so no fraction with a smaller denominator lies
/// between the two. Paths have fewer steps than that, so these costs order them as √2 itself does.
pub(crate) const STRAIGHT: u64 = 543_339_720;
pub(crate) const DIAGONAL: u64 = 768_398_401;

const _: () = assert!(DIAGONAL.pow(2) == 2 * STRAIGHT.pow(2) + 1);
const _: () = assert!(STRAIGHT > MAX_CELLS as u64);

impl Moves {
    /// What a step into a cell of weight 1 costs in a search, if there is such a step.
    #[must_use]
    pub fn cost(self, direction: Direction) -> Option<u64> {
        match (self, Direction::DIAGONAL.contains(&direction)) {
            (Self::Octile | Self::OctileCuttingCorners, true) => Some(DIAGONAL),
            (Self::Octile | Self::OctileCuttingCorners, false) => Some(STRAIGHT),
            (_, true) => None,
            (Self::Orthogonal, false) => Some(1),
            (Self::Windy(wind), false) => Some(match Direction::STRAIGHT[wind as usize] {
                upwind if direction == upwind => 3,
                upwind if direction == upwind.opposite() => 1,
                _ => 2,
            }),
        }
    }

    /// The length of a path that a search found to cost `cost`.
    #[must_use]
    pub fn length(self, cost: u64) -> f64 {
        let unit = if self.is_octile() { STRAIGHT } else { 1 };
        (cost / unit) as f64 + (cost % unit) as f64 / unit as f64
    }

    /// Whether there are diagonal steps.
    #[inline]
    pub(crate) fn is_octile(self) -> bool {
        matches!(self, Self::Octile | Self::OctileCuttingCorners)
    }

    /// The directions in which there are steps.
    #[inline]
    pub(super) fn directions(self) -> Directions {
        if self.is_octile() { Directions::ALL } else { Directions::ALL.straight() }
    }

    /// Whether a corner may be crossed, given which of the two ways round it are legal.
    #[inline]
    pub(super) fn allows_diagonal(self, one_way: bool, other_way: bool) -> bool {
        one_way & other_way | (self == Self::OctileCuttingCorners) & (one_way | other_way)
    }
}
