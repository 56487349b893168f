//! The depth-first loop, on an explicit stack.

use alloc::vec::Vec;
use core::{cmp::Ordering, hash::BuildHasher};

use super::{schedule::Pass, trail::Trail, transpositions::Transpositions, walk::Walk};
use crate::{
    cost::{self, Cost},
    problem::Problem,
    search::{Event, Limit, Observer, SearchError, context::Context},
    store::Mixed,
};

/// A step that is yet to be taken.
#[derive(Clone)]
struct Pending<T, C> {
    step: T,
    cost: C,
    estimate: C,
    /// The depth of the state that the step leaves.
    depth: u32,
}

/// Why a probe hands control back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// Its path ends in a goal.
    Goal,
    Limit(Limit),
    /// It has tried everything within the pass.
    Done,
}

/// What to do with a state that the path has just been extended to.
enum Verdict {
    Expand,
    Skip,
    Goal,
}

/// One depth-first walk from one start, which can be paused and split.
pub struct Probe<P: Problem, H, W: Walk<P, H>> {
    start: P::State,
    walk: W,
    trail: Trail,
    pending: Vec<Pending<W::Step, P::Cost>>,
    /// The cost of the path, if its end is due to be expanded.
    held: Option<P::Cost>,
    /// The start's estimate, until the start has been judged.
    unjudged: Option<P::Cost>,
    nearest: Nearest<W::Step, P::Cost>,
}

/// The path to the lowest estimate. Only its changed end is copied, so that a long descent in
/// which each state is the best so far takes linear time.
#[derive(Clone)]
struct Nearest<T, C> {
    estimate: C,
    steps: Vec<T>,
    /// How many of the steps are still those of the present path.
    shared: u32,
}

/// What a probe needs from the search around it.
pub(super) struct Surroundings<'a, P: Problem, H> {
    pub problem: &'a P,
    pub heuristic: &'a H,
    pub table: &'a mut Transpositions<P::State, P::Cost>,
}

impl<P: Problem, H, W: Walk<P, H>> Probe<P, H, W> {
    pub(super) fn new(problem: &P, heuristic: &H, start: P::State, estimate: P::Cost) -> Self {
        let mut trail = Trail::new();
        trail.push(hash(&start), |_| false);
        Self {
            walk: W::new(problem, heuristic, start.clone()),
            start,
            trail,
            pending: Vec::new(),
            held: None,
            unjudged: Some(estimate),
            nearest: Nearest { estimate, steps: Vec::new(), shared: 0 },
        }
    }

    pub(super) fn run(
        &mut self,
        around: &mut Surroundings<'_, P, H>,
        pass: &mut Pass<P::Cost>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Halt, SearchError> {
        if let Some(estimate) = self.unjudged.take().filter(|&estimate| estimate < pass.beyond) {
            match self.judge(around, pass, (Cost::ZERO, estimate, 0), observer) {
                Verdict::Expand => self.held = Some(Cost::ZERO),
                Verdict::Skip => return Ok(Halt::Done),
                Verdict::Goal => return Ok(Halt::Goal),
            }
        }
        let halt = self.descend(around, pass, context, observer);
        context.note_bytes(self.bytes() + around.table.bytes(around.problem));
        halt
    }

    #[inline(never)]
    fn descend(
        &mut self,
        around: &mut Surroundings<'_, P, H>,
        pass: &mut Pass<P::Cost>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Halt, SearchError> {
        let problem = around.problem;
        let mut depth = self.walk.steps().len() as u32;
        let mut due = self.held.take();
        loop {
            if let Some(cost) = due.take() {
                if context.meter.is_due(context.stats.expanded)
                    && let Err(limit) = self.checkpoint(around, context)
                {
                    self.held = Some(cost);
                    return Ok(Halt::Limit(limit));
                }
                observer.observe(Event::Expanded { state: self.walk.state(), cost });
                self.expand(around, pass, (cost, depth), context)?;
            }

            let Some(next) = self.pending.pop() else { return Ok(Halt::Done) };
            if next.cost.plus(next.estimate) >= pass.beyond {
                continue;
            }
            while depth > next.depth {
                self.walk.leave(problem);
                self.trail.pop();
                depth -= 1;
            }
            self.nearest.shared = self.nearest.shared.min(depth);
            self.walk.enter(problem, next.step);
            depth += 1;

            let walk = &self.walk;
            if self.trail.push(hash(walk.state()), |earlier| walk.repeats(problem, earlier)) {
                continue;
            }
            match self.judge(around, pass, (next.cost, next.estimate, depth), observer) {
                Verdict::Expand => due = Some(next.cost),
                Verdict::Skip => {}
                Verdict::Goal => return Ok(Halt::Goal),
            }
        }
    }

    /// Pushes the steps from the path's end that can still teach something.
    ///
    /// Those beyond the threshold are among them while they would lower `beyond`, since they count
    /// only if they close no cycle. That is what lets a search of a finite space end.
    #[inline(always)]
    fn expand(
        &mut self,
        around: &Surroundings<'_, P, H>,
        pass: &Pass<P::Cost>,
        (so_far, depth): (P::Cost, u32),
        context: &mut Context<P::Cost>,
    ) -> Result<(), SearchError> {
        let (first, pending) = (self.pending.len(), &mut self.pending);
        let (mut valid_costs, mut valid_estimates) = (true, true);
        let generated = self.walk.expand(around.problem, around.heuristic, |step, by, estimate| {
            valid_costs &= by.is_valid();
            valid_estimates &= estimate.is_valid();
            let Some(cost) = so_far.try_add(by) else { return context.overflow(so_far, by) };
            let Some(total) = cost.try_add(estimate) else {
                return context.overflow(cost, estimate);
            };
            // Pushing and cutting off again spares a branch that would be hard to predict.
            let kept = pending.len() + usize::from(total < pass.beyond);
            pending.push(Pending { step, cost, estimate, depth });
            pending.truncate(kept);
        });
        context.stats.generated += generated.map_err(SearchError::Problem)?;
        context.stats.expanded += 1;
        context.note_frontier(pending.len());
        match (valid_costs, valid_estimates) {
            (false, _) => return Err(SearchError::InvalidCost),
            (_, false) => return Err(SearchError::InvalidEstimate),
            _ if pass.sorts => sort_best_last(&mut pending[first..]),
            _ => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn judge(
        &mut self,
        around: &mut Surroundings<'_, P, H>,
        pass: &mut Pass<P::Cost>,
        (cost, estimate, depth): (P::Cost, P::Cost, u32),
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Verdict {
        let (state, total) = (self.walk.state(), cost.plus(estimate));
        let within = total <= pass.threshold && depth <= pass.max_depth;
        if around.table.is_used()
            && around.table.covers(around.problem, (state, cost, depth), pass, within)
        {
            return Verdict::Skip;
        }
        if !within {
            if total > pass.threshold {
                pass.beyond = total;
            } else {
                pass.too_deep = true;
            }
            return Verdict::Skip;
        }
        observer.observe(Event::Reached { state, cost });
        if around.problem.is_goal(state) {
            pass.beyond = cost::min(pass.beyond, cost);
            return Verdict::Goal;
        }
        if estimate < self.nearest.estimate {
            self.nearest.update(estimate, self.walk.steps());
        }
        // At the depth limit, successors serve only to show that the limit cuts something off.
        if pass.too_deep && depth == pass.max_depth { Verdict::Skip } else { Verdict::Expand }
    }

    #[cold]
    fn checkpoint(
        &self,
        around: &Surroundings<'_, P, H>,
        context: &mut Context<P::Cost>,
    ) -> Result<(), Limit> {
        // Before the next checkpoint each stack may double, and be copied while it does.
        let bytes = 3 * self.bytes() + around.table.bytes(around.problem);
        if bytes > context.meter.memory_limit() { Err(Limit::Memory) } else { context.check() }
    }

    fn bytes(&self) -> usize {
        self.trail.bytes()
            + self.trail.capacity() * size_of::<W::Step>()
            + self.nearest.steps.capacity() * size_of::<W::Step>()
            + self.pending.capacity() * size_of::<Pending<W::Step, P::Cost>>()
    }

    /// The states of the present path.
    pub(super) fn path(&self, problem: &P) -> Vec<P::State> {
        W::replay(problem, self.start.clone(), self.walk.steps())
    }

    pub(super) fn lowest_estimate(&self) -> P::Cost {
        self.nearest.estimate
    }

    /// The path to the lowest estimate, or the present one if the heuristic tells nothing.
    pub(super) fn most_promising(&self, problem: &P) -> Vec<P::State> {
        if self.nearest.estimate == Cost::ZERO && self.nearest.steps.is_empty() {
            return self.path(problem);
        }
        W::replay(problem, self.start.clone(), &self.nearest.steps)
    }

    #[cfg(feature = "parallel")]
    pub(super) fn backlog(&self) -> usize {
        self.pending.len()
    }

    /// Gives every other pending step to a new probe, so that both get shallow and deep ones.
    #[cfg(feature = "parallel")]
    pub(super) fn split(&mut self) -> Option<Self> {
        if self.pending.len() < 2 {
            return None;
        }
        let mut given = false;
        let pending = self.pending.extract_if(.., |_| {
            given = !given;
            given
        });
        Some(Self {
            pending: pending.collect(),
            start: self.start.clone(),
            walk: self.walk.clone(),
            trail: self.trail.clone(),
            held: None,
            unjudged: None,
            nearest: self.nearest.clone(),
        })
    }
}

impl<T: Clone, C> Nearest<T, C> {
    #[cold]
    fn update(&mut self, estimate: C, path: &[T]) {
        self.steps.truncate(self.shared as usize);
        self.steps.extend_from_slice(&path[self.shared as usize..]);
        (self.estimate, self.shared) = (estimate, path.len() as u32);
    }
}

#[inline(always)]
fn hash(state: &impl core::hash::Hash) -> u64 {
    <Mixed>::default().hash_one(state)
}

#[inline(never)]
fn sort_best_last<T, C: Cost>(steps: &mut [Pending<T, C>]) {
    let rank = |step: &Pending<T, C>| (step.cost.plus(step.estimate), step.estimate);
    steps.sort_unstable_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(Ordering::Equal));
}
