//! Breadth-first search.

use crate::{
    frontier::Fifo,
    heuristic::Zero,
    problem::{Problem, ProblemRef},
    search::{
        BestFirst, Search, Workspace,
        best_first::{WorkspaceOf, order::Oldest},
    },
};

/// The algorithm of [`bfs`], for naming a stored [`Search`]. `W` is its [`Workspace`].
pub type Bfs<P, W = WorkspaceOf<P, Fifo>> = BestFirst<<P as Problem>::Cost, Oldest, Zero, W>;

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
/// ```
/// use heurist::{bfs, problem};
///
/// let toll_road = problem::from_fn(0, |&n| [(n + 1, 1), (n + 4, 9)], |&n| n == 4);
/// assert_eq!(bfs(&toll_road).run()?.solution().unwrap().states(), [0, 4]);
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn bfs<P: Problem, R: ProblemRef<Problem = P>>(problem: R) -> Search<R, Bfs<P>> {
    Search::new(problem, BestFirst::new(Oldest, Zero, Workspace::new()))
}
