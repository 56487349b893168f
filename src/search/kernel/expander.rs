//! Generating successors, for one node or for a batch of nodes with equal keys.
//!
//! A large search waits mostly for memory: for the node, for its parent, for each successor's slot
//! and for the node in that slot. Each of these is requested for a whole batch before the first
//! is used, so that the cache misses overlap and do not queue up.

use alloc::vec::{Drain, Vec};
use core::{fmt, hint::select_unpredictable, mem::needs_drop};

use super::{
    Context, Interrupt, OpenList, Reopening, SearchGraph, Successor, graph::UNKNOWN_ADDRESS,
};
use crate::{
    cost::Cost,
    frontier::{Frontier, NodeId},
    problem::Problem,
    search::Observer,
    store::{Node, Slots, Store, memory::Allowance},
};

/// The most nodes that are expanded together.
const BATCH: usize = 32;
/// The most successors whose stored nodes are requested before the first is compared.
const GUESSES: usize = 4 * BATCH;
/// With fewer states than this the table fits the cache, and batching gains nothing.
const BATCH_FROM: usize = 1 << 15;

/// Which of the nodes that tie with the best one are expanded together with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Batching {
    None,
    /// Those that come before the first goal.
    UpToGoal,
    All,
    /// All, also in a search that fits the cache. It is for levels, which always fill a batch.
    Eager,
}

impl Batching {
    /// The number of states from which it applies.
    #[inline]
    fn threshold(self) -> usize {
        match self {
            Self::None => usize::MAX,
            Self::UpToGoal | Self::All => BATCH_FROM,
            Self::Eager => BATCH_FROM / 64,
        }
    }
}

/// Expands the nodes of an [`OpenList`], and holds their successors until they are inserted.
///
/// See [`Algorithm`](super::Algorithm) for an example.
#[derive(Clone)]
pub struct Expander<S, C> {
    pub(in crate::search) batching: Batching,
    successors: Vec<Successor<S, C>>,
    /// The memory that is left for the successors of the present expansion.
    allowance: Allowance,
    /// The store's guesses for a part of the successors. Keeping them here saves clearing an array.
    guesses: Vec<u32>,
}

impl<S, C> Expander<S, C> {
    /// An expander that takes one node at a time.
    #[must_use]
    pub fn new() -> Self {
        let (successors, guesses) = (Vec::new(), Vec::new());
        Self { batching: Batching::None, successors, allowance: Allowance::of(0), guesses }
    }

    /// An expander that, in a large search, also expands up to 31 further nodes with the same key,
    /// which is much faster. It stops short of a goal, which is then the next best node.
    ///
    /// Use it unless the algorithm has to see each node before it is expanded.
    #[must_use]
    pub fn batched() -> Self {
        Self { batching: Batching::UpToGoal, ..Self::new() }
    }

    pub(in crate::search) fn bytes(&self) -> usize {
        self.successors.capacity() * size_of::<Successor<S, C>>()
            + self.guesses.capacity() * size_of::<u32>()
    }
}

impl<S: Clone + Eq, C: Cost> Expander<S, C> {
    /// [Expands](Context::expand) and closes `node`, which is the best of `open`. Returns its
    /// successors, for which `graph` has room. Most of those that are duplicates are left out.
    ///
    /// A [batched](Self::batched) expander may do the same for nodes that tie with `node`.
    ///
    /// # Errors
    ///
    /// A pause, which leaves `node` open and still the best; or as for [`Context::expand`].
    // Without the forced inline, short grid queries take 4.6% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn expand<P: Problem<State = S, Cost = C>, T: Store<P>>(
        &mut self,
        problem: &P,
        node: NodeId,
        graph: &mut SearchGraph<S, C, T>,
        open: &mut OpenList<impl Frontier<C>>,
        context: &mut Context<C>,
        observer: &mut impl Observer<S, C>,
    ) -> Result<Drain<'_, Successor<S, C>>, Interrupt> {
        context.check()?;
        self.successors.clear();
        self.allowance = Allowance::of(context.memory.free);
        let before = context.stats;
        graph.close(node);
        open.prefetch_next(problem, graph);

        let is_large = graph.nodes().len() >= self.batching.threshold();
        let ties: &mut [NodeId] = if is_large {
            // No check of the limits may fall due within a batch.
            let batch = context.meter.until_due(before.expanded).min(BATCH as u64);
            open.take_ties(graph, batch as usize - 1)
        } else {
            &mut []
        };
        // Even a single node gains from prefetching, if its lookups go to a large hash table.
        let is_batch = is_large && (T::HASHES || !ties.is_empty());
        // `generate` drops a successor whose state is stored at no greater cost. Under `IfOpen` such
        // a path must still replace the stored one, which `generate_batch` allows for.
        let ties_used = if is_batch || graph.reopening == Reopening::IfOpen {
            self.generate_batch(problem, node, ties, graph, context, observer)?
        } else {
            self.generate(problem, node, graph, context, observer)?;
            0
        };

        let (count, others) = (self.successors.len(), || (open.memory(), self.bytes()));
        if self.allowance.is_exceeded
            || graph.reserve_beside(problem, count, others, context).is_err()
        {
            // The batch is taken back, so that a run under a higher limit can make it again.
            open.ties[..ties_used].iter().chain([&node]).for_each(|&node| graph.reopen(node));
            return Err(context.out_of_memory(before));
        }
        open.chosen.take_if(|chosen| *chosen == node);
        if ties_used > 0 {
            open.ties.drain(..ties_used);
        }
        Ok(self.successors.drain(..))
    }

    /// Takes the next few of `successors`, which were generated elsewhere, as by another thread or
    /// process. Returns them without most duplicates, as [`expand`](Self::expand) does, so that
    /// their cache misses overlap. The caller [reserves](SearchGraph::reserve) room for them.
    #[inline]
    pub fn receive<P: Problem<State = S, Cost = C>, T: Store<P>>(
        &mut self,
        problem: &P,
        successors: &mut impl Iterator<Item = Successor<S, C>>,
        graph: &SearchGraph<S, C, T>,
    ) -> Drain<'_, Successor<S, C>> {
        let store = &graph.registry.store;
        self.successors.clear();
        self.successors.extend(successors.take(GUESSES).map(|mut successor| {
            if successor.address == UNKNOWN_ADDRESS {
                successor.address = store.address(problem, successor.state());
            }
            store.prefetch(successor.address);
            successor
        }));
        self.drop_duplicates(graph);
        self.successors.drain(..)
    }

    /// Appends the successors of `parent`, except for most duplicates.
    #[inline]
    fn generate<P: Problem<State = S, Cost = C>, T: Store<P>>(
        &mut self,
        problem: &P,
        parent: NodeId,
        graph: &SearchGraph<S, C, T>,
        context: &mut Context<C>,
        observer: &mut impl Observer<S, C>,
    ) -> Result<(), Interrupt> {
        let Some(node) = graph.get(parent) else { return Ok(()) };
        let (store, nodes) = (&graph.registry.store, graph.nodes());
        let grandparent = grandparent_state(graph, node, needs_drop::<S>());
        graph.expand(problem, parent, context, observer, move |_, state, _, g| {
            // A state that owns memory is slow to hash, so the step back is ruled out first.
            if needs_drop::<S>() && state == *grandparent {
                return;
            }
            let address = store.address(problem, &state);
            let is_duplicate = is_duplicate::<_, _, T>(nodes, store.guess(address), &state, g);
            let successor = Successor { node: Node::new(state, g, Some(parent)), address };
            self.push_unless(is_duplicate, successor, problem);
        })
    }

    /// Appends the successors of `first` and of the open `ties`, and closes those. Returns how many
    /// of the ties it has dealt with.
    #[inline(never)]
    fn generate_batch<P: Problem<State = S, Cost = C>, T: Store<P>>(
        &mut self,
        problem: &P,
        first: NodeId,
        ties: &mut [NodeId],
        graph: &mut SearchGraph<S, C, T>,
        context: &mut Context<C>,
        observer: &mut impl Observer<S, C>,
    ) -> Result<usize, Interrupt> {
        if T::HASHES {
            let grandparents = ties.iter().filter_map(|&tie| graph.get(graph.get(tie)?.parent()?));
            grandparents.for_each(Node::prefetch);
        }
        let mut done = 0;
        let mut next = graph.get(first).map(|_| first);
        while let Some(parent) = next.take() {
            let (store, this) = (&graph.registry.store, &mut *self);
            let grandparent =
                grandparent_state(graph, &graph[parent], T::HASHES || needs_drop::<S>());
            graph.expand(problem, parent, context, observer, move |_, state, _, g| {
                if needs_drop::<S>() && state == *grandparent {
                    return;
                }
                let address = store.address(problem, &state);
                let is_step_back = T::HASHES && !needs_drop::<S>() && state == *grandparent;
                // The slot of a step back is never looked at, so it is not worth a cache miss.
                store.prefetch(select_unpredictable(is_step_back, 0, address));
                let successor = Successor { node: Node::new(state, g, Some(parent)), address };
                this.push_unless(is_step_back, successor, problem);
            })?;

            while next.is_none()
                && let Some(tie) = ties.get_mut(done)
            {
                if !graph.is_open(*tie) {
                    // This entry is outdated. `expand` reopens the used ties if it takes the batch
                    // back, so the entry is replaced by a node that it reopens in any case.
                    *tie = first;
                } else if self.batching == Batching::UpToGoal && problem.is_goal(&graph[*tie].state)
                {
                    break;
                } else {
                    graph.close(*tie);
                    next = Some(*tie);
                }
                done += 1;
            }
        }
        if graph.reopening != Reopening::IfOpen {
            self.drop_duplicates(graph);
        }
        Ok(done)
    }

    /// Pushing in any case and then truncating spares a branch that would be hard to predict.
    #[inline]
    fn push_unless(
        &mut self,
        is_useless: bool,
        successor: Successor<S, C>,
        problem: &impl Problem<State = S>,
    ) {
        let kept = self.successors.len() + usize::from(!is_useless);
        let owned = if is_useless { 0 } else { problem.owned_bytes(successor.state()) };
        if self.allowance.push(&mut self.successors, successor, owned) {
            self.successors.truncate(kept);
        }
    }

    /// Drops most of a batch's duplicates, without a branch that depends on them.
    #[inline]
    fn drop_duplicates<T: Slots>(&mut self, graph: &SearchGraph<S, C, T>) {
        let (store, nodes) = (&graph.registry.store, graph.nodes());
        let (all, mut kept) = (self.successors.as_mut_slice(), 0);
        let mut keep_unless_duplicate = |all: &mut [Successor<S, C>], index: usize, guess| {
            let is_duplicate =
                is_duplicate::<_, _, T>(nodes, guess, all[index].state(), all[index].g());
            if is_small::<S>() {
                all[kept] = all[index].clone();
            } else {
                all.swap(kept, index);
            }
            kept += usize::from(!is_duplicate);
        };
        if T::HASHES {
            self.guesses.resize(GUESSES, 0);
            for first in (0..all.len()).step_by(GUESSES) {
                let part = &all[first..all.len().min(first + GUESSES)];
                let guesses = &mut self.guesses[..part.len()];
                for (guess, successor) in guesses.iter_mut().zip(part) {
                    *guess = store.guess(successor.address);
                    node_or_first(nodes, *guess).inspect(|node| node.prefetch());
                }
                for (index, &guess) in (first..).zip(&*guesses) {
                    keep_unless_duplicate(all, index, guess);
                }
            }
        } else {
            // So little is done for each successor that the processor overlaps the loads by itself.
            for index in 0..all.len() {
                let guess = store.guess(all[index].address);
                keep_unless_duplicate(all, index, guess);
            }
        }
        self.successors.truncate(kept);
    }
}

/// The grandparent of `node`'s successors. At a start, or if it is not `needed`, `node`'s own state
/// stands in for it. A step to either is useless.
#[inline]
fn grandparent_state<'a, S, C, T>(
    graph: &'a SearchGraph<S, C, T>,
    node: &'a Node<S, C>,
    needed: bool,
) -> &'a S {
    &node.parent().filter(|_| needed).and_then(|parent| graph.get(parent)).unwrap_or(node).state
}

/// Whether the node with the number `guess` has `state`, at a cost of at most `g`. A guess is the
/// store's first probe, which is fast but may give any number.
#[inline]
fn is_duplicate<S: Clone + Eq, C: Cost, T: Slots>(
    nodes: &[Node<S, C>],
    guess: u32,
    state: &S,
    g: C,
) -> bool {
    let exists = (guess as usize) < nodes.len();
    if !T::HASHES && !SearchGraph::<S, C, T>::CHECKS_INDEX {
        // An index gives the right node or none, so any node can stand in for a missing one.
        let Some(last) = nodes.len().checked_sub(1) else { return false };
        return exists & (nodes[last.min(guess as usize)].g <= g);
    }
    // For small states, comparing with a node that is known to be wrong is cheaper than a branch.
    (is_small::<S>() || exists)
        && node_or_first(nodes, guess).is_some_and(|node| (node.g <= g) & (node.state == *state))
}

/// Whether a state is a few words, which are copied and compared in an instruction or two.
const fn is_small<S>() -> bool {
    !needs_drop::<S>() && size_of::<S>() <= 32
}

#[inline]
fn node_or_first<S, C>(nodes: &[Node<S, C>], guess: u32) -> Option<&Node<S, C>> {
    nodes.get(select_unpredictable((guess as usize) < nodes.len(), guess as usize, 0))
}

impl<S, C> Default for Expander<S, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S, C> fmt::Debug for Expander<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Expander").field("batching", &self.batching).finish_non_exhaustive()
    }
}
