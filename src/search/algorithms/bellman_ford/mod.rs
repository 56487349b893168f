//! The Bellman-Ford algorithm, with a queue and Tarjan's subtree disassembly.

mod node_set;
mod queue;
mod search;
mod steps;
mod tree;

pub use search::BellmanFord;

use crate::{
    problem::{Problem, ProblemRef},
    search::{
        Distances, Observer, Search, SearchError, Workspace,
        kernel::Interrupt,
        options::{WithDense, WithDistances},
    },
    store::{Dense, Store},
};

/// The Bellman-Ford algorithm: the cheapest plan where steps may have negative costs.
///
/// A plan may pass through one goal on its way to another. If a cycle of negative cost lies on a
/// way to a goal, there is no cheapest plan, and the search fails with
/// [`SearchError::NegativeCycle`]. Other such cycles are passed over, as is a cycle of plain floats that
/// only rounding makes negative.
///
/// | | |
/// |---|---|
/// | Complete | On finite spaces |
/// | Optimal | Yes; until it has finished, it has no plan and no lower bound |
/// | Time | A few passes over the reachable steps as a rule, and one for each state at worst |
/// | Memory | All reachable states and steps |
///
/// Choose it only for negative steps; [`ucs`](crate::ucs) is faster without them.
///
/// ```
/// use heurist::{SearchError, bellman_ford, problem};
///
/// let roads = [vec![(1, 4), (2, 1)], vec![(2, -5)], vec![]];
/// let downhill = problem::from_fn(0, |&at: &usize| roads[at].clone(), |&at| at == 2);
/// assert_eq!(bellman_ford(&downhill).run()?.cost(), Some(-1));
///
/// let ring = problem::from_fn(0, |&at| [((at + 1) % 3, at - 2)], |&at| at == 2);
/// let Err(SearchError::NegativeCycle(cycle)) = bellman_ford(&ring).run() else { panic!() };
/// assert_eq!(cycle.states(&ring).unwrap(), [0, 1, 2, 0]);
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn bellman_ford<P: Problem, R: ProblemRef<Problem = P>>(
    problem: R,
) -> Search<R, BellmanFord<P>> {
    Search::new(problem, BellmanFord::new())
}

impl<P: Problem> WithDense for BellmanFord<P> {
    type Output = BellmanFord<P, Dense>;

    fn with_dense(self) -> Self::Output {
        BellmanFord::new()
    }
}

impl<P, R, T, O> WithDistances for Search<R, BellmanFord<P, T>, O>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    T: Store<P> + Default,
    O: Observer<P::State, P::Cost>,
{
    type Output = Distances<R, Workspace<P::State, P::Cost, T>>;

    fn into_distances(mut self) -> Result<Self::Output, SearchError> {
        self.restart();
        self.status.start_run(&self.limits, None);
        let Search { problem, mut runner, mut status, .. } = self;
        let result =
            runner.algorithm.measure_all(&problem, &mut status.context, &mut runner.observer);
        let stats = status.context.stats;
        status.context.meter.publish(stats.expanded);
        let limit = match result {
            Ok(()) => None,
            Err(Interrupt::Paused(limit)) => Some(limit),
            Err(Interrupt::Failed(error)) => return Err(error),
        };
        let mut workspace = Workspace::default();
        workspace.graph = runner.algorithm.graph;
        Ok(Distances { problem, workspace, is_exact: limit.is_none(), limit, stats })
    }
}
