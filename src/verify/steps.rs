//! Lists of steps, and ways to compare them in linear time when a state has very many.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use super::{Obstacle, rounding::agree, seen::Seen};
use crate::{cost::Cost, problem::Problem, search::SearchError, store::Mixed};

/// A list of up to this many steps is short: it may be made and scanned anew for each question.
const SHORT_LIST: usize = 128;

/// It is not generic over the problem, because rustc 1.95 can crash while it writes the debug
/// information of a struct whose last field is an associated type.
pub(super) struct Step<S, A, C> {
    pub action: A,
    pub next: S,
    pub cost: C,
}

pub(super) type StepOf<P> =
    Step<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

impl<S: Eq, A, C: Cost> Step<S, A, C> {
    /// Whether both steps lead to the same state at the same cost. Two invalid costs count as the
    /// same, so that they are reported as invalid and not as different.
    pub fn matches<B>(&self, other: &Step<S, B, C>) -> bool {
        let both_invalid = !self.cost.is_valid() && !other.cost.is_valid();
        self.next == other.next && (agree(self.cost, other.cost, 0) || both_invalid)
    }
}

/// The steps out of `state` that are not blocked. Their costs may be negative or NaN.
pub(super) fn raw_steps<P: Problem>(
    problem: &P,
    state: &P::State,
) -> Result<Vec<StepOf<P>>, Obstacle> {
    let mut steps = Vec::new();
    problem
        .try_successors(state, |action, next, cost| steps.push(Step { action, next, cost }))
        .map_err(SearchError::Problem)?;
    steps.retain(|step| step.cost != P::Cost::INFINITY);
    Ok(steps)
}

/// [`raw_steps`] for the checks that mean nothing unless costs are valid.
pub(super) fn steps<P: Problem>(problem: &P, state: &P::State) -> Result<Vec<StepOf<P>>, Obstacle> {
    let steps = raw_steps(problem, state)?;
    let is_valid = steps.iter().all(|step| step.cost.is_valid());
    if is_valid { Ok(steps) } else { Err(SearchError::InvalidCost.into()) }
}

/// Those of `steps` that [match](Step::matches) none of `others`.
pub(super) fn unmatched<'a, S: Eq + Hash, A, B, C: Cost>(
    steps: &'a [Step<S, A, C>],
    others: &[Step<S, B, C>],
) -> impl Iterator<Item = &'a Step<S, A, C>> {
    let index = HashIndex::new(others.iter().map(|other| &other.next));
    steps.iter().filter(move |step| !index.get(&step.next).any(|at| step.matches(&others[at])))
}

/// Finds the positions in a list at which a key may be. A short list is not hashed.
pub(super) struct HashIndex {
    unhashed: usize,
    /// The hash and the position of each key, sorted.
    hashed: Vec<(u64, usize)>,
}

impl HashIndex {
    pub fn new(keys: impl ExactSizeIterator<Item: Hash>) -> Self {
        if keys.len() <= SHORT_LIST {
            return Self { unhashed: keys.len(), hashed: Vec::new() };
        }
        let mut hashed: Vec<_> =
            keys.map(|key| <Mixed>::default().hash_one(key)).zip(0..).collect();
        hashed.sort_unstable();
        Self { unhashed: 0, hashed }
    }

    pub fn get<K: Hash>(&self, key: &K) -> impl Iterator<Item = usize> + use<'_, K> {
        let hash = if self.hashed.is_empty() { 0 } else { <Mixed>::default().hash_one(key) };
        let rest = &self.hashed[self.hashed.partition_point(|entry| entry.0 < hash)..];
        let same_hash = rest.iter().take_while(move |entry| entry.0 == hash);
        (0..self.unhashed).chain(same_hash.map(|entry| entry.1))
    }
}

/// The steps of states in one direction. Long lists are kept, so that each is made only once.
pub(super) struct StepCache<'p, P: Problem> {
    states: Seen<'p, P>,
    lists: Vec<(HashIndex, Vec<StepOf<P>>)>,
}

impl<'p, P: Problem<Action: PartialEq>> StepCache<'p, P> {
    pub fn new(problem: &'p P) -> Result<Self, Obstacle> {
        Ok(Self { states: Seen::of(problem, &[])?, lists: Vec::new() })
    }

    /// Whether `step`, with its action, is among the steps that `list` gives for `state`.
    pub fn contains(
        &mut self,
        state: &P::State,
        step: &StepOf<P>,
        list: impl FnOnce(&P::State) -> Result<Vec<StepOf<P>>, Obstacle>,
    ) -> Result<bool, Obstacle> {
        let is_same = |other: &StepOf<P>| step.matches(other) && step.action == other.action;
        let number = match self.states.number(state) {
            Some(number) => number,
            None => {
                let steps = list(state)?;
                if steps.len() <= SHORT_LIST {
                    return Ok(steps.iter().any(is_same));
                }
                self.lists.push((HashIndex::new(steps.iter().map(|step| &step.next)), steps));
                self.states.add(state.clone())?
            }
        };
        let (index, steps) = &self.lists[number];
        Ok(index.get(&step.next).any(|at| is_same(&steps[at])))
    }
}

/// Bounds a check that lists a state's steps again for each step into it, which takes quadratic
/// time if it has many of both. It may list a million steps, and a short list more each time.
pub(super) struct WorkLimit {
    steps_left: i64,
    /// Whether anything was left out.
    pub was_reached: bool,
}

impl WorkLimit {
    pub fn new() -> Self {
        Self { steps_left: 1 << 20, was_reached: false }
    }

    /// Whether one more state's steps may be listed. If so, [`count`](Self::count) them.
    pub fn allows_listing(&mut self) -> bool {
        self.steps_left += SHORT_LIST as i64;
        self.was_reached |= self.steps_left < 0;
        self.steps_left >= 0
    }

    pub fn count(&mut self, steps: usize) {
        self.steps_left -= steps as i64;
    }
}
