//! The cheapest path to every reachable state.

use core::fmt;

use super::{
    options::Using,
    workspace::{AsWorkspace, Workspace, WorkspaceOf},
};
use crate::{
    frontier::{Frontier, NodeId},
    heuristic::Zero,
    problem::ProblemRef,
    search::{
        Limit, Observer, Search, SearchError, Solution, SolutionOf, Stats,
        builder::{CostOf, StateOf},
        kernel::{Interrupt, order::ByF},
        options::WithDistances,
        status::Observed,
    },
    store::{KeepsAll, Node, Store},
};

impl<R, W, O> WithDistances for Using<R, ByF, Zero, W, O>
where
    R: ProblemRef,
    W: AsWorkspace<StateOf<R>, CostOf<R>, Frontier: Frontier<CostOf<R>>>,
    W::Store: Store<R::Problem> + KeepsAll,
    O: Observer<StateOf<R>, CostOf<R>>,
{
    type Output = Distances<R, W>;

    fn into_distances(self) -> Result<Self::Output, SearchError> {
        let Search { problem, runner, status, .. } = self.ignoring_goals();
        let (Observed { mut algorithm, mut observer }, mut context) = (runner, status.context);
        let result = algorithm.run(&*problem, &mut context, &mut observer);
        context.meter.publish(context.stats.expanded);
        let is_exact = result.is_ok() || W::Frontier::DISCIPLINE.follows_keys();
        let limit = match result {
            Ok(_) => context.pruning_limit()?,
            Err(Interrupt::Paused(limit)) => Some(limit),
            Err(Interrupt::Failed(error)) => return Err(error),
        };
        // The best open node has its final cost, although it has not been expanded.
        let Workspace { graph, open, .. } = algorithm.workspace.get_mut();
        open.chosen.inspect(|&best| graph.close(best));
        let (workspace, stats) = (algorithm.workspace, context.stats);
        Ok(Distances { problem, workspace, is_exact, limit, stats })
    }
}

/// The cheapest paths from the start, as [`Search::distances`](crate::Search::distances) found them.
#[must_use]
pub struct Distances<R: ProblemRef, W = WorkspaceOf<<R as ProblemRef>::Problem>> {
    pub(in crate::search) problem: R,
    pub(in crate::search) workspace: W,
    /// Whether closed nodes have their final cost, which an unsorted frontier gives only at the end.
    pub(in crate::search) is_exact: bool,
    pub(in crate::search) limit: Option<Limit>,
    pub(in crate::search) stats: Stats,
}

impl<R, W> Distances<R, W>
where
    R: ProblemRef,
    W: AsWorkspace<StateOf<R>, CostOf<R>, Store: Store<R::Problem>>,
{
    /// The cost of the cheapest path to `state`, unless it is out of reach or beyond a limit.
    pub fn cost(&self, state: &StateOf<R>) -> Option<CostOf<R>> {
        self.settled(state).map(|id| self.workspace.get().graph[id].g)
    }

    /// The cheapest path to `state`, unless it is out of reach or beyond a limit.
    ///
    /// # Errors
    ///
    /// If the problem fails, or no longer gives a step of the path, when asked for the actions.
    pub fn path(&self, state: &StateOf<R>) -> Result<Option<SolutionOf<R::Problem>>, SearchError> {
        let states = self.settled(state).map(|id| self.workspace.get().graph.path(id));
        states.map(|states| Solution::through(&*self.problem, states)).transpose()
    }

    /// Each state with its cost, in the order in which they were first reached.
    pub fn iter(&self) -> impl Iterator<Item = (&StateOf<R>, CostOf<R>)> {
        let nodes = self.workspace.get().graph.nodes().iter();
        nodes.filter(|node| self.is_settled(node)).map(|node| (&node.state, node.g))
    }

    /// The limit that kept some states out of the map, if one did.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// The work that it took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn settled(&self, state: &StateOf<R>) -> Option<NodeId> {
        let graph = &self.workspace.get().graph;
        graph.find(&*self.problem, state).filter(|&id| self.is_settled(&graph[id]))
    }

    fn is_settled(&self, node: &Node<StateOf<R>, CostOf<R>>) -> bool {
        self.is_exact && node.is_closed()
    }
}

impl<R: ProblemRef, W> fmt::Debug for Distances<R, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances")
            .field("limit", &self.limit)
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}
