//! A path with its actions and cost.

use alloc::vec::Vec;

use super::SearchError;
use crate::{cost::Cost, problem::Problem};

/// The [`Solution`] of the problem `P`.
pub type SolutionOf<P> =
    Solution<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// A path from a start: its states, the actions between them, and their total cost.
///
/// ```
/// use heurist::{bfs, problem};
///
/// let problem = problem::from_fn(1, |&n| [('+', n + 1, 1), ('*', n * 5, 1)], |&n| n == 6);
/// let solution = bfs(&problem).run()?.into_solution().unwrap();
/// assert_eq!(solution.states(), [1, 5, 6]);
/// assert_eq!(solution.actions(), ['*', '+']);
/// assert_eq!(solution.cost(), 2);
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Unchecked<S, A, C>"))]
pub struct Solution<S, A, C> {
    states: Vec<S>,
    actions: Vec<A>,
    cost: C,
}

impl<S: Eq, A, C: Cost> Solution<S, A, C> {
    /// Joins `states` by the cheapest action between each two whose sum does not overflow. Searches
    /// store no actions, since finding them again along one path costs less than keeping them all.
    #[inline(never)]
    pub(crate) fn through<P>(problem: &P, states: Vec<S>) -> Result<Self, SearchError>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        let mut actions = Vec::with_capacity(states.len().saturating_sub(1));
        let mut total = C::ZERO;
        for pair in states.windows(2) {
            let (mut found, mut least) = (Err(SearchError::MissingStep), C::INFINITY);
            problem
                .try_successors(&pair[0], |action, next, cost| {
                    if cost < least && next == pair[1] {
                        match total.try_add(cost) {
                            Some(sum) => (found, least) = (Ok((action, sum)), cost),
                            None if found.is_err() => found = Err(SearchError::Overflow),
                            None => {}
                        }
                    }
                })
                .map_err(SearchError::Problem)?;
            let (action, sum) = found?;
            actions.push(action);
            total = sum;
        }
        Ok(Self { states, actions, cost: total })
    }
}

impl<S, A, C: Cost> Solution<S, A, C> {
    pub(crate) fn new(states: Vec<S>, actions: Vec<A>, cost: C) -> Self {
        Self { states, actions, cost }
    }

    /// The sum of the steps' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The actions in order: one fewer than the states.
    pub fn actions(&self) -> &[A] {
        &self.actions
    }

    /// The states in order, the first and the last included.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The states, the actions and the cost, by value.
    pub fn into_parts(self) -> (Vec<S>, Vec<A>, C) {
        (self.states, self.actions, self.cost)
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Solution")]
struct Unchecked<S, A, C> {
    states: Vec<S>,
    actions: Vec<A>,
    cost: C,
}

#[cfg(feature = "serde")]
impl<S, A, C> TryFrom<Unchecked<S, A, C>> for Solution<S, A, C> {
    type Error = &'static str;

    fn try_from(read: Unchecked<S, A, C>) -> Result<Self, Self::Error> {
        let Unchecked { states, actions, cost } = read;
        if states.len() == actions.len() + 1 {
            Ok(Self { states, actions, cost })
        } else {
            Err("a solution has one more state than it has actions")
        }
    }
}
