//! Problems made of closures.

use alloc::vec::Vec;
use core::{fmt, hash::Hash};

use super::{Failure, Indexed, Problem, Reversible};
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

/// Makes a problem from a start state, a successor closure and a goal test.
///
/// The closures are `Fn`; keep a counter or a cache in a `Cell` or `RefCell`.
///
/// ```
/// use heurist::{problem, ucs};
///
/// let problem = problem::from_fn(1, |&n| [(n + 1, 1), (n * 3, 2)], |&n| n == 10);
/// assert_eq!(ucs(&problem).run()?.solution().unwrap().states(), [1, 3, 9, 10]);
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn from_fn<S, F, I, G>(start: S, successors: F, is_goal: G) -> FromFn<S, F, G>
where
    S: Clone + Eq + Hash,
    F: Fn(&S) -> I,
    I: IntoIterator<Item: Successor<S>>,
    G: Fn(&S) -> bool,
{
    FromFn { start, other_starts: Vec::new(), successors, is_goal, numbering: (), backward: () }
}

/// Like [`from_fn`], for a successor closure that can fail. Its error ends the search.
///
/// ```
/// use heurist::{bfs, problem};
/// use std::num::ParseIntError;
///
/// let links = ["1", "2", "three"];
/// let follow = |&page: &usize| links[page].parse().map(|next: usize| [(next, 1)]);
/// let error = bfs(&problem::try_from_fn(0, follow, |&page| page == 3)).run().unwrap_err();
/// assert!(error.downcast::<ParseIntError>().is_ok());
/// ```
pub fn try_from_fn<S, F, I, E, G>(start: S, successors: F, is_goal: G) -> TryFromFn<S, F, G>
where
    S: Clone + Eq + Hash,
    F: Fn(&S) -> Result<I, E>,
    I: IntoIterator<Item: Successor<S>>,
    E: Into<Failure>,
    G: Fn(&S) -> bool,
{
    TryFromFn(FromFn {
        start,
        other_starts: Vec::new(),
        successors,
        is_goal,
        numbering: (),
        backward: (),
    })
}

/// The problem that [`from_fn`] makes.
#[derive(Clone)]
pub struct FromFn<S, F, G, X = (), B = ()> {
    start: S,
    other_starts: Vec<S>,
    successors: F,
    is_goal: G,
    /// The state count and the index closure, if given.
    numbering: X,
    /// The goals and the predecessor closure, if given.
    backward: B,
}

/// The problem that [`try_from_fn`] makes.
#[derive(Clone)]
pub struct TryFromFn<S, F, G>(FromFn<S, F, G>);

impl<S: Clone, F, G, X, B> FromFn<S, F, G, X, B> {
    /// Adds more states that a plan may begin in.
    #[must_use]
    pub fn also_from(mut self, starts: impl IntoIterator<Item = S>) -> Self {
        self.other_starts.extend(starts);
        self
    }

    /// Makes the problem [`Indexed`], by a number below `count` that no other state has.
    pub fn indexed<N>(self, count: usize, index: N) -> FromFn<S, F, G, (usize, N), B>
    where
        N: Fn(&S) -> usize,
    {
        let Self { start, other_starts, successors, is_goal, backward, .. } = self;
        FromFn { start, other_starts, successors, is_goal, numbering: (count, index), backward }
    }

    /// Makes the problem [`Reversible`], by all its `goals` and the steps into each state.
    ///
    /// ```
    /// use heurist::{bidirectional_bfs, problem};
    ///
    /// let ladder = problem::from_fn(0, |&n| [(n + 2, 1), (n + 5, 1)], |&n| n == 19)
    ///     .reversible([19], |&n| [(n - 2, 1), (n - 5, 1)]);
    /// assert_eq!(bidirectional_bfs(&ladder).run()?.cost(), Some(5));
    /// # Ok::<(), heurist::SearchError>(())
    /// ```
    pub fn reversible<E, J>(
        self,
        goals: impl IntoIterator<Item = S>,
        predecessors: E,
    ) -> FromFn<S, F, G, X, (Vec<S>, E)>
    where
        E: Fn(&S) -> J,
    {
        let Self { start, other_starts, successors, is_goal, numbering, .. } = self;
        let backward = (goals.into_iter().collect(), predecessors);
        FromFn { start, other_starts, successors, is_goal, numbering, backward }
    }

    fn all_starts(&self) -> impl Iterator<Item = S> {
        [&self.start].into_iter().chain(&self.other_starts).cloned()
    }
}

impl<S: Clone, F, G> TryFromFn<S, F, G> {
    /// Adds more states that a plan may begin in.
    #[must_use]
    pub fn also_from(self, starts: impl IntoIterator<Item = S>) -> Self {
        Self(self.0.also_from(starts))
    }
}

#[inline]
fn visit_all<S, T: Successor<S>>(
    steps: impl IntoIterator<Item = T>,
    mut visit: impl FnMut(T::Action, S, T::Cost),
) {
    for step in steps {
        let (action, next, cost) = step.into_parts();
        visit(action, next, cost);
    }
}

impl<S, F, I, T, G, X, B> Problem for FromFn<S, F, G, X, B>
where
    S: Clone + Eq + Hash,
    F: Fn(&S) -> I,
    I: IntoIterator<Item = T>,
    T: Successor<S>,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Action = T::Action;
    type Cost = T::Cost;

    fn start(&self) -> S {
        self.start.clone()
    }

    fn starts(&self, visit: impl FnMut(S)) {
        self.all_starts().for_each(visit);
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline]
    fn successors(&self, state: &S, visit: impl FnMut(T::Action, S, T::Cost)) {
        visit_all((self.successors)(state), visit);
    }
}

impl<S, F, G, N, B> Indexed for FromFn<S, F, G, (usize, N), B>
where
    Self: Problem<State = S>,
    N: Fn(&S) -> usize,
{
    fn state_count(&self) -> usize {
        self.numbering.0
    }

    #[inline]
    fn index(&self, state: &S) -> usize {
        (self.numbering.1)(state)
    }
}

impl<S: Clone, F, G, X, E, J, T> Reversible for FromFn<S, F, G, X, (Vec<S>, E)>
where
    Self: Problem<State = S, Action = T::Action, Cost = T::Cost>,
    E: Fn(&S) -> J,
    J: IntoIterator<Item = T>,
    T: Successor<S>,
{
    fn goals(&self, visit: impl FnMut(S)) {
        self.backward.0.iter().cloned().for_each(visit);
    }

    #[inline]
    fn predecessors(&self, state: &S, visit: impl FnMut(Self::Action, S, Self::Cost)) {
        visit_all((self.backward.1)(state), visit);
    }
}

impl<S, F, I, T, E, G> Problem for TryFromFn<S, F, G>
where
    S: Clone + Eq + Hash,
    F: Fn(&S) -> Result<I, E>,
    I: IntoIterator<Item = T>,
    T: Successor<S>,
    E: Into<Failure>,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Action = T::Action;
    type Cost = T::Cost;

    fn start(&self) -> S {
        self.0.start.clone()
    }

    fn starts(&self, visit: impl FnMut(S)) {
        self.0.all_starts().for_each(visit);
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.0.is_goal)(state)
    }

    /// # Panics
    ///
    /// If the closure fails, since a state without successors could pass for proof that there is
    /// no plan. Nothing in this crate calls it: searches call `try_successors`.
    fn successors(&self, state: &S, visit: impl FnMut(T::Action, S, T::Cost)) {
        if let Err(error) = self.try_successors(state, visit) {
            panic!("successors that can fail must be asked for with `try_successors`: {error}");
        }
    }

    #[inline]
    fn try_successors(
        &self,
        state: &S,
        visit: impl FnMut(T::Action, S, T::Cost),
    ) -> Result<(), Failure> {
        visit_all((self.0.successors)(state).map_err(Into::into)?, visit);
        Ok(())
    }
}

impl<S: fmt::Debug, F, G, X, B> fmt::Debug for FromFn<S, F, G, X, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").field("start", &self.start).finish_non_exhaustive()
    }
}

impl<S: fmt::Debug, F, G> fmt::Debug for TryFromFn<S, F, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TryFromFn").field("start", &self.0.start).finish_non_exhaustive()
    }
}
