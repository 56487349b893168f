//! What every algorithm shares with the [`Search`](super::Search) that drives it.

use alloc::vec::Vec;

use super::{Event, Limit, Observer, SearchError, Stats, meter::Meter};
use crate::{
    cost::{self, Cost},
    heuristic::Heuristic,
    problem::Problem,
};

/// An algorithm as a machine that can be paused. It is the seal on [`Algorithm`](super::Algorithm).
pub trait Drive<P: Problem> {
    /// Forgets any earlier search and prepares a new one.
    fn begin(&mut self, problem: &P, context: &mut Context<P::Cost>) -> Result<(), SearchError>;

    /// Searches until there is something to tell.
    fn advance<O: Observer<P::State, P::Cost>>(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut O,
    ) -> Result<Progress<P::State>, SearchError>;

    /// The path to the most promising state.
    fn partial(&self, problem: &P) -> Option<Vec<P::State>>;
}

/// Why an algorithm hands control back.
#[derive(Debug)]
pub enum Progress<S> {
    /// It found a plan, and is done.
    Solved(Vec<S>),
    /// It found a plan that is better than any before, and can look for a still better one.
    Improved(Vec<S>),
    /// It has tried every path that the context admits.
    Exhausted,
    /// It reached a limit, and can go on if it is given more.
    Paused(Limit),
    /// It is done, but a limit of its own kept it from trying every path.
    GaveUp(Limit),
}

/// The limits, the statistics and the bounds of one search.
#[derive(Clone, Debug)]
pub struct Context<C> {
    pub stats: Stats,
    pub meter: Meter,
    /// No plan is cheaper than this.
    pub lower_bound: C,
    /// Dearer plans are not wanted.
    pub max_cost: C,
    /// The cost of the best plan so far.
    pub incumbent: C,
    /// The least estimate among the paths that were dropped for exceeding `max_cost`.
    pub least_cut: C,
    /// The least saturated cost among the paths that were dropped for overflowing. It is below
    /// infinity only when the second part of a pair overflowed.
    pub least_overflow: Option<C>,
}

impl<C: Cost> Context<C> {
    pub fn new(max_cost: C) -> Self {
        Self {
            stats: Stats::default(),
            meter: Meter::default(),
            lower_bound: C::ZERO,
            max_cost,
            incumbent: C::INFINITY,
            least_cut: C::INFINITY,
            least_overflow: None,
        }
    }

    /// A context for one of `threads` threads, with the same bounds and deadline.
    #[cfg(feature = "parallel")]
    pub fn fork(&self, threads: usize) -> Self {
        Self { stats: Stats::default(), meter: self.meter.fork(threads), ..*self }
    }

    /// Takes in what forks that ran side by side have counted and dropped.
    #[cfg(feature = "parallel")]
    pub fn join<'a>(&mut self, forks: impl Iterator<Item = &'a Self>) {
        let (mut frontier, mut bytes) = (0, 0);
        for fork in forks {
            self.stats = self.stats.then(fork.stats);
            self.meter.join(fork.stats.expanded);
            self.least_cut = cost::min(self.least_cut, fork.least_cut);
            if let Some(least) = fork.least_overflow {
                self.overflow(least, C::ZERO);
            }
            frontier += fork.stats.peak_frontier;
            bytes += fork.stats.peak_bytes;
        }
        self.note_frontier(frontier);
        self.note_bytes(bytes);
    }

    /// Whether one more expansion is allowed.
    #[inline]
    pub fn check(&mut self) -> Result<(), Limit> {
        let expanded = self.stats.expanded;
        if self.meter.is_due(expanded) { self.meter.checkpoint(expanded) } else { Ok(()) }
    }

    /// Whether [`admits`](Self::admits) can refuse a path.
    #[inline]
    pub fn is_bounded(&self) -> bool {
        self.max_cost < C::INFINITY || self.incumbent < C::INFINITY
    }

    /// Whether a path with this estimated total can lead to a plan that is wanted.
    #[inline]
    pub fn admits(&mut self, total: C) -> bool {
        if total > self.max_cost {
            self.least_cut = cost::min(self.least_cut, total);
            self.least_overflow = self.least_overflow.or((total == C::INFINITY).then_some(total));
            return false;
        }
        total < self.incumbent || self.incumbent == C::INFINITY
    }

    /// The cost of a path after one more step, or `None` if the step cannot be taken.
    #[inline]
    pub fn extend(&mut self, path: C, step: C) -> Result<Option<C>, SearchError> {
        if !step.is_valid() {
            return Err(SearchError::InvalidCost);
        }
        let sum = path.try_add(step);
        if sum.is_none() {
            self.overflow(path, step);
        }
        Ok(sum)
    }

    /// Takes note that `a` and `b` had no sum, which is an overflow unless `b` blocks the way.
    #[cold]
    pub fn overflow(&mut self, a: C, b: C) {
        if b != C::INFINITY {
            let least = self.least_overflow.unwrap_or(C::INFINITY);
            self.least_overflow = Some(cost::min(least, a.plus(b)));
        }
    }

    /// What, if anything, kept an exhaustive search from some paths.
    pub fn shortfall(&self) -> Result<Option<Limit>, SearchError> {
        match self.least_overflow {
            Some(least) if least <= self.max_cost => Err(SearchError::Overflow),
            None if self.least_cut == C::INFINITY => Ok(None),
            _ => Ok(Some(Limit::Cost)),
        }
    }

    /// Takes note that every plan costs `bound` or more, unless it lies on a dropped path.
    pub fn prove(&mut self, bound: C) {
        let dropped = cost::min(self.least_cut, self.least_overflow.unwrap_or(C::INFINITY));
        let bound = cost::min(bound, cost::min(dropped, self.incumbent));
        self.lower_bound = cost::max(self.lower_bound, bound);
    }

    /// Takes note that every plan has at least this many steps.
    pub fn prove_steps<P: Problem<Cost = C>>(&mut self, problem: &P, steps: usize) {
        let least = problem.min_step_cost();
        if least > C::ZERO && self.least_overflow.is_none() {
            // Added one by one, to round as a plan's cost does.
            self.prove((0..steps).fold(C::ZERO, |sum, _| sum.plus(least)));
        }
    }

    /// Counts a pass, and announces it.
    pub fn begin_pass<S>(&mut self, observer: &mut impl Observer<S, C>) {
        self.stats.iterations += 1;
        observer.observe(Event::Iteration { lower_bound: self.lower_bound });
    }

    #[inline]
    pub fn note_frontier(&mut self, len: usize) {
        self.stats.peak_frontier = self.stats.peak_frontier.max(len);
    }

    pub fn note_bytes(&mut self, bytes: usize) {
        self.stats.peak_bytes = self.stats.peak_bytes.max(bytes);
    }
}

/// The estimate for `state`, or `None` at a dead end.
#[inline(always)]
pub fn estimate<P: Problem>(
    heuristic: &impl Heuristic<P>,
    problem: &P,
    state: &P::State,
) -> Result<Option<P::Cost>, SearchError> {
    let estimate = heuristic.estimate(problem, state);
    if !estimate.is_valid() {
        return Err(SearchError::InvalidEstimate);
    }
    Ok((estimate != P::Cost::INFINITY).then_some(estimate))
}

/// The starts that are no dead ends, with their estimates. The least of these is a lower bound.
pub fn estimated_starts<P: Problem>(
    problem: &P,
    heuristic: &impl Heuristic<P>,
    context: &mut Context<P::Cost>,
    mut visit: impl FnMut(P::State, P::Cost),
) -> Result<(), SearchError> {
    let (mut least, mut result) = (P::Cost::INFINITY, Ok(()));
    problem.starts(|state| match estimate(heuristic, problem, &state) {
        Ok(Some(estimate)) => {
            least = cost::min(least, estimate);
            visit(state, estimate);
        }
        Ok(None) => {}
        Err(error) => result = Err(error),
    });
    context.prove(least);
    result
}
