//! The check of a dominance relation against true costs.

use alloc::vec::Vec;
use core::hash::BuildHasher;

use super::{
    Fault, Obstacle, Verdict, VerdictOf, Verifier,
    counterexample::CounterexampleOf,
    exact::{Known, Ties},
    rounding::exceeds,
    verdict::Coverage,
    walk::Dice,
};
use crate::{
    heuristic::Zero,
    problem::{Dominance, Problem},
    store::Mixed,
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
            let rivals = Rivals::new(self.problem, &space.states);
            if space.coverage().complete {
                self.check_all_pairs(&rivals)
            } else {
                self.check_sampled_pairs(&rivals)
            }
        })
    }

    fn check_all_pairs(&self, rivals: &Rivals<'_, P>) -> Result<VerdictOf<P>, Obstacle> {
        let truth = self.truth(&Zero)?;
        let known = &truth.known;
        if !(0..known.len()).any(|worse| rivals.dominators(worse, |_| true).next().is_some()) {
            return Err(Obstacle::NoDominance);
        }
        let wrong: Vec<_> = (known.iter().enumerate())
            .filter_map(|(number, worse)| {
                let suspect = |better: usize| is_outdone(&known[better], worse);
                rivals.dominators(number, suspect).next().map(|better| (&known[better], worse))
            })
            .collect();
        let simplest = wrong.iter().min_by_key(|(_, worse)| worse.length);
        let found = simplest.map(|(better, worse)| self.false_dominance(better, worse));
        Ok(truth.coverage.verdict(found.transpose()?, wrong.len()))
    }

    fn check_sampled_pairs(&self, rivals: &Rivals<'_, P>) -> Result<VerdictOf<P>, Obstacle> {
        let solve = |number: usize| -> Result<Known<P>, Obstacle> {
            let state = &rivals.states[number];
            let plan = self.best_plan(state, Ties::Shortest, &self.limits)?;
            Ok(Known::new(state.clone(), plan.as_ref()))
        };
        let mut coverage = Coverage { states: 0, skipped: 0, complete: false };
        let (mut wrong, mut obstacle) = (Vec::new(), Obstacle::NoDominance);
        for (better, worse) in rivals.draw_pairs(self.samples, Dice(self.seed)) {
            match solve(worse).and_then(|worse| Ok((solve(better)?, worse))) {
                // Anything may dominate a dead end, so such a pair tests nothing.
                Ok((_, worse)) if !worse.is_solvable() => obstacle = Obstacle::NoGoal,
                Ok(pair) => {
                    coverage.states += 1;
                    wrong.extend(Some(pair).filter(|(better, worse)| is_outdone(better, worse)));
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
        better: &Known<P>,
        worse: &Known<P>,
    ) -> Result<CounterexampleOf<P>, Obstacle> {
        let plan = better.is_solvable().then(|| self.recall(better, Ties::Shortest)).transpose()?;
        let other_plan = self.recall(worse, Ties::Shortest)?;
        let fault = Fault::FalseDominance { plan, other: worse.state.clone(), other_plan };
        Ok(fault.at(better.state.clone()))
    }
}

/// Whether the best plan from `other` is cheaper than that from `one`, or as cheap and shorter.
fn is_outdone<P: Problem>(one: &Known<P>, other: &Known<P>) -> bool {
    exceeds(one.cost, other.cost, one.length.max(other.length))
        || (one.cost == other.cost && one.length > other.length)
}

/// Numbered states, arranged so that those with one key are found together.
struct Rivals<'a, P: Problem> {
    problem: &'a P,
    states: &'a [P::State],
    /// The hash of each state's key and the state's number, sorted.
    by_key: Vec<(u64, usize)>,
}

impl<'a, P: Dominance> Rivals<'a, P> {
    fn new(problem: &'a P, states: &'a [P::State]) -> Self {
        let hashes = states.iter().map(|state| <Mixed>::default().hash_one(problem.key(state)));
        let mut by_key: Vec<_> = hashes.zip(0..).collect();
        by_key.sort_unstable();
        Self { problem, states, by_key }
    }

    /// The other states that pass `is_wanted`, which is asked first, and dominate state `worse`.
    fn dominators(
        &self,
        worse: usize,
        is_wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = usize> {
        let key = self.problem.key(&self.states[worse]);
        let hash = <Mixed>::default().hash_one(&key);
        let group = &self.by_key[self.by_key.partition_point(|entry| entry.0 < hash)..];
        group.iter().take_while(move |entry| entry.0 == hash).map(|entry| entry.1).filter(
            move |&better| {
                better != worse
                    && is_wanted(better)
                    && self.problem.key(&self.states[better]) == key
                    && self.problem.dominates(&self.states[better], &self.states[worse])
            },
        )
    }

    /// Up to `count` pairs of a state and one that it dominates, no state being dominated twice.
    fn draw_pairs(&self, count: usize, mut dice: Dice) -> Vec<(usize, usize)> {
        let mut undrawn: Vec<usize> = (0..self.states.len()).collect();
        let draws = count.saturating_mul(DRAWS_PER_SAMPLE).min(undrawn.len());
        let pairs = (0..draws).filter_map(|_| {
            let worse = undrawn.swap_remove(dice.below(undrawn.len()));
            let dominators: Vec<_> = self.dominators(worse, |_| true).collect();
            dominators.get(dice.below(dominators.len())).map(|&better| (better, worse))
        });
        pairs.take(count).collect()
    }
}
