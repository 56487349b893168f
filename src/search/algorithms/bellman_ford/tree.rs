//! The tree of best paths, in the form that subtree disassembly needs.
//!
//! The nodes are linked in preorder, so the descendants of a node are the deeper ones that follow it.

use alloc::{vec, vec::Vec};
use core::iter;

use crate::{cost::Cost, store::memory};

const NONE: u32 = u32::MAX;

/// A node's place in the tree.
#[derive(Clone, Copy)]
struct Links {
    /// It stays when the node leaves the tree.
    parent: u32,
    previous: u32,
    next: u32,
    /// `NONE` if the node is not in the tree.
    depth: u32,
}

const OUTSIDE: Links = Links { parent: NONE, previous: NONE, next: NONE, depth: NONE };

pub(super) struct Tree<C> {
    /// Each node's *g*, which is infinite until a path to the node is relaxed. Most steps need
    /// nothing else of the node that they enter, so these have an array of their own.
    g: Vec<C>,
    links: Vec<Links>,
}

impl<C: Cost> Tree<C> {
    pub const BYTES_PER_NODE: usize = size_of::<C>() + size_of::<Links>();

    /// A tree in which each of the first nodes is a root.
    pub fn with_roots(count: usize) -> Self {
        let root = Links { depth: 0, ..OUTSIDE };
        Self { g: vec![C::ZERO; count], links: vec![root; count] }
    }

    /// Makes the tree ready for the nodes `0..count`. The new ones are not in it yet.
    pub fn cover(&mut self, count: usize) {
        memory::resize_large(&mut self.g, count, C::INFINITY);
        memory::resize_large(&mut self.links, count, OUTSIDE);
    }

    pub fn capacity(&self) -> usize {
        self.links.capacity()
    }

    #[inline]
    pub fn g(&self, node: u32) -> C {
        self.g[node as usize]
    }

    #[inline]
    pub fn parent(&self, node: u32) -> Option<u32> {
        Some(self.links[node as usize].parent).filter(|&parent| parent != NONE)
    }

    #[inline]
    pub fn contains(&self, node: u32) -> bool {
        self.links[node as usize].depth != NONE
    }

    /// `node`, its parent, and so on to a root.
    pub fn ancestors(&self, node: u32) -> impl Iterator<Item = u32> {
        iter::successors(Some(node), |&node| self.parent(node))
    }

    #[inline]
    pub fn descendants(&self, node: u32) -> impl Iterator<Item = u32> {
        let depth = self.links[node as usize].depth;
        let after = move |&node: &u32| {
            let next = self.links[node as usize].next;
            (self.links.get(next as usize)?.depth > depth).then_some(next)
        };
        iter::successors(after(&node), after)
    }

    /// Makes `node` a leaf under `parent`, at the cost `g`. Its descendants leave the tree.
    #[inline]
    pub fn move_under(&mut self, node: u32, parent: u32, g: C) {
        let Links { previous, mut next, depth, .. } = self.links[node as usize];
        while let Some(links) = self.links.get_mut(next as usize).filter(|it| it.depth > depth) {
            (next, *links) = (links.next, Links { parent: links.parent, ..OUTSIDE });
        }
        self.link(previous, next);

        let Links { next, depth, .. } = self.links[parent as usize];
        self.g[node as usize] = g;
        self.links[node as usize] = Links { parent, depth: depth + 1, ..OUTSIDE };
        self.link(parent, node);
        self.link(node, next);
    }

    #[inline]
    fn link(&mut self, first: u32, second: u32) {
        if let Some(links) = self.links.get_mut(first as usize) {
            links.next = second;
        }
        if let Some(links) = self.links.get_mut(second as usize) {
            links.previous = first;
        }
    }

    /// Starts loading the *g* of `node`.
    #[inline]
    pub fn prefetch_g(&self, node: u32) {
        memory::prefetch(&self.g[node as usize]);
    }

    /// Starts loading the links of `node`.
    #[inline]
    pub fn prefetch_links(&self, node: u32) {
        self.links.get(node as usize).inspect(|links| memory::prefetch(&links.depth));
    }

    /// Starts loading the other links that a move of `node` under `parent` changes.
    #[inline]
    pub fn prefetch_neighbours(&self, parent: u32, node: u32) {
        let Links { previous, next, .. } = self.links[node as usize];
        for neighbour in [previous, next, self.links[parent as usize].next] {
            memory::prefetch(&self.links[(neighbour as usize).min(self.links.len() - 1)].depth);
        }
    }
}
