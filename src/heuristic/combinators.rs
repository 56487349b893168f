//! Heuristics made of closures and of other heuristics.

use alloc::vec::Vec;
use core::fmt;

use super::{Heuristic, Incremental};
use crate::{
    cost::Cost,
    problem::{InPlace, Problem},
};

/// Estimates zero everywhere, which is admissible because no step is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Zero;

impl<P: Problem> Heuristic<P> for Zero {
    #[inline]
    fn estimate(&self, _: &P, _: &P::State) -> P::Cost {
        P::Cost::ZERO
    }
}

impl<P: InPlace> Incremental<P> for Zero {
    type Memo = ();

    fn memo(&self, _: &P, _: &P::State) {}

    fn update(&self, _: &P, _: &P::State, (): &(), _: P::Move) {}

    fn value(&self, (): &()) -> P::Cost {
        P::Cost::ZERO
    }
}

/// Makes a heuristic from a closure. The closure's parameter usually needs its type written out.
///
/// ```
/// use heurist::{astar, heuristic, problem};
///
/// let walk = problem::from_fn(0, |&x| [(x - 1, 1), (x + 1, 1)], |&x| x == 50);
/// let report = astar(&walk, heuristic::from_fn(|x: &i32| x.abs_diff(50))).run()?;
/// assert_eq!(report.stats().expanded, 50);
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn from_fn<S, C: Cost, F: Fn(&S) -> C>(estimate: F) -> FromFn<F> {
    FromFn(estimate)
}

/// The heuristic that [`from_fn`] makes.
#[derive(Clone, Copy)]
pub struct FromFn<F>(F);

impl<P: Problem, F: Fn(&P::State) -> P::Cost> Heuristic<P> for FromFn<F> {
    #[inline]
    fn estimate(&self, _: &P, state: &P::State) -> P::Cost {
        self.0(state)
    }
}

impl<F> fmt::Debug for FromFn<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").finish_non_exhaustive()
    }
}

/// The greater of two estimates, which is admissible if both are.
///
/// ```
/// use heurist::{Heuristic, heuristic::{from_fn, max}, problem};
///
/// let board = problem::from_fn((0, 0), |&(x, y)| [((x + 1, y + 1), 1)], |&at| at == (5, 5));
/// let king = max(from_fn(|&(x, _): &(i32, i32)| 5 - x), from_fn(|&(_, y): &(i32, i32)| 5 - y));
/// assert_eq!(king.estimate(&board, &(4, 2)), 3);
/// ```
pub fn max<A, B>(first: A, second: B) -> Max<A, B> {
    Max(first, second)
}

/// The heuristic that [`max`] makes.
#[derive(Clone, Copy, Debug)]
pub struct Max<A, B>(A, B);

/// An invalid estimate wins, so that the search reports it and it does not hide behind another.
#[inline]
fn greater<C: Cost>(a: C, b: C) -> C {
    if !b.is_valid() || (a.is_valid() && b > a) { b } else { a }
}

impl<P: Problem, A: Heuristic<P>, B: Heuristic<P>> Heuristic<P> for Max<A, B> {
    #[inline]
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        greater(self.0.estimate(problem, state), self.1.estimate(problem, state))
    }
}

impl<P: InPlace, A: Incremental<P>, B: Incremental<P>> Incremental<P> for Max<A, B> {
    type Memo = (A::Memo, B::Memo);

    fn memo(&self, problem: &P, state: &P::State) -> Self::Memo {
        (self.0.memo(problem, state), self.1.memo(problem, state))
    }

    #[inline]
    fn update(&self, problem: &P, state: &P::State, memo: &Self::Memo, by: P::Move) -> Self::Memo {
        (self.0.update(problem, state, &memo.0, by), self.1.update(problem, state, &memo.1, by))
    }

    #[inline]
    fn value(&self, memo: &Self::Memo) -> P::Cost {
        greater(self.0.value(&memo.0), self.1.value(&memo.1))
    }
}

/// The greatest of any number of estimates of one type, or zero if there is none.
///
/// ```
/// use heurist::{Heuristic, heuristic::{from_fn, max_of}, problem};
///
/// let line = problem::from_fn(0, |&x| [(x + 1, 1)], |&x| x == 9);
/// let signposts = max_of([3, 9, 6].map(|post| from_fn(move |x: &u32| u32::abs_diff(post, *x))));
/// assert_eq!(signposts.estimate(&line, &1), 8);
/// ```
pub fn max_of<H>(heuristics: impl IntoIterator<Item = H>) -> MaxOf<H> {
    MaxOf(heuristics.into_iter().collect())
}

/// The heuristic that [`max_of`] makes.
#[derive(Clone, Debug)]
pub struct MaxOf<H>(Vec<H>);

impl<P: Problem, H: Heuristic<P>> Heuristic<P> for MaxOf<H> {
    #[inline]
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        self.0.iter().map(|each| each.estimate(problem, state)).fold(P::Cost::ZERO, greater)
    }
}

/// The sum of any number of estimates of one type.
///
/// It is admissible if the costs are *partitioned*: what the parts charge for any one step adds up
/// to at most its real cost. See
/// [`Projection::with_costs`](crate::precomputed::Projection::with_costs).
/// Where they are not, take [`max_of`].
///
/// ```
/// use heurist::{Heuristic, heuristic::{from_fn, sum_of}, problem};
///
/// // Each step changes one counter, so each counter can be charged for its own steps.
/// let steps = |&[a, b]: &[u32; 2]| [([a + 1, b], 1), ([a, b + 1], 1)];
/// let counters = problem::from_fn([0, 0], steps, |&state| state == [5, 5]);
/// let gaps = sum_of([0, 1].map(|i| from_fn(move |state: &[u32; 2]| state[i].abs_diff(5))));
/// assert_eq!(gaps.estimate(&counters, &[1, 3]), 6);
/// ```
pub fn sum_of<H>(heuristics: impl IntoIterator<Item = H>) -> SumOf<H> {
    SumOf(heuristics.into_iter().collect())
}

/// The heuristic that [`sum_of`] makes.
#[derive(Clone, Debug)]
pub struct SumOf<H>(Vec<H>);

impl<P: Problem, H: Heuristic<P>> Heuristic<P> for SumOf<H> {
    #[inline]
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        let mut sum = P::Cost::ZERO;
        for part in &self.0 {
            let estimate = part.estimate(problem, state);
            if !estimate.is_valid() || estimate >= P::Cost::INFINITY {
                return estimate;
            }
            // A sum that overflows proves no dead end, so the part is left out.
            sum = sum.try_add(estimate).unwrap_or(sum);
        }
        sum
    }
}
