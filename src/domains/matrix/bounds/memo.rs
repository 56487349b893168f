//! The cache of the bounds.

use std::{collections::HashMap, hash::Hash};

use crate::store::Mixed;

/// A map that is emptied whenever it is full.
#[derive(Debug)]
pub(super) struct Memo<K, V> {
    map: HashMap<K, V, Mixed>,
    capacity: usize,
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn new(capacity: usize) -> Self {
        Self { map: HashMap::default(), capacity: capacity.max(16) }
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.map.get(key).cloned()
    }

    /// Stores `value`, and returns it.
    pub fn insert(&mut self, key: K, value: V) -> V {
        if self.map.len() == self.capacity {
            self.map.clear();
        }
        self.map.insert(key, value.clone());
        value
    }
}
