//! The ways in which a problem can be broken.

use super::negative_cycle::NegativeCycle;
use crate::problem::Failure;

/// A search could not give an answer, because of the problem or the heuristic.
///
/// Finding no plan or reaching a limit is no error: see [`Outcome`](super::Outcome).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// A step's cost is negative or NaN, or the cost limit is NaN.
    #[error("a cost is negative or NaN; for negative steps, use `bellman_ford`")]
    InvalidCost,
    /// An estimate is negative or NaN.
    #[error("the heuristic gave a negative or NaN estimate")]
    InvalidEstimate,
    /// No plan was found, and some paths had to be dropped because their cost overflowed.
    #[error("every path that is left overflows the cost type; use a wider one")]
    Overflow,
    /// A step of the plan was missing when it was asked for again.
    #[error("a step of the plan is not among the successors; they must be the same on each call")]
    MissingStep,
    /// A state's [index](crate::problem::Indexed::index) is not below the state count.
    #[error("a state's index is not below `state_count`")]
    IndexOutOfRange,
    /// A weight is below 1, infinite or NaN.
    #[error("the weight must be a finite number of at least 1")]
    InvalidWeight,
    /// A beam's width is zero.
    #[error("the width of a beam must be at least 1")]
    InvalidWidth,
    /// The problem's [`try_successors`](crate::Problem::try_successors) failed.
    #[error("the successor function failed")]
    Problem(#[source] Failure),
    /// Two different states have one [index](crate::problem::Indexed::index). Only debug builds
    /// check this.
    #[error("two different states have the same index; `index` must depend on the whole state")]
    SharedIndex,
    /// An [algorithm](super::Algorithm) gave a path that does not lead from a start to a goal.
    #[error("the algorithm's path does not lead from a start to a goal")]
    NotAPlan,
    /// [`bellman_ford`](crate::bellman_ford) found that plans can be made ever cheaper.
    #[error(transparent)]
    NegativeCycle(NegativeCycle),
}

impl SearchError {
    /// The successor function's own error, if it is an `E`.
    #[must_use]
    pub fn downcast_ref<E: core::error::Error + 'static>(&self) -> Option<&E> {
        match self {
            Self::Problem(failure) => failure.downcast_ref(),
            _ => None,
        }
    }

    /// Takes out the successor function's own error.
    ///
    /// # Errors
    ///
    /// Returns `self` if it does not hold an `E`.
    pub fn downcast<E: core::error::Error + 'static>(self) -> Result<E, Self> {
        match self {
            Self::Problem(failure) => failure.downcast().map(|own| *own).map_err(Self::Problem),
            other => Err(other),
        }
    }
}
