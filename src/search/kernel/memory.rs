//! The account of a search's memory.

/// Lists that grow without asking, such as an open list.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::search) struct Lists {
    pub bytes: usize,
    /// The most that one successor adds to them.
    pub per_successor: usize,
}

impl Lists {
    /// The most that they take at one time, until `successors` more are added.
    ///
    /// A list that doubles has its old block and its new one at once, which is three times its size.
    pub fn peak_within(self, successors: usize) -> usize {
        self.per_successor.saturating_mul(successors).saturating_add(self.bytes).saturating_mul(3)
    }
}

/// Adding up the memory takes time, so it is audited only after some number of successors. Each
/// audit leaves room for all that those can add.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::search) struct MemoryAccount {
    /// The algorithm's own lists.
    pub lists: Lists,
    /// What else the algorithm holds. It does not grow before the next audit.
    pub fixed: usize,
    /// How many more successors the last audit has allowed for.
    pub until_audit: usize,
    /// The bytes that the last audit found in use, or kept free for lists to grow.
    pub committed: usize,
    /// The part of the memory limit that a buffer may take.
    pub free: usize,
    /// The largest block that has been allocated on trial, to see that the lists can grow.
    pub largest_trial: usize,
}

impl MemoryAccount {
    /// Sets what is `free` under `limit`. A little is held back, since a list's first block may be
    /// larger than its entries let the audit expect.
    pub fn measure_free(&mut self, limit: usize) {
        let rest = limit.saturating_sub(self.committed);
        self.free = rest - rest / 16;
    }
}
