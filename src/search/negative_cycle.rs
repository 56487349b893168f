//! A cycle whose steps add up to less than zero.

use alloc::vec::Vec;

use crate::{cost::first_minimum, problem::Problem};

/// A cycle of negative cost, as [`bellman_ford`](crate::bellman_ford) reports it. It can be reached
/// from a start, but need not pass through one.
///
/// An error cannot hold states of any type, so it holds the way to the cycle, and its methods
/// follow that way again.
///
/// ```
/// use heurist::{SearchError, bellman_ford, problem};
///
/// let roads = [vec![("enter", 1, 5)], vec![("up", 2, 3)], vec![("down", 1, -4)]];
/// let hills = problem::from_fn(0, |&at: &usize| roads[at].clone(), |_| false);
/// // There is no goal for `run` to look for, but `distances` fails on any cycle that it reaches.
/// let Err(SearchError::NegativeCycle(cycle)) = bellman_ford(&hills).distances() else { panic!() };
/// assert_eq!(cycle.states(&hills).unwrap(), [1, 2, 1]);
/// assert_eq!(cycle.steps(&hills).unwrap(), [("up", 3), ("down", -4)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is a cycle of negative cost with {} steps, so no path is the cheapest", .choices.len() - .lead - 1)]
pub struct NegativeCycle {
    /// The number of a start among the starts, and then of each step among the successors.
    choices: Vec<usize>,
    /// How many steps lead to the cycle.
    lead: usize,
}

impl NegativeCycle {
    /// Records `path`, which leaves a start, enters the cycle after `lead` steps and goes round it.
    pub(super) fn along<P: Problem>(problem: &P, path: &[P::State], lead: usize) -> Option<Self> {
        let before = [None].into_iter().chain(path.iter().map(Some));
        let choice = |(before, state)| options(problem, before)?.iter().position(|it| it == state);
        Some(Self { choices: before.zip(path).map(choice).collect::<Option<_>>()?, lead })
    }

    /// The states of the cycle in order, with the first repeated at the end.
    ///
    /// Returns `None` if `problem` is not the one that was searched, or if it fails.
    pub fn states<P: Problem>(&self, problem: &P) -> Option<Vec<P::State>> {
        let mut path = Vec::new();
        for &choice in &self.choices {
            path.push(options(problem, path.last())?.into_iter().nth(choice)?);
        }
        Some(path.split_off(self.lead)).filter(|cycle| cycle.first() == cycle.last())
    }

    /// The action and the cost of each step between those [states](Self::states). Of parallel steps
    /// it takes the cheapest.
    ///
    /// Returns `None` where `states` does.
    pub fn steps<P: Problem>(&self, problem: &P) -> Option<Vec<(P::Action, P::Cost)>> {
        let cheapest = |pair: &[P::State]| {
            let mut parallel = Vec::new();
            let keep =
                |action, next, cost| parallel.extend((next == pair[1]).then_some((action, cost)));
            problem.try_successors(&pair[0], keep).ok()?;
            first_minimum(parallel.into_iter(), |step| step.1)
        };
        self.states(problem)?.windows(2).map(cheapest).collect()
    }
}

/// The successors of `state`, or without one the starts.
fn options<P: Problem>(problem: &P, state: Option<&P::State>) -> Option<Vec<P::State>> {
    let mut all = Vec::new();
    match state {
        Some(state) => problem.try_successors(state, |_, next, _| all.push(next)).ok()?,
        None => problem.starts(|start| all.push(start)),
    }
    Some(all)
}
