//! How far each pass of a depth-first search goes.

use crate::cost::{self, Cost};

/// The bounds of one pass, and what was seen beyond them.
#[derive(Clone, Copy, Debug)]
pub struct Pass<C> {
    pub number: u32,
    /// States with a greater *g + h* are not expanded.
    pub threshold: C,
    /// Deeper states are not expanded.
    pub max_depth: u32,
    /// The least of the best plan's cost and the *g + h* seen beyond the threshold. States from
    /// here up can teach nothing.
    pub beyond: C,
    /// Whether a state was seen beyond `max_depth`.
    pub too_deep: bool,
    /// Whether a pass that counts steps may lose a plan by taking a short but dear path.
    pub minds_cost: bool,
    /// Whether successors are tried in the order of their *g + h*.
    pub sorts: bool,
}

impl<C: Cost> Pass<C> {
    pub const ANY_DEPTH: u32 = u32::MAX;

    pub fn unbounded() -> Self {
        Self {
            number: 0,
            threshold: C::INFINITY,
            max_depth: Self::ANY_DEPTH,
            beyond: C::INFINITY,
            too_deep: false,
            minds_cost: false,
            sorts: false,
        }
    }

    #[inline]
    pub fn counts_steps(&self) -> bool {
        self.max_depth != Self::ANY_DEPTH
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// One pass of this depth.
    Depth(u32),
    /// Passes of depth 0, 1, 2, and so on.
    RisingDepth,
    /// Passes under a rising threshold.
    RisingCost,
    /// One pass, bounded only by the plans that it finds.
    Unbounded,
}

/// Chooses IDA*'s thresholds so that each pass does about twice the work of the one before.
///
/// The classic choice, the least *g + h* beyond the last threshold, can add a single node a pass
/// when costs are real. Once passes stop growing, the threshold takes a stride that doubles until
/// they grow again. A plan found under such a threshold is improved until the pass ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace<C> {
    stride: C,
    last_work: u64,
    slow_passes: u32,
}

impl<C: Cost> Pace<C> {
    /// The first passes are too small to say much, so this many may be slow.
    const PATIENCE: u32 = 2;

    pub fn new() -> Self {
        Self { stride: C::ZERO, last_work: 0, slow_passes: 0 }
    }

    /// The threshold that follows `pass`, which made `work` expansions.
    pub fn next_threshold(&mut self, pass: &Pass<C>, work: u64) -> C {
        if work < self.last_work.saturating_mul(2) {
            self.slow_passes += 1;
            if self.slow_passes > Self::PATIENCE {
                let last_rise = cost::max(self.stride, pass.beyond.minus(pass.threshold));
                self.stride = last_rise.plus(last_rise);
            }
        } else if work > self.last_work.saturating_mul(4) {
            self.stride = self.stride.scale(0.5);
        }
        self.last_work = work;
        cost::max(pass.beyond, pass.threshold.plus(self.stride))
    }
}
