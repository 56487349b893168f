//! Marks whether a search runs on one thread or on many.

/// On the calling thread.
#[derive(Clone, Copy, Debug)]
pub struct Serial;

/// On the current `rayon` pool.
#[cfg(feature = "parallel")]
#[derive(Clone, Copy, Debug)]
pub struct Parallel;
