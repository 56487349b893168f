//! One set of limits, shared by several pieces of work.

use core::time::Duration;

#[cfg(feature = "std")]
use super::clock::Stopwatch;
use super::{Algorithm, Limit, Limits, Observer, ReportOf, Search, SearchError, Stats};
use crate::problem::{Problem, ProblemRef};

/// [`Limits`] that are started once, and then shared by searches and by any other work.
///
/// The limits of a [`Search`] count each run anew, and those of a budget count everything since its
/// start. It reads the clock only if there is a time limit. To keep the best plan and bound of the
/// searches as well, use a [`Portfolio`](super::Portfolio).
///
/// A clone has the same deadline and token, but counts expansions and memory by itself. Give one to
/// a slow heuristic, so that it can ask whether it is [`interrupted`](Self::interrupted).
///
/// ```
/// use heurist::{Limit, Limits, bfs, problem, search::Budget};
///
/// let mut budget = Budget::start(Limits::new().max_expansions(100));
/// let mut costs = Vec::new();
/// for goal in [60, 30, 20] {
///     let line = problem::from_fn(0, |&n| [(n + 1, 1)], |&n| n == goal);
///     costs.push(budget.run(&mut bfs(&line), &Limits::new())?.cost());
/// }
/// assert_eq!(costs, [Some(60), Some(30), None]);
/// assert_eq!(budget.exhausted(), Some(Limit::Expansions));
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    limits: Limits,
    #[cfg(feature = "std")]
    stopwatch: Option<Stopwatch>,
    spent: Stats,
    reserved_bytes: usize,
}

impl Budget {
    /// Starts the time of `limits` now.
    #[must_use]
    pub fn start(limits: Limits) -> Self {
        Self {
            #[cfg(feature = "std")]
            stopwatch: limits.time().map(|_| Stopwatch::start()),
            limits,
            spent: Stats::default(),
            reserved_bytes: 0,
        }
    }

    /// The limits for a piece of work that begins now.
    pub fn left(&self) -> Limits {
        let left = self.limits.after(self.elapsed(), self.spent.expanded);
        match left.memory() {
            Some(bytes) => left.memory_limit(bytes.saturating_sub(self.reserved_bytes)),
            None => left,
        }
    }

    /// What is [`left`](Self::left), but no more time, expansions or memory than `cap` allows.
    /// A token in `cap` is ignored.
    pub fn at_most(&self, cap: &Limits) -> Limits {
        fn lower<T: Ord + Copy>(cap: Option<T>, left: Option<T>) -> Option<T> {
            cap.filter(|&cap| left.is_none_or(|left| cap < left))
        }
        let mut limits = self.left();
        #[cfg(feature = "std")]
        if let Some(time) = lower(cap.time(), limits.time()) {
            limits = limits.time_limit(time);
        }
        if let Some(expansions) = lower(cap.expansions(), limits.expansions()) {
            limits = limits.max_expansions(expansions);
        }
        if let Some(bytes) = lower(cap.memory(), limits.memory()) {
            limits = limits.memory_limit(bytes);
        }
        limits
    }

    /// Runs or resumes `search` for [at most](Self::at_most) `turn`, and counts the work of this
    /// run. The search's own limits are replaced.
    ///
    /// # Errors
    ///
    /// As for [`Search::run`].
    pub fn run<P, R, A, O>(
        &mut self,
        search: &mut Search<R, A, O>,
        turn: &Limits,
    ) -> Result<ReportOf<P>, SearchError>
    where
        P: Problem,
        R: ProblemRef<Problem = P>,
        A: Algorithm<P>,
        O: Observer<P::State, P::Cost>,
    {
        let before = search.stats();
        search.set_limits(self.at_most(turn));
        let report = search.run()?;
        let mut added = report.stats();
        added.expanded -= before.expanded;
        added.generated -= before.generated;
        added.reopened -= before.reopened;
        added.iterations -= before.iterations;
        self.spend(added);
        Ok(report)
    }

    /// Counts work that was not done through [`run`](Self::run).
    pub fn spend(&mut self, work: Stats) {
        self.spent = self.spent.then(work);
    }

    /// All the work that has been counted.
    #[must_use]
    pub fn spent(&self) -> Stats {
        self.spent
    }

    /// Takes `bytes` out of the memory limit, for something that stays allocated, such as a table.
    pub fn reserve(&mut self, bytes: usize) {
        self.reserved_bytes = self.reserved_bytes.saturating_add(bytes);
    }

    /// Whether the token is cancelled or the time is up. Work that expands no states asks this.
    #[must_use]
    pub fn interrupted(&self) -> Option<Limit> {
        if self.limits.token().is_some_and(|token| token.is_cancelled()) {
            return Some(Limit::Cancelled);
        }
        self.limits.time().is_some_and(|time| self.elapsed() >= time).then_some(Limit::Time)
    }

    /// The limit that allows no further search: the budget is [`interrupted`](Self::interrupted),
    /// or has no expansions left. Memory is never exhausted, since another search may need less.
    #[must_use]
    pub fn exhausted(&self) -> Option<Limit> {
        let is_spent = self.limits.expansions().is_some_and(|most| self.spent.expanded >= most);
        self.interrupted().or(is_spent.then_some(Limit::Expansions))
    }

    /// The time since the start, or zero if there is no time limit.
    fn elapsed(&self) -> Duration {
        #[cfg(feature = "std")]
        if let Some(stopwatch) = self.stopwatch {
            return stopwatch.elapsed();
        }
        Duration::ZERO
    }
}
