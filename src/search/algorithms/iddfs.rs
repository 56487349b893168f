//! Iterative deepening.

use crate::{
    heuristic::Zero,
    problem::{Problem, ProblemRef},
    search::{DepthFirst, Search, depth_first::Schedule},
};

/// Iterative deepening: depth-limited search with the limits 0, 1, 2, and so on.
///
/// | | |
/// |---|---|
/// | Complete | Yes, and it ends on every finite space |
/// | Optimal | As [`bfs`](crate::bfs) |
/// | Time | Exponential in the plan's length |
/// | Memory | Linear in the plan's length |
///
/// Choose it for the fewest steps when [`bfs`](crate::bfs) runs out of memory. Where many paths
/// lead to one state, add a [`transposition_table`](Search::transposition_table).
///
/// ```
/// use heurist::{iddfs, problem};
///
/// let toll_road = problem::from_fn(0, |&n| [(n + 1, 1), (n + 4, 9)], |&n| n == 4);
/// assert_eq!(iddfs(&toll_road).run()?.solution().unwrap().states(), [0, 4]);
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn iddfs<P: Problem, R: ProblemRef<Problem = P>>(problem: R) -> Search<R, DepthFirst<P, Zero>> {
    Search::new(problem, DepthFirst::new(Zero, Schedule::IterativeDeepening))
}
