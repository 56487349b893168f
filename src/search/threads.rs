//! Marks whether a search runs on one thread or on many.

/// Marks a search that runs on the calling thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Serial;

/// Marks a search that runs on the current `rayon` pool.
#[cfg(feature = "parallel")]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Parallel;
