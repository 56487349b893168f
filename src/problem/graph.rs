//! A `petgraph` graph as a problem.

use alloc::vec::Vec;
use core::{any::type_name, fmt, hash::Hash, hint::black_box, iter, ptr};

use hashbrown::HashSet;
use petgraph::{
    Direction::Incoming,
    visit::{EdgeRef, GraphBase, IntoEdges, IntoEdgesDirected, NodeIndexable},
};

use super::{Indexed, Problem, Reversible};
use crate::cost::Cost;

/// Up to this many goals, comparing a node with each is quicker than hashing it.
const FEW_GOALS: usize = 8;
/// How far a dense store may grow past the graph's own indices, to hold an absent start or goal.
const SPARE_INDICES: usize = 1 << 20;

/// Makes the problem of getting from `start` to one of `goals` in any `petgraph` graph.
///
/// States are node ids and actions are edge ids. The problem is [`Indexed`] and [`Reversible`]
/// wherever the graph type allows. A node that the graph lacks has no steps, except that `Csr` and
/// `List` panic if they are asked for them. In a `GraphMap`, the index of a node without any edge
/// takes a scan of all nodes.
///
/// A `MatrixGraph` gives its incoming edges with their ends swapped, so each is looked up again. That
/// reads a row of the matrix for each edge, or under `petgraph`'s `Reversed`, the whole matrix for
/// each node. Under `UndirectedAdaptor` it has no edge with the ends in the order of travel: there
/// `cost` gets each edge as it is stored, and must not depend on its direction.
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
    let is_graph_map = type_name::<G>().contains("GraphMap");
    FromGraph { graph, start, other_starts: Vec::new(), goals, many_goals, is_graph_map, cost }
}

/// The problem that [`from_graph`] makes.
#[derive(Clone)]
pub struct FromGraph<G: GraphBase, F> {
    graph: G,
    start: G::NodeId,
    other_starts: Vec<G::NodeId>,
    /// In the order given, so that a backward search breaks its ties alike in every run.
    goals: Vec<G::NodeId>,
    many_goals: Option<HashSet<G::NodeId>>,
    /// `to_index` panics on a node that a `GraphMap` lacks, and `neighbors` on one that a `Csr` lacks.
    /// No trait of `petgraph` tells the two kinds apart, or whether a node is there.
    is_graph_map: bool,
    cost: F,
}

impl<G: GraphBase, F> FromGraph<G, F> {
    /// Adds more nodes that a plan may begin in.
    #[must_use]
    pub fn also_from(mut self, starts: impl IntoIterator<Item = G::NodeId>) -> Self {
        self.other_starts.extend(starts);
        self
    }

    fn all_starts(&self) -> impl Iterator<Item = G::NodeId> {
        iter::once(self.start).chain(self.other_starts.iter().copied())
    }
}

/// Whether two references are to one edge. Their ids can differ if their ends are swapped.
fn is_same_edge<E: EdgeRef<NodeId: Eq>>(one: E, other: E) -> bool {
    let ends = (other.source(), other.target());
    ((one.source(), one.target()) == ends || (one.target(), one.source()) == ends)
        && ptr::eq(one.weight(), other.weight())
}

impl<G: IntoEdges<NodeId: Eq>, F> FromGraph<G, F> {
    /// `edge` as it is listed among the edges that leave `source`, if it is.
    fn leaving(&self, source: G::NodeId, edge: G::EdgeRef) -> Option<G::EdgeRef> {
        self.graph
            .edges(source)
            .find(|&other| other.source() == source && is_same_edge(other, edge))
    }

    /// Visits the edges at `node` after the first `done`, where some have their ends swapped.
    #[cold]
    fn visit_unswapped<C>(
        &self,
        node: G::NodeId,
        done: usize,
        mut visit: impl FnMut(G::EdgeId, G::NodeId, C),
    ) where
        F: Fn(G::EdgeRef) -> C,
    {
        let mut stored = None;
        for edge in self.graph.edges(node).skip(done) {
            let (next, edge) = if edge.source() == node {
                (edge.target(), edge)
            } else {
                (edge.source(), self.unswap(edge, &mut stored))
            };
            visit(edge.id(), next, (self.cost)(edge));
        }
    }

    /// Looks up an edge that an adaptor of a matrix gave with its ends swapped. `UndirectedAdaptor`
    /// also lists it at its other end. `Reversed` has it right only among all the graph's edges, of
    /// which `stored` keeps those that leave the same node.
    fn unswap(&self, edge: G::EdgeRef, stored: &mut Option<Vec<G::EdgeRef>>) -> G::EdgeRef {
        let leaving_node = || {
            self.graph.edge_references().filter(|other| other.source() == edge.target()).collect()
        };
        let found = self.leaving(edge.source(), edge).or_else(|| {
            stored.get_or_insert_with(leaving_node).iter().copied().find(|&e| is_same_edge(e, edge))
        });
        found.unwrap_or(edge)
    }
}

impl<G: IntoEdges<NodeId: Eq> + NodeIndexable, F> FromGraph<G, F> {
    /// The index of a node that is isolated in a `GraphMap`, or absent from it. An absent start or
    /// goal gets an index after the graph's own, and any other absent node one that is out of range.
    #[cold]
    fn scan_for_index(&self, node: G::NodeId) -> usize {
        let nodes = (0..self.graph.node_bound()).map(|index| self.graph.from_index(index));
        nodes.chain(self.start_and_goals()).position(|other| other == node).unwrap_or(usize::MAX)
    }

    /// The nodes that a search may store even if the graph lacks them.
    fn start_and_goals(&self) -> impl Iterator<Item = G::NodeId> {
        self.all_starts().chain(self.goals.iter().copied())
    }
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

    fn starts(&self, visit: impl FnMut(G::NodeId)) {
        self.all_starts().for_each(visit);
    }

    #[inline]
    fn is_goal(&self, node: &G::NodeId) -> bool {
        match (&self.goals[..], &self.many_goals) {
            ([goal], _) => goal == node,
            (_, Some(goals)) => goals.contains(node),
            (goals, None) => goals.contains(node),
        }
    }

    #[inline]
    fn successors(&self, &node: &G::NodeId, mut visit: impl FnMut(G::EdgeId, G::NodeId, C)) {
        for (done, edge) in self.graph.edges(node).enumerate() {
            if edge.source() != node {
                return self.visit_unswapped(node, done, visit);
            }
            visit(edge.id(), edge.target(), (self.cost)(edge));
        }
    }

    #[inline]
    fn prefetch_state(&self, &node: &G::NodeId) {
        if let Some(edge) = self.graph.edges(node).next() {
            black_box(edge.target());
        }
    }

    /// The edges of a node are a linked list in most graphs, so each waits for the one before it.
    /// Going through several lists in turn lets those waits overlap.
    fn prefetch_states<'a>(&'a self, nodes: impl Iterator<Item = &'a G::NodeId>) {
        let mut lists: Vec<_> = nodes.map(|&node| self.graph.edges(node)).collect();
        // The later edges of a node with many are left alone, as they would be read twice for little.
        for _ in 0..8 {
            let mut has_more = false;
            for edge in lists.iter_mut().filter_map(Iterator::next) {
                black_box(edge.target());
                has_more = true;
            }
            if !has_more {
                break;
            }
        }
    }
}

impl<G, F, C> Indexed for FromGraph<G, F>
where
    G: IntoEdges<NodeId: Eq + Hash> + NodeIndexable,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    /// It also covers a start or goal that the graph lacks, unless its id is far out of range.
    fn state_count(&self) -> usize {
        let bound = self.graph.node_bound();
        let indices = self.start_and_goals().map(|node| self.index(&node));
        indices
            .filter(|&index| index < bound + SPARE_INDICES)
            .fold(bound, |n, index| n.max(index + 1))
    }

    #[inline]
    fn index(&self, &node: &G::NodeId) -> usize {
        // The hint counts edges in both directions, so only isolated and absent nodes need the scan.
        if self.is_graph_map && self.graph.neighbors(node).size_hint().1 == Some(0) {
            return self.scan_for_index(node);
        }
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

    #[inline]
    fn predecessors(&self, &node: &G::NodeId, mut visit: impl FnMut(G::EdgeId, G::NodeId, C)) {
        for edge in self.graph.edges_directed(node, Incoming) {
            let (earlier, edge) = if edge.target() == node {
                (edge.source(), edge)
            } else {
                (edge.target(), self.leaving(edge.target(), edge).unwrap_or(edge))
            };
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
