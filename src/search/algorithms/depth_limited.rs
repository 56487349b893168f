//! Depth-limited search.

use crate::{
    heuristic::Zero,
    problem::{Problem, ProblemRef},
    search::{DepthFirst, Search, depth_first::Schedule},
};

/// Depth-limited search: tries every path of at most `max_steps` steps that has no cycle.
///
/// | | |
/// |---|---|
/// | Complete | Within the limit; beyond it the outcome is [`Limit::Depth`](crate::Limit::Depth) |
/// | Optimal | No |
/// | Time | Exponential in the limit |
/// | Memory | Linear in the limit |
///
/// Choose it when the length of a plan is known or capped, and memory is short.
///
/// ```
/// use heurist::{Limit, Outcome, depth_limited, problem};
///
/// let line = problem::from_fn(0, |&n| [(n + 1, 1)], |&n| n == 5);
/// assert_eq!(depth_limited(&line, 5).run()?.outcome(), Outcome::Solved);
/// assert_eq!(depth_limited(&line, 4).run()?.outcome(), Outcome::Stopped(Limit::Depth));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn depth_limited<P: Problem, R: ProblemRef<Problem = P>>(
    problem: R,
    max_steps: usize,
) -> Search<R, DepthFirst<P, Zero>> {
    let max_steps = max_steps.min(u32::MAX as usize - 2) as u32;
    Search::new(problem, DepthFirst::new(Zero, Schedule::Depth(max_steps)))
}
