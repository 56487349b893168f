//! Iterative-deepening A*.

use crate::{
    heuristic::Heuristic,
    problem::{Problem, ProblemRef},
    search::{DepthFirst, Search, depth_first::Schedule},
};

/// IDA*: depth-first iterations under a rising bound on cost plus estimate.
///
/// | | |
/// |---|---|
/// | Complete | As [`astar`](crate::astar), and it ends on every finite space |
/// | Optimal | With an admissible heuristic |
/// | Time | The *paths* with *g + h* up to the optimum |
/// | Memory | Linear in the plan's length |
///
/// Choose it when A* runs out of memory and few paths lead to one state; where many do, add a
/// [`transposition_table`](Search::transposition_table). With real-valued or widely spread costs
/// the bound rises in strides that double the work, so the iterations stay few.
///
/// ```
/// use heurist::{heuristic, idastar, problem};
///
/// let line = problem::from_fn(0, |&x| [(x - 1, 1), (x + 1, 1)], |&x| x == 20);
/// let distance = heuristic::from_fn(|x: &i32| x.abs_diff(20));
/// assert_eq!(idastar(&line, distance).run()?.cost(), Some(20));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn idastar<P, R, H>(problem: R, heuristic: H) -> Search<R, DepthFirst<P, H>>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
{
    Search::new(problem, DepthFirst::new(heuristic, Schedule::IdaStar))
}
