//! The answers of a router.

use alloc::vec::Vec;

use crate::{
    cost::Cost,
    problem::Problem,
    search::{SearchError, Solution},
};

/// A cheapest path, as [`Router::path`](super::Router::path) gives it. It visits no state twice.
///
/// [`Hierarchy`](super::Hierarchy) and [`Router`](super::Router) have examples.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShortestPath<S, C> {
    pub(super) states: Vec<S>,
    pub(super) cost: C,
}

impl<S, C: Cost> ShortestPath<S, C> {
    /// The sum of the steps' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The states in order, the first and the last included.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The same states, by value.
    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    /// Asks the `problem` that the hierarchy was built for which actions lead along the path.
    ///
    /// # Errors
    ///
    /// If the problem fails, or does not have a step of the path.
    pub fn actions<P>(&self, problem: &P) -> Result<Vec<P::Action>, SearchError>
    where
        P: Problem<State = S, Cost = C>,
        S: Clone + Eq,
    {
        Ok(Solution::through(problem, self.states.clone())?.into_parts().1)
    }
}

/// A [`Router`](super::Router) could not answer. Finding no path is no error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    /// The start at this index of the query is not [covered](super::Hierarchy::covers).
    #[error("a start is not in the hierarchy, which covers only what its problem's starts reach")]
    StartNotCovered(usize),
    /// The goal at this index of the query is not covered.
    #[error("a goal is not in the hierarchy, which covers only what its problem's starts reach")]
    GoalNotCovered(usize),
    /// There is a path, but the cost of the cheapest does not fit the cost type.
    #[error("the cheapest path overflows the cost type; use a wider one")]
    Overflow,
}
