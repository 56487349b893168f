//! Why a table could not be built, saved or loaded.

use super::LostStep;
use crate::{problem::Failure, search::Limit};

/// A table could not be built. Half a table would give wrong estimates, so none is kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// One of the builder's [limits](super::Builder::limits) was reached, or memory ran out.
    #[error("building a table was stopped by the {0}")]
    Stopped(Limit),
    /// A step's cost is negative or NaN.
    #[error("a step has a negative or NaN cost")]
    InvalidCost,
    /// A distance does not fit the cost type.
    #[error("a distance overflows the table's cost type; use a wider one")]
    Overflow,
    /// An abstract goal or predecessor is not below the abstraction's size.
    #[error("an abstract state's index is not below `size`")]
    IndexOutOfRange,
    /// The problem's [`try_successors`](crate::Problem::try_successors) failed.
    #[error("the successor function failed")]
    Problem(#[source] Failure),
    /// A [`Projection`](super::Projection) hides a real step, or makes it costlier.
    #[error("the projection loses a real step: {0}")]
    LostStep(LostStep),
}

impl BuildError {
    /// Takes out the successor function's own error.
    ///
    /// # Errors
    ///
    /// Returns `self` if it does not hold an `E`.
    pub fn downcast<E: core::error::Error + 'static>(self) -> Result<E, Self> {
        let Self::Problem(failure) = self else { return Err(self) };
        failure.downcast().map(|own| *own).map_err(Self::Problem)
    }
}

/// A table could not be saved or loaded.
#[cfg(feature = "persist")]
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The operating system refused.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file is something else.
    #[error("the file is not a saved table")]
    NotATable,
    /// The file has a version of the format that this release does not know.
    #[error("the table has format version {0}, which this release cannot read")]
    UnknownVersion(u32),
    /// The table was built under another name, or for other states, steps or costs. For a
    /// [`Hierarchy`](super::Hierarchy), the order in which the problem gives them counts too.
    #[error(
        "the table was built for something else: the name, the graph or the order of its states \
         differs"
    )]
    Foreign,
    /// The file ends too soon.
    #[error("the file is truncated")]
    Truncated,
    /// The file does not match its checksum, or goes on after it.
    #[error("the file is corrupt")]
    Corrupt,
    /// The problem that a [`Hierarchy`](super::Hierarchy) was to be loaded for is broken.
    #[error("the problem's states could not be listed")]
    Problem(#[source] BuildError),
}
