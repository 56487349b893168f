//! Depth-first graph search.

use crate::{
    frontier::Lifo,
    heuristic::Zero,
    problem::{Problem, ProblemRef},
    search::{BestFirst, Search, Workspace, WorkspaceOf, kernel::order::NewestFirst},
};

/// The algorithm of [`dfs`], for naming a stored [`Search`]. `W` is its [`Workspace`].
pub type Dfs<P, W = WorkspaceOf<P, Lifo>> = BestFirst<<P as Problem>::Cost, NewestFirst, Zero, W>;

/// Depth-first graph search: expands the newest state first, and never adds a state twice.
///
/// | | |
/// |---|---|
/// | Complete | On finite spaces |
/// | Optimal | No |
/// | Time | Up to all reachable states |
/// | Memory | The states reached |
///
/// Choose it when any plan will do and goals are many or deep. The successor that is generated
/// last is tried first.
///
/// ```
/// use heurist::{dfs, problem};
///
/// let countdown = problem::from_fn(9_u32, |&n| n.checked_sub(1).map(|n| (n, 1)), |&n| n == 0);
/// assert_eq!(dfs(&countdown).run()?.cost(), Some(9));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn dfs<P: Problem, R: ProblemRef<Problem = P>>(problem: R) -> Search<R, Dfs<P>> {
    Search::new(problem, BestFirst::new(NewestFirst, Zero, Workspace::new()))
}
