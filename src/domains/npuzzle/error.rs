//! Why a solver gave no answer.

use super::Partition;
use crate::{SearchError, precomputed::BuildError};

/// A [`Solver`](super::Solver) could not answer. An unsolvable board or a limit is no error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// Tables were asked for, and there are none for boards of this side.
    #[error("there are no tables for {0}x{0} boards")]
    NoTables(usize),
    /// The partition that was asked for is not for boards of this side.
    #[error("the {0} tables are for {side}x{side} boards, and this one is {1}x{1}", side = .0.side())]
    WrongSide(Partition, usize),
    /// The goal that was given, of the first side, is not for a board of the second.
    #[error("the goal is {0}x{0}, and the board is {1}x{1}")]
    GoalSide(usize, usize),
    /// A table could not be built.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// A search failed.
    #[error(transparent)]
    Search(#[from] SearchError),
}
