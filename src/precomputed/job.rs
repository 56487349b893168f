//! One build's use of its limits, and its progress.

use alloc::vec::Vec;

use super::{BuildError, BuildEvent, Builder, event::percent};
use crate::search::Limit;

const OUT_OF_MEMORY: BuildError = BuildError::Stopped(Limit::Memory);

pub(super) struct Job<'a> {
    pub(super) builder: &'a Builder,
    pub(super) name: &'a str,
    /// The clock is read only under a time limit, since some targets have none.
    #[cfg(feature = "std")]
    deadline: Option<std::time::Instant>,
    expanded: u64,
    /// What earlier stages of the build allocated and still hold.
    held_bytes: usize,
    done: u64,
    total: u64,
}

impl<'a> Job<'a> {
    pub(super) fn new(builder: &'a Builder, name: &'a str) -> Self {
        #[cfg(feature = "std")]
        let deadline = builder.limits.time().and_then(|time| {
            let now = std::time::Instant::now();
            now.checked_add(time)
        });
        Self {
            builder,
            name,
            #[cfg(feature = "std")]
            deadline,
            expanded: 0,
            held_bytes: 0,
            done: 0,
            total: 0,
        }
    }

    /// Counts `bytes` against the memory limit for the rest of the build.
    pub(super) fn hold(&mut self, bytes: usize) -> Result<(), BuildError> {
        self.held_bytes = self.held_bytes.saturating_add(bytes);
        self.check(0, 0)
    }

    /// Records `expansions`, and fails if a limit is passed with `bytes` more in use.
    pub(super) fn check(&mut self, expansions: usize, bytes: usize) -> Result<(), BuildError> {
        let limits = &self.builder.limits;
        self.expanded += expansions as u64;
        if let Some(token) = limits.token() {
            token.record(expansions as u64);
            if token.is_cancelled() {
                return Err(BuildError::Stopped(Limit::Cancelled));
            }
        }
        if limits.memory().is_some_and(|limit| self.held_bytes.saturating_add(bytes) > limit) {
            return Err(OUT_OF_MEMORY);
        }
        if limits.expansions().is_some_and(|limit| self.expanded > limit) {
            return Err(BuildError::Stopped(Limit::Expansions));
        }
        #[cfg(feature = "std")]
        if self.deadline.is_some_and(|deadline| std::time::Instant::now() >= deadline) {
            return Err(BuildError::Stopped(Limit::Time));
        }
        Ok(())
    }

    /// Announces that `total` entries are about to be computed.
    pub(super) fn begin(&mut self, total: usize) {
        self.total = total as u64;
        self.tell_progress();
    }

    pub(super) fn advance(&mut self, entries: usize) {
        let before = percent(self.done, self.total);
        self.done += entries as u64;
        if percent(self.done, self.total) > before {
            self.tell_progress();
        }
    }

    fn tell_progress(&self) {
        let &Self { name, done, total, .. } = self;
        self.builder.tell(BuildEvent::Progress { name, done, total });
    }
}

/// A vector of `len` values, or an error where `vec!` would abort.
pub(super) fn filled<T>(len: usize, value: impl FnMut() -> T) -> Result<Vec<T>, BuildError> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| OUT_OF_MEMORY)?;
    values.resize_with(len, value);
    Ok(values)
}
