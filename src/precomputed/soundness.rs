//! Trying a finished table against the real problem's steps.

use alloc::{collections::VecDeque, vec::Vec};
use core::{
    hash::{BuildHasher, Hash},
    iter,
};

use super::{BuildError, LostStep, job::Job, numbering::Numbering};
use crate::{cost::Cost, problem::Reversible, search::Limit, store::Mixed};

/// How many real steps are tried.
const STEPS: usize = 1 << 18;
/// How many are tried if the table calls a start a dead end, so that a search would say "unsolvable".
const STEPS_IF_UNSOLVABLE: usize = 1 << 22;
/// How many expansions lie between two checks of the limits.
const BATCH: usize = 256;
/// Roundings by which two float sums of the same costs may differ.
const ROUNDINGS: f64 = 16.0;

/// Fails on a step that lowers `estimate` by more than its `cost`.
///
/// It searches back from the goals: breadth-first for half of its steps, and then depth-first in a
/// pseudo-random order, to get far from them. At the memory limit it ends early, without an error.
pub(super) fn try_steps<P: Reversible>(
    problem: &P,
    estimate: impl Fn(&P::State) -> P::Cost,
    cost: impl Fn(&P::State, &P::Action, P::Cost) -> P::Cost,
    job: &mut Job<'_>,
) -> Result<(), BuildError> {
    let mut is_unsolvable = false;
    problem.starts(|start| is_unsolvable |= estimate(&start) >= P::Cost::INFINITY);
    let max_steps = if is_unsolvable { STEPS_IF_UNSOLVABLE } else { STEPS };

    let mut search = || {
        let mut tree =
            Tree { states: Numbering::new(), parents: Vec::new(), open: VecDeque::new() };
        let (mut goals, mut steps, mut tried) = (Vec::new(), Vec::new(), 0);
        problem.goals(|goal| goals.push(goal));
        for (position, goal) in goals.into_iter().enumerate() {
            tree.add(goal, None, position, job)?;
        }
        for expanded in 0.. {
            let Some((number, state)) = tree.pop(tried, max_steps) else { break };
            let after = estimate(&state);
            problem
                .predecessors(&state, |action, earlier, cost| steps.push((action, earlier, cost)));
            tried += steps.len();
            for (position, (action, earlier, real_cost)) in steps.drain(..).enumerate() {
                if !real_cost.is_valid() || real_cost >= P::Cost::INFINITY {
                    continue;
                }
                let (before, cost) = (estimate(&earlier), cost(&earlier, &action, real_cost));
                let bound = after.plus(cost);
                if before > bound && before > bound.scale(1.0 + ROUNDINGS * P::Cost::ROUNDING) {
                    let positions = tree.positions(number, position);
                    let ends = [(&earlier, before), (&state, after)];
                    return Err(BuildError::LostStep(LostStep::new(positions, ends, cost)));
                }
                tree.add(earlier, Some(number), position, job)?;
            }
            if expanded % BATCH == 0 {
                job.check(0, tree.bytes())?;
            }
        }
        Ok(())
    };
    match search() {
        Err(BuildError::Stopped(Limit::Memory)) => Ok(()),
        other => other,
    }
}

/// The real states that were reached from the goals.
struct Tree<S> {
    states: Numbering<S>,
    /// For each state, its parent and its position among that one's predecessors, or among the goals.
    parents: Vec<(Option<u32>, u32)>,
    open: VecDeque<u32>,
}

impl<S: Clone + Eq + Hash> Tree<S> {
    fn add(
        &mut self,
        state: S,
        parent: Option<u32>,
        position: usize,
        job: &mut Job<'_>,
    ) -> Result<(), BuildError> {
        self.states.insert(state, job)?;
        if self.states.len() > self.parents.len() {
            self.open.push_back(self.parents.len() as u32);
            self.parents.push((parent, position as u32));
        }
        Ok(())
    }

    /// The next state to expand, when `tried` of `max_steps` have been tried.
    fn pop(&mut self, tried: usize, max_steps: usize) -> Option<(u32, S)> {
        let number = if tried < max_steps / 2 {
            self.open.pop_front()?
        } else if tried < max_steps {
            let among_newest = <Mixed>::default().hash_one(tried) as usize % 8;
            self.open.swap_remove_back(self.open.len().saturating_sub(1 + among_newest))?
        } else {
            return None;
        };
        Some((number, self.states.state(number as usize)?.clone()))
    }

    /// The positions that lead from the list of goals to predecessor `last` of state `number`.
    fn positions(&self, number: u32, last: usize) -> Vec<usize> {
        let links = iter::successors(Some((Some(number), last as u32)), |&(parent, _)| {
            parent.map(|parent| self.parents[parent as usize])
        });
        let mut positions: Vec<_> = links.map(|(_, position)| position as usize).collect();
        positions.reverse();
        positions
    }

    fn bytes(&self) -> usize {
        let parents = self.parents.capacity() * size_of::<(Option<u32>, u32)>();
        self.states.bytes() + parents + self.open.capacity() * size_of::<u32>()
    }
}
