//! The depth-first loop, on an explicit stack.

use alloc::vec::Vec;
use core::{cmp::Ordering, hash::BuildHasher};

use super::{
    cycle_table::CycleTable,
    fast_path::{self, Deferred, Expansion, Pending},
    nearest::Nearest,
    path::Path,
    schedule::Iteration,
    transpositions::Transpositions,
};
use crate::{
    cost::{self, Cost},
    problem::Problem,
    search::{
        Event, Limit, Observer,
        kernel::{Context, Interrupt},
    },
    store::Mixed,
};

/// The fast path looks for no cycles, so it is used only while they are rare: it needs this much
/// credit. An expansion on the explicit stack earns one, and a cycle on the fast path loses all.
const FAST_PATH_CREDIT: u32 = 2048;
/// The credit that a cycle on the explicit stack costs.
const CYCLE_PENALTY: u32 = 64;

/// One depth-first search from one start, which can be paused and split.
pub struct Stack<P: Problem, H, W: Path<P, H>> {
    start: P::State,
    /// The start's estimate, until the start has been visited.
    start_h: Option<P::Cost>,
    path: W,
    cycle_table: CycleTable,
    /// The steps that are yet to be taken from the states of the path. They are sorted by depth,
    /// and the next one is last.
    pending: Vec<Pending<W::Step, P::Cost>>,
    /// The *g* of the path's end, if a limit has kept it from being expanded.
    paused_at: Option<P::Cost>,
    /// How rare cycles have been; see [`FAST_PATH_CREDIT`].
    credit: u32,
    /// Scratch space for the fast path.
    descent: Vec<W::Step>,
    nearest: Nearest<W::Step, P::Cost>,
}

impl<P: Problem, H, W: Path<P, H>> Stack<P, H, W> {
    /// Searches until the path ends in a goal, which gives `true`, or until nothing within the
    /// bounds of `iteration` is left. It can be called again after a goal or a pause.
    #[inline(never)]
    pub(super) fn search(
        &mut self,
        model @ (problem, _): (&P, &H),
        table: &mut Transpositions<P>,
        iteration: &mut Iteration<P::Cost>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<bool, Interrupt> {
        if let Some(g) = self.paused_at.take() {
            self.expand(model, g, table, iteration, context, observer)?;
        }
        while let Some((g, h)) = self.take_next_step(problem, iteration.next_threshold) {
            let (state, f, depth) = (self.path.end().state, g.plus(h), self.depth());
            let is_within_bounds = f <= iteration.threshold && depth <= iteration.max_depth;
            if table.is_used()
                && table.prune_or_record(problem, (state, g, depth), iteration, is_within_bounds)
            {
                continue;
            }
            if f > iteration.threshold {
                // Only steps with an *f* below `next_threshold` are taken, so this lowers it.
                iteration.next_threshold = f;
                continue;
            }
            if depth > iteration.max_depth {
                iteration.hit_depth_limit = true;
                continue;
            }

            if observer.wants_events() {
                self.path.with_parent(problem, |parent| {
                    observer.observe(Event::Reached { state, cost: g, parent })
                });
            }
            if problem.is_goal(state) {
                // From now on only paths that can beat this plan are followed.
                iteration.next_threshold = cost::min(iteration.next_threshold, g);
                return Ok(true);
            }
            self.nearest.consider((h, g), self.path.steps());
            // At the depth limit, successors serve only to show that the limit cuts something off.
            if depth < iteration.max_depth || !iteration.hit_depth_limit {
                self.expand(model, g, table, iteration, context, observer)?;
            }
        }
        Ok(false)
    }

    /// Backtracks to the next pending step that has an *f* below `bound` and closes no cycle, and
    /// takes it. Returns the *g* and *h* of the path's new end. The first call gives the start.
    #[inline]
    fn take_next_step(&mut self, problem: &P, bound: P::Cost) -> Option<(P::Cost, P::Cost)> {
        if let Some(h) = self.start_h.take() {
            return (h < bound).then_some((Cost::ZERO, h));
        }
        loop {
            let Pending { step, g, h, depth } = self.pending.pop()?;
            if g.plus(h) < bound {
                if self.extend_path(problem, depth, step) {
                    return Some((g, h));
                }
                self.credit = self.credit.saturating_sub(CYCLE_PENALTY);
            }
        }
    }

    /// Takes `step` from the state at `depth`. False if that closes a cycle; the step then stays on
    /// the path until the next one backtracks over it.
    #[inline]
    fn extend_path(&mut self, problem: &P, depth: u32, step: W::Step) -> bool {
        self.nearest.backtrack(depth as usize);
        self.path.step_from(problem, depth as usize, step);
        let is_same_state = |earlier| self.path.repeats(problem, earlier);
        self.cycle_table.try_insert(depth + 1, hash(self.path.end().state), is_same_state)
    }

    /// Expands the path's end, and pushes its successors. If cycles are rare, the fast path first
    /// searches as much of the subtree as it can, and the path is moved to where that stopped.
    #[inline]
    fn expand(
        &mut self,
        model: (&P, &H),
        g: P::Cost,
        table: &Transpositions<P>,
        iteration: &Iteration<P::Cost>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        let may_recurse = W::ALLOWS_FAST_PATH
            && self.credit + 1 >= FAST_PATH_CREDIT
            && !iteration.orders_successors
            && !table.is_used();
        // The fast path passes checkpoints without looking at the memory, so that is done before.
        if may_recurse || context.meter.is_due(context.stats.expanded) {
            let elsewhere = table.bytes().saturating_add(self.owned_bytes(model.0));
            self.check_limits(elsewhere, context).inspect_err(|_| self.paused_at = Some(g))?;
        }
        let (depth, first) = (self.depth(), self.pending.len());
        self.credit = (self.credit + 1).min(2 * FAST_PATH_CREDIT);
        let recursion_limit =
            if may_recurse { iteration.max_depth.min(depth + fast_path::MAX_LEVELS) } else { 0 };

        let deferred = Deferred { pending: &mut self.pending, descent: &mut self.descent };
        Expansion::<P, H, W, _>::new(
            model,
            iteration,
            recursion_limit,
            self.nearest.h_and_g,
            deferred,
            context,
            observer,
        )
        .run(self.path.end(), g, depth)?;
        context.note_frontier(self.pending.len());
        // The new steps came in the order in which they are due, the deepest first.
        self.pending[first..].reverse();
        if iteration.orders_successors {
            sort_best_last(&mut self.pending[first..]);
        }

        while let Some(step) = self.descent.pop() {
            let depth = self.depth();
            if !self.extend_path(model.0, depth, step) {
                // The fast path has repeated a state, so the steps below that state are dropped.
                self.pending.truncate(self.pending.partition_point(|step| step.depth <= depth));
                self.descent.clear();
                self.credit = 0;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn check_limits(&self, elsewhere: usize, context: &mut Context<P::Cost>) -> Result<(), Limit> {
        // Before the next check each list may double, and be copied while it does.
        let bytes = elsewhere.saturating_add(3 * self.bytes());
        if bytes > context.meter.memory_limit() { Err(Limit::Memory) } else { context.check() }
    }

    pub(super) fn new(start: P::State, h: P::Cost) -> Self {
        Self {
            path: W::new(start.clone()),
            cycle_table: CycleTable::new(hash(&start)),
            start,
            start_h: Some(h),
            pending: Vec::new(),
            paused_at: None,
            credit: 0,
            descent: Vec::new(),
            nearest: Nearest::new((h, Cost::ZERO)),
        }
    }

    #[inline]
    fn depth(&self) -> u32 {
        self.path.steps().len() as u32
    }

    /// The path is taken to have the same capacity as the cycle table, since both double.
    pub(super) fn bytes(&self) -> usize {
        self.cycle_table.bytes()
            + (self.cycle_table.capacity() + self.nearest.steps.capacity()) * size_of::<W::Step>()
            + self.pending.capacity() * size_of::<Pending<W::Step, P::Cost>>()
    }

    /// What its states own, and those of the report's copy of a path. All are taken to own as much
    /// as the one at the end of the path.
    pub(super) fn owned_bytes(&self, problem: &P) -> usize {
        let (depth, nearest) = (self.path.steps().len(), self.nearest.steps.len());
        let in_steps = if W::STEPS_ARE_STATES { depth + nearest + self.pending.len() } else { 0 };
        problem.owned_bytes(self.path.end().state).saturating_mul(in_steps + depth.max(nearest) + 2)
    }

    /// The states of the present path.
    pub(super) fn states(&self, problem: &P) -> Vec<P::State> {
        W::replay(problem, self.start.clone(), self.path.steps())
    }

    /// The *h* and *g* of the most promising state.
    pub(super) fn nearest(&self) -> (P::Cost, P::Cost) {
        self.nearest.h_and_g
    }

    /// The path to that state, or the present one if the start's estimate is zero.
    pub(super) fn partial_path(&self, problem: &P) -> Vec<P::State> {
        if self.nearest.h_and_g.0 == Cost::ZERO && self.nearest.steps.is_empty() {
            return self.states(problem);
        }
        W::replay(problem, self.start.clone(), &self.nearest.steps)
    }

    #[cfg(feature = "parallel")]
    pub(super) fn pending_steps(&self) -> usize {
        self.pending.len()
    }

    /// Gives every other pending step to a new stack, so that both get shallow and deep ones.
    #[cfg(feature = "parallel")]
    pub(super) fn split(&mut self) -> Option<Self> {
        if self.pending.len() < 2 {
            return None;
        }
        let mut is_given = false;
        let given = self.pending.extract_if(.., |_| {
            is_given = !is_given;
            is_given
        });
        Some(Self {
            start: self.start.clone(),
            start_h: None,
            path: self.path.clone(),
            cycle_table: self.cycle_table.clone(),
            pending: given.collect(),
            paused_at: None,
            credit: self.credit,
            descent: Vec::new(),
            nearest: self.nearest.clone(),
        })
    }
}

#[inline]
fn hash(state: &impl core::hash::Hash) -> u32 {
    (<Mixed>::default().hash_one(state) >> 32) as u32
}

#[inline(never)]
fn sort_best_last<T, C: Cost>(steps: &mut [Pending<T, C>]) {
    let f_and_h = |step: &Pending<T, C>| (step.g.plus(step.h), step.h);
    steps.sort_unstable_by(|a, b| f_and_h(b).partial_cmp(&f_and_h(a)).unwrap_or(Ordering::Equal));
}
