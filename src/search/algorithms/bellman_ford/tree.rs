//! The tree of best paths, in the form that Tarjan's subtree disassembly needs.
//!
//! The nodes are linked in preorder, so the descendants of a node are the deeper ones that follow it.

use alloc::vec::Vec;
use core::iter;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Place {
    previous: u32,
    next: u32,
    /// `NONE` if the node is not in the tree.
    depth: u32,
}

#[derive(Default)]
pub(super) struct Tree {
    places: Vec<Place>,
}

impl Tree {
    pub const BYTES_PER_NODE: usize = size_of::<Place>();
    const OUTSIDE: Place = Place { previous: NONE, next: NONE, depth: NONE };

    /// Makes room for one more node, which is a root or else outside the tree.
    pub fn push(&mut self, is_root: bool) {
        self.places.push(Place { depth: if is_root { 0 } else { NONE }, ..Self::OUTSIDE });
    }

    #[inline]
    pub fn contains(&self, node: u32) -> bool {
        self.places[node as usize].depth != NONE
    }

    #[inline]
    pub fn descendants(&self, node: u32) -> impl Iterator<Item = u32> {
        let depth = self.places[node as usize].depth;
        let after = move |&node: &u32| {
            let next = self.places[node as usize].next;
            (self.places.get(next as usize)?.depth > depth).then_some(next)
        };
        iter::successors(after(&node), after)
    }

    /// Makes `node` a leaf under `parent`. Its descendants leave the tree.
    #[inline]
    pub fn move_under(&mut self, node: u32, parent: u32) {
        let Place { previous, mut next, depth } = self.places[node as usize];
        while let Some(place) =
            self.places.get_mut(next as usize).filter(|place| place.depth > depth)
        {
            (next, *place) = (place.next, Self::OUTSIDE);
        }
        self.link(previous, next);

        let Place { next, depth, .. } = self.places[parent as usize];
        self.places[node as usize].depth = depth + 1;
        self.link(parent, node);
        self.link(node, next);
    }

    #[inline]
    fn link(&mut self, first: u32, second: u32) {
        if let Some(place) = self.places.get_mut(first as usize) {
            place.next = second;
        }
        if let Some(place) = self.places.get_mut(second as usize) {
            place.previous = first;
        }
    }
}
