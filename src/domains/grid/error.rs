//! Why a query or an edit of a grid fails.

use super::geometry::Point;
use crate::SearchError;

/// A query or an edit does not fit its grid, or a search failed. Finding no path is not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// A point is outside the grid.
    #[error("{point} is outside the maze, which runs from 0,0 to {last}")]
    #[non_exhaustive]
    Outside {
        /// The point.
        point: Point,
        /// The grid's bottom right corner.
        last: Point,
    },
    /// An endpoint of a [`Route`](super::Route) is a wall.
    #[error("{0} is a wall")]
    Wall(Point),
    /// Jump point search was asked for on a grid whose moves are not octile.
    #[error("jump point search needs a map with diagonal moves")]
    NotOctile,
    /// Manhattan distance was asked for on a grid with diagonal moves.
    #[error("Manhattan distance overestimates where moves are diagonal; use octile distance")]
    Inadmissible,
    /// The search failed.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// A weight of 0 was given for this point.
    #[error("the weight of {0} must be from 1 to 255, not 0")]
    ZeroWeight(Point),
}
