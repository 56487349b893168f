//! The steps that lie on cheapest paths.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use crate::{cost::Cost, frontier::NodeId, search::kernel::SearchGraph};

/// A step that made a path to `to` as cheap as any that was known at the time.
pub(super) struct Link<A, C> {
    pub from: NodeId,
    pub to: NodeId,
    pub action: A,
    pub cost: C,
    /// The *g* of `from` at that time.
    pub from_g: C,
    /// How many links were found before it.
    pub number: usize,
}

/// The graph whose paths from a start to a goal are the optimal plans.
pub(super) struct Links<A, C> {
    pub all: Vec<Link<A, C>>,
    pub goals: Vec<NodeId>,
    /// For each node, the number of steps whose sum is its *g*. It is kept only if sums round.
    depths: Vec<u32>,
}

impl<A, C: Cost> Links<A, C> {
    pub const BYTES_PER_SUCCESSOR: usize = size_of::<Link<A, C>>() + 2 * size_of::<u32>();

    pub fn new() -> Self {
        Self { all: Vec::new(), goals: Vec::new(), depths: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        self.all.capacity() * size_of::<Link<A, C>>()
            + (self.goals.capacity() + self.depths.capacity()) * size_of::<u32>()
    }

    pub fn set_parent(&mut self, node: NodeId, parent: NodeId) {
        if C::ROUNDING > 0.0 {
            self.depths.resize(self.depths.len().max(node.index() + 1), 0);
            self.depths[node.index()] = self.depth(parent) + 1;
        }
    }

    pub fn depth(&self, node: NodeId) -> u32 {
        self.depths.get(node.index()).copied().unwrap_or(0)
    }

    /// Whether `g`, the cost of a path through or to `other`, is that of `node` but for rounding.
    pub fn ties<S>(&self, graph: &SearchGraph<S, C>, node: NodeId, g: C, other: NodeId) -> bool {
        g.agrees_with(graph[node].g, self.depth(node).max(self.depth(other) + 1) + 1)
    }

    /// Drops the links and goals that cheaper paths have overtaken, and sorts the rest.
    pub fn finish<S>(&mut self, graph: &SearchGraph<S, C>, best: NodeId) {
        let (mut all, mut goals) =
            (core::mem::take(&mut self.all), core::mem::take(&mut self.goals));
        // A node whose g has fallen was expanded again, and that gave its links anew.
        all.retain(|link| {
            graph[link.from].g == link.from_g
                && self.ties(graph, link.to, link.from_g.plus(link.cost), link.from)
        });
        all.sort_unstable_by_key(|link| (link.to, link.number));
        goals.retain(|&goal| self.ties(graph, best, graph[goal].g, goal));
        goals.sort_unstable();
        goals.dedup();
        (self.all, self.goals) = (all, goals);
    }

    /// The places of the links into `node`, once they are sorted.
    pub fn leading_to(&self, node: NodeId) -> Range<usize> {
        self.all.partition_point(|link| link.to < node)
            ..self.all.partition_point(|link| link.to <= node)
    }

    /// For each of `nodes` nodes that leads to a goal, a number that its strongly connected component
    /// shares. Only cycles of zero cost make a component of several nodes.
    ///
    /// This is Tarjan's algorithm, with a node's place on the stack as its index.
    pub fn components(&self, nodes: usize) -> Vec<usize> {
        const UNSEEN: usize = usize::MAX;
        // A finished node holds its component's number plus `nodes`, which is above every place.
        let (mut lowlink, mut stack, mut path) = (vec![UNSEEN; nodes], Vec::new(), Vec::new());
        let mut roots = self.goals.iter().copied();
        loop {
            let next = match path.last_mut() {
                Some((_, _, untried)) => {
                    Range::next(untried).map(|link: usize| self.all[link].from)
                }
                None => roots.next(),
            };
            let reached = match next {
                Some(node) if lowlink[node.index()] == UNSEEN => {
                    lowlink[node.index()] = stack.len();
                    path.push((node.index(), stack.len(), self.leading_to(node)));
                    stack.push(node.index());
                    continue;
                }
                Some(node) => node.index(),
                None => {
                    let Some((node, place, _)) = path.pop() else { return lowlink };
                    if lowlink[node] == place {
                        stack.drain(place..).for_each(|member| lowlink[member] = nodes + node);
                    }
                    node
                }
            };
            if let Some(&(node, ..)) = path.last() {
                lowlink[node] = lowlink[node].min(lowlink[reached]);
            }
        }
    }
}
