//! Watching a search at work.

use core::fmt;

/// Something that happened in a search, on states `S` with costs `C`.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a, S, C> {
    /// A state was stored for the first time. Searches that store only their path
    /// send this on every visit.
    #[non_exhaustive]
    Reached {
        /// The state.
        state: &'a S,
        /// The cost of the path to it.
        cost: C,
        /// The state before it on that path; `None` at a start. In a search backwards from the
        /// goals, it is the next state towards a goal.
        parent: Option<&'a S>,
    },
    /// A cheaper path to a stored state was found.
    #[non_exhaustive]
    Improved {
        /// The state.
        state: &'a S,
        /// The cost of the new path.
        cost: C,
        /// The state before it on the new path.
        parent: Option<&'a S>,
    },
    /// A state's successors are about to be generated.
    #[non_exhaustive]
    Expanded {
        /// The state.
        state: &'a S,
        /// The cost of the path to it.
        cost: C,
    },
    /// An iterative or anytime search begins an iteration.
    #[non_exhaustive]
    Iteration {
        /// What is proven so far.
        lower_bound: C,
    },
    /// A plan was found that is cheaper than any before.
    #[non_exhaustive]
    Solved {
        /// Its last state.
        state: &'a S,
        /// Its cost.
        cost: C,
        /// All its states.
        states: &'a [S],
    },
}

impl<S, C: Copy> Clone for Event<'_, S, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, C: Copy> Copy for Event<'_, S, C> {}

/// Receives the [`Event`]s of a search. For a closure, see [`on_event`](super::Search::on_event).
///
/// Calls are dispatched statically, so events that an observer ignores cost nothing.
///
/// ```
/// use heurist::{Event, Observer, problem, ucs};
///
/// struct Farthest(i32);
///
/// impl Observer<i32, u32> for Farthest {
///     fn observe(&mut self, event: Event<'_, i32, u32>) {
///         if let Event::Reached { state, .. } = event {
///             self.0 = self.0.max(*state);
///         }
///     }
/// }
///
/// let mut farthest = Farthest(0);
/// let hops = problem::from_fn(0, |&x| [(x + 1, 1), (x + 10, 9)], |&x| x == 3);
/// let _ = ucs(&hops).observer(&mut farthest).run()?;
/// assert_eq!(farthest.0, 12);
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[diagnostic::on_unimplemented(note = "to observe with a closure, call `on_event` instead")]
pub trait Observer<S, C> {
    /// Called for each event, in order.
    fn observe(&mut self, event: Event<'_, S, C>);

    /// False lets a search skip work that only an event needs.
    #[doc(hidden)]
    #[inline]
    fn wants_events(&self) -> bool {
        true
    }
}

/// Observes nothing.
impl<S, C> Observer<S, C> for () {
    #[inline]
    fn observe(&mut self, _: Event<'_, S, C>) {}

    #[inline]
    fn wants_events(&self) -> bool {
        false
    }
}

impl<S, C, O: Observer<S, C> + ?Sized> Observer<S, C> for &mut O {
    #[inline]
    fn observe(&mut self, event: Event<'_, S, C>) {
        (**self).observe(event);
    }

    #[inline]
    fn wants_events(&self) -> bool {
        (**self).wants_events()
    }
}

/// The observer that [`on_event`](super::Search::on_event) makes of a closure.
#[derive(Clone, Copy)]
pub struct OnEvent<F>(pub(super) F);

impl<S, C, F: FnMut(Event<'_, S, C>)> Observer<S, C> for OnEvent<F> {
    #[inline]
    fn observe(&mut self, event: Event<'_, S, C>) {
        self.0(event);
    }
}

impl<F> fmt::Debug for OnEvent<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OnEvent").finish_non_exhaustive()
    }
}
