//! Fringe search.

use crate::{
    frontier::Fringe,
    heuristic::Heuristic,
    problem::{Problem, ProblemRef},
    search::{BestFirst, Search, Workspace, WorkspaceOf, kernel::order::ByF},
};

/// The algorithm of [`fringe`], for naming a stored [`Search`]. `W` is its [`Workspace`].
pub type FringeSearch<P, H, W = WorkspaceOf<P, Fringe<<P as Problem>::Cost>>> =
    BestFirst<<P as Problem>::Cost, ByF, H, W>;

/// Fringe search: IDA*'s rising threshold over A*'s stored states, with no sorting.
///
/// | | |
/// |---|---|
/// | Complete | As [`astar`](crate::astar) |
/// | Optimal | With an admissible heuristic |
/// | Time | As A*, plus a pass over the frontier for each distinct *g + h* |
/// | Memory | As A* |
///
/// Choose it when *g + h* takes few values. With real-valued costs, A* is much faster.
///
/// ```
/// use heurist::{fringe, heuristic, problem};
///
/// let line = problem::from_fn(0, |&x| [(x - 1, 1), (x + 2, 1)], |&x| x == 9);
/// let jumps = heuristic::from_fn(|x: &i32| x.abs_diff(9).div_ceil(2));
/// assert_eq!(fringe(&line, jumps).run()?.cost(), Some(6));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn fringe<P, R, H>(problem: R, heuristic: H) -> Search<R, FringeSearch<P, H>>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
{
    Search::new(problem, BestFirst::new(ByF, heuristic, Workspace::new()))
}
