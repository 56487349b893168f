//! A set of nodes, at one bit each so that it stays in the cache.

use alloc::vec::Vec;

#[derive(Default)]
pub(super) struct NodeSet {
    words: Vec<u64>,
}

impl NodeSet {
    #[inline]
    pub fn contains(&self, node: u32) -> bool {
        let (word, bit) = locate(node);
        self.words.get(word).is_some_and(|bits| bits & bit != 0)
    }

    /// Adds `node`, and returns whether it is new.
    #[inline]
    pub fn insert(&mut self, node: u32) -> bool {
        let ((word, bit), is_new) = (locate(node), !self.contains(node));
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= bit;
        is_new
    }

    #[inline]
    pub fn remove(&mut self, node: u32) {
        let (word, bit) = locate(node);
        if let Some(bits) = self.words.get_mut(word) {
            *bits &= !bit;
        }
    }
}

/// The word of `node`, and its bit there.
#[inline]
fn locate(node: u32) -> (usize, u64) {
    ((node / u64::BITS) as usize, 1 << (node % u64::BITS))
}
