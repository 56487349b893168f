//! A search graph that grows from the goals, for the algorithms that keep one.

use alloc::vec::Vec;

use crate::{
    cost::{Cost, first_minimum},
    frontier::NodeId,
    heuristic::Zero,
    problem::{Problem, Reversible},
    search::{
        Observer,
        kernel::{Context, Insertion, Interrupt, SearchGraph, Successor},
    },
    store::{Store, memory::Allowance},
};

/// A node's *g* is its cost to a goal, and its parent is the next state on the way there.
pub(super) struct BackwardGraph<P: Problem, T> {
    pub graph: SearchGraph<P::State, P::Cost, T>,
    /// The steps into the node that is being expanded, with the cost from there to a goal.
    steps: Vec<(P::Action, P::State, P::Cost)>,
}

impl<P: Problem, T: Default> Default for BackwardGraph<P, T> {
    fn default() -> Self {
        Self { graph: SearchGraph::default(), steps: Vec::new() }
    }
}

impl<P: Reversible, T: Store<P>> BackwardGraph<P, T> {
    /// Forgets all states and inserts the goals, which are then all the nodes.
    pub fn begin(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        self.graph.clear(problem, context);
        let mut goals = Vec::new();
        problem.goals(|goal| goals.push(goal));
        self.graph.reserve(problem, goals.len(), context)?;
        for goal in goals {
            let goal = Successor::new(goal, Cost::ZERO, None);
            let _ = self.graph.insert(problem, &Zero, goal, context, observer)?;
        }
        Ok(())
    }

    /// Expands and closes `node`. Calls `opened` with each node that now leads to it, and with the
    /// action that does so. A pause leaves the graph as it was.
    #[inline]
    pub fn expand(
        &mut self,
        problem: &P,
        node: NodeId,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
        mut opened: impl FnMut(&SearchGraph<P::State, P::Cost, T>, NodeId, P::Action),
    ) -> Result<(), Interrupt> {
        let Self { graph, steps } = self;
        let (before, mut allowance) = (context.stats(), Allowance::of(context.memory.free));
        steps.clear();
        graph.expand_backward(problem, node, context, observer, |action, earlier, _, g| {
            if graph.find(problem, &earlier).is_none_or(|known| g < graph[known].g()) {
                let owned = problem.owned_bytes(&earlier);
                allowance.push(steps, (action, earlier, g), owned);
            }
        })?;
        if allowance.is_exceeded || graph.reserve(problem, steps.len(), context).is_err() {
            return Err(context.out_of_memory(before));
        }

        graph.close(node);
        for (action, earlier, g) in steps.drain(..) {
            let earlier = Successor::new(earlier, g, Some(node));
            let insertion = graph.insert(problem, &Zero, earlier, context, observer)?;
            if let Insertion::Opened { node, .. } = insertion {
                opened(graph, node, action);
            }
        }
        Ok(())
    }

    /// The node with the cheapest known way to a goal among those of `states`.
    #[inline]
    pub fn cheapest(&self, problem: &P, states: &[P::State]) -> Option<NodeId> {
        let g = |node: NodeId| self.graph[node].g();
        // A start from the caller may lie outside the problem, and so share the index of a state.
        let find =
            |state| self.graph.find(problem, state).filter(|&it| self.graph[it].state() == state);
        let nodes = states.iter().filter_map(find);
        first_minimum(nodes.filter(|&node| g(node) < Cost::INFINITY), |&node| g(node))
    }

    /// The states from `node` to a goal, given that no plan is cheaper, which this claims.
    pub fn optimal_path(&self, node: NodeId, context: &mut Context<P::Cost>) -> Vec<P::State> {
        let mut path = self.graph.path(node);
        path.reverse();
        // The report adds up the same steps in the opposite order, which can round differently.
        let margin = 2.0 * P::Cost::ROUNDING * path.len() as f64;
        context.prove(self.graph[node].g().scale(1.0 + margin));
        path
    }
}
