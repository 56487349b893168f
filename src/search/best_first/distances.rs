//! The cheapest path to every reachable state.

use core::fmt;

use super::{
    Memory, Using, WorkspaceOf,
    order::Cheapest,
    sweep::{Aim, Halt},
};
use crate::{
    frontier::{Discipline, Frontier, NodeId},
    heuristic::Zero,
    problem::ProblemRef,
    search::{
        Limit, Observer, SearchError, Solution, SolutionOf, Stats,
        builder::{CostOf, StateOf},
    },
    store::{KeepsAll, Node, Store},
};

/// Uniform-cost search as a way to measure every state.
impl<R, W, O> Using<R, Cheapest, Zero, W, O>
where
    R: ProblemRef,
    W: Memory<StateOf<R>, CostOf<R>, Frontier: Frontier<CostOf<R>>>,
    W::Store: Store<R::Problem> + KeepsAll,
    O: Observer<StateOf<R>, CostOf<R>>,
{
    /// Finds the cheapest path to every reachable state, and ignores goals.
    ///
    /// At a limit, such as [`max_cost`](Self::max_cost), the map holds the states that were settled
    /// by then. For the distances *to* the goals, search the [`Reversed`](crate::problem::Reversed)
    /// problem.
    ///
    /// ```
    /// use heurist::{problem, ucs};
    ///
    /// let clock = problem::from_fn(0, |&hour| [((hour + 1) % 12, 2), ((hour + 5) % 12, 3)], |_| false);
    /// let distances = ucs(&clock).distances()?;
    /// assert_eq!(distances.iter().count(), 12);
    /// assert_eq!(distances.cost(&3), Some(6));
    /// assert_eq!(distances.path(&10)?.unwrap().states(), [0, 5, 10]);
    /// # Ok::<(), heurist::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn distances(self) -> Result<Distances<R, W>, SearchError> {
        let mut search = self.aiming_at(Aim::Nothing);
        let (limit, ran_out) = match search.resume()? {
            Halt::Limit(limit) => (Some(limit), false),
            Halt::Empty | Halt::Found(_) => (search.context.shortfall()?, true),
        };
        Ok(Distances {
            is_exact: ran_out || W::Frontier::DISCIPLINE == Discipline::LowestFirst,
            stats: search.context.stats,
            problem: search.problem,
            workspace: search.algorithm.workspace,
            limit,
        })
    }
}

/// The cheapest paths from the start, as [`Search::distances`](crate::Search::distances) found them.
#[must_use]
pub struct Distances<R: ProblemRef, W = WorkspaceOf<<R as ProblemRef>::Problem>> {
    problem: R,
    workspace: W,
    /// Whether closed nodes have their final cost, which an unsorted frontier gives only at the end.
    is_exact: bool,
    limit: Option<Limit>,
    stats: Stats,
}

impl<R, W> Distances<R, W>
where
    R: ProblemRef,
    W: Memory<StateOf<R>, CostOf<R>, Store: Store<R::Problem>>,
{
    /// The cost of the cheapest path to `state`, unless it is out of reach or beyond a limit.
    pub fn cost(&self, state: &StateOf<R>) -> Option<CostOf<R>> {
        self.settled(state).map(|id| self.workspace.get().registry[id].cost)
    }

    /// The cheapest path to `state`, unless it is out of reach or beyond a limit.
    ///
    /// # Errors
    ///
    /// If the problem fails, or no longer gives a step of the path, when asked for the actions.
    pub fn path(&self, state: &StateOf<R>) -> Result<Option<SolutionOf<R::Problem>>, SearchError> {
        let states = self.settled(state).map(|id| self.workspace.get().registry.path(id));
        states.map(|states| Solution::through(&*self.problem, states)).transpose()
    }

    /// Each state with its cost, in the order in which they were first reached.
    pub fn iter(&self) -> impl Iterator<Item = (&StateOf<R>, CostOf<R>)> {
        let nodes = self.workspace.get().registry.nodes.iter();
        nodes.filter(|node| self.is_settled(node)).map(|node| (&node.state, node.cost))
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
        let registry = &self.workspace.get().registry;
        registry.get(&*self.problem, state).filter(|&id| self.is_settled(&registry[id]))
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
