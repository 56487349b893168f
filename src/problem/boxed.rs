//! A problem whose type can be named.

use alloc::boxed::Box;
use core::{fmt, hash::Hash};

use super::{Failure, Problem};
use crate::cost::Cost;

/// Any problem with states `S`, actions `A` and costs `C`, behind a pointer. It lets a problem made
/// of closures be a field of a struct, at the price of an indirect call for each step.
///
/// It keeps all that [`Problem`] itself states, but not the capabilities.
///
/// ```
/// use heurist::problem::{self, Boxed};
///
/// struct Level {
///     stairs: Boxed<'static, u32, (), u32>,
/// }
///
/// let level = Level { stairs: problem::from_fn(0, |&n| [(n + 1, 2)], |&n| n == 5).boxed() };
/// assert_eq!(heurist::ucs(&level.stairs).run()?.cost(), Some(10));
///
/// // `new` takes a problem of any type.
/// let ramp = Boxed::new(problem::from_fn(0, |&n| [(n + 5, 7)], |&n| n == 5));
/// assert_eq!(heurist::ucs(&Level { stairs: ramp }.stairs).run()?.cost(), Some(7));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub struct Boxed<'a, S, A, C>(Box<dyn Erased<S, A, C> + Send + Sync + 'a>);

impl<'a, S, A, C> Boxed<'a, S, A, C> {
    /// Boxes `problem`.
    pub fn new(problem: impl Problem<State = S, Action = A, Cost = C> + Send + Sync + 'a) -> Self {
        Self(Box::new(Hidden(problem)))
    }
}

/// [`Problem`], in the form that a trait object needs.
trait Erased<S, A, C> {
    fn start(&self) -> S;
    fn starts(&self, visit: &mut dyn FnMut(S));
    fn is_goal(&self, state: &S) -> bool;
    fn successors(&self, state: &S, visit: &mut dyn FnMut(A, S, C));
    fn try_successors(&self, state: &S, visit: &mut dyn FnMut(A, S, C)) -> Result<(), Failure>;
    fn min_step_cost(&self) -> C;
    fn owned_bytes(&self, state: &S) -> usize;
    fn favours_long_plans(&self) -> bool;
}

struct Hidden<P>(P);

impl<P: Problem> Erased<P::State, P::Action, P::Cost> for Hidden<P> {
    fn start(&self) -> P::State {
        self.0.start()
    }

    fn starts(&self, visit: &mut dyn FnMut(P::State)) {
        self.0.starts(visit);
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    fn successors(&self, state: &P::State, visit: &mut dyn FnMut(P::Action, P::State, P::Cost)) {
        self.0.successors(state, visit);
    }

    fn try_successors(
        &self,
        state: &P::State,
        visit: &mut dyn FnMut(P::Action, P::State, P::Cost),
    ) -> Result<(), Failure> {
        self.0.try_successors(state, visit)
    }

    fn min_step_cost(&self) -> P::Cost {
        self.0.min_step_cost()
    }

    fn owned_bytes(&self, state: &P::State) -> usize {
        self.0.owned_bytes(state)
    }

    fn favours_long_plans(&self) -> bool {
        self.0.favours_long_plans()
    }
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Problem for Boxed<'_, S, A, C> {
    type State = S;
    type Action = A;
    type Cost = C;

    fn start(&self) -> S {
        self.0.start()
    }

    fn starts(&self, mut visit: impl FnMut(S)) {
        self.0.starts(&mut visit);
    }

    fn is_goal(&self, state: &S) -> bool {
        self.0.is_goal(state)
    }

    fn successors(&self, state: &S, mut visit: impl FnMut(A, S, C)) {
        self.0.successors(state, &mut visit);
    }

    fn try_successors(&self, state: &S, mut visit: impl FnMut(A, S, C)) -> Result<(), Failure> {
        self.0.try_successors(state, &mut visit)
    }

    fn min_step_cost(&self) -> C {
        self.0.min_step_cost()
    }

    fn owned_bytes(&self, state: &S) -> usize {
        self.0.owned_bytes(state)
    }

    fn favours_long_plans(&self) -> bool {
        self.0.favours_long_plans()
    }
}

impl<S, A, C> fmt::Debug for Boxed<'_, S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boxed").finish_non_exhaustive()
    }
}
