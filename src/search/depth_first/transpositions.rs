//! A bounded memory of how states were reached, so that worse ways to them are not followed.

use alloc::vec::Vec;

use super::schedule::Iteration;
use crate::{
    cost::Cost,
    problem::Problem,
    store::{Index, Lookup, Node, Registry},
};

/// When it is full it keeps what it has: the states of early iterations lie near the start, where a
/// hit saves the most.
pub(super) struct Transpositions<S, C> {
    registry: Registry<S, C>,
    /// The best visit to each node. Its cost is the node's *g*.
    visits: Vec<Visit>,
    capacity: usize,
    max_bytes: usize,
}

#[derive(Clone, Copy)]
struct Visit {
    depth: u32,
    iteration: u32,
}

impl<S: Clone, C: Cost> Transpositions<S, C> {
    pub fn new(capacity: usize, max_bytes: usize) -> Self {
        Self { registry: Registry::default(), visits: Vec::new(), capacity, max_bytes }
    }

    #[inline]
    pub fn is_used(&self) -> bool {
        self.capacity > 0
    }

    /// Whether `state` can be pruned, because this iteration visits it by a path at least as good.
    /// If not, and it `is_within_bounds`, this visit is recorded.
    ///
    /// A better visit of an earlier iteration counts: this iteration makes it again, on some thread,
    /// unless the best plan prunes it, and then that prunes the worse visit too. An equal visit
    /// counts only if it was made in this iteration.
    #[inline(never)]
    pub fn prune_or_record<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        (state, cost, depth): (&S, C, u32),
        iteration: &Iteration<C>,
        is_within_bounds: bool,
    ) -> bool {
        let may_insert =
            is_within_bounds && self.registry.len() < self.capacity && self.has_room(problem);
        let this_visit = Visit { depth, iteration: iteration.number };
        let address = self.registry.store.address(problem, state);
        match self.registry.find(problem, address, state, cost) {
            Lookup::Known(id) => {
                let (known, visit) = (&mut self.registry[id], &mut self.visits[id.index()]);
                let (better, equal) = if iteration.is_depth_limited() {
                    let affordable = !iteration.compares_cost || known.g <= cost;
                    (affordable && visit.depth < depth, affordable && visit.depth == depth)
                } else {
                    (known.g < cost, known.g == cost)
                };
                if better || (equal && visit.iteration == iteration.number) {
                    return true;
                }
                if is_within_bounds {
                    (known.g, *visit) = (cost, this_visit);
                }
            }
            Lookup::New(place) if may_insert => {
                self.registry.insert(problem, address, place, Node::new(state.clone(), cost, None));
                self.visits.push(this_visit);
            }
            _ => {}
        }
        false
    }

    fn has_room<P: Problem<State = S, Cost = C>>(&mut self, problem: &P) -> bool {
        let visits = 3 * self.visits.capacity() * size_of::<Visit>();
        let has_room = self.visits.try_reserve(1).is_ok()
            && (self.registry.room() > 0
                || self.registry.make_room(problem, 1, self.max_bytes, visits));
        if !has_room {
            self.capacity = self.registry.len();
        }
        has_room
    }

    pub fn bytes(&self) -> usize {
        self.registry.bytes() + self.visits.capacity() * size_of::<Visit>()
    }
}
