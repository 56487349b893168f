//! The events that a builder reports.

use core::fmt;
#[cfg(feature = "persist")]
use std::path::Path;

#[cfg(feature = "persist")]
use super::FileError;

/// An event of a [`Builder`](super::Builder). It displays as a line for the user.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum BuildEvent<'a> {
    /// A build has begun, or has advanced by at least a hundredth.
    #[non_exhaustive]
    Progress {
        /// The table's name.
        name: &'a str,
        /// How many of its entries are known. The last such event of a build has them all.
        done: u64,
        /// How many entries it has.
        total: u64,
    },
    /// A table was read from the cache.
    #[cfg(feature = "persist")]
    #[non_exhaustive]
    Loaded {
        /// Its file.
        path: &'a Path,
    },
    /// A cached table was unusable, and will be built again.
    #[cfg(feature = "persist")]
    #[non_exhaustive]
    Rejected {
        /// Its file.
        path: &'a Path,
        /// What was wrong.
        error: &'a FileError,
    },
    /// A table was written to the cache.
    #[cfg(feature = "persist")]
    #[non_exhaustive]
    Saved {
        /// Its file.
        path: &'a Path,
    },
    /// A table could not be written to the cache. It is used all the same.
    #[cfg(feature = "persist")]
    #[non_exhaustive]
    NotSaved {
        /// The file that was wanted.
        path: &'a Path,
        /// What was wrong.
        error: &'a FileError,
    },
}

impl fmt::Display for BuildEvent<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Progress { name, done, total } => {
                write!(f, "building table {name}: {}%", percent(done, total))
            }
            #[cfg(feature = "persist")]
            Self::Loaded { path } => write!(f, "loaded the cached table {}", path.display()),
            #[cfg(feature = "persist")]
            Self::Rejected { path, error } => write!(f, "rebuilding {}: {error}", path.display()),
            #[cfg(feature = "persist")]
            Self::Saved { path } => write!(f, "cached a table as {}", path.display()),
            #[cfg(feature = "persist")]
            Self::NotSaved { path, error } => {
                write!(f, "could not cache {}: {error}", path.display())
            }
        }
    }
}

pub(super) fn percent(done: u64, total: u64) -> u64 {
    done.saturating_mul(100).checked_div(total).unwrap_or(100)
}
