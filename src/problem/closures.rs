//! Problems made of closures.

use alloc::vec::Vec;
use core::{fmt, hash::Hash};

use super::{
    Boxed, Dominance, Failure, Indexed, Problem, Reversible,
    closure_parts::{MinStepCost, OwnedBytes, Successor},
};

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
    FromFn { required: Required::new(start, successors, is_goal), options: ((), (), (), (), ()) }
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
    TryFromFn { required: Required::new(start, successors, is_goal), options: ((), (), (), (), ()) }
}

/// The problem that [`from_fn`] makes. Its methods state all else that a [`Problem`] can.
///
/// ```
/// use heurist::{bfs, problem};
///
/// let grow = |word: &String| ['a', 'b'].map(|letter| (format!("{word}{letter}"), 1));
/// let words = problem::from_fn(String::new(), grow, |word| word == "abba")
///     .with_min_step_cost(1)
///     .with_owned_bytes(String::capacity);
/// assert!(bfs(&words).memory_limit(1 << 20).run()?.is_optimal());
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[derive(Clone)]
pub struct FromFn<S, F, G, X = (), B = (), M = (), O = (), D = ()> {
    required: Required<S, F, G>,
    /// The numbering, the way back, the least step cost, the owned bytes and the dominance relation.
    /// Each is `()` unless it was given.
    options: (X, B, M, O, D),
}

/// The problem that [`try_from_fn`] makes. It has the methods of [`FromFn`], whose closures cannot fail.
#[derive(Clone)]
pub struct TryFromFn<S, F, G, X = (), B = (), M = (), O = (), D = ()> {
    required: Required<S, F, G>,
    options: (X, B, M, O, D),
}

#[derive(Clone)]
struct Required<S, F, G> {
    start: S,
    other_starts: Vec<S>,
    successors: F,
    is_goal: G,
}

impl<S, F, G> Required<S, F, G> {
    fn new(start: S, successors: F, is_goal: G) -> Self {
        Self { start, other_starts: Vec::new(), successors, is_goal }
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

/// The options and the capabilities, which both forms have.
macro_rules! closure_problem {
    ($Form:ident) => {
        impl<S: Clone, F, G, X, B, M, O, D> $Form<S, F, G, X, B, M, O, D> {
            /// Adds more states that a plan may begin in.
            #[must_use]
            pub fn also_from(mut self, starts: impl IntoIterator<Item = S>) -> Self {
                self.required.other_starts.extend(starts);
                self
            }

            /// Makes the problem [`Indexed`], by a number below `count` that no other state has.
            pub fn indexed<N>(
                self,
                count: usize,
                index: N,
            ) -> $Form<S, F, G, (usize, N), B, M, O, D>
            where
                N: Fn(&S) -> usize,
            {
                let Self { required, options: (_, b, m, o, d) } = self;
                $Form { required, options: ((count, index), b, m, o, d) }
            }

            /// Makes the problem [`Reversible`], by all its `goals` and the steps into each state.
            /// [`bidirectional_bfs`](crate::bidirectional_bfs) has an example.
            #[allow(clippy::type_complexity, reason = "each option has a type of its own")]
            pub fn reversible<E, J>(
                self,
                goals: impl IntoIterator<Item = S>,
                predecessors: E,
            ) -> $Form<S, F, G, X, (Vec<S>, E), M, O, D>
            where
                E: Fn(&S) -> J,
            {
                let Self { required, options: (x, _, m, o, d) } = self;
                $Form {
                    required,
                    options: (x, (goals.into_iter().collect(), predecessors), m, o, d),
                }
            }

            /// States the [`min_step_cost`](Problem::min_step_cost).
            pub fn with_min_step_cost<C>(self, cost: C) -> $Form<S, F, G, X, B, (C,), O, D>
            where
                Self: Problem<Cost = C>,
            {
                let Self { required, options: (x, b, _, o, d) } = self;
                $Form { required, options: (x, b, (cost,), o, d) }
            }

            /// States the [`owned_bytes`](Problem::owned_bytes) of each state.
            pub fn with_owned_bytes<N>(self, bytes: N) -> $Form<S, F, G, X, B, M, (N,), D>
            where
                N: Fn(&S) -> usize,
            {
                let Self { required, options: (x, b, m, _, d) } = self;
                $Form { required, options: (x, b, m, (bytes,), d) }
            }

            /// Gives the problem [`Dominance`]: among the states with one `key`, `dominates` tells
            /// whether the first is at least as good as the second.
            ///
            /// ```
            /// use heurist::{problem, ucs};
            ///
            /// // A state is the stop and the charge. At one stop, more charge is never worse.
            /// let steps = |&(stop, charge): &(u32, u32)| {
            ///     [(1, 3), (2, 2)].into_iter().filter_map(move |(used, time)| Some(((stop + 1, charge.checked_sub(used)?), time)))
            /// };
            /// let drive = problem::from_fn((0, 4), steps, |&(stop, _)| stop == 3)
            ///     .with_dominance(|&(stop, _)| stop, |fuller, emptier| fuller.1 >= emptier.1);
            /// assert_eq!(ucs(&drive).dominance().run()?.cost(), Some(8));
            /// # Ok::<(), heurist::SearchError>(())
            /// ```
            #[allow(clippy::type_complexity, reason = "each option has a type of its own")]
            pub fn with_dominance<N, K, E>(
                self,
                key: N,
                dominates: E,
            ) -> $Form<S, F, G, X, B, M, O, (N, E)>
            where
                N: Fn(&S) -> K,
                K: Eq + Hash,
                E: Fn(&S, &S) -> bool,
            {
                let Self { required, options: (x, b, m, o, _) } = self;
                $Form { required, options: (x, b, m, o, (key, dominates)) }
            }

            /// Hides the closures in a [`Boxed`], whose type can be named.
            pub fn boxed<'a, A, C>(self) -> Boxed<'a, S, A, C>
            where
                Self: Problem<State = S, Action = A, Cost = C> + Send + Sync + 'a,
            {
                Boxed::new(self)
            }
        }

        impl<S, F, G, N, B, M, O, D> Indexed for $Form<S, F, G, (usize, N), B, M, O, D>
        where
            Self: Problem<State = S>,
            N: Fn(&S) -> usize,
        {
            fn state_count(&self) -> usize {
                self.options.0.0
            }

            #[inline]
            fn index(&self, state: &S) -> usize {
                (self.options.0.1)(state)
            }
        }

        impl<S: Clone, F, G, X, E, J, T, M, O, D> Reversible
            for $Form<S, F, G, X, (Vec<S>, E), M, O, D>
        where
            Self: Problem<State = S, Action = T::Action, Cost = T::Cost>,
            E: Fn(&S) -> J,
            J: IntoIterator<Item = T>,
            T: Successor<S>,
        {
            fn goals(&self, visit: impl FnMut(S)) {
                self.options.1.0.iter().cloned().for_each(visit);
            }

            #[inline]
            fn predecessors(&self, state: &S, visit: impl FnMut(Self::Action, S, Self::Cost)) {
                visit_all((self.options.1.1)(state), visit);
            }
        }

        impl<S, F, G, X, B, M, O, N, K, E> Dominance for $Form<S, F, G, X, B, M, O, (N, E)>
        where
            Self: Problem<State = S>,
            N: Fn(&S) -> K,
            K: Eq + Hash,
            E: Fn(&S, &S) -> bool,
        {
            type Key = K;

            #[inline]
            fn key(&self, state: &S) -> K {
                (self.options.4.0)(state)
            }

            #[inline]
            fn dominates(&self, better: &S, worse: &S) -> bool {
                (self.options.4.1)(better, worse)
            }
        }

        impl<S: fmt::Debug, F, G, X, B, M, O, D> fmt::Debug for $Form<S, F, G, X, B, M, O, D> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let start = &self.required.start;
                f.debug_struct(stringify!($Form)).field("start", start).finish_non_exhaustive()
            }
        }
    };
}

closure_problem!(FromFn);
closure_problem!(TryFromFn);

/// All of `Problem` but the successors, for steps of the type `T`.
macro_rules! shared_items {
    () => {
        type State = S;
        type Action = T::Action;
        type Cost = T::Cost;

        fn start(&self) -> S {
            self.required.start.clone()
        }

        fn starts(&self, visit: impl FnMut(S)) {
            let Required { start, other_starts, .. } = &self.required;
            [start].into_iter().chain(other_starts).cloned().for_each(visit);
        }

        #[inline]
        fn is_goal(&self, state: &S) -> bool {
            (self.required.is_goal)(state)
        }

        fn min_step_cost(&self) -> T::Cost {
            self.options.2.get()
        }

        #[inline]
        fn owned_bytes(&self, state: &S) -> usize {
            self.options.3.of(state)
        }
    };
}

impl<S, F, I, T, G, X, B, M, O, D> Problem for FromFn<S, F, G, X, B, M, O, D>
where
    S: Clone + Eq + Hash,
    F: Fn(&S) -> I,
    I: IntoIterator<Item = T>,
    T: Successor<S>,
    G: Fn(&S) -> bool,
    M: MinStepCost<T::Cost>,
    O: OwnedBytes<S>,
{
    shared_items!();

    #[inline]
    fn successors(&self, state: &S, visit: impl FnMut(T::Action, S, T::Cost)) {
        visit_all((self.required.successors)(state), visit);
    }
}

impl<S, F, I, T, E, G, X, B, M, O, D> Problem for TryFromFn<S, F, G, X, B, M, O, D>
where
    S: Clone + Eq + Hash,
    F: Fn(&S) -> Result<I, E>,
    I: IntoIterator<Item = T>,
    T: Successor<S>,
    E: Into<Failure>,
    G: Fn(&S) -> bool,
    M: MinStepCost<T::Cost>,
    O: OwnedBytes<S>,
{
    shared_items!();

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
        visit_all((self.required.successors)(state).map_err(Into::into)?, visit);
        Ok(())
    }
}
