//! A report in terms of rewards.

use alloc::vec::Vec;

use super::{Maximize, Reward, problem::is_clearly_less, reward::Subtract};
use crate::{
    cost::{self, Cost},
    heuristic::Heuristic,
    problem::{Problem, ProblemRef},
    search::{Limit, Outcome, ReportOf, Solution, SolutionOf, Stats},
};

/// What a search of a [`Maximize`] found, and what it proved given an optimistic bound.
///
/// ```
/// use heurist::{Limit, Outcome, astar, heuristic, maximize, problem};
///
/// let harvest = problem::from_fn(0, |&day| (day < 9).then_some((day + 1, 4_u32)), |&day| day == 9);
/// let most = maximize(&harvest, heuristic::from_fn(|&day: &u32| 5 * (9 - day)));
/// let mut search = astar(&most, most.heuristic()).max_expansions(6);
///
/// let so_far = most.maximum(search.run()?);
/// assert_eq!((so_far.limit(), so_far.value(), so_far.stats().expanded), (Some(Limit::Expansions), None, 6));
/// assert!(so_far.upper_bound() >= Some(36));
///
/// let best = most.maximum(search.run()?);
/// assert_eq!((best.outcome(), best.is_optimal()), (Outcome::Solved, true));
/// assert_eq!(best.into_solution().unwrap().cost(), 36);
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Maximum<S, A, C> {
    solution: Option<Solution<S, A, C>>,
    upper_bound: Option<C>,
    outcome: Outcome,
    limit: Option<Limit>,
    stats: Stats,
}

impl<P: Problem<Cost: Reward>, R: ProblemRef<Problem = P>, B: Heuristic<P>> Maximize<R, B> {
    /// Reads the `report` of a search on this problem in terms of rewards.
    pub fn maximum(&self, report: ReportOf<Self>) -> Maximum<P::State, P::Action, P::Cost> {
        let (outcome, limit, stats) = (report.outcome(), report.limit(), report.stats());
        let (is_optimal, least_cost) = (report.is_optimal(), report.lower_bound());
        let is_refuted = report.solution().is_some_and(|plan| self.refutes_bound(plan));
        let solution = report.into_solution().map(|plan| {
            let (states, steps, _) = plan.into_parts();
            let (actions, rewards): (Vec<_>, Vec<_>) = steps.into_iter().flatten().unzip();
            let states = states.into_iter().take(actions.len() + 1).map(|at| at.state).collect();
            Solution::new(states, actions, rewards.into_iter().fold(Cost::ZERO, Cost::plus))
        });
        let from_costs = self.first_potential.checked_minus(least_cost).unwrap_or(Cost::LOWEST);
        let upper_bound = match solution.as_ref().map(Solution::cost) {
            _ if is_refuted => Some(Cost::INFINITY),
            Some(value) if is_optimal => Some(value),
            Some(value) => Some(cost::max(value, from_costs)),
            None => (outcome != Outcome::Unsolvable).then_some(from_costs),
        };
        Maximum { solution, upper_bound, outcome, limit, stats }
    }

    /// Whether some part of `plan` collects more than the bound of the state where it begins.
    fn refutes_bound(&self, plan: &SolutionOf<Self>) -> bool {
        let (mut rest, mut highest) = (P::Cost::ZERO, P::Cost::ZERO);
        plan.states().iter().zip(plan.actions()).rev().any(|(at, step)| {
            rest = rest.plus(step.as_ref().map_or(Cost::ZERO, |&(_, reward)| reward));
            highest = cost::max(highest, rest);
            is_clearly_less(at.bound, rest, [highest, self.first_potential])
        })
    }
}

impl<S, A, C: Cost> Maximum<S, A, C> {
    /// How the search ended. One that holds a plan is solved, even if a limit cut its proof short.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The best plan that was found. Its `cost` is its reward.
    pub fn solution(&self) -> Option<&Solution<S, A, C>> {
        self.solution.as_ref()
    }

    /// The best plan that was found, by value.
    pub fn into_solution(self) -> Option<Solution<S, A, C>> {
        self.solution
    }

    /// The reward of the best plan that was found.
    pub fn value(&self) -> Option<C> {
        self.solution.as_ref().map(Solution::cost)
    }

    /// A reward that no plan exceeds, or `None` if it is proven that there is no plan. It is
    /// [`Cost::INFINITY`] if the plan itself shows that the bound is too low.
    pub fn upper_bound(&self) -> Option<C> {
        self.upper_bound
    }

    /// Whether there is a plan and it is proven that none collects more.
    pub fn is_optimal(&self) -> bool {
        self.value().is_some() && self.value() == self.upper_bound
    }

    /// The limit that stopped the search, with or without a plan.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// The work done.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}
