//! What several searches on one board have found and spent.

use std::time::{Duration, Instant};

use super::{Answer, Direction};
use crate::{Limit, Limits, Stats, domains::memory::less_memory};

pub(super) struct Ledger {
    limits: Limits,
    /// The clock is read only under a time limit.
    began: Option<Instant>,
    plan: Option<Vec<Direction>>,
    lower_bound: u32,
    stats: Stats,
    last_limit: Option<Limit>,
}

impl Ledger {
    pub fn new(limits: Limits, lower_bound: u32) -> Self {
        let began = limits.time().map(|_| Instant::now());
        Self { limits, began, plan: None, lower_bound, stats: Stats::default(), last_limit: None }
    }

    /// From now on, allows `time` unless there is a time limit already.
    pub fn default_time(&mut self, time: Duration) {
        if self.began.is_none() {
            (self.limits, self.began) =
                (self.limits.clone().time_limit(time), Some(Instant::now()));
        }
    }

    /// Sets memory aside for something other than a search.
    pub fn reserve(&mut self, bytes: usize) {
        self.limits = less_memory(self.limits.clone(), bytes);
    }

    /// The limits for the next piece of work.
    pub fn left(&self) -> Limits {
        let elapsed = self.began.map(|began| began.elapsed()).unwrap_or_default();
        self.limits.after(elapsed, self.stats.expanded)
    }

    /// What is left, but at most `expansions`.
    pub fn at_most(&self, expansions: u64) -> Limits {
        let left = self.left();
        let allowed = left.expansions().map_or(expansions, |left| left.min(expansions));
        left.max_expansions(allowed)
    }

    /// Takes in the answer of a search. `earlier` is what its earlier runs have already reported.
    pub fn record(&mut self, answer: Answer, earlier: Stats) {
        let mut stats = answer.stats();
        stats.expanded -= earlier.expanded;
        stats.generated -= earlier.generated;
        stats.reopened -= earlier.reopened;
        stats.iterations -= earlier.iterations;
        self.stats = self.stats.then(stats);
        self.lower_bound = self.lower_bound.max(answer.lower_bound());
        self.last_limit = answer.limit();
        if answer.cost().is_some_and(|cost| self.cost().is_none_or(|best| cost < best)) {
            self.plan = Some(answer.into_actions());
        }
    }

    pub fn cost(&self) -> Option<u32> {
        self.plan.as_ref().map(|plan| plan.len() as u32)
    }

    /// By how many moves the best plan may be too long.
    pub fn gap(&self) -> Option<u32> {
        self.cost().map(|cost| cost.saturating_sub(self.lower_bound))
    }

    /// The limit that allows no more work of any kind.
    fn exhausted(&self) -> Option<Limit> {
        let left = self.left();
        if left.token().is_some_and(|token| token.is_cancelled()) {
            Some(Limit::Cancelled)
        } else if left.time() == Some(Duration::ZERO) {
            Some(Limit::Time)
        } else {
            (left.expansions() == Some(0)).then_some(Limit::Expansions)
        }
    }

    /// Whether the optimum is proven or the limits are used up.
    pub fn is_closed(&self) -> bool {
        self.gap() == Some(0) || self.exhausted().is_some()
    }

    pub fn into_answer(self) -> Answer {
        let limit = self.exhausted().or(self.last_limit);
        let answer = match (self.cost(), limit) {
            (Some(cost), _) => {
                Answer::solved(self.plan.unwrap_or_default(), cost, self.lower_bound)
            }
            (None, Some(limit)) => Answer::stopped(limit, self.lower_bound),
            (None, None) => Answer::unsolvable(),
        };
        let limit = limit.filter(|_| !answer.is_optimal());
        answer.with_limit(limit).with_stats(self.stats)
    }

    /// Notes that `limit` stopped something other than a search.
    pub fn stop(&mut self, limit: Limit) {
        self.last_limit = Some(limit);
    }
}

/// `limits`, with at most `time`.
pub(super) fn within(limits: Limits, time: Duration) -> Limits {
    let allowed = limits.time().map_or(time, |left| left.min(time));
    limits.time_limit(allowed)
}
