//! Breadth-first search.

use crate::{
    frontier::Fifo,
    heuristic::Zero,
    problem::{Problem, ProblemRef},
    search::{BestFirst, Search, Workspace, WorkspaceOf, kernel::order::OldestFirst},
};

/// The algorithm of [`bfs`], for naming a stored [`Search`]. `W` is its [`Workspace`].
pub type Bfs<P, W = WorkspaceOf<P, Fifo>> = BestFirst<<P as Problem>::Cost, OldestFirst, Zero, W>;

/// Breadth-first search: finds a plan with the fewest steps.
///
/// | | |
/// |---|---|
/// | Complete | Yes |
/// | Optimal | In steps. In cost, proven if every step costs [`min_step_cost`](Problem::min_step_cost) |
/// | Time | The states nearer than the goal |
/// | Memory | The same |
///
/// Choose it when all steps cost the same and there is no heuristic. It tests for the goal when a
/// state is reached, which saves a level over [`ucs`](crate::ucs).
///
/// Under [`max_cost`](Search::max_cost), a cheaper path to a state replaces a shorter one, so that no
/// plan within the bound is missed. The plan may then have more steps than the fewest;
/// [`iddfs`](crate::iddfs) finds the fewest within a bound.
///
/// ```
/// use heurist::{bfs, problem};
///
/// let toll_road = problem::from_fn(0, |&n| [(n + 1, 1), (n + 4, 9)], |&n| n == 4);
/// assert_eq!(bfs(&toll_road).run()?.solution().unwrap().states(), [0, 4]);
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn bfs<P: Problem, R: ProblemRef<Problem = P>>(problem: R) -> Search<R, Bfs<P>> {
    Search::new(problem, BestFirst::new(OldestFirst, Zero, Workspace::new()))
}
