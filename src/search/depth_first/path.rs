//! The two ways to move along a path: by copying states, or by changing one.

use alloc::{vec, vec::Vec};
use core::mem::needs_drop;

use crate::{
    cost::Cost,
    heuristic::{Heuristic, Incremental},
    problem::{Failure, InPlace, Problem},
};

/// The end of a path: its state, the step to it, and the state before if that is at hand.
#[derive(Debug)]
pub struct End<'a, S, T> {
    pub state: &'a S,
    pub parent: Option<&'a S>,
    pub last_step: Option<&'a T>,
}

/// A path from a start that grows and shrinks at its end.
pub trait Path<P: Problem, H>: Clone {
    /// What it takes to extend the path by one state.
    type Step: Clone;

    /// Whether a few dozen states can be held on the call stack, and made at little cost.
    const ALLOWS_FAST_PATH: bool;
    const STEPS_ARE_STATES: bool;

    fn new(start: P::State) -> Self;

    fn end(&self) -> End<'_, P::State, Self::Step>;

    /// The steps from the start to the end.
    fn steps(&self) -> &[Self::Step];

    /// Calls `visit` with each step from `end`, its cost and the estimate after it. Returns how
    /// many successors were generated.
    fn successors(
        model: (&P, &H),
        end: End<'_, P::State, Self::Step>,
        visit: impl FnMut(Self::Step, P::Cost, P::Cost),
    ) -> Result<u64, Failure>;

    /// Calls `look` with the state that `step` leads to from `state`.
    fn with_successor<R>(
        problem: &P,
        state: &P::State,
        step: &Self::Step,
        look: impl FnOnce(&P::State) -> R,
    ) -> R;

    /// Calls `look` with the state before the end, or with `None` at a start.
    fn with_parent(&self, problem: &P, look: impl FnOnce(Option<&P::State>));

    /// Goes back to the state after `depth` steps, and takes `step` from there.
    fn step_from(&mut self, problem: &P, depth: usize, step: Self::Step);

    /// Whether the state after `depth` steps is the one at the end.
    fn repeats(&self, problem: &P, depth: usize) -> bool;

    /// The states that `steps` go through, `start` included.
    fn replay(problem: &P, start: P::State, steps: &[Self::Step]) -> Vec<P::State> {
        let mut states = vec![start];
        for step in steps {
            states.push(Self::with_successor(
                problem,
                &states[states.len() - 1],
                step,
                Clone::clone,
            ));
        }
        states
    }
}

/// Holds every state of the path.
#[derive(Clone, Debug)]
pub struct StatePath<S>(Vec<S>);

impl<P: Problem, H: Heuristic<P>> Path<P, H> for StatePath<P::State> {
    type Step = P::State;

    const ALLOWS_FAST_PATH: bool = size_of::<P::State>() <= 128;
    const STEPS_ARE_STATES: bool = true;

    fn new(start: P::State) -> Self {
        Self(vec![start])
    }

    #[inline]
    fn end(&self) -> End<'_, P::State, P::State> {
        let depth = self.0.len() - 1;
        End { state: &self.0[depth], parent: self.0[..depth].last(), last_step: self.0[1..].last() }
    }

    #[inline]
    fn steps(&self) -> &[P::State] {
        &self.0[1..]
    }

    // It is forced inline into the fast path. Otherwise IDA* in place takes 35% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn successors(
        (problem, heuristic): (&P, &H),
        End { state, parent, .. }: End<'_, P::State, P::State>,
        mut visit: impl FnMut(P::State, P::Cost, P::Cost),
    ) -> Result<u64, Failure> {
        let mut generated = 0;
        problem.try_successors(state, |_, next, cost| {
            generated += 1;
            if parent != Some(&next) || !cost.is_valid() {
                let estimate = heuristic.estimate(problem, &next);
                visit(next, cost, estimate);
            }
        })?;
        Ok(generated)
    }

    #[inline]
    fn with_successor<R>(
        _: &P,
        _: &P::State,
        next: &P::State,
        look: impl FnOnce(&P::State) -> R,
    ) -> R {
        look(next)
    }

    #[inline]
    fn with_parent(&self, _: &P, look: impl FnOnce(Option<&P::State>)) {
        look(self.0.iter().rev().nth(1));
    }

    #[inline]
    fn step_from(&mut self, _: &P, depth: usize, state: P::State) {
        self.0.truncate(depth + 1);
        self.0.push(state);
    }

    fn repeats(&self, _: &P, depth: usize) -> bool {
        self.0.get(depth) == self.0.last()
    }
}

/// Holds one state, and the moves that led to it with the heuristic's memo after each.
#[derive(Clone, Debug)]
pub struct MovePath<S, M, N> {
    state: S,
    steps: Vec<(M, N)>,
}

impl<P: InPlace, H: Incremental<P>> Path<P, H> for MovePath<P::State, P::Move, H::Memo> {
    type Step = (P::Move, H::Memo);

    /// Copying so little is quicker than undoing a move.
    const ALLOWS_FAST_PATH: bool =
        !needs_drop::<P::State>() && size_of::<P::State>() <= 64 && size_of::<Self::Step>() <= 128;
    const STEPS_ARE_STATES: bool = false;

    fn new(state: P::State) -> Self {
        Self { state, steps: Vec::new() }
    }

    #[inline]
    fn end(&self) -> End<'_, P::State, Self::Step> {
        End { state: &self.state, parent: None, last_step: self.steps.last() }
    }

    #[inline]
    fn steps(&self) -> &[Self::Step] {
        &self.steps
    }

    // It is forced inline into the fast path. Otherwise IDA* in place takes 35% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn successors(
        (problem, heuristic): (&P, &H),
        End { state, last_step: last, .. }: End<'_, P::State, Self::Step>,
        mut visit: impl FnMut(Self::Step, P::Cost, P::Cost),
    ) -> Result<u64, Failure> {
        let memo = last.map_or_else(|| heuristic.memo(problem, state), |last| last.1);
        let mut generated = 0;
        problem.moves(state, last.map(|last| last.0), |step, cost| {
            generated += 1;
            let next = heuristic.update(problem, state, &memo, step);
            visit((step, next), cost, heuristic.value(&next));
        });
        Ok(generated)
    }

    #[inline]
    fn with_successor<R>(
        problem: &P,
        state: &P::State,
        step: &Self::Step,
        look: impl FnOnce(&P::State) -> R,
    ) -> R {
        let mut next = state.clone();
        problem.apply(&mut next, step.0);
        look(&next)
    }

    #[inline]
    fn with_parent(&self, problem: &P, look: impl FnOnce(Option<&P::State>)) {
        let parent = self.steps.last().map(|&(step, _)| {
            let mut parent = self.state.clone();
            problem.undo(&mut parent, step);
            parent
        });
        look(parent.as_ref());
    }

    #[inline]
    fn step_from(&mut self, problem: &P, depth: usize, step: Self::Step) {
        self.steps.drain(depth..).rev().for_each(|(step, _)| problem.undo(&mut self.state, step));
        problem.apply(&mut self.state, step.0);
        self.steps.push(step);
    }

    fn repeats(&self, problem: &P, depth: usize) -> bool {
        let mut earlier = self.state.clone();
        self.steps[depth..].iter().rev().for_each(|&(step, _)| problem.undo(&mut earlier, step));
        earlier == self.state
    }
}
