//! A set of states that numbers them in the order of their arrival.

use alloc::vec::Vec;

use super::Obstacle;
use crate::{
    cost::Cost,
    problem::Problem,
    search::Limit,
    store::{Index, Lookup, Node, Registry},
};

/// The searches' own registry, so that states are told apart exactly as a search would.
pub(super) struct Seen<'p, P: Problem> {
    problem: &'p P,
    registry: Registry<P::State, P::Cost>,
}

impl<'p, P: Problem> Seen<'p, P> {
    pub fn of(problem: &'p P, states: &[P::State]) -> Result<Self, Obstacle> {
        let mut seen = Self { problem, registry: Registry::default() };
        for state in states {
            seen.add(state.clone())?;
        }
        Ok(seen)
    }

    /// The number of `state`, which is [`len`](Self::len) before the call if it is new.
    pub fn add(&mut self, state: P::State) -> Result<usize, Obstacle> {
        let Self { problem, registry } = self;
        let full = Obstacle::Stopped(Limit::Memory);
        if registry.room() == 0 && !registry.make_room(*problem, 1, usize::MAX, 0) {
            return Err(full);
        }
        let address = registry.store.address(*problem, &state);
        match registry.find(*problem, address, &state, P::Cost::ZERO) {
            Lookup::Known(node) => Ok(node.index()),
            Lookup::New(place) => {
                let node = Node::new(state, P::Cost::ZERO, None);
                Ok(registry.insert(*problem, address, place, node).index())
            }
            Lookup::Dominated | Lookup::OutOfRange => Err(full),
        }
    }

    pub fn number(&self, state: &P::State) -> Option<usize> {
        self.registry.get(self.problem, state).map(|node| node.index())
    }

    pub fn state(&self, number: usize) -> &P::State {
        &self.registry.nodes[number].state
    }

    pub fn len(&self) -> usize {
        self.registry.len()
    }

    pub fn into_states(self) -> Vec<P::State> {
        self.registry.nodes.into_iter().map(|node| node.state).collect()
    }
}
