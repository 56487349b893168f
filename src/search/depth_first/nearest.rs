//! The path to the most promising state that a depth-first search has seen.

use alloc::vec::Vec;

/// The path to the state with the lowest *h*, and among those the lowest *g*.
///
/// Only the part of the path that has changed is copied, so that a long descent in which each state
/// is the best so far takes linear time.
#[derive(Clone)]
pub(super) struct Nearest<T, C> {
    pub h_and_g: (C, C),
    pub steps: Vec<T>,
    /// How many of the steps are still those of the present path.
    shared: usize,
}

impl<T: Clone, C: PartialOrd> Nearest<T, C> {
    pub fn new(h_and_g: (C, C)) -> Self {
        Self { h_and_g, steps: Vec::new(), shared: 0 }
    }

    /// Records that the present path has been cut back to `depth` steps.
    #[inline]
    pub fn backtrack(&mut self, depth: usize) {
        self.shared = self.shared.min(depth);
    }

    /// Keeps the present `path` if its end is more promising.
    #[inline]
    pub fn consider(&mut self, h_and_g: (C, C), path: &[T]) {
        if h_and_g < self.h_and_g {
            self.steps.truncate(self.shared);
            self.steps.extend_from_slice(&path[self.shared..]);
            (self.h_and_g, self.shared) = (h_and_g, path.len());
        }
    }
}
