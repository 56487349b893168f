//! The check of a bound on rewards.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::iter;

use super::{
    Fault, Obstacle, Verdict, VerdictOf, Verifier, seen::Seen, steps::raw_steps, verdict::Coverage,
};
use crate::{
    cost::{self, Cost},
    heuristic::Heuristic,
    problem::Problem,
    search::{Limit, Reward, SearchError, Solution, SolutionOf, postorder::postorder},
};

/// How often a state's best reward may rise on average. Without cycles it rises once.
const MAX_RISES: usize = 64;

/// A plan, as its first state and the rest of it.
struct Suffix<C> {
    state: usize,
    reward: C,
    /// The sum of the magnitudes of its sums, which bounds their rounding.
    magnitude: f64,
    /// The number of the first step among the state's steps, and the suffix that follows it.
    rest: Option<(usize, usize)>,
}

/// Each state's place in the postorder of a depth-first search backwards. Unless they lie on one
/// cycle, a state comes before the states that it leads to.
fn postorder_places<C>(steps_into: &[Vec<(usize, usize, C)>]) -> Vec<usize> {
    let mut places = vec![0; steps_into.len()];
    let earlier = |state: usize| steps_into[state].iter().rev().map(|step| step.0);
    for (place, state) in postorder((0..places.len()).rev(), earlier).into_iter().enumerate() {
        places[state] = place;
    }
    places
}

impl<P: Problem<Cost: Reward>> Verifier<'_, P> {
    /// Checks a `bound` for [`maximize`](crate::maximize), which has an example: that it is finite,
    /// and that no plan from a state collects more. The problem's "costs" are the rewards.
    ///
    /// In a space that is too large, only the plans that stay within the sample are tried. Those are
    /// seldom the best ones, so check a small instance too.
    pub fn optimistic(&self, bound: impl Heuristic<P>) -> VerdictOf<P> {
        let is_finite = self.check_each(|state| {
            let estimate = bound.estimate(self.problem, state);
            let is_finite = cost::fits(estimate) && estimate.to_f64().is_finite();
            Ok((!is_finite).then(|| Fault::InvalidEstimate { estimate }.at(state.clone())))
        });
        if is_finite.passed() { Verdict::of(|| self.check_rewards(&bound)) } else { is_finite }
    }

    /// Raises each state's best reward, backwards from the goals, until one passes its bound.
    fn check_rewards(&self, bound: &dyn Heuristic<P>) -> Result<VerdictOf<P>, Obstacle> {
        let space = self.space()?;
        let (states, seen) = (&space.states, Seen::of(self.problem, &space.states)?);
        let mut steps_into = vec![Vec::new(); states.len()];
        for (from, state) in states.iter().enumerate() {
            for (choice, step) in raw_steps(self.problem, state)?.into_iter().enumerate() {
                step.cost.partial_cmp(&step.cost).ok_or(SearchError::InvalidCost)?;
                seen.number(&step.next)
                    .inspect(|&to| steps_into[to].push((from, choice, step.cost)));
            }
        }

        let goals = (0..states.len()).filter(|&state| self.problem.is_goal(&states[state]));
        let ends =
            goals.map(|state| Suffix { state, reward: P::Cost::ZERO, magnitude: 0.0, rest: None });
        let mut suffixes: Vec<_> = ends.collect();
        let mut best = vec![None; states.len()];
        suffixes.iter().enumerate().for_each(|(index, end)| best[end.state] = Some(index));
        let places = postorder_places(&steps_into);
        let mut queue: BinaryHeap<_> =
            (0..).zip(&suffixes).map(|(index, end)| (places[end.state], index)).collect();
        if queue.is_empty() {
            return Err(Obstacle::NoGoal);
        }

        let (mut violations, mut simplest) = (vec![false; states.len()], None);
        let mut rises = 0;
        while let Some((_, index)) = queue.pop() {
            let Suffix { state, reward, magnitude, .. } = suffixes[index];
            let exceeds = |other: P::Cost| {
                reward > other
                    && (P::Cost::ROUNDING == 0.0
                        || reward.to_f64() - other.to_f64() > 16.0 * P::Cost::ROUNDING * magnitude)
            };
            if best[state] != Some(index) || violations[state] {
                continue;
            }
            let estimate = bound.estimate(self.problem, &states[state]);
            if exceeds(estimate) {
                violations[state] = true;
                simplest.get_or_insert((index, estimate));
            }
            for &(from, choice, gain) in &steps_into[state] {
                let reward = reward.plus(gain);
                if best[from].is_none_or(|known| reward > suffixes[known].reward) {
                    let (magnitude, rest) =
                        (magnitude + reward.to_f64().abs(), Some((choice, index)));
                    best[from] = Some(suffixes.len());
                    queue.push((places[from], suffixes.len()));
                    suffixes.push(Suffix { state: from, reward, magnitude, rest });
                }
            }
            rises += 1;
            if rises > MAX_RISES * states.len().max(1 << 14) {
                simplest.ok_or(Obstacle::Stopped(Limit::Expansions))?;
                break;
            }
        }

        let counterexample = simplest.map(|(index, bound)| {
            let plan = self.plan_along(states, &suffixes, index)?;
            Ok::<_, Obstacle>(
                Fault::Underestimate { bound, plan }.at(states[suffixes[index].state].clone()),
            )
        });
        let coverage = match space.coverage() {
            whole if whole.complete => whole,
            sample => Coverage { states: best.iter().flatten().count(), ..sample },
        };
        Ok(coverage
            .verdict(counterexample.transpose()?, violations.iter().filter(|&&it| it).count()))
    }

    fn plan_along(
        &self,
        states: &[P::State],
        suffixes: &[Suffix<P::Cost>],
        first: usize,
    ) -> Result<SolutionOf<P>, Obstacle> {
        let (mut path, mut actions) = (Vec::new(), Vec::new());
        for suffix in iter::successors(Some(&suffixes[first]), |it| Some(&suffixes[it.rest?.1])) {
            path.push(states[suffix.state].clone());
            if let Some((choice, _)) = suffix.rest {
                let step = raw_steps(self.problem, &states[suffix.state])?.into_iter().nth(choice);
                actions.push(step.ok_or(SearchError::MissingStep)?.action);
            }
        }
        Ok(Solution::new(path, actions, suffixes[first].reward))
    }
}
