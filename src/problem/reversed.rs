//! A problem seen from its goals.

use alloc::vec::Vec;

use super::{Indexed, Problem, Reversible};

/// A problem with every step turned round: it starts at the goals and ends at the starts.
///
/// Distances in it are the costs that remain in the original, which makes them exact estimates.
#[derive(Debug)]
pub struct Reversed<'p, P: Problem> {
    forward: &'p P,
    ends: Vec<P::State>,
}

impl<'p, P: Reversible> Reversed<'p, P> {
    /// Turns `forward` round.
    pub fn new(forward: &'p P) -> Self {
        let mut ends = Vec::new();
        forward.starts(|state| ends.push(state));
        Self { forward, ends }
    }
}

impl<P: Reversible> Problem for Reversed<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    /// The first goal. Searches go by `starts`, so the stand-in for a problem that has none is
    /// never searched from.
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
        self.ends.contains(state)
    }

    #[inline]
    fn successors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.forward.predecessors(state, visit);
    }

    fn min_step_cost(&self) -> P::Cost {
        self.forward.min_step_cost()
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
