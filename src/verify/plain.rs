//! The checks of the plain [`Problem`], and of its states' `Eq` and `Hash`.

use alloc::vec::Vec;
use core::hash::BuildHasher;

use super::{
    Fault, Obstacle, Verdict, VerdictOf, Verifier,
    rounding::exceeds,
    seen::Seen,
    space::Finding,
    steps::{Step, StepOf, WorkLimit, raw_steps, unmatched},
    verdict::Coverage,
};
use crate::{cost::Cost, problem::Problem, store::Mixed};

/// Equal states with different hashes are found only by comparing all pairs, hence this bound.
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
        if steps.passed() && !hashing.is_proven() { hashing } else { steps }
    }

    /// Checks that a state always gives the same steps and goal test, that equal states do too, and
    /// that no step's cost is negative, NaN or below [`Problem::min_step_cost`].
    ///
    /// Steps are compared by where they lead and what they cost, in any order. Each way into a state
    /// makes a copy of it to compare. Where states have hundreds of steps both in and out, only
    /// some of the copies may be compared, and a pass is then a sampled one.
    pub fn steps(&self) -> VerdictOf<P> {
        Verdict::of(|| {
            let seen = Seen::of(self.problem, &self.space()?.states)?;
            let mut limit = WorkLimit::new();
            let verdict = self.check_each(|state| self.check_steps(&seen, state, &mut limit));
            Ok(verdict.sampled_if(limit.was_reached))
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

    fn check_steps(
        &self,
        seen: &Seen<'_, P>,
        state: &P::State,
        limit: &mut WorkLimit,
    ) -> Finding<P> {
        let steps = raw_steps(self.problem, state)?;
        let least = self.problem.min_step_cost();
        let too_cheap = |step: &&StepOf<P>| !step.cost.is_valid() || exceeds(least, step.cost, 0);
        if let Some(Step { action, cost, .. }) = steps.iter().find(too_cheap) {
            let fault = Fault::InvalidCost { action: action.clone(), cost: *cost, least };
            return Ok(Some(fault.at(state.clone())));
        }
        if !self.behave_alike(state, &steps, state)? {
            return Ok(Some(Fault::Nondeterministic.at(state.clone())));
        }
        for Step { next, .. } in steps {
            // A search would go on from the stored state, and never look at this copy again.
            let Some(stored) = seen.number(&next).map(|number| seen.state(number)) else {
                continue;
            };
            if !limit.allows_listing() {
                continue;
            }
            let next_steps = raw_steps(self.problem, &next)?;
            limit.count(next_steps.len());
            if !self.behave_alike(&next, &next_steps, stored)? {
                let again = raw_steps(self.problem, &next)?;
                let fault = if self.behave_alike(&next, &again, &next)? {
                    Fault::EqualButUnlike { other: stored.clone() }
                } else {
                    Fault::Nondeterministic
                };
                return Ok(Some(fault.at(next)));
            }
        }
        Ok(None)
    }

    /// Whether `other` has the goal test of `state`, and its `steps` in any order.
    fn behave_alike(
        &self,
        state: &P::State,
        steps: &[StepOf<P>],
        other: &P::State,
    ) -> Result<bool, Obstacle> {
        let others = raw_steps(self.problem, other)?;
        let in_order =
            steps.len() == others.len() && steps.iter().zip(&others).all(|(a, b)| a.matches(b));
        let same_steps =
            in_order || unmatched(steps, &others).chain(unmatched(&others, steps)).next().is_none();
        Ok(same_steps && self.problem.is_goal(state) == self.problem.is_goal(other))
    }
}
