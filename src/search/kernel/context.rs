//! What every algorithm shares with the [`Search`](crate::Search) that runs it.

use super::{
    Interrupt, Tally,
    memory::{Lists, MemoryAccount},
};
use crate::{
    cost::{self, Cost},
    heuristic::Heuristic,
    problem::Problem,
    search::{Event, Limit, Limits, Observer, SearchError, Stats, meter::Meter},
};

/// The limits, the statistics and the bounds of one search. See [`Algorithm`](super::Algorithm).
///
/// It remembers the cheapest path that was pruned or that overflowed, and no bound that is
/// [proven](Self::prove) later can pass that path's cost.
#[derive(Debug)]
pub struct Context<C> {
    pub(in crate::search) stats: Stats,
    pub(in crate::search) meter: Meter,
    pub(in crate::search) memory: MemoryAccount,
    /// No plan is cheaper than this.
    pub(in crate::search) lower_bound: C,
    /// If paths have overflowed, the least of their saturated costs, which caps later bounds. It is
    /// infinite unless costs are lexicographic pairs, and only the second part overflowed.
    pub(in crate::search) least_overflow: Option<C>,
    /// Costlier plans are not wanted.
    max_cost: C,
    /// The cost of the best plan so far.
    incumbent: C,
    /// The lesser of those two.
    cutoff: C,
    /// The least *f* among the pruned paths, with the limit that pruned it.
    least_pruned: Option<(C, Limit)>,
    /// A number of steps that every plan is known to reach, and the least that so many cost.
    least_steps: (usize, C),
}

impl<C: Cost> Context<C> {
    /// Whether the limits allow one more expansion. [`expand`](Self::expand) asks this itself.
    ///
    /// # Errors
    ///
    /// The limit that has been reached.
    #[inline]
    pub fn check(&mut self) -> Result<(), Limit> {
        let expanded = self.stats.expanded;
        if self.meter.is_due(expanded) { self.meter.checkpoint(expanded) } else { Ok(()) }
    }

    /// Calls `visit` with each start that is no dead end and with its estimate, and proves the
    /// least of those estimates as a bound.
    ///
    /// # Errors
    ///
    /// If an estimate is negative or NaN.
    pub fn starts<P: Problem<Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        mut visit: impl FnMut(&mut Self, P::State, C),
    ) -> Result<(), SearchError> {
        let (mut least, mut result) = (C::INFINITY, Ok(()));
        problem.starts(|state| match estimate(problem, heuristic, &state) {
            Ok(Some(h)) => {
                least = cost::min(least, h);
                visit(self, state, h);
            }
            Ok(None) => {}
            Err(error) => result = Err(error),
        });
        self.prove(least);
        result
    }

    /// Expands `state`, which was reached at the cost `g`: checks the limits, tells the observer,
    /// counts the work, and calls `visit` with the action, the next state, the cost and the new *g*
    /// of each step. Steps that are blocked or overflow are left out.
    ///
    /// # Errors
    ///
    /// A pause, before anything is done; or the problem's failure or invalid cost.
    #[inline]
    pub fn expand<P: Problem<Cost = C>>(
        &mut self,
        problem: &P,
        state: &P::State,
        g: C,
        observer: &mut impl Observer<P::State, C>,
        visit: impl FnMut(P::Action, P::State, C, C),
    ) -> Result<(), Interrupt> {
        self.expand_in_graph(problem, state, g, |_| None, observer, visit)
    }

    /// [`expand`](Self::expand), given the `known_g` of other states: an overflow loses nothing if
    /// a cheaper path to the same state is known.
    #[inline]
    pub(in crate::search) fn expand_in_graph<P: Problem<Cost = C>>(
        &mut self,
        problem: &P,
        state: &P::State,
        g: C,
        known_g: impl Fn(&P::State) -> Option<C>,
        observer: &mut impl Observer<P::State, C>,
        mut visit: impl FnMut(P::Action, P::State, C, C),
    ) -> Result<(), Interrupt> {
        self.check()?;
        observer.observe(Event::Expanded { state, cost: g });
        let (mut generated, mut has_bad_step) = (0, false);
        let (count, flag) = (&mut generated, &mut has_bad_step);
        let checked_visit = move |action, next, step: C| {
            *count += 1;
            if let Some(sum) = g.try_add(step).filter(|_| step.is_valid()) {
                visit(action, next, step, sum);
            } else {
                *flag |= step != C::INFINITY;
            }
        };
        problem.try_successors(state, checked_visit).map_err(SearchError::Problem)?;
        self.stats.expanded += 1;
        self.stats.generated += generated;
        if has_bad_step {
            self.examine_bad_steps(problem, state, g, &known_g)?;
        }
        Ok(())
    }

    /// Generates the successors again, so that the usual expansion needs no code for these cases.
    #[cold]
    fn examine_bad_steps<P: Problem<Cost = C>>(
        &mut self,
        problem: &P,
        state: &P::State,
        g: C,
        known_g: &dyn Fn(&P::State) -> Option<C>,
    ) -> Result<(), SearchError> {
        let mut all_valid = true;
        let examine: &mut dyn FnMut(P::Action, P::State, C) = &mut |_, next, step| {
            all_valid &= step.is_valid();
            if g.try_add(step).is_none() && known_g(&next).is_none_or(|known| known > g.plus(step))
            {
                self.note_overflow(g, step);
            }
        };
        problem.try_successors(state, examine).map_err(SearchError::Problem)?;
        if all_valid { Ok(()) } else { Err(SearchError::InvalidCost) }
    }

    /// Whether a path with this *f* can lead to a plan that is within
    /// [`max_cost`](crate::Search::max_cost) and beats the best so far. If not, drop the path.
    ///
    /// A refusal because of `max_cost` is recorded, as by [`prune`](Self::prune).
    #[inline]
    pub fn admits(&mut self, f: C) -> bool {
        if f < self.cutoff {
            return true;
        }
        if f > self.max_cost {
            self.prune(f, Limit::Cost);
            return false;
        }
        // Without a plan to beat, a path is kept even if its *f* has saturated.
        f < self.incumbent || self.incumbent == C::INFINITY
    }

    /// Records that a path was dropped because of `limit`, though it may lead to a plan of cost `f`
    /// or more. A search that finds no plan is then stopped by that limit, and not unsolvable.
    #[inline]
    pub fn prune(&mut self, f: C, limit: Limit) {
        if self.least_pruned.is_none_or(|(least, _)| f < least) {
            self.least_pruned = Some((f, limit));
        }
    }

    /// Raises the lower bound: claims that every plan costs at least `bound`, unless it continues a
    /// path that the context knows to be dropped. In A*, the lowest *f* in the open list is such a bound.
    ///
    /// The claim itself cannot be checked. It is capped by the best plan and by the dropped paths.
    pub fn prove(&mut self, bound: C) {
        let dropped = [self.least_pruned.map(|(f, _)| f), self.least_overflow];
        let ceiling = dropped.into_iter().flatten().fold(self.incumbent, cost::min);
        self.lower_bound = cost::max(self.lower_bound, cost::min(bound, ceiling));
    }

    /// Counts an iteration, and tells the observer.
    pub fn begin_iteration<S>(&mut self, observer: &mut impl Observer<S, C>) {
        self.stats.iterations += 1;
        observer.observe(Event::Iteration { lower_bound: self.lower_bound });
    }

    /// Counts the algorithm's own lists against the memory limit, with room for them to double.
    /// They take `bytes` now, and each successor adds at most `per_successor`.
    ///
    /// Call it before each expansion. The parts given to an [`Expander`](super::Expander) are
    /// counted already.
    #[inline]
    pub fn set_aside(&mut self, bytes: usize, per_successor: usize) {
        // What they have gained since the last audit is no longer free for a buffer.
        let gained = bytes.saturating_sub(self.memory.lists.bytes);
        self.memory.free = self.memory.free.saturating_sub(gained);
        self.memory.lists = Lists { bytes, per_successor };
    }

    /// Records for the statistics that `len` entries wait to be expanded.
    #[inline]
    pub fn note_frontier(&mut self, len: usize) {
        self.stats.peak_frontier = self.stats.peak_frontier.max(len);
    }

    /// The highest bound that has been proven.
    pub fn lower_bound(&self) -> C {
        cost::min(self.lower_bound, self.incumbent)
    }

    /// The cost of the best plan so far, or [`Cost::INFINITY`].
    pub fn incumbent(&self) -> C {
        self.incumbent
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The limits of the present run.
    pub fn limits(&self) -> &Limits {
        self.meter.limits()
    }

    /// The [`max_cost`](crate::Search::max_cost), or [`Cost::INFINITY`].
    pub fn max_cost(&self) -> C {
        self.max_cost
    }

    /// A context for one of several workers, such as threads. It has the same bounds, deadline and
    /// token, and one of `shares` equal parts of the memory limit. It counts from zero, and leaves
    /// the limit on expansions to the caller. [`Tally`] has an example.
    #[must_use]
    pub fn fork(&self, shares: usize) -> Self {
        let meter = self.meter.fork(shares.max(1));
        let memory = MemoryAccount { free: meter.memory_limit(), ..MemoryAccount::default() };
        Self { stats: Stats::default(), meter, memory, ..*self }
    }

    /// Ends the work of a [`fork`](Self::fork), and gives what it has counted and dropped.
    pub fn into_tally(mut self) -> Tally<C> {
        self.meter.publish(self.stats.expanded);
        Tally {
            stats: self.stats,
            least_pruned: self.least_pruned,
            least_overflow: self.least_overflow,
        }
    }

    /// Takes in the tallies of workers that ran side by side. Do so before [proving](Self::prove)
    /// a bound that rests on their work.
    pub fn join(&mut self, tallies: impl IntoIterator<Item = Tally<C>>) {
        let (mut frontier, mut bytes) = (0, 0);
        for Tally { stats, least_pruned, least_overflow } in tallies {
            self.stats = self.stats.then(stats);
            self.meter.join(stats.expanded);
            least_pruned.inspect(|&(f, limit)| self.prune(f, limit));
            least_overflow.inspect(|&least| self.note_overflow(least, C::ZERO));
            frontier += stats.peak_frontier;
            bytes += stats.peak_bytes;
        }
        self.note_frontier(frontier);
        self.note_bytes(bytes);
    }
}

impl<C: Cost> Context<C> {
    pub(in crate::search) fn new(max_cost: C) -> Self {
        Self {
            stats: Stats::default(),
            meter: Meter::default(),
            memory: MemoryAccount::default(),
            lower_bound: C::ZERO,
            least_overflow: None,
            max_cost,
            incumbent: C::INFINITY,
            cutoff: max_cost,
            least_pruned: None,
            least_steps: (0, C::ZERO),
        }
    }

    pub(in crate::search) fn start_run(&mut self, limits: Limits) {
        self.meter = Meter::start(limits, self.stats.expanded);
        // The memory limit may have changed.
        self.memory.until_audit = 0;
        self.memory.measure_free(self.meter.memory_limit());
    }

    pub(in crate::search) fn set_incumbent(&mut self, cost: C) {
        (self.incumbent, self.cutoff) = (cost, cost::min(cost, self.max_cost));
    }

    /// Withdraws the bound of zero, and admits every path, since a later step may lower its cost.
    pub(in crate::search) fn allow_negative_steps(&mut self) {
        (self.lower_bound, self.cutoff) = (C::LOWEST, C::INFINITY);
    }

    /// Whether [`admits`](Self::admits) can refuse a path.
    pub(in crate::search) fn is_bounded(&self) -> bool {
        self.cutoff < C::INFINITY
    }

    /// Records that `g` and `step` had no sum, which is an overflow unless the step is blocked.
    #[cold]
    pub(in crate::search) fn note_overflow(&mut self, g: C, step: C) {
        if step != C::INFINITY {
            let least = self.least_overflow.unwrap_or(C::INFINITY);
            self.least_overflow = Some(cost::min(least, g.plus(step)));
        }
    }

    /// The limit that kept an exhaustive search from some paths, if one did. It is an error if a
    /// path overflowed that `max_cost` might have allowed.
    pub(in crate::search) fn pruning_limit(&self) -> Result<Option<Limit>, SearchError> {
        match (self.least_overflow, self.least_pruned) {
            (Some(least), _) if least <= self.max_cost => Err(SearchError::Overflow),
            (_, Some((_, limit))) => Ok(Some(limit)),
            (overflow, None) => Ok(overflow.map(|_| Limit::Cost)),
        }
    }

    /// Claims that every plan has at least this many steps. After an overflow it claims nothing,
    /// since the dropped path may have led to a shorter plan.
    pub(in crate::search) fn prove_steps<P: Problem<Cost = C>>(
        &mut self,
        problem: &P,
        steps: usize,
    ) {
        let (least, (counted, sum)) = (problem.min_step_cost(), self.least_steps);
        if least > C::ZERO && self.least_overflow.is_none() && steps >= counted {
            // The steps are added one by one, so that the sum rounds as a plan's cost does.
            self.least_steps = (steps, (counted..steps).fold(sum, |sum, _| sum.plus(least)));
            self.prove(self.least_steps.1);
        }
    }

    pub(in crate::search) fn note_bytes(&mut self, bytes: usize) {
        self.stats.peak_bytes = self.stats.peak_bytes.max(bytes);
    }

    /// Pauses because the successors of the expansions since `before` do not fit the memory. Those
    /// expansions will be made again, so they are not counted now.
    #[inline]
    pub(in crate::search) fn out_of_memory(&mut self, before: Stats) -> Interrupt {
        (self.stats.expanded, self.stats.generated) = (before.expanded, before.generated);
        Interrupt::Paused(Limit::Memory)
    }
}

/// The estimate for `state`, or `None` at a dead end.
///
/// # Errors
///
/// If the estimate is negative or NaN.
#[inline]
pub fn estimate<P: Problem>(
    problem: &P,
    heuristic: &impl Heuristic<P>,
    state: &P::State,
) -> Result<Option<P::Cost>, SearchError> {
    let h = heuristic.estimate(problem, state);
    if h.is_valid() {
        Ok((h != Cost::INFINITY).then_some(h))
    } else {
        Err(SearchError::InvalidEstimate)
    }
}
