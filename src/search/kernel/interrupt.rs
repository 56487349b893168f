//! The reasons for which an algorithm returns early.

use crate::search::{Limit, SearchError};

/// Why an [`Algorithm`](super::Algorithm) cannot go on. Pass it on with `?`.
///
/// ```
/// use heurist::{Limit, SearchError, search::kernel::{InsertError, Interrupt}};
///
/// assert!(matches!(Limit::Time.into(), Interrupt::Paused(Limit::Time)));
/// assert!(matches!(InsertError::SharedIndex.into(), Interrupt::Failed(SearchError::SharedIndex)));
/// ```
#[derive(Debug, thiserror::Error)]
pub enum Interrupt {
    /// A limit was reached. The next run resumes the algorithm, so it must have lost no node.
    #[error("paused by the {0}")]
    Paused(Limit),
    /// The problem or the heuristic is broken. The next run begins afresh.
    #[error(transparent)]
    Failed(#[from] SearchError),
}

#[cfg(feature = "parallel")]
impl Interrupt {
    /// The result of two workers together. A failure comes before a pause, since the worker that
    /// failed cannot be resumed. Otherwise the first interrupt is kept.
    pub(in crate::search) fn merge(
        first: Result<(), Self>,
        second: Result<(), Self>,
    ) -> Result<(), Self> {
        match (&first, &second) {
            (Err(Self::Paused(_)), Err(Self::Failed(_))) => second,
            _ => first.and(second),
        }
    }
}

impl From<Limit> for Interrupt {
    #[inline]
    fn from(limit: Limit) -> Self {
        Self::Paused(limit)
    }
}

/// The [`SearchError`]s of the same names that [`insert`](super::SearchGraph::insert) can meet.
/// Pass it on with `?`. It takes one byte, which keeps the innermost loop's values in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.widen())]
#[non_exhaustive]
pub enum InsertError {
    /// An estimate is negative or NaN.
    InvalidEstimate,
    /// A state's index is not below the state count.
    IndexOutOfRange,
    /// Two different states have one index.
    SharedIndex,
}

impl InsertError {
    /// This is no `From`, because callers rely on `SearchError` converting from nothing else: that
    /// is how `?` infers the error type of a closure.
    fn widen(self) -> SearchError {
        match self {
            Self::InvalidEstimate => SearchError::InvalidEstimate,
            Self::IndexOutOfRange => SearchError::IndexOutOfRange,
            Self::SharedIndex => SearchError::SharedIndex,
        }
    }
}

impl From<InsertError> for Interrupt {
    fn from(error: InsertError) -> Self {
        Self::Failed(error.widen())
    }
}
