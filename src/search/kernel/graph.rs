//! The states that a search has reached: duplicate detection, insertion and reopening.

use alloc::vec::Vec;
use core::{fmt, iter, ops};

use super::{Context, InsertError, Interrupt, memory::Lists};
use crate::{
    cost::Cost,
    frontier::{NodeId, Priority},
    heuristic::{self, Heuristic},
    problem::{Problem, Reversed, Reversible},
    search::{Event, Limit, Observer, SearchError},
    store::{Dense, Hashed, Lookup, Node, Registry, Slots, Store},
};

/// A state that has been generated, with the path to it, before it is [inserted](SearchGraph::insert).
#[derive(Clone, Debug)]
pub struct Successor<S, C> {
    pub(in crate::search) node: Node<S, C>,
    /// The state's hash or index in the graph that it was generated from, or `UNKNOWN_ADDRESS`.
    pub(in crate::search) address: u64,
}

/// A true address of this value does no harm: it is computed again.
pub(super) const UNKNOWN_ADDRESS: u64 = u64::MAX;

impl<S, C: Copy> Successor<S, C> {
    /// `state`, reached from `parent` by a path of cost `g`. A start has no parent.
    #[inline]
    pub fn new(state: S, g: C, parent: Option<NodeId>) -> Self {
        Self { node: Node::new(state, g, parent), address: UNKNOWN_ADDRESS }
    }

    /// The state.
    #[inline]
    pub fn state(&self) -> &S {
        &self.node.state
    }

    /// The cost of the path to it.
    #[inline]
    pub fn g(&self) -> C {
        self.node.g
    }

    /// Takes out the node that it was reached from, for an algorithm that keeps the parents itself.
    #[inline]
    pub fn take_parent(&mut self) -> Option<NodeId> {
        let parent = self.node.parent();
        self.node.set_path(self.node.g, None);
        parent
    }
}

/// What [`SearchGraph::insert`] did with a successor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "a node that was opened belongs in the open list"]
pub enum Insertion<C> {
    /// The state is new or has a cheaper path now, so its node is open.
    #[non_exhaustive]
    Opened {
        /// The state's node.
        node: NodeId,
        /// The cost of the path to it.
        g: C,
        /// Its estimate.
        h: C,
        /// Whether the node was open already, by a costlier path.
        was_open: bool,
    },
    /// This node has the state, and keeps its path.
    Duplicate(NodeId),
    /// The state is a dead end or is dominated, or the context does not [admit](Context::admits) it.
    Pruned,
}

/// When another path to a stored state replaces the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Reopening {
    IfCheaper,
    Never,
    /// At any cost, until the state is expanded, as a traversal in preorder needs.
    IfOpen,
}

/// Every state that a search has reached, once each, with its *g*, its parent, and whether it is
/// closed. `T` is the [store](crate::store) that finds a state's node.
///
/// Indexing gives a [`Node`], and panics on a number that the graph does not have, as a slice does.
/// See [`Algorithm`](super::Algorithm) for an example.
#[derive(Clone)]
pub struct SearchGraph<S, C, T = Hashed> {
    pub(in crate::search) registry: Registry<S, C, T>,
    pub(in crate::search) reopening: Reopening,
    /// How many states fit before anything has to be allocated.
    pub(super) capacity: usize,
    /// The node with the lowest *h*, and among those the lowest *g*, as `(node, h, g)`.
    pub(in crate::search) nearest: Option<(NodeId, C, C)>,
    last_closed: NodeId,
    /// When that was last measured: what all states owned, and those of the newest node's path.
    pub(super) path_share: (usize, usize),
}

impl<S, C> SearchGraph<S, C> {
    /// An empty graph that finds states by their hash.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S, C> SearchGraph<S, C, Dense> {
    /// An empty graph for [`Indexed`](crate::problem::Indexed) problems.
    #[must_use]
    pub fn dense() -> Self {
        Self::default()
    }
}

impl<S, C, T: Default> Default for SearchGraph<S, C, T> {
    fn default() -> Self {
        Self::with_store(T::default())
    }
}

impl<S, C, T> SearchGraph<S, C, T> {
    pub(in crate::search) fn with_store(store: T) -> Self {
        let (registry, reopening) = (Registry::new(store), Reopening::IfCheaper);
        Self {
            registry,
            reopening,
            capacity: 0,
            nearest: None,
            last_closed: NodeId(0),
            path_share: (0, 0),
        }
    }

    /// All nodes, by their numbers.
    #[inline]
    pub fn nodes(&self) -> &[Node<S, C>] {
        &self.registry.nodes
    }

    /// Whether `node` exists and is not closed.
    #[inline]
    pub fn is_open(&self, node: NodeId) -> bool {
        self.get(node).is_some_and(|node| !node.is_closed())
    }

    /// Marks `node` as needing no expansion, until a cheaper path to it is inserted.
    #[inline]
    pub fn close(&mut self, node: NodeId) {
        if let Some(stored) = self.registry.nodes.get_mut(node.index()) {
            stored.close();
            self.last_closed = node;
        }
    }

    /// Marks `node` as needing another expansion. It also has to be pushed to the open list.
    pub fn reopen(&mut self, node: NodeId) {
        self.registry.nodes.get_mut(node.index()).map(Node::reopen);
    }

    /// The states from a start to `node`.
    #[inline(never)]
    pub fn path(&self, node: NodeId) -> Vec<S>
    where
        S: Clone,
    {
        let mut states = Vec::with_capacity(self.ancestors(node).count());
        states.extend(self.ancestors(node).map(|node| node.state.clone()));
        states.reverse();
        states
    }

    /// `node`, its parent, and so on to a start.
    pub(in crate::search) fn ancestors(&self, node: NodeId) -> impl Iterator<Item = &Node<S, C>> {
        let parent = |node: &&Node<S, C>| self.get(node.parent()?);
        // Successors made by hand could name their parents in a cycle.
        iter::successors(self.get(node), parent).take(self.nodes().len())
    }

    #[inline]
    pub(in crate::search) fn get(&self, node: NodeId) -> Option<&Node<S, C>> {
        self.nodes().get(node.index())
    }
}

impl<S: Clone + Eq, C: Cost, T: Slots> SearchGraph<S, C, T> {
    /// Forgets all states, and inserts the problem's starts. Calls `opened` with the node, the state
    /// and the estimate of each.
    ///
    /// # Errors
    ///
    /// A pause at the memory limit, or as for [`insert`](Self::insert).
    pub fn begin<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        context: &mut Context<C>,
        observer: &mut impl Observer<S, C>,
        mut opened: impl FnMut(NodeId, &S, C),
    ) -> Result<(), Interrupt>
    where
        T: Store<P>,
    {
        self.insert_starts(problem, heuristic, context, observer, &mut opened)
    }

    /// The trait objects let searches that differ in their heuristic or their order share this code.
    #[inline(never)]
    fn insert_starts<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &dyn Heuristic<P>,
        context: &mut Context<C>,
        observer: &mut impl Observer<S, C>,
        opened: &mut dyn FnMut(NodeId, &S, C),
    ) -> Result<(), Interrupt>
    where
        T: Store<P>,
    {
        self.clear(problem, context);
        let mut insert_start = |context: &mut Context<C>, state, h| {
            let per_successor = size_of::<(Priority<C>, u64)>();
            let open_list = Lists { bytes: self.nodes().len() * per_successor, per_successor };
            self.reserve_beside(problem, 1, || (open_list, 0), context)?;
            let (start, known_h) =
                (Successor::new(state, C::ZERO, None), heuristic::from_fn(|_| h));
            let insertion = self.insert(problem, &known_h, start, context, observer)?;
            if let Insertion::Opened { node, .. } = insertion {
                opened(node, &self[node].state, h);
            }
            Ok(())
        };
        let mut result = Ok(());
        context.starts(problem, &heuristic, |context, state, h| {
            if result.is_ok() {
                result = insert_start(context, state, h);
            }
        })?;
        result
    }

    /// Forgets all states, for a search that does not [`begin`](Self::begin) at the starts.
    pub fn clear<P>(&mut self, problem: &P, context: &Context<C>)
    where
        P: Problem<State = S, Cost = C>,
        T: Store<P>,
    {
        self.registry.clear(problem);
        (self.capacity, self.nearest, self.last_closed) = (0, None, NodeId(0));
        self.path_share = (0, 0);
        // The allocations are kept for the next search, unless they would crowd its memory limit.
        if self.bytes() > context.meter.memory_limit() / 2 {
            self.registry.release();
        }
    }

    /// The node of `state`, if it is stored.
    #[inline]
    pub fn find<P: Problem<State = S, Cost = C>>(&self, problem: &P, state: &S) -> Option<NodeId>
    where
        T: Store<P>,
    {
        self.registry.get(problem, state)
    }

    /// [`find`](Self::find) for a successor from an expander, whose graph has the same addresses.
    #[inline]
    pub(in crate::search) fn find_twin<P>(
        &self,
        problem: &P,
        twin: &Successor<S, C>,
    ) -> Option<NodeId>
    where
        P: Problem<State = S, Cost = C>,
        T: Store<P>,
    {
        match self.registry.find(problem, twin.address, twin.state(), twin.g()) {
            Lookup::Known(node) => Some(node),
            _ => None,
        }
    }

    /// [Expands](Context::expand) the state of `node`, and changes nothing in the graph.
    ///
    /// It is for algorithms that need the actions, or have no open list. They
    /// [`reserve`](Self::reserve) room, [`close`](Self::close) the node and
    /// [`insert`](Self::insert) the successors. An [`Expander`](super::Expander) is faster.
    ///
    /// # Errors
    ///
    /// As for [`Context::expand`].
    #[inline]
    pub fn expand<P: Problem<State = S, Cost = C>>(
        &self,
        problem: &P,
        node: NodeId,
        context: &mut Context<C>,
        observer: &mut impl Observer<S, C>,
        visit: impl FnMut(P::Action, S, C, C),
    ) -> Result<(), Interrupt>
    where
        T: Store<P>,
    {
        let Some(node) = self.get(node) else { return Ok(()) };
        let known_g = |state: &S| self.find(problem, state).map(|known| self[known].g);
        context.expand_in_graph(problem, &node.state, node.g, known_g, observer, visit)
    }

    /// As [`expand`](Self::expand), with the state's predecessors in place of its successors.
    ///
    /// # Errors
    ///
    /// As for [`Context::expand`].
    #[inline]
    pub fn expand_backward<P: Reversible<State = S, Cost = C>>(
        &self,
        problem: &P,
        node: NodeId,
        context: &mut Context<C>,
        observer: &mut impl Observer<S, C>,
        visit: impl FnMut(P::Action, S, C, C),
    ) -> Result<(), Interrupt>
    where
        T: Store<P>,
    {
        let Some(node) = self.get(node) else { return Ok(()) };
        let known_g = |state: &S| self.find(problem, state).map(|known| self[known].g);
        let backward = Reversed::without_goals(problem);
        context.expand_in_graph(&backward, &node.state, node.g, known_g, observer, visit)
    }

    /// Forgets the path to `node`, as when one of its steps has changed. The node is closed, with an
    /// infinite *g* and no parent, until any path to its state is inserted.
    pub fn detach(&mut self, node: NodeId) {
        if let Some(stored) = self.registry.nodes.get_mut(node.index()) {
            stored.set_path(C::INFINITY, None);
            stored.close();
        }
    }

    /// Stores `successor` if its state is new, or gives the state's node its path if that is
    /// cheaper. Either way the node is open afterwards. Duplicates are not estimated.
    ///
    /// A successor for which no room was reserved, and none can be made, is
    /// [pruned](Context::prune) by the memory limit.
    ///
    /// # Errors
    ///
    /// If the estimate is negative or NaN, or the problem's index is wrong.
    // Without the forced inline, bidirectional breadth-first search takes 2.3% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn insert<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        successor: Successor<S, C>,
        context: &mut Context<C>,
        observer: &mut impl Observer<S, C>,
    ) -> Result<Insertion<C>, InsertError>
    where
        T: Store<P>,
    {
        let Successor { node: new, mut address } = successor;
        let (state, g) = (&new.state, new.g);
        if self.nodes().len() >= self.capacity
            && self.audit(problem, 1, (Lists::default(), 0), context).is_err()
        {
            context.prune(g, Limit::Memory);
            return Ok(Insertion::Pruned);
        }
        if address == UNKNOWN_ADDRESS {
            address = self.registry.store.address(problem, state);
        }

        let lookup = self.registry.find(problem, address, state, g);
        match lookup {
            Lookup::New(_) => {}
            Lookup::Known(known) if Self::CHECKS_INDEX && self[known].state != *state => {
                return Err(InsertError::SharedIndex);
            }
            Lookup::Known(known) if self.replaces(&self[known], g) => {}
            Lookup::Known(known) => return Ok(Insertion::Duplicate(known)),
            Lookup::Dominated => return Ok(Insertion::Pruned),
            Lookup::OutOfRange => return Err(InsertError::IndexOutOfRange),
        }
        let h = heuristic.estimate(problem, state);
        if !h.is_valid() {
            return Err(InsertError::InvalidEstimate);
        }
        if h == C::INFINITY || !context.admits(g.plus(h)) {
            return Ok(Insertion::Pruned);
        }

        let parent = new.parent().and_then(|parent| self.get(parent)).map(Node::state);
        let (node, was_open) = match lookup {
            Lookup::New(slot) => {
                observer.observe(Event::Reached { state, cost: g, parent });
                (self.registry.insert(problem, address, slot, new), false)
            }
            Lookup::Known(known) => {
                observer.observe(Event::Improved { state, cost: g, parent });
                let was_closed = self[known].is_closed();
                context.stats.reopened += u64::from(was_closed);
                self.registry.replace(problem, known, new);
                (known, !was_closed)
            }
            Lookup::Dominated | Lookup::OutOfRange => return Ok(Insertion::Pruned),
        };
        if self
            .nearest
            .is_none_or(|(_, least_h, least_g)| h <= least_h && (h < least_h || g < least_g))
        {
            self.nearest = Some((node, h, g));
        }
        Ok(Insertion::Opened { node, g, h, was_open })
    }

    /// The node of `state`, which has `address`. A new state is stored without a path, in room that
    /// has been reserved.
    #[inline]
    pub(in crate::search) fn intern<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        state: S,
        address: u64,
    ) -> Result<NodeId, SearchError>
    where
        T: Store<P>,
    {
        // The guess is right for most known states, and is found without a branch.
        let guess = NodeId(self.registry.store.guess(address));
        if T::HASHES && self.get(guess).is_some_and(|node| node.state == state) {
            return Ok(guess);
        }
        match self.registry.find(problem, address, &state, C::ZERO) {
            Lookup::Known(known) if Self::CHECKS_INDEX && self[known].state != state => {
                Err(SearchError::SharedIndex)
            }
            Lookup::Known(known) => Ok(known),
            Lookup::New(slot) => {
                let node = Node::new(state, C::INFINITY, None);
                Ok(self.registry.insert(problem, address, slot, node))
            }
            Lookup::Dominated | Lookup::OutOfRange => Err(SearchError::IndexOutOfRange),
        }
    }

    /// Whether a state that is found by its index is also compared, which debug builds can afford.
    pub(super) const CHECKS_INDEX: bool = !T::HASHES && cfg!(debug_assertions);

    #[inline]
    fn replaces(&self, known: &Node<S, C>, g: C) -> bool {
        match self.reopening {
            Reopening::IfCheaper => g < known.g,
            Reopening::Never => false,
            Reopening::IfOpen => !known.is_closed(),
        }
    }

    /// The path for [`Algorithm::partial`](super::Algorithm::partial): to the state with the lowest
    /// estimate, and among those to the cheapest. If the first start's estimate is zero, which
    /// says that there is no heuristic, it is the path to the node that was closed last.
    pub fn partial_path(&self) -> Option<Vec<S>> {
        let (nearest, ..) = self.nearest?;
        Some(self.path(if self.start_has_zero_estimate() { self.last_closed } else { nearest }))
    }

    pub(in crate::search) fn start_has_zero_estimate(&self) -> bool {
        self.nearest.is_some_and(|(node, h, _)| node == NodeId(0) && h == C::ZERO)
    }
}

impl<S, C, T> ops::Index<NodeId> for SearchGraph<S, C, T> {
    type Output = Node<S, C>;

    #[inline]
    fn index(&self, node: NodeId) -> &Node<S, C> {
        &self.registry[node]
    }
}

impl<S, C, T> fmt::Debug for SearchGraph<S, C, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchGraph").field("states", &self.nodes().len()).finish_non_exhaustive()
    }
}
