//! The depth-first loop, on an explicit stack.

use alloc::vec::Vec;
use core::{cmp::Ordering, hash::BuildHasher, marker::PhantomData};

use super::{
    schedule::Pass,
    sprint::{self, Pending, Sprint},
    trail::{self, Trail},
    transpositions::Transpositions,
    walk::Walk,
};
use crate::{
    cost::{self, Cost},
    problem::Problem,
    search::{Event, Limit, Observer, SearchError, context::Context},
    store::Mixed,
};

/// How many expansions without a cycle it takes before sprints, which look for none, are trusted.
const CALM: u32 = 2048;
/// How many of those a cycle cancels.
const CYCLE_PENALTY: u32 = 64;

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
    /// Scratch space for a sprint.
    spine: Vec<W::Step>,
    /// The expansions since cycles were last common.
    calm: u32,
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
    pub(super) fn new(start: P::State, estimate: P::Cost) -> Self {
        let mut trail = Trail::new();
        trail.closes_cycle(0, hash(&start), trail::never);
        Self {
            walk: W::new(start.clone()),
            start,
            trail,
            pending: Vec::new(),
            spine: Vec::new(),
            calm: 0,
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
        loop {
            if let Some(cost) = self.held {
                if context.meter.is_due(context.stats.expanded)
                    && let Err(limit) = self.checkpoint(around, context)
                {
                    return Ok(Halt::Limit(limit));
                }
                self.held = None;
                self.expand(around, pass, cost, context, observer)?;
            }

            let Some(Pending { step, cost, estimate, depth }) = self.pending.pop() else {
                return Ok(Halt::Done);
            };
            if cost.plus(estimate) >= pass.beyond {
                continue;
            }
            if !self.enter(around.problem, depth, step) {
                self.calm = self.calm.saturating_sub(CYCLE_PENALTY);
                continue;
            }
            match self.judge(around, pass, (cost, estimate, depth + 1), observer) {
                Verdict::Expand => self.held = Some(cost),
                Verdict::Skip => {}
                Verdict::Goal => return Ok(Halt::Goal),
            }
        }
    }

    /// Takes `step` from the state at `depth`. False if that closes a cycle.
    #[inline(always)]
    fn enter(&mut self, problem: &P, depth: u32, step: W::Step) -> bool {
        self.nearest.shared = self.nearest.shared.min(depth);
        self.walk.enter(problem, depth as usize, step);
        let walk = &self.walk;
        !self
            .trail
            .closes_cycle(depth + 1, hash(walk.end().state), |other| walk.repeats(problem, other))
    }

    /// Expands the path's end, and sprints on below it if that is safe.
    #[inline(always)]
    fn expand(
        &mut self,
        around: &Surroundings<'_, P, H>,
        pass: &Pass<P::Cost>,
        cost: P::Cost,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        let (depth, first) = (self.walk.steps().len() as u32, self.pending.len());
        self.calm = (self.calm + 1).min(2 * CALM);
        let sprints = self.calm >= CALM && !pass.sorts && !around.table.is_used();
        let sprint = Sprint::<P, H, W, _> {
            task: (around.problem, around.heuristic),
            threshold: pass.threshold,
            beyond: pass.beyond,
            lowest_estimate: self.nearest.estimate,
            too_deep: if sprints { pass.max_depth.min(depth + sprint::MAX_LEVELS) } else { 0 },
            last: context.stats.expanded + sprint::MAX_EXPANSIONS,
            fuel: 0,
            generated: 0,
            result: Ok(()),
            walk: PhantomData,
            pending: &mut self.pending,
            spine: &mut self.spine,
            context,
            observer,
        };
        sprint.run(self.walk.end(), cost, depth)?;
        context.note_frontier(self.pending.len());

        self.pending[first..].reverse();
        if pass.sorts {
            sort_best_last(&mut self.pending[first..]);
        }
        while let Some(step) = self.spine.pop() {
            let depth = self.walk.steps().len() as u32;
            if !self.enter(around.problem, depth, step) {
                // The sprint has been going round a cycle, and all that it left below is void.
                self.pending.truncate(self.pending.partition_point(|step| step.depth <= depth));
                self.spine.clear();
                self.calm = 0;
            }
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
        let (state, total) = (self.walk.end().state, cost.plus(estimate));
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
            spine: Vec::new(),
            calm: self.calm,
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
fn hash(state: &impl core::hash::Hash) -> u32 {
    (<Mixed>::default().hash_one(state) >> 32) as u32
}

#[inline(never)]
fn sort_best_last<T, C: Cost>(steps: &mut [Pending<T, C>]) {
    let rank = |step: &Pending<T, C>| (step.cost.plus(step.estimate), step.estimate);
    steps.sort_unstable_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(Ordering::Equal));
}
