//! Uniform-cost search.

use crate::{
    heuristic::Zero,
    problem::{Problem, ProblemRef},
    search::{BestFirst, Search, Workspace, WorkspaceOf, kernel::order::ByF},
};

/// The algorithm of [`ucs`], for naming a stored [`Search`]. `W` is its [`Workspace`].
pub type Ucs<P, W = WorkspaceOf<P>> = BestFirst<<P as Problem>::Cost, ByF, Zero, W>;

/// Uniform-cost search, or Dijkstra's algorithm: expands the cheapest path first.
///
/// | | |
/// |---|---|
/// | Complete | If finitely many states are cheaper to reach than the goal |
/// | Optimal | Yes |
/// | Time | Those states |
/// | Memory | The same |
///
/// Choose it when steps differ in cost and there is no heuristic.
///
/// ```
/// use heurist::{problem, ucs};
///
/// let toll_road = problem::from_fn(0, |&n| [(n + 1, 1), (n + 4, 9)], |&n| n == 4);
/// assert_eq!(ucs(&toll_road).run()?.cost(), Some(4));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn ucs<P: Problem, R: ProblemRef<Problem = P>>(problem: R) -> Search<R, Ucs<P>> {
    Search::new(problem, BestFirst::new(ByF, Zero, Workspace::new()))
}
