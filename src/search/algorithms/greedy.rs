//! Greedy best-first search.

use crate::{
    heuristic::Heuristic,
    problem::{Problem, ProblemRef},
    search::{BestFirst, Search, Workspace, WorkspaceOf, kernel::order::ByH},
};

/// The algorithm of [`greedy`], for naming a stored [`Search`]. `W` is its [`Workspace`].
pub type Greedy<P, H, W = WorkspaceOf<P>> = BestFirst<<P as Problem>::Cost, ByH, H, W>;

/// Greedy best-first search: expands the state with the lowest estimate first.
///
/// | | |
/// |---|---|
/// | Complete | On finite spaces |
/// | Optimal | No |
/// | Time | Little with a good heuristic; at worst, all reachable states |
/// | Memory | The states reached |
///
/// Choose it when a plan is needed quickly and its cost matters little. The heuristic need not be
/// admissible; if it is not, disregard the report's lower bound and its claim of optimality.
///
/// ```
/// use heurist::{greedy, heuristic, problem};
///
/// let line = problem::from_fn(0, |&x| [(x - 1, 1), (x + 1, 1)], |&x| x == 20);
/// let distance = heuristic::from_fn(|x: &i32| x.abs_diff(20));
/// assert_eq!(greedy(&line, distance).run()?.stats().expanded, 20);
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn greedy<P, R, H>(problem: R, heuristic: H) -> Search<R, Greedy<P, H>>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
{
    Search::new(problem, BestFirst::new(ByH, heuristic, Workspace::new()))
}
