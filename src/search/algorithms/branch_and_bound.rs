//! Depth-first branch and bound.

use crate::{
    heuristic::Heuristic,
    problem::{Problem, ProblemRef},
    search::{DepthFirst, Search, depth_first::Schedule},
};

/// Depth-first branch and bound: follows the most promising step first, and drops every path that
/// cannot beat the best plan so far. It is an anytime search: see [`Search::plans`].
///
/// | | |
/// |---|---|
/// | Complete | On finite spaces, or under a [`max_cost`](Search::max_cost) |
/// | Optimal | With an admissible heuristic, once it ends |
/// | Time | The paths with *g + h* below the best plan so far |
/// | Memory | Linear in the longest path |
///
/// Choose it when every path soon ends in a plan, as in scheduling and touring problems.
///
/// ```
/// use heurist::{branch_and_bound, heuristic, problem};
///
/// let line = problem::from_fn(0, |&x| [(x - 1, 1), (x + 1, 1)], |&x| x == 20);
/// let distance = heuristic::from_fn(|x: &i32| x.abs_diff(20));
/// assert!(branch_and_bound(&line, distance).max_cost(50).run()?.is_optimal());
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn branch_and_bound<P, R, H>(problem: R, heuristic: H) -> Search<R, DepthFirst<P, H>>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
{
    Search::new(problem, DepthFirst::new(heuristic, Schedule::BranchAndBound))
}
