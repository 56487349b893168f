//! How a problem is described: [`Problem`], its optional capabilities, and adapters.
//!
//! | Capability | Gives |
//! |---|---|
//! | [`Indexed`] | An array in place of the hash table |
//! | [`Reversible`] | Bidirectional search and landmarks |
//! | [`InPlace`] | Depth-first searches that change one state and copy none |
//! | [`Dominance`] | Dropping states that others make pointless |

mod boxed;
mod capabilities;
mod closure_parts;
mod closures;
#[cfg(feature = "petgraph")]
mod graph;
mod reversed;

use alloc::boxed::Box;
use core::{hash::Hash, ops::Deref};

pub use boxed::Boxed;
pub use capabilities::{Dominance, InPlace, Indexed, Reversible};
pub use closure_parts::Successor;
pub use closures::{FromFn, TryFromFn, from_fn, try_from_fn};
#[cfg(feature = "petgraph")]
pub use graph::{FromGraph, from_graph};
pub use reversed::Reversed;

use crate::cost::Cost;

/// Any error that a successor function can end a search with.
pub type Failure = Box<dyn core::error::Error + Send + Sync>;

/// A state space: where to start, where to end, and which steps there are.
///
/// For a one-off search, [`from_fn`] makes one out of closures.
///
/// ```
/// use heurist::{Problem, bfs};
///
/// /// Reach a number from 1 by doubling and adding one.
/// struct Reach(u32);
///
/// impl Problem for Reach {
///     type State = u32;
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn start(&self) -> u32 {
///         1
///     }
///
///     fn is_goal(&self, &number: &u32) -> bool {
///         number == self.0
///     }
///
///     fn successors(&self, &number: &u32, mut visit: impl FnMut(&'static str, u32, u32)) {
///         visit("double", number * 2, 1);
///         visit("add one", number + 1, 1);
///     }
/// }
///
/// let report = bfs(&Reach(9)).run()?;
/// assert_eq!(report.solution().unwrap().actions(), ["double", "double", "double", "add one"]);
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a search problem",
    note = "implement `heurist::Problem`, or build one with `heurist::problem::from_fn`"
)]
pub trait Problem {
    /// A situation. Small, flat states are the fastest: they are stored inline and hashed often.
    ///
    /// Among states that are equal, a search keeps the one at the end of the path that it keeps.
    type State: Clone + Eq + Hash;
    /// The label of a step. Actions are not stored, so their size does not matter.
    type Action: Clone;
    /// What steps cost.
    type Cost: Cost;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// Whether a plan may end in `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` with the action, the next state and the cost of each step out of `state`.
    ///
    /// The same state must always give the same steps: a plan's actions are found by asking again.
    fn successors(
        &self,
        state: &Self::State,
        visit: impl FnMut(Self::Action, Self::State, Self::Cost),
    );

    /// Calls `visit` with every state that a plan may begin in: by default, [`start`](Self::start).
    fn starts(&self, mut visit: impl FnMut(Self::State)) {
        visit(self.start());
    }

    /// [`successors`](Self::successors) for steps that can fail to be found. Searches call this.
    ///
    /// Override it and let `successors` call it and panic on an error, or use [`try_from_fn`]. A
    /// problem that wraps another has to pass this method on, as it does `starts`.
    ///
    /// # Errors
    ///
    /// An error ends the search, which returns it as [`SearchError::Problem`](crate::SearchError).
    #[inline]
    fn try_successors(
        &self,
        state: &Self::State,
        visit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) -> Result<(), Failure> {
        self.successors(state, visit);
        Ok(())
    }

    /// A cost that no step goes below: by default, zero.
    ///
    /// [`bfs`](crate::bfs) and [`iddfs`](crate::iddfs) find the fewest steps. With this they can
    /// prove a bound on the cost as well, and optimality where all steps cost the same.
    fn min_step_cost(&self) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// The heap memory that `state` owns, such as the capacity of a `Vec` in it: by default, none.
    ///
    /// The [memory limit](crate::Search::memory_limit) counts it. It is asked for each successor,
    /// so it should be quick.
    ///
    /// ```
    /// use heurist::{Problem, problem};
    ///
    /// let longer = |word: &String| [(format!("{word}a"), 1)];
    /// let words = problem::from_fn(String::new(), longer, |_| false).with_owned_bytes(String::capacity);
    /// assert!(words.owned_bytes(&"abba".to_owned()) >= 4);
    /// ```
    #[inline]
    fn owned_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// Whether short plans are the poor ones, so that a beam must not end at its first goal.
    #[doc(hidden)]
    fn favours_long_plans(&self) -> bool {
        false
    }

    /// A hint that `state` is likely to be expanded next, so that what its successors are read from
    /// can be loaded meanwhile.
    #[doc(hidden)]
    #[inline]
    fn prefetch_state(&self, _state: &Self::State) {}

    /// A hint that `states` are about to be expanded, so that what their successors are read from
    /// can be loaded for all of them at once.
    #[doc(hidden)]
    #[inline]
    fn prefetch_states<'a>(&'a self, _states: impl Iterator<Item = &'a Self::State>) {}
}

/// How a search holds its problem: as `&P`, or as `Box<P>`, `Rc<P>` or `Arc<P>` to own it.
///
/// A search that owns its problem can be stored, say in a game unit, and resumed later.
#[diagnostic::on_unimplemented(
    message = "a search takes a reference to a `Problem`, and `{Self}` is not one",
    label = "expected `&problem`, or the problem in a `Box`, `Rc` or `Arc`",
    note = "if this is a reference, what it points to does not implement `heurist::Problem`"
)]
pub trait ProblemRef: Deref<Target = Self::Problem> {
    /// The problem that is pointed to.
    type Problem: Problem;
}

#[diagnostic::do_not_recommend]
impl<P: Problem, R: Deref<Target = P>> ProblemRef for R {
    type Problem = P;
}
