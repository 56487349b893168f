//! Searches from both ends at once.

mod algorithm;
mod directed;
mod filter;
mod side;

pub use algorithm::Bidirectional;

use self::{algorithm::Rule, directed::TwoWayStore};
use crate::{
    frontier::Buckets,
    heuristic::{Heuristic, Zero},
    problem::{ProblemRef, Reversible},
    search::{
        Search, Workspace,
        best_first::AsWorkspace,
        options::{WithDense, WithWorkspace},
    },
    store::Dense,
};

/// Breadth-first search from both ends, a whole level at a time on the side with fewer nodes.
///
/// | | |
/// |---|---|
/// | Complete | Yes |
/// | Optimal | As [`bfs`](crate::bfs) |
/// | Time | The states within half the plan's length of either end |
/// | Memory | The same |
///
/// Choose it over `bfs` whenever the problem is [`Reversible`]. Under a
/// [`max_cost`](Search::max_cost) it is [`bidirectional_ucs`].
///
/// ```
/// use heurist::{bidirectional_bfs, problem};
///
/// let hops = |&n: &i32| [(n - 2, 1), (n + 2, 1), (n - 5, 1), (n + 5, 1)];
/// let ladder = problem::from_fn(0, hops, |&n| n == 19).reversible([19], hops);
/// assert_eq!(bidirectional_bfs(&ladder).run()?.cost(), Some(5));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn bidirectional_bfs<P, R>(problem: R) -> Search<R, Bidirectional<P>>
where
    P: Reversible,
    R: ProblemRef<Problem = P>,
{
    Search::new(problem, Bidirectional::new(Rule::Levels, (Zero, Zero), Workspace::new()))
}

/// Uniform-cost search from both ends. It stops when the two frontiers' costs add up to the best
/// plan's, and not where they first meet.
///
/// | | |
/// |---|---|
/// | Complete | As [`ucs`](crate::ucs) |
/// | Optimal | Yes |
/// | Time | The states within about half the optimum of either end |
/// | Memory | The same |
///
/// Choose it over `ucs` whenever the problem is [`Reversible`].
///
/// ```
/// use heurist::{bidirectional_ucs, problem};
///
/// let hops = |&n: &i32| [(n - 1, 7), (n + 1, 7), (n - 2, 12), (n + 2, 12)];
/// let road = problem::from_fn(0, hops, |&n| n == 2).reversible([2], hops);
/// assert_eq!(bidirectional_ucs(&road).run()?.cost(), Some(12));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn bidirectional_ucs<P, R>(problem: R) -> Search<R, Bidirectional<P>>
where
    P: Reversible,
    R: ProblemRef<Problem = P>,
{
    Search::new(problem, Bidirectional::new(Rule::Costs, (Zero, Zero), Workspace::new()))
}

/// MM, the A* from both ends that meets in the middle: each side sorts by the greater of *g + h*
/// and *2g*.
///
/// `to_goal` is the usual heuristic. `from_start` estimates the cost from the start *to* a state.
///
/// | | |
/// |---|---|
/// | Complete | As [`astar`](crate::astar) |
/// | Optimal | If both heuristics are admissible; they need not be consistent |
/// | Time | No state beyond half the optimum is expanded on either side |
/// | Memory | The states reached |
///
/// Choose it over `astar` when the heuristics are weak; with strong ones, A* expands fewer states.
///
/// ```
/// use heurist::{bidirectional_astar, heuristic, problem};
///
/// let hops = |&n: &i32| [(n - 1, 1), (n + 1, 1)];
/// let line = problem::from_fn(0, hops, |&n| n == 9).reversible([9], hops);
/// let distance = |to: i32| heuristic::from_fn(move |n: &i32| n.abs_diff(to));
/// assert_eq!(bidirectional_astar(&line, distance(9), distance(0)).run()?.cost(), Some(9));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn bidirectional_astar<P, R, H, B>(
    problem: R,
    to_goal: H,
    from_start: B,
) -> Search<R, Bidirectional<P, H, B>>
where
    P: Reversible,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
    B: Heuristic<P>,
{
    Search::new(problem, Bidirectional::new(Rule::Middle, (to_goal, from_start), Workspace::new()))
}

impl<P: Reversible, H, B> WithDense for Bidirectional<P, H, B> {
    type Output = Bidirectional<P, H, B, Workspace<P::State, P::Cost, Dense>>;

    fn with_dense(self) -> Self::Output {
        self.replace_workspace(Workspace::dense())
    }
}

impl<P: Reversible, H, B, W> WithWorkspace<P, W> for Bidirectional<P, H, B>
where
    W: AsWorkspace<P::State, P::Cost, Frontier = Buckets<P::Cost>>,
    W::Store: TwoWayStore<P>,
{
    type Output = Bidirectional<P, H, B, W>;

    fn with_workspace(self, workspace: W) -> Self::Output {
        self.replace_workspace(workspace)
    }
}
