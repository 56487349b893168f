//! A bounded memory of how states were reached, so that worse ways to them are not followed.

use alloc::vec::Vec;

use super::schedule::Pass;
use crate::{
    cost::Cost,
    problem::Problem,
    store::{Index, Lookup, Node, Registry},
};

/// When it is full it keeps what it has: the states of early passes lie near the start, where a
/// hit saves the most.
pub(super) struct Transpositions<S, C> {
    registry: Registry<S, C>,
    /// For each node, the depth and the pass of its best visit.
    visits: Vec<(u32, u32)>,
    capacity: usize,
    max_bytes: usize,
}

impl<S: Clone, C: Cost> Transpositions<S, C> {
    pub fn new(capacity: usize, max_bytes: usize) -> Self {
        Self { registry: Registry::default(), visits: Vec::new(), capacity, max_bytes }
    }

    #[inline]
    pub fn is_used(&self) -> bool {
        self.capacity > 0
    }

    /// Whether this pass covers `state` by a visit at least as good. If not, and the state is
    /// `expanded` now, this visit is recorded.
    ///
    /// A better visit of an earlier pass counts, since bounds only widen and this pass makes it
    /// again. An equal one counts only if it was made in this pass.
    #[inline(never)]
    pub fn covers<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        (state, cost, depth): (&S, C, u32),
        pass: &Pass<C>,
        expanded: bool,
    ) -> bool {
        let may_insert = expanded && self.registry.len() < self.capacity && self.has_room(problem);
        let address = self.registry.store.address(problem, state);
        match self.registry.find(problem, address, state, cost) {
            Lookup::Known(id) => {
                let (known, visit) = (&mut self.registry[id], &mut self.visits[id.index()]);
                let (better, equal) = if pass.counts_steps() {
                    let affordable = !pass.minds_cost || known.cost <= cost;
                    (affordable && visit.0 < depth, affordable && visit.0 == depth)
                } else {
                    (known.cost < cost, known.cost == cost)
                };
                if better || (equal && visit.1 == pass.number) {
                    return true;
                }
                if expanded {
                    (known.cost, *visit) = (cost, (depth, pass.number));
                }
            }
            Lookup::New(place) if may_insert => {
                self.registry.insert(problem, address, place, Node::new(state.clone(), cost, None));
                self.visits.push((depth, pass.number));
            }
            _ => {}
        }
        false
    }

    fn has_room<P: Problem<State = S, Cost = C>>(&mut self, problem: &P) -> bool {
        let visits = 2 * self.visits.capacity() * size_of::<(u32, u32)>();
        let has_room = self.registry.room(problem) > 0
            || self.registry.make_room(problem, 1, self.max_bytes, visits);
        if !has_room {
            self.capacity = self.registry.len();
        }
        has_room
    }

    pub fn bytes<P: Problem<State = S, Cost = C>>(&self, problem: &P) -> usize {
        self.registry.bytes(problem) + self.visits.capacity() * size_of::<(u32, u32)>()
    }
}
