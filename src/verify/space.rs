//! The states that the checks look at.

use alloc::vec::Vec;
use core::cell::OnceCell;

use super::{Obstacle, counterexample::CounterexampleOf, verdict::Coverage};
use crate::{cost::Cost, problem::Problem, search::SolutionOf};

/// What a check found at one state.
pub(super) type Finding<P> = Result<Option<CounterexampleOf<P>>, Obstacle>;

/// A step between two numbered states.
#[derive(Clone, Copy)]
pub(super) struct Edge<C> {
    pub from: u32,
    pub to: u32,
    pub cost: C,
}

/// A state with the cost and the length of its best plan. A dead end's cost is infinite.
pub(super) struct TrueCost<P: Problem> {
    pub state: P::State,
    pub cost: P::Cost,
    pub length: u32,
}

impl<P: Problem> TrueCost<P> {
    pub fn new(state: P::State, plan: Option<&SolutionOf<P>>) -> Self {
        let cost = plan.map_or(P::Cost::INFINITY, |plan| plan.cost());
        Self { state, cost, length: plan.map_or(0, |plan| plan.actions().len() as u32) }
    }

    pub fn is_solvable(&self) -> bool {
        self.cost < P::Cost::INFINITY
    }
}

impl<P: Problem> Clone for TrueCost<P> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), ..*self }
    }
}

pub(super) struct Space<P: Problem> {
    /// Breadth-first from the starts, and then along random walks if that did not reach all.
    pub states: Vec<P::State>,
    /// Every step, sorted by where it leads, if `states` holds every reachable state.
    pub edges: Option<Vec<Edge<P::Cost>>>,
    /// The true costs that follow from `edges`, once a check has needed them.
    pub known: OnceCell<Result<Vec<TrueCost<P>>, Obstacle>>,
}

impl<P: Problem> Space<P> {
    pub fn coverage(&self) -> Coverage {
        Coverage { states: self.states.len(), skipped: 0, complete: self.edges.is_some() }
    }
}
