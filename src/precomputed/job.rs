//! One build's use of its limits, and its progress.

use alloc::vec::Vec;

use super::{BuildError, BuildEvent, Builder, event::percent};
use crate::search::{Limit, meter::Meter};

const OUT_OF_MEMORY: BuildError = BuildError::Stopped(Limit::Memory);

/// It is `pub` only to appear in a hidden method of `Abstraction`, and cannot be named outside.
#[allow(missing_debug_implementations, reason = "it is not part of the API")]
pub struct Job<'a> {
    pub(super) builder: &'a Builder,
    pub(super) name: &'a str,
    meter: Meter,
    expanded: u64,
    /// What earlier stages of the build allocated and still hold.
    held_bytes: usize,
    done: u64,
    total: u64,
}

impl<'a> Job<'a> {
    pub(super) fn new(builder: &'a Builder, name: &'a str) -> Self {
        let meter = Meter::start(builder.limits.clone(), 0);
        Self { builder, name, meter, expanded: 0, held_bytes: 0, done: 0, total: 0 }
    }

    /// Counts `bytes` against the memory limit for the rest of the build.
    pub(super) fn hold(&mut self, bytes: usize) -> Result<(), BuildError> {
        self.held_bytes = self.held_bytes.saturating_add(bytes);
        self.check(0, 0)
    }

    /// Records `expansions`, and fails if a limit is passed with `bytes` more in use.
    pub(super) fn check(&mut self, expansions: usize, bytes: usize) -> Result<(), BuildError> {
        self.expanded += expansions as u64;
        self.meter.checkpoint(self.expanded).map_err(BuildError::Stopped)?;
        if self.held_bytes.saturating_add(bytes) > self.meter.memory_limit() {
            return Err(OUT_OF_MEMORY);
        }
        Ok(())
    }

    /// Announces that `total` entries are about to be computed.
    pub(super) fn begin(&mut self, total: usize) {
        self.total = total as u64;
        self.emit_progress();
    }

    pub(super) fn advance(&mut self, entries: usize) {
        let before = percent(self.done, self.total);
        self.done += entries as u64;
        if percent(self.done, self.total) > before {
            self.emit_progress();
        }
    }

    /// How many threads [`for_each`](Self::for_each) can keep busy.
    pub(super) fn threads(&self) -> usize {
        #[cfg(feature = "parallel")]
        if self.builder.parallel {
            return rayon::current_num_threads();
        }
        1
    }

    /// Does `work` on each of the `tasks`, side by side if the builder asks for that.
    pub(super) fn for_each<T: Send>(&self, tasks: &mut [T], work: impl Fn(&mut T) + Send + Sync) {
        #[cfg(feature = "parallel")]
        if tasks.len() > 1 && self.builder.parallel {
            use rayon::prelude::*;
            return tasks.par_iter_mut().for_each(work);
        }
        tasks.iter_mut().for_each(work);
    }

    fn emit_progress(&self) {
        let &Self { name, done, total, .. } = self;
        self.builder.emit(BuildEvent::Progress { name, done, total });
    }
}

/// A vector of `len` values, or an error where `vec!` would abort.
pub(super) fn filled<T>(len: usize, value: impl FnMut() -> T) -> Result<Vec<T>, BuildError> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| OUT_OF_MEMORY)?;
    values.resize_with(len, value);
    Ok(values)
}
