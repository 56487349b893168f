//! Weighted A* search.

use crate::{
    heuristic::Heuristic,
    problem::{Problem, ProblemRef},
    search::{BestFirst, Search, Workspace, WorkspaceOf, kernel::order::ByWeightedF},
};

/// The algorithm of [`weighted_astar`] and [`anytime_astar`](crate::anytime_astar), for naming a
/// stored [`Search`]. `W` is its [`Workspace`].
pub type WeightedAStar<P, H, W = WorkspaceOf<P>> =
    BestFirst<<P as Problem>::Cost, ByWeightedF, H, W>;

/// Weighted A* search: A* with each estimate multiplied by `weight`, which must be 1 or more.
///
/// | | |
/// |---|---|
/// | Complete | As A* |
/// | Optimal | Within `weight` times the optimum, with an admissible heuristic |
/// | Time | Usually far less than A* |
/// | Memory | The states reached |
///
/// Choose it when A* is too slow and a bounded loss is acceptable. Try a weight of 1.5 first.
///
/// ```
/// use heurist::{heuristic, problem, weighted_astar};
///
/// let line = problem::from_fn(0, |&x| [(x - 1, 1), (x + 1, 1)], |&x| x == 20);
/// let distance = heuristic::from_fn(|x: &i32| x.abs_diff(20));
/// let report = weighted_astar(&line, distance, 1.5).run()?;
/// assert!(report.cost().unwrap() <= 30);
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn weighted_astar<P, R, H>(
    problem: R,
    heuristic: H,
    weight: f64,
) -> Search<R, WeightedAStar<P, H>>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
{
    Search::new(problem, BestFirst::new(ByWeightedF(weight), heuristic, Workspace::new()))
}
