//! The best-first loop.

use super::workspace::Workspace;
use crate::{
    cost::Cost,
    frontier::{Frontier, NodeId, Priority},
    heuristic::Heuristic,
    problem::Problem,
    search::{
        Observer,
        kernel::{Context, Insertion, Interrupt, Order, order::Family},
    },
    store::Store,
};

/// Expands the best open node until it finds a goal, or until none is left.
///
/// A pause leaves the workspace so that the next call goes on with the same node.
#[inline(never)]
pub(super) fn best_first_search<P: Problem, D: Order<P::Cost>, T: Store<P>>(
    problem: &P,
    heuristic: &impl Heuristic<P>,
    rules: &Rules<D>,
    workspace: &mut Workspace<P::State, P::Cost, T, impl Frontier<P::Cost>>,
    context: &mut Context<P::Cost>,
    observer: &mut impl Observer<P::State, P::Cost>,
) -> Result<Option<NodeId>, Interrupt> {
    let Workspace { graph, open, expander, .. } = workspace;
    // Breadth-first search tests a state as soon as it is generated, which saves a whole level.
    let early_goal_test = D::FAMILY == Family::BreadthFirst;
    let is_goal = |state: &P::State| rules.stops_at_goals && problem.is_goal(state);

    while let Some(best) = open.best(graph, context) {
        if !early_goal_test && is_goal(graph[best].state()) {
            return Ok(Some(best));
        }
        // Expanding a node closes it and takes it off the open list. In a large search, the nodes
        // that tie with it are expanded too.
        for successor in expander.expand(problem, best, graph, open, context, observer)? {
            let insertion = graph.insert(problem, heuristic, successor, context, observer)?;
            if let Insertion::Opened { node, g, h, .. } = insertion {
                if early_goal_test && is_goal(graph[node].state()) {
                    return Ok(Some(node));
                }
                open.push(node, rules.priority(node, g, h, || is_goal(graph[node].state())));
            }
        }
    }
    Ok(None)
}

/// Which of the nodes with the best key is expanded first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TieBreak {
    /// One with the lowest estimate, a goal first; in a greedy search, a recent one.
    ///
    /// Beyond 32,768 states, up to 32 nodes with equal keys are expanded together. A look at the
    /// clock ends such a batch, so under a time limit the order of ties can differ between runs.
    #[default]
    Deepest,
    /// Exactly the one that was reached first, in every run.
    InsertionOrder,
}

/// How a best-first search sorts its nodes, and when it stops.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rules<D> {
    pub order: D,
    pub tie_break: TieBreak,
    /// False for a search that is to visit every state.
    pub stops_at_goals: bool,
}

impl<D> Rules<D> {
    /// The order's priority for `node`, with ties broken as was asked.
    #[inline]
    pub fn priority<C: Cost>(
        &self,
        node: NodeId,
        g: C,
        h: C,
        is_goal: impl FnOnce() -> bool,
    ) -> Priority<C>
    where
        D: Order<C>,
    {
        let priority = self.order.priority(node, g, h);
        match self.tie_break {
            TieBreak::InsertionOrder => Priority::new(priority.key, node.0),
            // Where the estimate cannot tell a goal from its equals, a test saves expanding them.
            TieBreak::Deepest
                if D::FAMILY == Family::AStar && h == C::ZERO && self.stops_at_goals =>
            {
                Priority::new(priority.key, u32::from(!is_goal()))
            }
            TieBreak::Deepest => priority,
        }
    }
}
