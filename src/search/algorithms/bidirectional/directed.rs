//! A reversible problem, seen from either end.

use crate::{
    problem::{Failure, Indexed, Problem, Reversible},
    store::{KeepsAll, Store},
};

pub(super) const FORWARD: usize = 0;
pub(super) const BACKWARD: usize = 1;

/// A store that both sides of a search on `P` can use.
#[diagnostic::on_unimplemented(
    message = "a bidirectional search cannot keep its states in `{Self}`",
    note = "use `Workspace::new()`, or `Workspace::dense()` if the problem is `Indexed`"
)]
pub trait TwoWayStore<P: Reversible>: for<'a> Store<Directed<'a, P>> + KeepsAll + Default {}

impl<P: Reversible, T> TwoWayStore<P> for T where
    T: for<'a> Store<Directed<'a, P>> + KeepsAll + Default
{
}

/// The problem as one side sees it. Both sides share this type, and so one copy of the code.
#[derive(Debug)]
pub struct Directed<'a, P> {
    pub(super) problem: &'a P,
    pub(super) direction: usize,
}

impl<P: Reversible> Problem for Directed<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.problem.start()
    }

    fn starts(&self, visit: impl FnMut(P::State)) {
        if self.direction == FORWARD {
            self.problem.starts(visit)
        } else {
            self.problem.goals(visit)
        }
    }

    /// The search ends where the sides meet.
    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    fn successors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
        let _ = self.try_successors(state, visit);
    }

    #[inline]
    fn try_successors(
        &self,
        state: &P::State,
        visit: impl FnMut(P::Action, P::State, P::Cost),
    ) -> Result<(), Failure> {
        if self.direction == FORWARD {
            return self.problem.try_successors(state, visit);
        }
        self.problem.predecessors(state, visit);
        Ok(())
    }

    #[inline]
    fn owned_bytes(&self, state: &P::State) -> usize {
        self.problem.owned_bytes(state)
    }
}

impl<P: Reversible + Indexed> Indexed for Directed<'_, P> {
    fn state_count(&self) -> usize {
        self.problem.state_count()
    }

    #[inline]
    fn index(&self, state: &P::State) -> usize {
        self.problem.index(state)
    }
}
