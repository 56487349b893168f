//! A search tree that is grown one node at a time, for algorithms that need to see every edge.

use alloc::vec::Vec;

use super::{
    Event, Observer, SearchError,
    context::{Context, estimate},
};
use crate::{
    cost::Cost,
    frontier::{Buckets, Frontier, NodeId, Priority},
    heuristic::Heuristic,
    problem::Problem,
    store::{Index, Lookup, Node, Registry},
};

/// A state that may enter a tree, with the way there.
pub(super) struct Offer<S, C> {
    pub state: S,
    pub cost: C,
    pub estimate: C,
    pub parent: Option<NodeId>,
}

impl<S, C: Cost> Offer<S, C> {
    pub fn start(state: S, estimate: C) -> Self {
        Self { state, cost: C::ZERO, estimate, parent: None }
    }

    #[inline]
    pub fn total(&self) -> C {
        self.cost.plus(self.estimate)
    }
}

/// What became of an offer.
#[derive(Clone, Copy, Debug)]
pub(super) enum Filed {
    /// The state is new or was closed, and is open now.
    Opened(NodeId),
    /// The state was open, and has a cheaper path now.
    Improved(NodeId),
    /// The state had a path of just this cost.
    Tied(NodeId),
    Refused,
}

/// Stores `offer` if it is new or, where that `replaces` a known path, cheaper.
#[inline(always)]
pub(super) fn file<P: Problem>(
    (registry, problem): (&mut Registry<P::State, P::Cost>, &P),
    Offer { state, cost, parent, .. }: Offer<P::State, P::Cost>,
    replaces: bool,
    context: &mut Context<P::Cost>,
    observer: &mut impl Observer<P::State, P::Cost>,
) -> Filed {
    let address = registry.store.address(problem, &state);
    match registry.find(problem, address, &state, cost) {
        Lookup::New(place) => {
            observer.observe(Event::Reached { state: &state, cost });
            Filed::Opened(registry.insert(problem, address, place, Node::new(state, cost, parent)))
        }
        Lookup::Known(id) if replaces && cost < registry[id].cost => {
            observer.observe(Event::Improved { state: &state, cost });
            let was_closed = registry[id].is_closed();
            context.stats.reopened += u64::from(was_closed);
            registry[id].reopen(cost, parent);
            if was_closed { Filed::Opened(id) } else { Filed::Improved(id) }
        }
        Lookup::Known(id) if cost == registry[id].cost => Filed::Tied(id),
        _ => Filed::Refused,
    }
}

/// Expands `parent`, and calls `visit` with each step that the context admits.
///
/// With `skips_back`, a step to the state that `parent` came from is left out.
#[inline(always)]
pub(super) fn expand<P: Problem>(
    (problem, heuristic): (&P, &impl Heuristic<P>),
    (registry, parent): (&Registry<P::State, P::Cost>, NodeId),
    skips_back: bool,
    context: &mut Context<P::Cost>,
    mut visit: impl FnMut(P::Action, Offer<P::State, P::Cost>),
) -> Result<(), SearchError> {
    let node = &registry[parent];
    let origin = node.parent().filter(|_| skips_back).map(|origin| &registry[origin].state);
    let mut offer = |action, state, step| {
        context.stats.generated += 1;
        if origin == Some(&state) && Cost::is_valid(step) {
            return Ok(());
        }
        if let Some(cost) = context.extend(node.cost, step)?
            && let Some(estimate) = estimate(heuristic, problem, &state)?
            && context.admits(cost.plus(estimate))
        {
            visit(action, Offer { state, cost, estimate, parent: Some(parent) });
        }
        Ok(())
    };
    let mut result = Ok(());
    problem
        .try_successors(&node.state, |action, state, step| {
            if let Err(error) = offer(action, state, step) {
                result = Err(error);
            }
        })
        .map_err(SearchError::Problem)?;
    context.stats.expanded += 1;
    result
}

/// The node with the lowest estimate so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nearest<C>(Option<(NodeId, C)>);

impl<C: Cost> Nearest<C> {
    pub const NONE: Self = Self(None);

    /// Among equals at zero the latest wins, so that a blind search shows how far it got.
    #[inline]
    pub fn consider(&mut self, node: NodeId, estimate: C) {
        if self.0.is_none_or(|(_, lowest)| estimate < lowest || estimate == C::ZERO) {
            self.0 = Some((node, estimate));
        }
    }

    pub fn path<S: Clone>(self, registry: &Registry<S, C>) -> Option<Vec<S>> {
        self.0.map(|(node, _)| registry.path(node))
    }
}

/// Stored states with a sorted frontier, whose best open node can be looked at before it is taken.
pub(super) struct Tree<S, C> {
    pub registry: Registry<S, C>,
    pub nearest: Nearest<C>,
    frontier: Buckets<C>,
    top: Option<NodeId>,
}

impl<S, C: Cost> Tree<S, C> {
    pub fn new() -> Self {
        let (registry, frontier) = (Registry::default(), Buckets::new());
        Self { registry, nearest: Nearest::NONE, frontier, top: None }
    }

    /// The best open node. It stays the best until it is closed, which must precede a `push`.
    pub fn top(&mut self) -> Option<NodeId> {
        while self.top.is_none_or(|top| self.registry[top].is_closed()) {
            self.top = None;
            self.top = Some(self.frontier.pop()?);
        }
        self.top
    }

    pub fn close(&mut self, top: NodeId) {
        self.registry[top].close();
        self.top = None;
    }

    pub fn push(&mut self, node: NodeId, priority: Priority<C>, estimate: C) {
        self.nearest.consider(node, estimate);
        self.frontier.push(node, priority);
    }

    pub fn open_len(&self) -> usize {
        self.frontier.len()
    }

    pub fn bytes<P: Problem<State = S, Cost = C>>(&self, problem: &P) -> usize {
        self.registry.bytes(problem) + self.frontier.bytes()
    }

    /// Makes room for `extra` states if the memory limit allows, given that the caller holds
    /// `elsewhere` other bytes and may need `headroom` more.
    pub fn make_room<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        extra: usize,
        (elsewhere, headroom): (usize, usize),
        context: &mut Context<C>,
    ) -> bool {
        let reserved = elsewhere + headroom + 2 * self.frontier.bytes();
        let has_room =
            self.registry.make_room(problem, extra, context.meter.memory_limit(), reserved);
        context.note_bytes(self.bytes(problem) + elsewhere);
        has_room
    }
}
