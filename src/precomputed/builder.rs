//! The settings that all builds share.

use alloc::sync::Arc;
use core::fmt;
#[cfg(feature = "persist")]
use std::path::PathBuf;

use super::BuildEvent;
use crate::search::Limits;

type Listener = dyn Fn(BuildEvent<'_>) + Send + Sync;

/// Builds [pattern databases](Self::pattern_database), [landmarks](Self::landmarks) and
/// [contraction hierarchies](Self::hierarchy).
///
/// By default it has no limits, starts no thread, touches no file and says nothing.
///
/// ```
/// use heurist::{Limits, precomputed::Builder};
///
/// let builder = Builder::new()
///     .limits(Limits::new().memory_limit(1 << 30))
///     .on_event(|event| eprintln!("{event}"));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Builder {
    pub(super) limits: Limits,
    #[cfg(feature = "parallel")]
    pub(super) parallel: bool,
    #[cfg(feature = "persist")]
    pub(super) cache: Option<PathBuf>,
    listener: Option<Arc<Listener>>,
}

impl Builder {
    /// A builder with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits each build. They are checked between batches of at most some 100,000 expansions.
    ///
    /// A table that is too large for the memory limit is refused before it is allocated. Limits
    /// that were set earlier stay, unless `limits` has one of the same kind.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits: limits.or(self.limits), ..self }
    }

    /// Builds on the threads of `rayon`'s current pool. The tables come out the same.
    #[cfg(feature = "parallel")]
    pub fn parallel(self) -> Self {
        Self { parallel: true, ..self }
    }

    /// Looks for each table in `folder` before building it, and saves it there afterwards.
    ///
    /// The cache never makes a build fail: a bad file is built again, and a table that cannot be
    /// saved is only reported to [`on_event`](Self::on_event). Several processes may share a folder.
    #[cfg(feature = "persist")]
    pub fn cache(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache: Some(folder.into()), ..self }
    }

    /// Calls `listener`, on the thread that asked for the table, with progress and cache events.
    pub fn on_event(self, listener: impl Fn(BuildEvent<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    pub(super) fn emit(&self, event: BuildEvent<'_>) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("limits", &self.limits).finish_non_exhaustive()
    }
}
