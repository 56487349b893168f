//! The two lists of fringe search.

use alloc::vec::Vec;

use super::{Discipline, Frontier, NodeId, Priority};
use crate::cost::{self, Cost};

/// Takes nodes up to a threshold depth-first, and leaves the others unsorted for a later pass.
///
/// It is the frontier of [`fringe`](crate::fringe).
#[derive(Clone, Debug)]
pub struct Fringe<C> {
    threshold: C,
    now: Vec<NodeId>,
    later: Vec<(C, NodeId)>,
}

impl<C: Cost> Fringe<C> {
    /// Empty lists.
    #[must_use]
    pub fn new() -> Self {
        Self { threshold: C::ZERO, now: Vec::new(), later: Vec::new() }
    }
}

impl<C: Cost> Default for Fringe<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Cost> Frontier<C> for Fringe<C> {
    const DISCIPLINE: Discipline = Discipline::Threshold;

    #[inline]
    fn push(&mut self, node: NodeId, Priority { key, .. }: Priority<C>) {
        if key <= self.threshold { self.now.push(node) } else { self.later.push((key, node)) }
    }

    #[inline]
    fn pop(&mut self) -> Option<NodeId> {
        if self.now.is_empty() {
            let threshold = self.later.iter().map(|&(key, _)| key).reduce(cost::min)?;
            let due = self.later.extract_if(.., |&mut (key, _)| key <= threshold);
            self.now.extend(due.map(|(_, node)| node));
            self.threshold = threshold;
        }
        self.now.pop()
    }

    #[inline]
    fn len(&self) -> usize {
        self.now.len() + self.later.len()
    }

    fn clear(&mut self) {
        self.threshold = C::ZERO;
        self.now.clear();
        self.later.clear();
    }

    fn release(&mut self) {
        *self = Self::default();
    }

    fn bytes(&self) -> usize {
        self.now.capacity() * size_of::<NodeId>() + self.later.capacity() * size_of::<(C, NodeId)>()
    }
}
