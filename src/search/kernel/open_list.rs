//! A frontier without its outdated entries.

use alloc::vec::Vec;

use super::{Context, SearchGraph, memory::Lists};
use crate::{
    cost::Cost,
    frontier::{Frontier, NodeId, Priority},
    problem::Problem,
    store::Slots,
};

/// The open nodes of a [`SearchGraph`], in the order of the [`Frontier`] `F`.
///
/// The [best](Self::best) node stays in the list until it is expanded or closed, so a search that
/// pauses in between loses nothing. See [`Algorithm`](super::Algorithm) for an example.
#[derive(Clone, Debug, Default)]
pub struct OpenList<F> {
    pub(in crate::search) frontier: F,
    /// The node that `best` has given, until it is expanded.
    pub(in crate::search) chosen: Option<NodeId>,
    /// Nodes that tied with a chosen one and have left the frontier, but are not expanded yet.
    pub(super) ties: Vec<NodeId>,
}

impl<F> OpenList<F> {
    /// An open list on `frontier`.
    pub fn new(frontier: F) -> Self {
        Self { frontier, chosen: None, ties: Vec::new() }
    }

    /// Adds `node`. If it has an entry already, the first of the two to come up is used.
    #[inline]
    pub fn push<C: Cost>(&mut self, node: NodeId, priority: Priority<C>)
    where
        F: Frontier<C>,
    {
        self.frontier.push(node, priority);
    }

    /// The node to expand next, or `None` if no open one is left.
    ///
    /// It stays the same until it is expanded or closed, even if a better one is pushed meanwhile.
    /// Ties that a batch has left over also come before such a one. So its key was the lowest at
    /// some time, which is enough for a lower bound.
    // Without the forced inline, short grid queries take 2.5% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn best<S, C: Cost, T>(
        &mut self,
        graph: &SearchGraph<S, C, T>,
        context: &mut Context<C>,
    ) -> Option<NodeId>
    where
        F: Frontier<C>,
    {
        context.note_frontier(self.frontier.len());
        let mut next = self.chosen.take();
        loop {
            if next.is_some_and(|node| graph.is_open(node)) {
                self.chosen = next;
                return next;
            }
            next = Some(if self.ties.is_empty() { self.frontier.pop()? } else { self.pop_tie() });
        }
    }

    #[cold]
    fn pop_tie(&mut self) -> NodeId {
        self.ties.remove(0)
    }

    /// Removes all entries.
    pub fn clear<C: Cost>(&mut self)
    where
        F: Frontier<C>,
    {
        self.frontier.clear();
        self.ties.clear();
        self.chosen = None;
    }

    /// Tells the problem which state is likely to come after the chosen one.
    #[inline]
    pub(super) fn prefetch_next<P: Problem, T>(
        &self,
        problem: &P,
        graph: &SearchGraph<P::State, P::Cost, T>,
    ) where
        F: Frontier<P::Cost>,
    {
        if let Some(next) = self.frontier.upcoming().and_then(|next| graph.get(next)) {
            problem.prefetch_state(next.state());
        }
    }

    /// Takes up to `most` entries that tie with the chosen node, and starts loading their nodes.
    #[inline]
    pub(super) fn take_ties<S, C: Cost, T>(
        &mut self,
        graph: &SearchGraph<S, C, T>,
        most: usize,
    ) -> &mut [NodeId]
    where
        F: Frontier<C>,
    {
        while self.ties.len() < most
            && let Some(node) = self.frontier.pop_tied()
        {
            graph.get(node).inspect(|node| node.prefetch());
            self.ties.push(node);
        }
        let count = most.min(self.ties.len());
        &mut self.ties[..count]
    }

    pub(in crate::search) fn memory<C: Cost>(&self) -> Lists
    where
        F: Frontier<C>,
    {
        Lists { bytes: self.frontier.bytes(), per_successor: F::BYTES_PER_ENTRY }
    }
}

impl<S: Clone + Eq, C: Cost, T: Slots> SearchGraph<S, C, T> {
    /// The memory of this graph and of `open`, with room for that list to double.
    pub(in crate::search) fn bytes_with(&self, open: &OpenList<impl Frontier<C>>) -> usize {
        self.bytes() + open.memory().peak_within(0)
    }
}
