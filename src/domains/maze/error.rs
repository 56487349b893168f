//! Why a question about a grid has no answer.

use super::Point;
use crate::SearchError;

/// A question does not fit its grid, or its search failed. Finding no path is not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// An endpoint is outside the grid.
    #[error("{point} is outside the maze, which runs from 0,0 to {last}")]
    #[non_exhaustive]
    Outside {
        /// The endpoint.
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
}
