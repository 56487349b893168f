//! The two ways to move along a path: by copying states, or by changing one.

use alloc::{vec, vec::Vec};

use crate::{
    cost::Cost,
    heuristic::{Heuristic, Incremental},
    problem::{Failure, InPlace, Problem},
};

/// A path from a start that grows and shrinks at its end.
pub trait Walk<P: Problem, H>: Clone {
    /// What it takes to extend the path by one state.
    type Step: Clone;

    fn new(problem: &P, heuristic: &H, start: P::State) -> Self;

    /// The state at the end.
    fn state(&self) -> &P::State;

    /// The steps from the start to the end.
    fn steps(&self) -> &[Self::Step];

    /// Calls `visit` with each step onwards, its cost and the estimate after it. Returns how many
    /// successors were generated.
    fn expand(
        &self,
        problem: &P,
        heuristic: &H,
        visit: impl FnMut(Self::Step, P::Cost, P::Cost),
    ) -> Result<u64, Failure>;

    fn enter(&mut self, problem: &P, step: Self::Step);

    fn leave(&mut self, problem: &P);

    /// Whether the state after `depth` steps is the one at the end.
    fn repeats(&self, problem: &P, depth: usize) -> bool;

    /// The states that `steps` pass through, `start` included.
    fn replay(problem: &P, start: P::State, steps: &[Self::Step]) -> Vec<P::State>;
}

/// Holds every state of the path.
#[derive(Clone, Debug)]
pub struct Copies<S>(Vec<S>);

impl<P: Problem, H: Heuristic<P>> Walk<P, H> for Copies<P::State> {
    type Step = P::State;

    fn new(_: &P, _: &H, start: P::State) -> Self {
        Self(vec![start])
    }

    #[inline]
    fn state(&self) -> &P::State {
        &self.0[self.0.len() - 1]
    }

    #[inline]
    fn steps(&self) -> &[P::State] {
        &self.0[1..]
    }

    #[inline(always)]
    fn expand(
        &self,
        problem: &P,
        heuristic: &H,
        mut visit: impl FnMut(P::State, P::Cost, P::Cost),
    ) -> Result<u64, Failure> {
        let Some((state, earlier)) = self.0.split_last() else { return Ok(0) };
        let mut generated = 0;
        problem.try_successors(state, |_, next, cost| {
            generated += 1;
            if earlier.last() != Some(&next) || !cost.is_valid() {
                let estimate = heuristic.estimate(problem, &next);
                visit(next, cost, estimate);
            }
        })?;
        Ok(generated)
    }

    #[inline]
    fn enter(&mut self, _: &P, state: P::State) {
        self.0.push(state);
    }

    #[inline]
    fn leave(&mut self, _: &P) {
        self.0.pop();
    }

    fn repeats(&self, _: &P, depth: usize) -> bool {
        self.0.get(depth) == self.0.last()
    }

    fn replay(_: &P, start: P::State, steps: &[P::State]) -> Vec<P::State> {
        [start].into_iter().chain(steps.iter().cloned()).collect()
    }
}

/// Holds one state, and the moves that led to it with the heuristic's memo after each.
#[derive(Clone, Debug)]
pub struct Moves<S, M, N> {
    state: S,
    first_memo: N,
    steps: Vec<(M, N)>,
}

impl<P: InPlace, H: Incremental<P>> Walk<P, H> for Moves<P::State, P::Move, H::Memo> {
    type Step = (P::Move, H::Memo);

    fn new(problem: &P, heuristic: &H, state: P::State) -> Self {
        Self { first_memo: heuristic.memo(problem, &state), state, steps: Vec::new() }
    }

    #[inline]
    fn state(&self) -> &P::State {
        &self.state
    }

    #[inline]
    fn steps(&self) -> &[Self::Step] {
        &self.steps
    }

    #[inline(always)]
    fn expand(
        &self,
        problem: &P,
        heuristic: &H,
        mut visit: impl FnMut(Self::Step, P::Cost, P::Cost),
    ) -> Result<u64, Failure> {
        let (last, memo) = match self.steps.last() {
            Some((last, memo)) => (Some(*last), memo),
            None => (None, &self.first_memo),
        };
        let mut generated = 0;
        problem.moves(&self.state, last, |step, cost| {
            generated += 1;
            let next = heuristic.update(problem, &self.state, memo, step);
            visit((step, next), cost, heuristic.value(&next));
        });
        Ok(generated)
    }

    #[inline]
    fn enter(&mut self, problem: &P, step: Self::Step) {
        problem.apply(&mut self.state, step.0);
        self.steps.push(step);
    }

    #[inline]
    fn leave(&mut self, problem: &P) {
        if let Some((step, _)) = self.steps.pop() {
            problem.undo(&mut self.state, step);
        }
    }

    fn repeats(&self, problem: &P, depth: usize) -> bool {
        let mut earlier = self.state.clone();
        self.steps[depth..].iter().rev().for_each(|&(step, _)| problem.undo(&mut earlier, step));
        earlier == self.state
    }

    fn replay(problem: &P, mut state: P::State, steps: &[Self::Step]) -> Vec<P::State> {
        let mut states = vec![state.clone()];
        for &(step, _) in steps {
            problem.apply(&mut state, step);
            states.push(state.clone());
        }
        states
    }
}
