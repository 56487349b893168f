//! Best-first search in an order of the user's own.

use crate::{
    heuristic::Heuristic,
    problem::{Problem, ProblemRef},
    search::{BestFirst, Search, Workspace, WorkspaceOf, kernel::Order},
};

/// Best-first search: expands the state that is first in `order`, with all options of
/// [`astar`](crate::astar).
///
/// | | |
/// |---|---|
/// | Complete | On finite spaces |
/// | Optimal | Where the order's [`lower_bound`](Order::lower_bound) reaches the plan's cost |
/// | Time | As the order has it |
/// | Memory | The states reached |
///
/// Choose it for a variant of A* that differs only in its function of *g* and *h*.
///
/// ```
/// use heurist::frontier::{NodeId, Priority};
/// use heurist::search::{best_first, kernel::Order};
/// use heurist::{heuristic, problem};
///
/// /// Greedy far from the goal, and careful near it. No key exceeds twice g + h.
/// #[derive(Clone)]
/// struct Piecewise;
///
/// impl Order<u32> for Piecewise {
///     const REOPENS: bool = true;
///
///     fn priority(&self, _: NodeId, g: u32, h: u32) -> Priority<u32> {
///         Priority::new(g + h + h.saturating_sub(10), h)
///     }
///
///     fn lower_bound(&self, lowest_key: u32) -> u32 {
///         lowest_key / 2
///     }
/// }
///
/// let line = problem::from_fn(0, |&x| [(x - 1, 1), (x + 1, 1)], |&x| x == 20);
/// let distance = heuristic::from_fn(|x: &i32| x.abs_diff(20));
/// assert_eq!(best_first(&line, distance, Piecewise).run()?.cost(), Some(20));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn best_first<P, R, H, D>(
    problem: R,
    heuristic: H,
    order: D,
) -> Search<R, BestFirst<P::Cost, D, H, WorkspaceOf<P>>>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
    D: Order<P::Cost> + Clone,
{
    Search::new(problem, BestFirst::new(order, heuristic, Workspace::new()))
}
