//! Anytime weighted A*.

use crate::{
    heuristic::Heuristic,
    problem::{Problem, ProblemRef},
    search::{BestFirst, Search, WeightedAStar, Workspace, kernel::order::ByWeightedF},
};

/// Restarting weighted A*: [`weighted_astar`](crate::weighted_astar) again and again, from `weight`
/// down to 1, each time only for a plan that beats the last. See [`Search::plans`].
///
/// | | |
/// |---|---|
/// | Complete | As [`astar`](crate::astar) |
/// | Optimal | With an admissible heuristic, once it ends; before that, it gives a lower bound |
/// | Time | Little to the first plan; somewhat more than A* to the proof |
/// | Memory | At most that of one iteration |
///
/// Choose it when there is a deadline, and A* might make it. Each iteration starts afresh, so that
/// the early choices of a greedier one do not hold the next back.
///
/// ```
/// use heurist::{anytime_astar, heuristic, problem};
///
/// let line = problem::from_fn(0, |&x| [(x + 1, 1), (x + 5, 7)], |&x| x == 10);
/// let distance = heuristic::from_fn(|x: &i32| x.abs_diff(10));
/// let mut search = anytime_astar(&line, distance, 3.0);
/// assert_eq!(search.plans().next().unwrap()?.cost(), Some(14));
/// assert_eq!(search.run()?.cost(), Some(10));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn anytime_astar<P, R, H>(
    problem: R,
    heuristic: H,
    weight: f64,
) -> Search<R, WeightedAStar<P, H>>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
{
    let first = BestFirst::new(ByWeightedF(weight), heuristic, Workspace::new());
    Search::new(problem, first.anytime(next_weight))
}

/// Halves the weight's excess over 1, and skips the last weights, which differ little from A*.
fn next_weight(&ByWeightedF(weight): &ByWeightedF) -> Option<ByWeightedF> {
    (weight > 1.0).then(|| ByWeightedF(if weight < 1.1 { 1.0 } else { weight.midpoint(1.0) }))
}
