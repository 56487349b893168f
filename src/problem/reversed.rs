//! A problem seen from its goals.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::{Indexed, Problem, Reversible};

/// Up to this many starts, comparing a state with each is quicker than hashing it.
const FEW_STARTS: usize = 16;

/// A problem with every step reversed: it starts at the goals and ends at the starts.
///
/// Distances in it are the costs that remain in the original, which makes them exact estimates.
#[derive(Debug)]
pub struct Reversed<'p, P: Problem> {
    forward: &'p P,
    /// The starts of `forward`, sorted by their hashes.
    goals: Vec<(u64, P::State)>,
}

impl<'p, P: Reversible> Reversed<'p, P> {
    /// Reverses `forward`.
    pub fn new(forward: &'p P) -> Self {
        let mut goals = Vec::new();
        forward.starts(|state| goals.push((hash(&state), state)));
        goals.sort_unstable_by_key(|goal| goal.0);
        Self { forward, goals }
    }

    /// Reverses only the steps, which takes no time.
    #[inline]
    pub(crate) fn without_goals(forward: &'p P) -> Self {
        Self { forward, goals: Vec::new() }
    }
}

#[allow(deprecated, reason = "it is the only hasher in `core`")]
fn hash(state: &impl Hash) -> u64 {
    let mut hasher = core::hash::SipHasher::new();
    state.hash(&mut hasher);
    hasher.finish()
}

impl<P: Reversible> Problem for Reversed<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    /// The first goal, or the forward start if there is no goal. Searches call `starts`, so they
    /// never begin at that substitute.
    fn start(&self) -> P::State {
        let mut first = None;
        self.forward.goals(|goal| {
            first.get_or_insert(goal);
        });
        first.unwrap_or_else(|| self.forward.start())
    }

    fn starts(&self, visit: impl FnMut(P::State)) {
        self.forward.goals(visit);
    }

    fn is_goal(&self, state: &P::State) -> bool {
        if self.goals.len() <= FEW_STARTS {
            return self.goals.iter().any(|goal| goal.1 == *state);
        }
        let hash = hash(state);
        let rest = &self.goals[self.goals.partition_point(|goal| goal.0 < hash)..];
        rest.iter().take_while(|goal| goal.0 == hash).any(|goal| goal.1 == *state)
    }

    #[inline]
    fn successors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.forward.predecessors(state, visit);
    }

    fn min_step_cost(&self) -> P::Cost {
        self.forward.min_step_cost()
    }

    #[inline]
    fn owned_bytes(&self, state: &P::State) -> usize {
        self.forward.owned_bytes(state)
    }
}

impl<P: Reversible + Indexed> Indexed for Reversed<'_, P> {
    fn state_count(&self) -> usize {
        self.forward.state_count()
    }

    #[inline]
    fn index(&self, state: &P::State) -> usize {
        self.forward.index(state)
    }
}
