//! The check of a heuristic for two costs that are traded off.

use super::{VerdictOf, Verifier};
use crate::{
    cost::Cost,
    heuristic::{self, Heuristic},
    problem::{Failure, Problem},
};

impl<P: Problem<Cost = (A, B)>, A: Cost, B: Cost> Verifier<'_, P> {
    /// Checks that each part of a pair is [admissible](Self::admissible) for that cost alone, as
    /// [`pareto`](crate::pareto) and [`cheapest_within`](crate::cheapest_within) need.
    ///
    /// A counterexample to the second part alone shows the first parts as zero. That part is checked
    /// without the [guide](Self::guide), and the states are explored once more for it.
    ///
    /// ```
    /// use heurist::{heuristic, problem, verify::Verifier};
    ///
    /// let roads = |&at: &u8| [("fast", 1, (1, 9)), ("cheap", 1, (5, 2))].into_iter().filter(move |_| at == 0);
    /// let trip = problem::from_fn(0, roads, |&at| at == 1);
    /// let at_start = |pair| heuristic::from_fn(move |&at: &u8| if at == 0 { pair } else { (0, 0) });
    /// let verifier = Verifier::new(&trip);
    ///
    /// // The fast road's costs are the least pair, but the cheap road has a lower second cost.
    /// verifier.admissible(at_start((1, 9))).assert_proven();
    /// assert!(!verifier.admissible_parts(at_start((1, 9))).passed());
    /// verifier.admissible_parts(at_start((1, 2))).assert_proven();
    /// ```
    pub fn admissible_parts(&self, heuristic: impl Heuristic<P>) -> VerdictOf<P> {
        // Pairs compare by their first parts first, so this covers the first part.
        let as_pairs = self.admissible(&heuristic);
        if !as_pairs.passed() {
            return as_pairs;
        }
        let second_cost = SecondCost(self.problem);
        let verifier = Verifier {
            other_starts: self.other_starts.clone(),
            max_states: self.max_states,
            samples: self.samples,
            seed: self.seed,
            limits: self.limits.clone(),
            ..Verifier::new(&second_cost)
        };
        verifier.admissible(heuristic::from_fn(|state| {
            second_part(heuristic.estimate(self.problem, state))
        }))
    }
}

/// A problem whose first cost is zero on every step.
struct SecondCost<'p, P>(&'p P);

impl<P: Problem<Cost = (A, B)>, A: Cost, B: Cost> Problem for SecondCost<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = (A, B);

    fn start(&self) -> P::State {
        self.0.start()
    }

    fn starts(&self, visit: impl FnMut(P::State)) {
        self.0.starts(visit);
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    fn successors(&self, state: &P::State, mut visit: impl FnMut(P::Action, P::State, (A, B))) {
        self.0.successors(state, |action, next, cost| visit(action, next, second_part(cost)));
    }

    fn try_successors(
        &self,
        state: &P::State,
        mut visit: impl FnMut(P::Action, P::State, (A, B)),
    ) -> Result<(), Failure> {
        self.0.try_successors(state, |action, next, cost| visit(action, next, second_part(cost)))
    }

    fn owned_bytes(&self, state: &P::State) -> usize {
        self.0.owned_bytes(state)
    }
}

/// An infinite pair is kept, so that a blocked step or a dead end remains one.
fn second_part<A: Cost, B: Cost>(pair: (A, B)) -> (A, B) {
    if pair == Cost::INFINITY { pair } else { (A::ZERO, pair.1) }
}
