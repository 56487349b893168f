//! An array of buckets, one for each small key and tie. The bucket implies the priority, so an
//! entry is a bare node.

use alloc::vec::Vec;

use crate::frontier::NodeId;

const KEYS: u64 = 512;
const TIES: u32 = 128;

#[derive(Clone, Debug, Default)]
pub(super) struct BucketArray {
    /// Indexed by key, then by tie.
    rows: Vec<Vec<Vec<NodeId>>>,
    /// The first stack that is not empty, unless all are.
    lowest: (usize, usize),
    len: usize,
    bytes: usize,
}

impl BucketArray {
    #[inline]
    pub fn fits(key: u64, tie: u32) -> bool {
        key < KEYS && tie < TIES
    }

    #[inline]
    pub fn push(&mut self, key: u64, tie: u32, node: NodeId) {
        let place = (key as usize, tie as usize);
        match self.rows.get_mut(place.0).and_then(|row| row.get_mut(place.1)) {
            Some(stack) if stack.len() < stack.capacity() => stack.push(node),
            _ => self.grow_and_push(place, node),
        }
        if self.len == 0 || place < self.lowest {
            self.lowest = place;
        }
        self.len += 1;
    }

    #[cold]
    fn grow_and_push(&mut self, (key, tie): (usize, usize), node: NodeId) {
        fn cover<T>(list: &mut Vec<Vec<T>>, index: usize) -> usize {
            let before = list.capacity();
            list.resize_with(list.len().max(index + 1), Vec::new);
            (list.capacity() - before) * size_of::<Vec<T>>()
        }
        self.bytes += cover(&mut self.rows, key) + cover(&mut self.rows[key], tie);
        let stack = &mut self.rows[key][tie];
        let before = stack.capacity();
        stack.reserve_exact((before / 2).max(32));
        self.bytes += (stack.capacity() - before) * size_of::<NodeId>();
        stack.push(node);
    }

    #[inline]
    pub fn peek(&self) -> Option<(u64, u32)> {
        (self.len > 0).then_some((self.lowest.0 as u64, self.lowest.1 as u32))
    }

    #[inline]
    pub fn pop(&mut self) -> Option<NodeId> {
        let stack = self.rows.get_mut(self.lowest.0)?.get_mut(self.lowest.1)?;
        let node = stack.pop()?;
        self.len -= 1;
        if stack.is_empty() && self.len > 0 {
            self.find_lowest();
        }
        Some(node)
    }

    fn find_lowest(&mut self) {
        let (first_key, mut first_tie) = self.lowest;
        for (key, row) in self.rows.iter_mut().enumerate().skip(first_key) {
            if let Some(tie) = (first_tie..row.len()).find(|&tie| !row[tie].is_empty()) {
                self.lowest = (key, tie);
                return;
            }
            // Keys seldom fall again, so the large stacks of an emptied row are given back.
            for stack in row.iter_mut().filter(|stack| stack.capacity() > 1024) {
                self.bytes -= core::mem::take(stack).capacity() * size_of::<NodeId>();
            }
            first_tie = 0;
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
