//! A bounded memory of how states were reached, so that worse ways to them are not followed.

use alloc::vec::Vec;
use core::mem;

use super::schedule::Iteration;
use crate::{
    problem::{Dominance, Problem},
    store::{Index, Lookup, Node, Pareto, Registry},
};

/// When it is full it keeps what it has: the states of early iterations lie near the start, where a
/// hit saves the most.
pub(super) struct Transpositions<P: Problem> {
    registry: Registry<P::State, P::Cost>,
    /// The best visit to each node. Its cost is the node's *g*.
    visits: Vec<Visit>,
    capacity: usize,
    max_bytes: usize,
    /// With dominance, this takes the place of `registry` wherever the depth is not limited.
    undominated: Undominated<P>,
    prune_dominated: Option<PruneDominated<P>>,
    /// The iteration that `undominated` was filled in.
    iteration: u32,
}

type Undominated<P> = Registry<<P as Problem>::State, <P as Problem>::Cost, Pareto>;

/// [`prune_dominated`], as a pointer, so that the other searches need no bound on their problem.
pub(super) type PruneDominated<P> = fn(
    &mut Transpositions<P>,
    &P,
    (&<P as Problem>::State, <P as Problem>::Cost),
    u32,
    bool,
) -> bool;

/// Whether this `iteration` has visited `state`, or one that dominates it, at no greater cost. If
/// not, and it `is_within_bounds`, this visit is recorded.
///
/// Earlier iterations are forgotten. Otherwise two threads could each drop a state for one that the
/// other has been given since.
pub(super) fn prune_dominated<P: Dominance>(
    table: &mut Transpositions<P>,
    problem: &P,
    (state, cost): (&P::State, P::Cost),
    iteration: u32,
    is_within_bounds: bool,
) -> bool {
    let visited = &mut table.undominated;
    if mem::replace(&mut table.iteration, iteration) != iteration {
        visited.clear(problem);
    }
    let may_insert = is_within_bounds
        && visited.len() < table.capacity
        && visited.make_room(problem, 1, table.max_bytes, problem.owned_bytes(state));
    let address = visited.store.address(problem, state);
    match visited.find(problem, address, state, cost) {
        Lookup::Dominated => return true,
        Lookup::Known(id) if visited[id].g <= cost => return true,
        Lookup::Known(id) if is_within_bounds => visited[id].g = cost,
        Lookup::New(place) if may_insert => {
            visited.insert(problem, address, place, Node::new(state.clone(), cost, None));
        }
        _ => {}
    }
    false
}

#[derive(Clone, Copy)]
struct Visit {
    depth: u32,
    iteration: u32,
}

impl<P: Problem> Transpositions<P> {
    pub fn new(
        capacity: usize,
        max_bytes: usize,
        prune_dominated: Option<PruneDominated<P>>,
    ) -> Self {
        let (registry, visits) = (Registry::default(), Vec::new());
        let undominated = Registry::new(Pareto::default());
        Self { registry, visits, capacity, max_bytes, undominated, prune_dominated, iteration: 0 }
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
    pub fn prune_or_record(
        &mut self,
        problem: &P,
        (state, cost, depth): (&P::State, P::Cost, u32),
        iteration: &Iteration<P::Cost>,
        is_within_bounds: bool,
    ) -> bool {
        if let Some(prune) = self.prune_dominated.filter(|_| !iteration.is_depth_limited()) {
            return prune(self, problem, (state, cost), iteration.number, is_within_bounds);
        }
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

    fn has_room(&mut self, problem: &P) -> bool {
        let visits = 3 * self.visits.capacity() * size_of::<Visit>();
        let has_room = self.visits.try_reserve(1).is_ok()
            && ((self.registry.room() > 0 && self.registry.owned == 0)
                || self.registry.make_room(problem, 1, self.max_bytes, visits));
        if !has_room {
            self.capacity = self.registry.len();
        }
        has_room
    }

    pub fn bytes(&self) -> usize {
        self.registry.bytes()
            + self.undominated.bytes()
            + self.visits.capacity() * size_of::<Visit>()
    }
}
