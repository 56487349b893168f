//! Adding estimates.

use alloc::vec::Vec;

use crate::{cost::Cost, heuristic::Heuristic, problem::Problem};

/// The sum of any number of estimates of one type.
///
/// It is admissible if the costs are *partitioned*: what the parts charge for any one step adds up
/// to at most its real cost. See [`Projection::with_costs`](super::Projection::with_costs).
/// Where they are not, take [`max_of`](crate::heuristic::max_of).
///
/// ```
/// use heurist::{Heuristic, heuristic::from_fn, precomputed::sum_of, problem};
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
