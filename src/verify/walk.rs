//! Seeded random walks.

use alloc::vec::Vec;
use core::slice;

use super::{Obstacle, seen::Seen, steps::raw_steps};
use crate::problem::Problem;

/// The random number generator SplitMix64. The engine has no dependency that provides one.
pub(super) struct Rng(pub u64);

impl Rng {
    /// The base-2 logarithm of the most steps that [`walk_from_any`](Self::walk_from_any) takes.
    const LONGEST_WALK_LOG: usize = 7;

    /// A number below `bound`, or zero if that is zero.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(mixed ^ mixed >> 31) * bound as u128) >> 64) as usize
    }

    /// The states on a random walk of at most `length` steps, `from` included. It never returns to
    /// a state, since a walk that may do so hardly gets anywhere.
    pub fn walk<P: Problem>(
        &mut self,
        problem: &P,
        from: &P::State,
        length: usize,
    ) -> Result<Vec<P::State>, Obstacle> {
        let mut path = Seen::of(problem, slice::from_ref(from))?;
        for taken in 0..length {
            let mut fresh = raw_steps(problem, path.state(taken))?;
            fresh.retain(|step| path.number(&step.next).is_none());
            if fresh.is_empty() {
                break;
            }
            path.add(fresh.swap_remove(self.below(fresh.len())).next)?;
        }
        Ok(path.into_states())
    }

    /// A walk from one of `origins`. Its length is spread over a logarithmic scale, because it is
    /// not known how far from a goal a search can still find the true cost.
    pub fn walk_from_any<P: Problem>(
        &mut self,
        problem: &P,
        origins: &[P::State],
    ) -> Result<Vec<P::State>, Obstacle> {
        let from = origins.get(self.below(origins.len())).ok_or(Obstacle::NoStates)?;
        let scale = 2 << self.below(Self::LONGEST_WALK_LOG);
        let length = self.below(scale + 1);
        self.walk(problem, from, length)
    }
}
