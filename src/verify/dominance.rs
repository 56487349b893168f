//! The check of a dominance relation against true costs.

use alloc::vec::Vec;

use super::{
    Fault, Obstacle, Verdict, VerdictOf, Verifier, counterexample::CounterexampleOf, exact::Ties,
    rounding::exceeds, space::TrueCost, steps::HashIndex, verdict::Coverage, walk::Rng,
};
use crate::{
    heuristic::Zero,
    problem::{Dominance, Problem},
};

/// How many states may be drawn for each sample, since many are dominated by none.
const DRAWS_PER_SAMPLE: usize = 100;

impl<P: Dominance> Verifier<'_, P> {
    /// Checks that a state [dominates](Dominance::dominates) another only if its best plan is
    /// cheaper, or as cheap and no longer.
    ///
    /// The time grows with the square of the number of states that share a key. If no state
    /// dominates another, or none has a plan, the relation is left unchecked.
    pub fn dominance(&self) -> VerdictOf<P> {
        Verdict::of(|| {
            let space = self.space()?;
            let by_key = ByKey::new(self.problem, &space.states);
            if space.coverage().complete {
                self.check_all_pairs(&by_key)
            } else {
                self.check_sampled_pairs(&by_key)
            }
        })
    }

    fn check_all_pairs(&self, by_key: &ByKey<'_, P>) -> Result<VerdictOf<P>, Obstacle> {
        let truth = self.true_costs(&Zero)?;
        let known = &truth.known;
        if !(0..known.len()).any(|worse| by_key.dominators(worse, |_| true).next().is_some()) {
            return Err(Obstacle::NoDominance);
        }
        let wrong: Vec<_> = (known.iter().enumerate())
            .filter_map(|(number, worse)| {
                let suspect = |better: usize| has_worse_plan(&known[better], worse);
                by_key.dominators(number, suspect).next().map(|better| (&known[better], worse))
            })
            .collect();
        let simplest = wrong.iter().min_by_key(|(_, worse)| worse.length);
        let found = simplest.map(|(better, worse)| self.false_dominance(better, worse));
        Ok(truth.coverage.verdict(found.transpose()?, wrong.len()))
    }

    fn check_sampled_pairs(&self, by_key: &ByKey<'_, P>) -> Result<VerdictOf<P>, Obstacle> {
        let solve = |number: usize| -> Result<TrueCost<P>, Obstacle> {
            let state = &by_key.states[number];
            let plan = self.best_plan(state, Ties::Shortest, &self.limits)?;
            Ok(TrueCost::new(state.clone(), plan.as_ref()))
        };
        let mut coverage = Coverage { states: 0, skipped: 0, complete: false };
        let (mut wrong, mut obstacle) = (Vec::new(), Obstacle::NoDominance);
        for (better, worse) in by_key.draw_pairs(self.samples, Rng(self.seed)) {
            match solve(worse).and_then(|worse| Ok((solve(better)?, worse))) {
                // Anything may dominate a dead end, so such a pair tests nothing.
                Ok((_, worse)) if !worse.is_solvable() => obstacle = Obstacle::NoGoal,
                Ok(pair) => {
                    coverage.states += 1;
                    wrong
                        .extend(Some(pair).filter(|(better, worse)| has_worse_plan(better, worse)));
                }
                Err(stopped @ Obstacle::Stopped(_)) => {
                    (coverage.skipped, obstacle) = (coverage.skipped + 1, stopped);
                }
                Err(broken) => return Err(broken),
            }
        }
        if coverage.states == 0 {
            return Err(obstacle);
        }
        let simplest = wrong.iter().min_by_key(|(_, worse)| worse.length);
        let found = simplest.map(|(better, worse)| self.false_dominance(better, worse));
        Ok(coverage.verdict(found.transpose()?, wrong.len()))
    }

    fn false_dominance(
        &self,
        better: &TrueCost<P>,
        worse: &TrueCost<P>,
    ) -> Result<CounterexampleOf<P>, Obstacle> {
        let plan =
            better.is_solvable().then(|| self.plan_of(better, Ties::Shortest)).transpose()?;
        let other_plan = self.plan_of(worse, Ties::Shortest)?;
        let fault = Fault::FalseDominance { plan, other: worse.state.clone(), other_plan };
        Ok(fault.at(better.state.clone()))
    }
}

/// Whether the best plan from `other` is cheaper than that from `one`, or as cheap and shorter.
fn has_worse_plan<P: Problem>(one: &TrueCost<P>, other: &TrueCost<P>) -> bool {
    exceeds(one.cost, other.cost, one.length.max(other.length))
        || (one.cost == other.cost && one.length > other.length)
}

/// Numbered states, arranged so that those with one key are found together.
struct ByKey<'a, P: Problem> {
    problem: &'a P,
    states: &'a [P::State],
    index: HashIndex,
}

impl<'a, P: Dominance> ByKey<'a, P> {
    fn new(problem: &'a P, states: &'a [P::State]) -> Self {
        Self {
            problem,
            states,
            index: HashIndex::new(states.iter().map(|state| problem.key(state))),
        }
    }

    /// The other states that pass `is_wanted`, which is asked first, and dominate state `worse`.
    fn dominators(
        &self,
        worse: usize,
        is_wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = usize> {
        let key = self.problem.key(&self.states[worse]);
        self.index.get(&key).filter(move |&better| {
            better != worse
                && is_wanted(better)
                && self.problem.key(&self.states[better]) == key
                && self.problem.dominates(&self.states[better], &self.states[worse])
        })
    }

    /// Up to `count` pairs of a state and one that it dominates, no state being dominated twice.
    fn draw_pairs(&self, count: usize, mut rng: Rng) -> Vec<(usize, usize)> {
        let mut undrawn: Vec<usize> = (0..self.states.len()).collect();
        let draws = count.saturating_mul(DRAWS_PER_SAMPLE).min(undrawn.len());
        let pairs = (0..draws).filter_map(|_| {
            let worse = undrawn.swap_remove(rng.below(undrawn.len()));
            let dominators: Vec<_> = self.dominators(worse, |_| true).collect();
            dominators.get(rng.below(dominators.len())).map(|&better| (better, worse))
        });
        pairs.take(count).collect()
    }
}
