//! A `petgraph` graph as a problem.

use alloc::vec::Vec;
use core::{fmt, hash::Hash};

use hashbrown::HashSet;
use petgraph::{
    Direction::Incoming,
    visit::{EdgeRef, GraphBase, IntoEdges, IntoEdgesDirected, NodeIndexable},
};

use super::{Indexed, Problem, Reversible};
use crate::cost::Cost;

/// Up to this many goals, comparing a node with each is quicker than hashing it.
const FEW_GOALS: usize = 8;

/// Makes the problem of getting from `start` to one of `goals` in any `petgraph` graph.
///
/// States are node ids and actions are edge ids. The problem is [`Indexed`] and [`Reversible`]
/// wherever the graph type allows.
///
/// ```
/// use heurist::{problem, ucs};
///
/// let mut roads = petgraph::Graph::new();
/// let (home, work) = (roads.add_node("home"), roads.add_node("work"));
/// roads.add_edge(home, work, 10);
/// let shortcut = roads.add_edge(home, work, 2);
///
/// let commute = problem::from_graph(&roads, home, [work], |edge| *edge.weight());
/// assert_eq!(ucs(&commute).dense().run()?.solution().unwrap().actions(), [shortcut]);
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn from_graph<G, F, C>(
    graph: G,
    start: G::NodeId,
    goals: impl IntoIterator<Item = G::NodeId>,
    cost: F,
) -> FromGraph<G, F>
where
    G: IntoEdges<NodeId: Eq + Hash>,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    let goals: Vec<_> = goals.into_iter().collect();
    let many_goals = (goals.len() > FEW_GOALS).then(|| goals.iter().copied().collect());
    FromGraph { graph, start, goals, many_goals, cost }
}

/// The problem that [`from_graph`] makes.
#[derive(Clone)]
pub struct FromGraph<G: GraphBase, F> {
    graph: G,
    start: G::NodeId,
    /// In the order given, so that a backward search breaks its ties alike in every run.
    goals: Vec<G::NodeId>,
    many_goals: Option<HashSet<G::NodeId>>,
    cost: F,
}

impl<G, F, C> Problem for FromGraph<G, F>
where
    G: IntoEdges<NodeId: Eq + Hash>,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    type State = G::NodeId;
    type Action = G::EdgeId;
    type Cost = C;

    fn start(&self) -> G::NodeId {
        self.start
    }

    #[inline]
    fn is_goal(&self, node: &G::NodeId) -> bool {
        match &self.many_goals {
            Some(goals) => goals.contains(node),
            None => self.goals.contains(node),
        }
    }

    #[inline]
    fn successors(&self, &node: &G::NodeId, mut visit: impl FnMut(G::EdgeId, G::NodeId, C)) {
        self.graph.edges(node).for_each(|edge| visit(edge.id(), edge.target(), (self.cost)(edge)));
    }
}

impl<G, F, C> Indexed for FromGraph<G, F>
where
    G: IntoEdges<NodeId: Eq + Hash> + NodeIndexable,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    fn state_count(&self) -> usize {
        self.graph.node_bound()
    }

    #[inline]
    fn index(&self, &node: &G::NodeId) -> usize {
        self.graph.to_index(node)
    }
}

impl<G, F, C> Reversible for FromGraph<G, F>
where
    G: IntoEdgesDirected<NodeId: Eq + Hash>,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    fn goals(&self, visit: impl FnMut(G::NodeId)) {
        self.goals.iter().copied().for_each(visit);
    }

    fn predecessors(&self, &node: &G::NodeId, mut visit: impl FnMut(G::EdgeId, G::NodeId, C)) {
        for edge in self.graph.edges_directed(node, Incoming) {
            // Graph types disagree on which end of an undirected incoming edge is its source.
            let earlier = if edge.source() == node { edge.target() } else { edge.source() };
            visit(edge.id(), earlier, (self.cost)(edge));
        }
    }
}

impl<G: GraphBase<NodeId: fmt::Debug>, F> fmt::Debug for FromGraph<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromGraph")
            .field("start", &self.start)
            .field("goals", &self.goals)
            .finish_non_exhaustive()
    }
}
