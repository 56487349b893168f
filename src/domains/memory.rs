//! Sharing a memory limit between a search and the tables that guide it.

use crate::Limits;

/// `limits`, for work that runs while `bytes` are taken.
pub(super) fn less_memory(limits: Limits, bytes: usize) -> Limits {
    let left = limits.memory().map(|memory| memory.saturating_sub(bytes));
    left.into_iter().fold(limits, Limits::memory_limit)
}
