//! The queue of nodes whose steps have to be relaxed.

use alloc::vec::Vec;
use core::{cmp::Reverse, mem};

use super::node_set::NodeSet;

/// A queue that goes in passes: a node that is pushed during one pass comes up in the next.
///
/// Within a pass the nodes come in the order of their numbers. That is the order in which they and
/// their steps lie in memory, and it tends to put a node before its descendants.
#[derive(Default)]
pub(super) struct Queue {
    /// The rest of this pass, with the front last.
    pass: Vec<u32>,
    next_pass: Vec<u32>,
    queued: NodeSet,
}

impl Queue {
    pub const BYTES_PER_NODE: usize = 2 * size_of::<u32>();

    /// Adds `node`, unless it is queued already.
    #[inline]
    pub fn push(&mut self, node: u32) {
        if self.queued.insert(node) {
            self.next_pass.push(node);
        }
    }

    /// Whether any node is left. It begins the next pass if this one is over.
    #[inline]
    pub fn has_next(&mut self) -> bool {
        if self.pass.is_empty() {
            mem::swap(&mut self.pass, &mut self.next_pass);
            self.pass.sort_unstable_by_key(|&node| Reverse(node));
        }
        !self.pass.is_empty()
    }

    /// The next node of this pass.
    #[inline]
    pub fn front(&self) -> Option<u32> {
        self.pass.last().copied()
    }

    #[inline]
    pub fn pop_front(&mut self) {
        if let Some(node) = self.pass.pop() {
            self.queued.remove(node);
        }
    }

    /// The rest of this pass, from the front.
    #[inline]
    pub fn upcoming(&self) -> impl Iterator<Item = u32> {
        self.pass.iter().rev().copied()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.pass.len() + self.next_pass.len()
    }
}
