//! The expansion of one state, and of the uneventful part of the tree below it.
//!
//! Nearly all states of a pass are alike: within the threshold, no goal, and no new record. A
//! sprint goes through those by recursion of bounded depth, with none of the explicit stack's
//! bookkeeping. At the first state that is otherwise, it unwinds and leaves behind just what the
//! explicit stack would hold at that point, so the order of the search is the same either way.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::walk::{End, Walk};
use crate::{
    cost::Cost,
    problem::Problem,
    search::{Event, Observer, SearchError, context::Context},
};

/// The deepest that a sprint recurses.
pub(super) const MAX_LEVELS: u32 = 48;
/// The most expansions of one sprint, which bounds what an unnoticed cycle can waste.
pub(super) const MAX_EXPANSIONS: u64 = 4096;

/// A step that is yet to be taken.
#[derive(Clone)]
pub(super) struct Pending<T, C> {
    pub step: T,
    pub cost: C,
    pub estimate: C,
    /// The depth of the state that the step leaves.
    pub depth: u32,
}

pub(super) struct Sprint<'a, P: Problem, H, W: Walk<P, H>, O> {
    pub task: (&'a P, &'a H),
    pub context: &'a mut Context<P::Cost>,
    pub observer: &'a mut O,
    /// Receives the steps that were not taken, in the order in which they are due.
    pub pending: &'a mut Vec<Pending<W::Step, P::Cost>>,
    /// Receives the steps that lead to the first of those, the last first.
    pub spine: &'a mut Vec<W::Step>,
    pub threshold: P::Cost,
    pub beyond: P::Cost,
    pub lowest_estimate: P::Cost,
    /// No state this deep is expanded. Setting it to zero ends the sprint.
    pub too_deep: u32,
    /// The count of expansions at which the sprint ends.
    pub last: u64,
    /// The expansions that may be made before the limits are looked at; they are counted already.
    pub fuel: u64,
    pub generated: u64,
    pub result: Result<(), SearchError>,
    pub walk: PhantomData<W>,
}

impl<P: Problem, H, W: Walk<P, H>, O: Observer<P::State, P::Cost>> Sprint<'_, P, H, W, O> {
    /// Expands `end`, for which the limits have been checked.
    #[inline(always)]
    pub fn run(
        mut self,
        end: End<'_, P::State, W::Step>,
        cost: P::Cost,
        depth: u32,
    ) -> Result<(), SearchError> {
        self.context.stats.expanded += 1;
        self.expand(end, cost, depth);
        self.context.stats.expanded -= self.fuel;
        self.context.stats.generated += self.generated;
        self.result
    }

    #[inline(always)]
    fn expand(&mut self, end: End<'_, P::State, W::Step>, so_far: P::Cost, depth: u32) {
        let state = end.state;
        self.observer.observe(Event::Expanded { state, cost: so_far });
        let (task, this) = (self.task, &mut *self);
        let generated = W::expand(task, end, move |step, by, estimate| {
            let cost = so_far.plus(by);
            let total = cost.plus(estimate);
            if !by.is_valid() || !estimate.is_valid() {
                this.refuse(by);
            } else if total < this.beyond {
                let is_ordinary = W::IS_LIGHT
                    && total <= this.threshold
                    && estimate >= this.lowest_estimate
                    && cost.try_add(estimate).is_some();
                if !(is_ordinary && this.recurse(state, &step, cost, depth + 1)) {
                    this.defer(Pending { step, cost, estimate, depth });
                }
            } else if this.beyond == Cost::INFINITY && by != Cost::INFINITY {
                // Under a finite bound an overflow is beyond it like any other large sum.
                this.context.overflow(cost, estimate);
            }
        });
        match generated {
            Ok(generated) => self.generated += generated,
            Err(failure) => self.fail(SearchError::Problem(failure)),
        }
    }

    /// Takes `step` and expands the state behind it, unless anything about that is eventful.
    #[inline(never)]
    fn recurse(&mut self, origin: &P::State, step: &W::Step, cost: P::Cost, depth: u32) -> bool {
        W::peek(self.task.0, origin, step, |state| {
            if depth >= self.too_deep
                || self.task.0.is_goal(state)
                || (self.fuel == 0 && !self.refuel())
            {
                return false;
            }
            self.fuel -= 1;
            self.observer.observe(Event::Reached { state, cost });
            self.expand(End { state, origin: Some(origin), last: Some(step) }, cost, depth);
            if self.too_deep == 0 {
                self.extend_spine(step);
            }
            true
        })
    }

    #[cold]
    fn refuel(&mut self) -> bool {
        let expanded = self.context.stats.expanded;
        if expanded < self.last && self.context.check().is_ok() {
            self.fuel = self.context.meter.until_due(expanded).min(self.last - expanded);
            self.context.stats.expanded += self.fuel;
        }
        self.fuel > 0
    }

    /// Leaves a step to the explicit stack, and with it all that follow.
    ///
    /// Steps beyond the threshold come here while they would lower `beyond`, since they count only
    /// if they close no cycle. That is what lets a search of a finite space end.
    #[inline(never)]
    fn defer(&mut self, step: Pending<W::Step, P::Cost>) {
        // One part of a pair can overflow while the whole is within the bound.
        if step.cost.try_add(step.estimate).is_none() {
            return self.context.overflow(step.cost, step.estimate);
        }
        self.pending.push(step);
        self.too_deep = 0;
    }

    #[cold]
    fn extend_spine(&mut self, step: &W::Step) {
        self.spine.push(step.clone());
    }

    #[cold]
    fn refuse(&mut self, by: P::Cost) {
        self.fail(if by.is_valid() {
            SearchError::InvalidEstimate
        } else {
            SearchError::InvalidCost
        });
    }

    #[cold]
    fn fail(&mut self, error: SearchError) {
        self.too_deep = 0;
        if self.result.is_ok() {
            self.result = Err(error);
        }
    }
}
