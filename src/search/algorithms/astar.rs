//! A* search.

use crate::{
    heuristic::Heuristic,
    problem::{Problem, ProblemRef},
    search::{BestFirst, Search, Workspace, WorkspaceOf, kernel::order::ByF},
};

/// The algorithm of [`astar`], for naming a stored [`Search`]. `W` is its [`Workspace`].
pub type AStar<P, H, W = WorkspaceOf<P>> = BestFirst<<P as Problem>::Cost, ByF, H, W>;

/// A* search: expands the state with the lowest cost plus estimate first.
///
/// | | |
/// |---|---|
/// | Complete | If finitely many states have *g + h* up to the optimum |
/// | Optimal | With an admissible heuristic |
/// | Time | Those states; some more than once if the heuristic is inconsistent |
/// | Memory | Those states and their successors |
///
/// Choose it first whenever there is a heuristic. If it runs out of memory, turn to
/// [`idastar`](crate::idastar); if out of time, to [`weighted_astar`](crate::weighted_astar).
///
/// ```
/// use heurist::{astar, heuristic, problem};
///
/// let line = problem::from_fn(0, |&x| [(x - 1, 1), (x + 1, 1)], |&x| x == 20);
/// let distance = heuristic::from_fn(|x: &i32| x.abs_diff(20));
/// let report = astar(&line, distance).run()?;
/// assert_eq!(report.cost(), Some(20));
/// assert!(report.is_optimal());
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn astar<P, R, H>(problem: R, heuristic: H) -> Search<R, AStar<P, H>>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
{
    Search::new(problem, BestFirst::new(ByF, heuristic, Workspace::new()))
}
