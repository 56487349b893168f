//! What the closures of a problem may return, and the options that may be left out.

use crate::cost::Cost;

/// What a successor closure yields: `(state, cost)`, or `(action, state, cost)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a step to a state of type `{S}`",
    note = "yield `(state, cost)` or `(action, state, cost)`; if steps have no cost, give each 1"
)]
pub trait Successor<S>: sealed::Sealed {
    /// The action, or `()` if none is given.
    type Action: Clone;
    /// The cost.
    type Cost: Cost;

    /// The action, the state and the cost.
    fn into_parts(self) -> (Self::Action, S, Self::Cost);
}

mod sealed {
    pub trait Sealed {}
    impl<S, C> Sealed for (S, C) {}
    impl<A, S, C> Sealed for (A, S, C) {}
}

impl<S, C: Cost> Successor<S> for (S, C) {
    type Action = ();
    type Cost = C;

    #[inline]
    fn into_parts(self) -> ((), S, C) {
        ((), self.0, self.1)
    }
}

impl<A: Clone, S, C: Cost> Successor<S> for (A, S, C) {
    type Action = A;
    type Cost = C;

    #[inline]
    fn into_parts(self) -> Self {
        self
    }
}

/// The least cost of a step, or `()` if it was not given.
pub trait MinStepCost<C> {
    fn get(&self) -> C;
}

impl<C: Cost> MinStepCost<C> for () {
    fn get(&self) -> C {
        C::ZERO
    }
}

impl<C: Cost> MinStepCost<C> for (C,) {
    fn get(&self) -> C {
        self.0
    }
}

/// The closure for the memory that a state owns, or `()` if it was not given.
pub trait OwnedBytes<S> {
    fn of(&self, state: &S) -> usize;
}

impl<S> OwnedBytes<S> for () {
    #[inline]
    fn of(&self, _: &S) -> usize {
        0
    }
}

impl<S, F: Fn(&S) -> usize> OwnedBytes<S> for (F,) {
    #[inline]
    fn of(&self, state: &S) -> usize {
        (self.0)(state)
    }
}
