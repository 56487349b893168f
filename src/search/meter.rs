//! Enforces the limits on time and expansions, and cancellation, at one comparison an expansion.

use super::{Limit, Limits};

/// The most expansions between two looks at the clock or the token.
const MAX_STRIDE: u64 = 256;

/// The limits of one run. It is told the search's count of expansions, and says when to ask again.
#[derive(Clone, Debug, Default)]
pub struct Meter {
    limits: Limits,
    /// The count at which the next checkpoint is due.
    due: u64,
    /// The counts at the run's start, at the last checkpoint, and at the expansion limit.
    first: u64,
    checked: u64,
    last: u64,
    #[cfg(feature = "std")]
    clock: Option<clock::Clock>,
}

impl Meter {
    /// Starts a run, `expanded` expansions into the search.
    pub fn start(limits: Limits, expanded: u64) -> Self {
        Self {
            due: expanded,
            first: expanded,
            checked: expanded,
            last: expanded.saturating_add(limits.expansions().unwrap_or(u64::MAX)),
            #[cfg(feature = "std")]
            clock: limits.time().map(clock::Clock::start),
            limits,
        }
    }

    /// A meter for one of `threads` threads: it counts from zero, and has its share of the memory.
    pub fn fork(&self, threads: usize) -> Self {
        let mut fork = Self { due: 0, first: 0, checked: 0, last: u64::MAX, ..self.clone() };
        if let Some(bytes) = self.limits.memory() {
            fork.limits = fork.limits.memory_limit(bytes / threads);
        }
        fork
    }

    /// Moves the expansion limit to the count `last`.
    #[cfg(feature = "parallel")]
    pub fn allow_until(&mut self, last: u64) {
        (self.last, self.due) = (last, 0);
    }

    /// Takes note of expansions that forks have made and have told the token about.
    pub fn join(&mut self, expansions: u64) {
        self.checked += expansions;
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    #[inline]
    pub fn is_due(&self, expanded: u64) -> bool {
        expanded >= self.due
    }

    /// How many more expansions the limit allows.
    #[cfg(feature = "parallel")]
    pub fn remaining(&self, expanded: u64) -> u64 {
        self.last.saturating_sub(expanded)
    }

    /// How many expansions may be made before the next checkpoint.
    #[inline]
    pub fn until_due(&self, expanded: u64) -> u64 {
        self.due.saturating_sub(expanded)
    }

    #[inline]
    pub fn memory_limit(&self) -> usize {
        self.limits.memory().unwrap_or(usize::MAX)
    }

    /// Whether one more expansion is allowed.
    #[cold]
    pub fn checkpoint(&mut self, expanded: u64) -> Result<(), Limit> {
        self.publish(expanded);
        if self.limits.token().is_some_and(|token| token.is_cancelled()) {
            return Err(Limit::Cancelled);
        }
        if expanded >= self.last {
            return Err(Limit::Expansions);
        }
        // Without a clock nothing tells how slow expansions are, so the wait for the next look is
        // kept to a small share of the work done.
        let watched = self.limits.token().is_some() || self.limits.memory().is_some();
        let stride = if watched { (expanded - self.first) / 16 + 1 } else { u64::MAX };
        let stride = if watched { stride.min(MAX_STRIDE) } else { stride };
        #[cfg(feature = "std")]
        let stride = match &mut self.clock {
            // A run makes at least one expansion, so that resuming it always gets somewhere.
            Some(_) if expanded == self.first => 1,
            Some(clock) => clock.next_stride()?.min(stride),
            None => stride,
        };
        self.due = expanded.saturating_add(stride).min(self.last);
        Ok(())
    }

    /// Tells the token how far the search is.
    pub fn publish(&mut self, expanded: u64) {
        if let Some(token) = self.limits.token() {
            token.record(expanded - self.checked);
        }
        self.checked = expanded;
    }
}

#[cfg(feature = "std")]
mod clock {
    use core::time::Duration;

    use super::{Limit, MAX_STRIDE};
    use crate::search::clock::Stopwatch;

    /// The time aimed at between two readings: long beside a reading, short beside a frame.
    const INTERVAL: Duration = Duration::from_micros(20);

    #[derive(Clone, Debug)]
    pub struct Clock {
        started: Stopwatch,
        allowed: Duration,
        last_reading: Duration,
        stride: u64,
    }

    impl Clock {
        pub fn start(allowed: Duration) -> Self {
            Self { started: Stopwatch::start(), allowed, last_reading: Duration::ZERO, stride: 1 }
        }

        /// Reads the time, and says how many expansions may pass before the next reading.
        pub fn next_stride(&mut self) -> Result<u64, Limit> {
            let elapsed = self.started.elapsed();
            if elapsed >= self.allowed {
                return Err(Limit::Time);
            }
            let interval = elapsed.saturating_sub(self.last_reading);
            self.last_reading = elapsed;
            if interval < INTERVAL {
                self.stride = (self.stride * 2).min(MAX_STRIDE);
            } else if interval > INTERVAL * 4 {
                self.stride = self.stride.div_ceil(4);
            }
            Ok(self.stride)
        }
    }
}
