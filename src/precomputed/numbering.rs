//! Numbers for the states of a finite problem, in the order in which they are reached.
//!
//! Unlike a search's store, this keeps no paths and is asked without the problem at hand.

use alloc::{vec, vec::Vec};
use core::hash::{BuildHasher, Hash};

use super::{
    BuildError,
    job::{Job, filled},
};
use crate::{problem::Problem, search::Limit, store::Mixed};

const EMPTY: u32 = u32::MAX;
/// How many expansions lie between two checks of the limits.
const BATCH: usize = 256;

#[derive(Clone)]
pub(super) struct Numbering<S> {
    states: Vec<S>,
    /// State numbers, probed linearly. Its length is a power of two, and it is at most half full.
    slots: Vec<u32>,
}

impl<S: Eq + Hash> Numbering<S> {
    pub(super) fn new() -> Self {
        Self { states: Vec::new(), slots: vec![EMPTY; 16] }
    }

    /// Numbers each group of `seeds` in turn, with everything that `neighbours` leads to from it.
    pub(super) fn explore(
        seeds: impl IntoIterator<Item = impl IntoIterator<Item = S>>,
        problem: &impl Problem<State = S>,
        job: &mut Job<'_>,
        neighbours: impl Fn(&S, &mut Vec<S>) -> Result<(), BuildError>,
    ) -> Result<Self, BuildError> {
        let (mut numbering, mut found, mut next) = (Self::new(), Vec::new(), 0);
        let insert = |numbering: &mut Self, state, job: &mut Job<'_>| {
            let (len, owned) = (numbering.len(), problem.owned_bytes(&state));
            numbering.insert(state, job)?;
            if owned > 0 && numbering.len() > len { job.hold(owned) } else { Ok(()) }
        };
        for group in seeds {
            group.into_iter().try_for_each(|state| insert(&mut numbering, state, job))?;
            while let Some(state) = numbering.state(next) {
                neighbours(state, &mut found)?;
                next += 1;
                if next % BATCH == 0 {
                    job.check(BATCH, 0)?;
                }
                found.drain(..).try_for_each(|state| insert(&mut numbering, state, job))?;
            }
        }
        job.hold(numbering.bytes())?;
        Ok(numbering)
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    pub(super) fn states(&self) -> &[S] {
        &self.states
    }

    pub(super) fn state(&self, number: usize) -> Option<&S> {
        self.states.get(number)
    }

    #[inline]
    pub(super) fn number(&self, state: &S) -> Option<usize> {
        let number = self.slots[self.slot(state)];
        (number != EMPTY).then_some(number as usize)
    }

    /// The slot that holds `state`, or the empty one where it belongs.
    #[inline]
    fn slot(&self, state: &S) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = <Mixed>::default().hash_one(state) as usize & mask;
        while self.state(self.slots[slot] as usize).is_some_and(|other| other != state) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    pub(super) fn insert(&mut self, state: S, job: &mut Job<'_>) -> Result<(), BuildError> {
        if 2 * self.len() == self.slots.len() {
            self.grow(job)?;
        }
        let slot = self.slot(&state);
        if self.slots[slot] == EMPTY {
            self.slots[slot] = self.len() as u32;
            self.states.push(state);
        }
        Ok(())
    }

    fn grow(&mut self, job: &mut Job<'_>) -> Result<(), BuildError> {
        let (len, slots) = (self.len(), 2 * self.slots.len());
        job.check(0, self.bytes().saturating_mul(2))?;
        if len >= 1 << 31 || self.states.try_reserve_exact(len).is_err() {
            return Err(BuildError::Stopped(Limit::Memory));
        }
        self.slots = filled(slots, || EMPTY)?;
        for number in 0..len {
            let slot = self.slot(&self.states[number]);
            self.slots[slot] = number as u32;
        }
        Ok(())
    }

    /// The memory for the slots and the states that fit them, without what those own.
    pub(super) fn bytes(&self) -> usize {
        self.slots.len().saturating_mul(size_of::<u32>() + size_of::<S>().div_ceil(2))
    }
}
