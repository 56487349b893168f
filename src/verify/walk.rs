//! The steps out of a state, and random walks along them.

use alloc::{vec, vec::Vec};

use super::Obstacle;
use crate::{cost::Cost, problem::Problem, search::SearchError};

/// It is not generic over the problem, because rustc 1.95 can crash while it writes the debug
/// information of a struct whose last field is an associated type.
pub(super) struct Step<S, A, C> {
    pub action: A,
    pub next: S,
    pub cost: C,
}

pub(super) type StepOf<P> =
    Step<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// Whether a step can be taken. NaN counts as open, so that it gets reported.
pub(super) fn is_open<C: Cost>(cost: C) -> bool {
    cost != C::INFINITY
}

/// The steps out of `state` that are not blocked, whatever they cost.
pub(super) fn raw_steps<P: Problem>(
    problem: &P,
    state: &P::State,
) -> Result<Vec<StepOf<P>>, Obstacle> {
    let mut steps = Vec::new();
    problem
        .try_successors(state, |action, next, cost| {
            if is_open(cost) {
                steps.push(Step { action, next, cost });
            }
        })
        .map_err(SearchError::Problem)?;
    Ok(steps)
}

/// [`raw_steps`] for the checks that mean nothing unless costs are valid.
pub(super) fn steps<P: Problem>(problem: &P, state: &P::State) -> Result<Vec<StepOf<P>>, Obstacle> {
    let steps = raw_steps(problem, state)?;
    if steps.iter().all(|step| step.cost.is_valid()) {
        Ok(steps)
    } else {
        Err(SearchError::InvalidCost.into())
    }
}

/// Seeded choices, by SplitMix64: the engine has no dependency to draw them from.
pub(super) struct Dice(pub u64);

impl Dice {
    /// The longest walk that [`roam`](Self::roam) takes has two to this power steps.
    const LONGEST_WALK_LOG: usize = 7;

    /// A number below `bound`, or zero if that is zero.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(mixed ^ mixed >> 31) * bound as u128) >> 64) as usize
    }

    /// The states on a random walk of at most `length` steps, `from` included. It never returns to
    /// a state, since a walk that may do so hardly gets anywhere.
    pub fn walk<P: Problem>(
        &mut self,
        problem: &P,
        from: P::State,
        length: usize,
    ) -> Result<Vec<P::State>, Obstacle> {
        let mut path = vec![from];
        for taken in 0..length {
            let mut fresh = raw_steps(problem, &path[taken])?;
            fresh.retain(|step| !path.contains(&step.next));
            if fresh.is_empty() {
                break;
            }
            path.push(fresh.swap_remove(self.below(fresh.len())).next);
        }
        Ok(path)
    }

    /// A walk from one of `origins`, as likely to be a few steps long as a few dozen: there is no
    /// telling how far from a goal a search can still find the true cost.
    pub fn roam<P: Problem>(
        &mut self,
        problem: &P,
        origins: &[P::State],
    ) -> Result<Vec<P::State>, Obstacle> {
        let from = origins.get(self.below(origins.len())).ok_or(Obstacle::NoStates)?;
        let scale = 2 << self.below(Self::LONGEST_WALK_LOG);
        let length = self.below(scale + 1);
        self.walk(problem, from.clone(), length)
    }
}
