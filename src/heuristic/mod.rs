//! Estimates of the cost that remains, and ways to combine them.
//!
//! [`verify`](crate::verify) checks a heuristic, and [`precomputed`](crate::precomputed) builds one.

mod combinators;

use alloc::{boxed::Box, rc::Rc, sync::Arc};

pub use combinators::{FromFn, Max, MaxOf, SumOf, Zero, from_fn, max, max_of, sum_of};

use crate::problem::{InPlace, Problem};

/// An estimate of the cheapest way from a state to a goal.
///
/// A heuristic is *admissible* if it never exceeds that cost. Everything that a report calls proven
/// rests on this. References, boxes, `Rc` and `Arc` of heuristics are heuristics too, trait objects
/// included; a closure becomes one through [`from_fn`].
///
/// ```
/// use heurist::{Heuristic, Problem, astar, problem};
///
/// /// No step covers more than three.
/// struct Gap(u32);
///
/// impl<P: Problem<State = u32, Cost = u32>> Heuristic<P> for Gap {
///     fn estimate(&self, _: &P, &place: &u32) -> u32 {
///         self.0.abs_diff(place).div_ceil(3)
///     }
/// }
///
/// let walk = problem::from_fn(0, |&place| [(place + 1, 1), (place + 3, 1)], |&place| place == 10);
/// assert_eq!(astar(&walk, Gap(10)).run()?.cost(), Some(4));
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a heuristic for `{P}`",
    note = "wrap a closure as `heurist::heuristic::from_fn(|state| ...)`",
    note = "the estimate must have the problem's `Cost` type"
)]
pub trait Heuristic<P: Problem> {
    /// The estimate for `state`. [`Cost::INFINITY`](crate::Cost::INFINITY) marks a dead end.
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost;
}

/// A heuristic that can follow a move without looking at the whole state again.
pub trait Incremental<P: InPlace>: Heuristic<P> {
    /// What is remembered about each state on the path: often just the estimate.
    type Memo: Copy;

    /// The memo of `state`, from scratch.
    fn memo(&self, problem: &P, state: &P::State) -> Self::Memo;

    /// The memo after `step`, given the state and the memo *before* it.
    fn update(&self, problem: &P, state: &P::State, memo: &Self::Memo, step: P::Move)
    -> Self::Memo;

    /// What [`estimate`](Heuristic::estimate) gives for the state that `memo` describes.
    fn value(&self, memo: &Self::Memo) -> P::Cost;
}

macro_rules! pointers_to_heuristics {
    ($($pointer:ty),*) => {$(
        impl<P: Problem, H: Heuristic<P> + ?Sized> Heuristic<P> for $pointer {
            #[inline]
            fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
                (**self).estimate(problem, state)
            }
        }

        impl<P: InPlace, H: Incremental<P> + ?Sized> Incremental<P> for $pointer {
            type Memo = H::Memo;

            #[inline]
            fn memo(&self, problem: &P, state: &P::State) -> H::Memo {
                (**self).memo(problem, state)
            }

            #[inline]
            fn update(&self, problem: &P, state: &P::State, memo: &H::Memo, step: P::Move) -> H::Memo {
                (**self).update(problem, state, memo, step)
            }

            #[inline]
            fn value(&self, memo: &H::Memo) -> P::Cost {
                (**self).value(memo)
            }
        }
    )*};
}

pointers_to_heuristics!(&H, Box<H>, Rc<H>, Arc<H>);
