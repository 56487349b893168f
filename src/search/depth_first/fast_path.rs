//! The expansion of one state, and a recursive fast path through the subtree below it.
//!
//! Nearly every state of an iteration is ordinary: it is within the threshold, is no goal, and is no
//! nearer to a goal than an earlier one. The fast path searches those by recursion of bounded
//! depth, with none of the explicit stack's bookkeeping. At the first state that is not ordinary it
//! unwinds, and leaves behind what the explicit stack would hold at that point. The order of the
//! search is therefore the same with it and without, except that it finds a cycle only once it has
//! unwound, and may have expanded the states of that cycle several times.

use alloc::vec::Vec;

use super::{
    path::{End, Path},
    schedule::Iteration,
};
use crate::{
    cost::Cost,
    problem::Problem,
    search::{Event, Observer, SearchError, kernel::Context},
};

/// The deepest that the fast path recurses.
pub(super) const MAX_LEVELS: u32 = 48;
/// The most expansions that it makes at a time, which bounds what an unnoticed cycle can waste.
const MAX_EXPANSIONS: u64 = 4096;

/// A step that is yet to be taken, with the *g* and *h* of the state that it leads to.
#[derive(Clone)]
pub(super) struct Pending<T, C> {
    pub step: T,
    pub g: C,
    pub h: C,
    /// The depth of the state that the step leaves.
    pub depth: u32,
}

/// Where the fast path leaves its unfinished work.
pub(super) struct Deferred<'a, T, C> {
    /// The steps that it did not take, in the order in which they are due.
    pub pending: &'a mut Vec<Pending<T, C>>,
    /// The steps that lead down to the first of those, the last first.
    pub descent: &'a mut Vec<T>,
}

/// The expansion of the path's end. With a `recursion_limit` of zero it only lists the successors.
pub(super) struct Expansion<'a, P: Problem, H, W: Path<P, H>, O> {
    model: (&'a P, &'a H),
    context: &'a mut Context<P::Cost>,
    observer: &'a mut O,
    deferred: Deferred<'a, W::Step, P::Cost>,
    threshold: P::Cost,
    next_threshold: P::Cost,
    nearest_h_and_g: (P::Cost, P::Cost),
    /// It does not recurse into states this deep. It is set to zero to unwind, so that one
    /// comparison serves for both.
    recursion_limit: u32,
    /// The count of expansions at which it unwinds.
    last_expansion: u64,
    /// The expansions that may be made before the limits are checked again. They are added to the
    /// statistics in advance, so that the recursion has only this count to keep.
    prepaid: u64,
    generated: u64,
    result: Result<(), SearchError>,
}

impl<'a, P: Problem, H, W: Path<P, H>, O: Observer<P::State, P::Cost>> Expansion<'a, P, H, W, O> {
    #[inline]
    pub fn new(
        model: (&'a P, &'a H),
        &Iteration { threshold, next_threshold, .. }: &Iteration<P::Cost>,
        recursion_limit: u32,
        nearest_h_and_g: (P::Cost, P::Cost),
        deferred: Deferred<'a, W::Step, P::Cost>,
        context: &'a mut Context<P::Cost>,
        observer: &'a mut O,
    ) -> Self {
        Self {
            last_expansion: context.stats.expanded + MAX_EXPANSIONS,
            prepaid: 0,
            generated: 0,
            result: Ok(()),
            model,
            context,
            observer,
            deferred,
            threshold,
            next_threshold,
            nearest_h_and_g,
            recursion_limit,
        }
    }

    /// Expands `end`, for which the limits have been checked.
    #[inline]
    pub fn run(
        mut self,
        end: End<'_, P::State, W::Step>,
        g: P::Cost,
        depth: u32,
    ) -> Result<(), SearchError> {
        self.context.stats.expanded += 1;
        self.expand(end, g, depth);
        self.context.stats.expanded -= self.prepaid;
        self.context.stats.generated += self.generated;
        self.result
    }

    /// Recurses into each ordinary successor of `end`, and defers the others.
    // It is forced inline with `Path::successors`. Otherwise IDA* in place takes 19% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expand(&mut self, end: End<'_, P::State, W::Step>, parent_g: P::Cost, depth: u32) {
        let state = end.state;
        self.observer.observe(Event::Expanded { state, cost: parent_g });
        let (model, this) = (self.model, &mut *self);
        let generated = W::successors(model, end, move |step, cost, h| {
            let g = parent_g.plus(cost);
            let f = g.plus(h);
            if !cost.is_valid() || !h.is_valid() {
                this.fail(if cost.is_valid() {
                    SearchError::InvalidEstimate
                } else {
                    SearchError::InvalidCost
                });
            } else if f < this.next_threshold {
                let is_ordinary = W::ALLOWS_FAST_PATH
                    && f <= this.threshold
                    && (h, g) >= this.nearest_h_and_g
                    && g.try_add(h).is_some();
                if !(is_ordinary && this.recurse(state, &step, g, depth + 1)) {
                    this.defer(Pending { step, g, h, depth });
                }
            } else if this.next_threshold == Cost::INFINITY && cost != Cost::INFINITY {
                // With no bound yet, this *f* is infinite: a dead end, which the context ignores, or
                // an overflow. Under a finite bound, a path that overflows is cut off in any case.
                this.context.note_overflow(g, h);
            }
        });
        match generated {
            Ok(generated) => self.generated += generated,
            Err(failure) => self.fail(SearchError::Problem(failure)),
        }
    }

    /// Takes `step` and expands the state behind it. False if that is a goal, or a bound forbids it.
    #[inline(never)]
    fn recurse(&mut self, parent: &P::State, step: &W::Step, g: P::Cost, depth: u32) -> bool {
        W::with_successor(self.model.0, parent, step, |state| {
            if depth >= self.recursion_limit
                || self.model.0.is_goal(state)
                || (self.prepaid == 0 && !self.prepay())
            {
                return false;
            }
            self.prepaid -= 1;
            self.observer.observe(Event::Reached { state, cost: g, parent: Some(parent) });
            self.expand(End { state, parent: Some(parent), last_step: Some(step) }, g, depth);
            if self.is_unwinding() {
                self.record_descent(step);
            }
            true
        })
    }

    #[inline]
    fn is_unwinding(&self) -> bool {
        self.recursion_limit == 0
    }

    /// Checks the limits, and counts the expansions up to the next check. False if none is allowed.
    #[cold]
    fn prepay(&mut self) -> bool {
        let expanded = self.context.stats.expanded;
        if expanded < self.last_expansion && self.context.check().is_ok() {
            self.prepaid =
                self.context.meter.until_due(expanded).min(self.last_expansion - expanded);
            self.context.stats.expanded += self.prepaid;
        }
        self.prepaid > 0
    }

    /// Leaves a step to the explicit stack, and with it all that follow.
    ///
    /// A step past the threshold comes here if it would lower the next threshold. It may do that
    /// only if it closes no cycle, or else the search of a finite space would never end.
    #[inline(never)]
    fn defer(&mut self, step: Pending<W::Step, P::Cost>) {
        // One part of a pair can overflow while the whole is within the bound.
        if step.g.try_add(step.h).is_none() {
            return self.context.note_overflow(step.g, step.h);
        }
        self.deferred.pending.push(step);
        self.recursion_limit = 0;
    }

    #[cold]
    fn record_descent(&mut self, step: &W::Step) {
        self.deferred.descent.push(step.clone());
    }

    #[cold]
    fn fail(&mut self, error: SearchError) {
        self.recursion_limit = 0;
        if self.result.is_ok() {
            self.result = Err(error);
        }
    }
}
