//! The checks of a heuristic.

use super::{
    Fault, Obstacle, Verdict, VerdictOf, Verifier, counterexample::FaultOf, exact::Ties,
    rounding::exceeds, space::TrueCost, steps::steps, verdict::Coverage,
};
use crate::{cost::Cost, heuristic::Heuristic, problem::Problem, search::Limit};

impl<P: Problem> Verifier<'_, P> {
    /// Checks that no estimate is above the true cost, negative or NaN.
    ///
    /// This is all that optimal searches need. It includes [`zero_at_goals`](Self::zero_at_goals)
    /// and [`dead_ends`](Self::dead_ends). An instance without a plan is left unchecked, because
    /// any estimate would pass on it.
    ///
    /// Pairs of costs compare by their first part and then by their second. That is not enough for
    /// [`pareto`](crate::pareto) and [`cheapest_within`](crate::cheapest_within), which need
    /// [`admissible_parts`](Self::admissible_parts).
    pub fn admissible(&self, heuristic: impl Heuristic<P>) -> VerdictOf<P> {
        self.check_against_true_costs(&heuristic, is_inadmissible)
    }

    /// Checks that no state with a plan is estimated at [`Cost::INFINITY`].
    ///
    /// Even a heuristic that may overestimate must pass this, or "unsolvable" can be wrong.
    pub fn dead_ends(&self, heuristic: impl Heuristic<P>) -> VerdictOf<P> {
        self.check_against_true_costs(&heuristic, |estimate, known| {
            estimate == P::Cost::INFINITY && known.is_solvable()
        })
    }

    /// Checks that every goal is estimated at zero. The verdict counts goals only.
    pub fn zero_at_goals(&self, heuristic: impl Heuristic<P>) -> VerdictOf<P> {
        Verdict::of(|| {
            let truth = self.true_costs(&heuristic)?;
            let goals = || truth.known.iter().filter(|known| self.problem.is_goal(&known.state));
            let mut wrong = goals().filter_map(|TrueCost { state, .. }| {
                let estimate = heuristic.estimate(self.problem, state);
                let fault = Fault::NonzeroAtGoal { estimate };
                (estimate != P::Cost::ZERO).then(|| fault.at(state.clone()))
            });
            let coverage = Coverage { states: goals().count(), skipped: 0, ..truth.coverage };
            Ok(coverage.verdict(wrong.next(), 1 + wrong.count()))
        })
    }

    /// Checks that no step lowers the estimate by more than it costs, and that goals get zero.
    ///
    /// Such a heuristic is admissible, and A* expands no state twice with it. This check needs no
    /// true costs, so it works however far away the goals are. If it samples nothing but infinite
    /// estimates, the heuristic is left [unchecked](Obstacle::OnlyDeadEnds).
    pub fn consistent(&self, heuristic: impl Heuristic<P>) -> VerdictOf<P> {
        let verdict = self.check_each(|state| {
            let estimate = heuristic.estimate(self.problem, state);
            if let Some(fault) = self.local_fault(state, estimate) {
                return Ok(Some(fault.at(state.clone())));
            }
            let fault = steps(self.problem, state)?.into_iter().find_map(|step| {
                let next_estimate = heuristic.estimate(self.problem, &step.next);
                exceeds(estimate, step.cost.plus(next_estimate), 1).then(|| Fault::Inconsistent {
                    estimate,
                    action: step.action,
                    cost: step.cost,
                    next: step.next,
                    next_estimate,
                })
            });
            Ok(fault.map(|fault| fault.at(state.clone())))
        });
        self.unless_only_dead_ends(&heuristic, verdict)
    }

    /// Checks the estimate of one state, by a search for a cheaper plan within the
    /// [limits](Self::limits). Nothing else is explored, and a pass counts as one sample.
    pub fn admissible_at(&self, heuristic: impl Heuristic<P>, state: &P::State) -> VerdictOf<P> {
        Verdict::of(|| {
            let estimate = heuristic.estimate(self.problem, state);
            let mut fault = self.local_fault(state, estimate);
            if fault.is_none() {
                let plan = match self.plan_within(state, Ties::Any, &self.limits, estimate) {
                    Err(Obstacle::Stopped(Limit::Cost)) => None,
                    other => other?,
                };
                fault = plan
                    .filter(|plan| exceeds(estimate, plan.cost(), plan.actions().len() as u32))
                    .map(|plan| Fault::too_high(estimate, plan));
            }
            let coverage = Coverage { states: 1, skipped: 0, complete: false };
            Ok(coverage.verdict(fault.map(|fault| fault.at(state.clone())), 1))
        })
    }

    /// Infinite estimates always agree with each other, so a sample of them shows nothing. A proof
    /// stands, since it has seen every reachable state.
    pub(super) fn unless_only_dead_ends(
        &self,
        heuristic: &dyn Heuristic<P>,
        verdict: VerdictOf<P>,
    ) -> VerdictOf<P> {
        let is_dead_end = |state| heuristic.estimate(self.problem, state) == P::Cost::INFINITY;
        match (&verdict, self.space()) {
            (Verdict::Sampled { .. }, Ok(space)) if space.states.iter().all(is_dead_end) => {
                Verdict::Unchecked(Obstacle::OnlyDeadEnds)
            }
            _ => verdict,
        }
    }

    fn check_against_true_costs(
        &self,
        heuristic: &dyn Heuristic<P>,
        is_wrong: fn(P::Cost, &TrueCost<P>) -> bool,
    ) -> VerdictOf<P> {
        Verdict::of(|| {
            let truth = self.true_costs(heuristic)?;
            let mut violations = 0;
            let simplest = (truth.known.iter())
                .map(|known| (heuristic.estimate(self.problem, &known.state), known))
                .filter(|&(estimate, known)| is_wrong(estimate, known))
                .inspect(|_| violations += 1)
                .min_by_key(|(_, known)| known.length);
            let Some((estimate, known)) = simplest else {
                return Ok(truth.coverage.verdict(None, 0));
            };
            let fault = match self.local_fault(&known.state, estimate) {
                Some(fault) => fault,
                None => Fault::too_high(estimate, self.plan_of(known, Ties::Any)?),
            };
            Ok(truth.coverage.verdict(Some(fault.at(known.state.clone())), violations))
        })
    }

    /// What can be seen to be wrong with an estimate without taking a step.
    fn local_fault(&self, state: &P::State, estimate: P::Cost) -> Option<FaultOf<P>> {
        if !estimate.is_valid() {
            Some(Fault::InvalidEstimate { estimate })
        } else if estimate != P::Cost::ZERO && self.problem.is_goal(state) {
            Some(Fault::NonzeroAtGoal { estimate })
        } else {
            None
        }
    }
}

pub(super) fn is_inadmissible<P: Problem>(estimate: P::Cost, known: &TrueCost<P>) -> bool {
    !estimate.is_valid() || exceeds(estimate, known.cost, known.length)
}
