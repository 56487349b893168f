//! The nodes' labels, and the tree of best paths in the form that subtree disassembly needs.
//!
//! The nodes are linked in preorder, so the descendants of a node are the deeper ones that follow it.

use alloc::vec::Vec;
use core::{
    iter,
    ops::{Index, IndexMut, Range},
};

use crate::{cost::Cost, store::memory};

const NONE: u32 = u32::MAX;

/// All that the loop reads of a node, which with most cost types is half a cache line.
#[derive(Clone)]
pub(super) struct Label<C> {
    /// It is infinite until a path to the node is relaxed.
    pub g: C,
    /// The place of its steps, once they are listed.
    pub steps: Range<u32>,
    pub is_listed: bool,
    pub is_queued: bool,
    /// Whether a negative cycle leads to it. It then leads to no goal, or the search fails.
    pub is_behind_cycle: bool,
    previous: u32,
    next: u32,
    /// `NONE` if the node is not in the tree.
    depth: u32,
}

impl<C: Cost> Label<C> {
    pub const UNREACHED: Self = Self {
        g: C::INFINITY,
        steps: 0..0,
        is_listed: false,
        is_queued: false,
        is_behind_cycle: false,
        previous: NONE,
        next: NONE,
        depth: NONE,
    };
    pub const START: Self = Self { g: C::ZERO, is_queued: true, depth: 0, ..Self::UNREACHED };

    #[inline]
    pub fn is_in_tree(&self) -> bool {
        self.depth != NONE
    }

    #[inline]
    pub fn prefetch(&self) {
        memory::prefetch(&self.depth);
    }
}

pub(super) struct Tree<C>(pub Vec<Label<C>>);

impl<C> Tree<C> {
    #[inline]
    pub fn descendants(&self, node: u32) -> impl Iterator<Item = u32> {
        let depth = self[node].depth;
        let after = move |&node: &u32| {
            let next = self[node].next;
            (self.0.get(next as usize)?.depth > depth).then_some(next)
        };
        iter::successors(after(&node), after)
    }

    /// Makes `node` a leaf under `parent`. Its descendants leave the tree.
    #[inline]
    pub fn move_under(&mut self, node: u32, parent: u32) {
        let Label { previous, mut next, depth, .. } = self[node];
        while let Some(label) = self.0.get_mut(next as usize).filter(|label| label.depth > depth) {
            (next, label.previous, label.next, label.depth) = (label.next, NONE, NONE, NONE);
        }
        self.link(previous, next);

        let Label { next, depth, .. } = self[parent];
        self[node].depth = depth + 1;
        self.link(parent, node);
        self.link(node, next);
    }

    #[inline]
    fn link(&mut self, first: u32, second: u32) {
        if let Some(label) = self.0.get_mut(first as usize) {
            label.next = second;
        }
        if let Some(label) = self.0.get_mut(second as usize) {
            label.previous = first;
        }
    }

    /// Starts loading the labels that a move of `node`, or to it, changes.
    #[inline]
    pub fn prefetch_neighbours(&self, node: u32) {
        for neighbour in [self[node].previous, self[node].next] {
            memory::prefetch(&self.0[(neighbour as usize).min(self.0.len() - 1)].depth);
        }
    }
}

impl<C> Index<u32> for Tree<C> {
    type Output = Label<C>;

    #[inline]
    fn index(&self, node: u32) -> &Label<C> {
        &self.0[node as usize]
    }
}

impl<C> IndexMut<u32> for Tree<C> {
    #[inline]
    fn index_mut(&mut self, node: u32) -> &mut Label<C> {
        &mut self.0[node as usize]
    }
}
