//! How far each iteration of a depth-first search goes.

use crate::cost::{self, Cost};

/// The bounds of one iteration, and what was seen beyond them.
#[derive(Clone, Copy, Debug)]
pub struct Iteration<C> {
    pub number: u32,
    /// States with a greater *g + h* are not expanded.
    pub threshold: C,
    /// Deeper states are not expanded.
    pub max_depth: u32,
    /// The least *g + h* seen above the threshold, or the cost of the best plan if that is less.
    /// It is also the bound for pruning, since a state with this *g + h* or more can neither lower
    /// the next threshold nor lead to a cheaper plan.
    pub next_threshold: C,
    /// Whether a state was seen beyond `max_depth`.
    pub hit_depth_limit: bool,
    /// Whether the transposition table must compare costs as well as depths, because a short but
    /// costly path could break a cost bound or overflow.
    pub compares_cost: bool,
    /// Whether successors are tried in the order of their *g + h*.
    pub orders_successors: bool,
}

impl<C: Cost> Iteration<C> {
    pub const ANY_DEPTH: u32 = u32::MAX;

    pub fn unbounded() -> Self {
        Self {
            number: 0,
            threshold: C::INFINITY,
            max_depth: Self::ANY_DEPTH,
            next_threshold: C::INFINITY,
            hit_depth_limit: false,
            compares_cost: false,
            orders_successors: false,
        }
    }

    #[inline]
    pub fn is_depth_limited(&self) -> bool {
        self.max_depth != Self::ANY_DEPTH
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// One iteration of this depth.
    Depth(u32),
    /// Iterations of depth 0, 1, 2, and so on.
    IterativeDeepening,
    /// Iterations under a rising threshold.
    IdaStar,
    /// One iteration, bounded only by the plans that it finds.
    BranchAndBound,
}

/// Chooses IDA*'s thresholds so that each iteration does about twice the work of the one before,
/// which is the aim of IDA*-CR (Sarkar and others, 1991).
///
/// The classic choice, the least *g + h* beyond the last threshold, can add a single node an iteration
/// when costs are real. So the threshold rises by at least a stride, which doubles when the work has
/// not doubled, and is halved when the work has more than quadrupled. A plan found under such a
/// threshold may not be optimal, and is improved until the iteration ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Thresholds<C> {
    stride: C,
    last_work: u64,
    /// How many iterations, in all, have failed to double the work.
    slow_iterations: u32,
}

impl<C: Cost> Thresholds<C> {
    /// The first iterations are too small to say much, so this many may be slow.
    const SLOW_ALLOWED: u32 = 2;

    pub fn new() -> Self {
        Self { stride: C::ZERO, last_work: 0, slow_iterations: 0 }
    }

    /// The threshold that follows `iteration`, which made `work` expansions.
    pub fn next(&mut self, iteration: &Iteration<C>, work: u64) -> C {
        if work < self.last_work.saturating_mul(2) {
            self.slow_iterations += 1;
            if self.slow_iterations > Self::SLOW_ALLOWED {
                let last_rise =
                    cost::max(self.stride, iteration.next_threshold.minus(iteration.threshold));
                self.stride = last_rise.plus(last_rise);
            }
        } else if work > self.last_work.saturating_mul(4) {
            self.stride = self.stride.scale(0.5);
        }
        self.last_work = work;
        cost::max(iteration.next_threshold, iteration.threshold.plus(self.stride))
    }
}
