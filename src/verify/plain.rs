//! The checks of the plain [`Problem`], and of its states' `Eq` and `Hash`.

use alloc::vec::Vec;
use core::hash::BuildHasher;

use super::{
    Fault, Obstacle, Verdict, VerdictOf, Verifier,
    rounding::{agree, exceeds},
    seen::Seen,
    space::Finding,
    verdict::Coverage,
    walk::{Step, StepOf, raw_steps},
};
use crate::{cost::Cost, problem::Problem, store::Mixed};

/// Equal states with different hashes show only when every pair is compared, so few are.
const STATES_COMPARED_IN_PAIRS: usize = 4096;

impl<P: Problem> Verifier<'_, P> {
    /// Checks [`hashing`](Self::hashing) and [`steps`](Self::steps), and gives the worse verdict.
    ///
    /// Above the 4,096 states that `hashing` compares, that is at best a sampled one.
    pub fn problem(&self) -> VerdictOf<P> {
        let hashing = self.hashing();
        if !hashing.passed() {
            return hashing;
        }
        let steps = self.steps();
        if steps.passed() { hashing } else { steps }
    }

    /// Checks that a state always gives the same steps and goal test, that equal states do too, and
    /// that no step's cost is negative, NaN or below [`Problem::min_step_cost`].
    ///
    /// Steps are compared by where they lead and what they cost, in any order.
    pub fn steps(&self) -> VerdictOf<P> {
        Verdict::of(|| {
            let seen = Seen::of(self.problem, &self.space()?.states)?;
            Ok(self.check_each(|state| self.check_steps(&seen, state)))
        })
    }

    /// Checks that equal states have equal hashes. If not, searches visit them again and again.
    ///
    /// This compares each pair of states, so it looks at the first 4,096 only.
    pub fn hashing(&self) -> VerdictOf<P> {
        Verdict::of(|| {
            let space = self.space()?;
            let states = &space.states;
            let compared = &states[..states.len().min(STATES_COMPARED_IN_PAIRS)];
            let hasher = <Mixed>::default();
            let hashes: Vec<u64> = compared.iter().map(|state| hasher.hash_one(state)).collect();
            let mut wrong =
                compared.iter().zip(&hashes).enumerate().filter_map(|(id, (state, hash))| {
                    let mut earlier = compared[..id].iter().zip(&hashes);
                    let (other, _) = earlier.find(|&(other, its)| other == state && its != hash)?;
                    Some(Fault::HashMismatch { other: other.clone() }.at(state.clone()))
                });
            let complete = space.coverage().complete && compared.len() == states.len();
            let coverage = Coverage { states: compared.len(), skipped: 0, complete };
            Ok(coverage.verdict(wrong.next(), 1 + wrong.count()))
        })
    }

    fn check_steps(&self, seen: &Seen<'_, P>, state: &P::State) -> Finding<P> {
        let steps = raw_steps(self.problem, state)?;
        let least = self.problem.min_step_cost();
        let too_cheap = |step: &&StepOf<P>| !step.cost.is_valid() || exceeds(least, step.cost, 0);
        if let Some(Step { action, cost, .. }) = steps.iter().find(too_cheap) {
            let fault = Fault::InvalidCost { action: action.clone(), cost: *cost, least };
            return Ok(Some(fault.at(state.clone())));
        }
        if !self.behave_alike(state, state)? {
            return Ok(Some(Fault::Nondeterministic.at(state.clone())));
        }
        for Step { next, .. } in steps {
            // A search would go on from the stored state, and never look at this one again.
            let Some(stored) = seen.equal_to(&next) else { continue };
            if !self.behave_alike(&next, stored)? {
                let fault = if self.behave_alike(&next, &next)? {
                    Fault::EqualButUnlike { other: stored.clone() }
                } else {
                    Fault::Nondeterministic
                };
                return Ok(Some(fault.at(next)));
            }
        }
        Ok(None)
    }

    fn behave_alike(&self, one: &P::State, other: &P::State) -> Result<bool, Obstacle> {
        let (ones, others) = (raw_steps(self.problem, one)?, raw_steps(self.problem, other)?);
        // An invalid cost equals nothing, and is reported as what it is at its own state.
        let same = |a: &StepOf<P>, b: &StepOf<P>| {
            a.next == b.next
                && (agree(a.cost, b.cost, 0) || !(a.cost.is_valid() || b.cost.is_valid()))
        };
        let within = |part: &[StepOf<P>], whole: &[StepOf<P>]| {
            part.iter().all(|a| whole.iter().any(|b| same(a, b)))
        };
        let in_order =
            ones.len() == others.len() && ones.iter().zip(&others).all(|(a, b)| same(a, b));
        Ok(self.problem.is_goal(one) == self.problem.is_goal(other)
            && (in_order || (within(&ones, &others) && within(&others, &ones))))
    }
}
