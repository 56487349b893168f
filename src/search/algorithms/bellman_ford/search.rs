//! The loop: take a node from the queue, and relax its steps.
//!
//! When a node gets a cheaper path, all of its descendants in the tree of best paths will get one
//! too, so they leave the tree and are not expanded until then. If the node that is being expanded
//! is among those descendants, the step closes a negative cycle.

use alloc::{collections::VecDeque, vec::Vec};
use core::{fmt, mem, ops::Range};

use super::tree::Tree;
use crate::{
    cost::Cost,
    frontier::NodeId,
    heuristic::Zero,
    problem::Problem,
    search::{
        Event, Limit, NegativeCycle, Observer, SearchError,
        kernel::{
            Algorithm, Context, Insertion, Interrupt, Progress, Reopening, SearchGraph, Successor,
        },
    },
    store::{Hashed, Store, memory::Allowance},
};

/// The algorithm of [`bellman_ford`](super::bellman_ford). `T` is the store.
pub struct BellmanFord<P: Problem, T = Hashed> {
    /// A node is open while it is in the queue. Its *g* is infinite until a path to it is relaxed.
    pub(super) graph: SearchGraph<P::State, P::Cost, T>,
    queue: VecDeque<u32>,
    tree: Tree,
    nodes: Vec<NodeInfo>,
    /// The steps of the nodes that have been expanded, so that no state is generated twice.
    steps: Vec<(u32, P::Cost)>,
    successors: Vec<(P::State, P::Cost)>,
    /// A cycle of which it is not known yet whether it leads to a goal, as its last node and its first.
    cycle: Option<[u32; 2]>,
    /// The nodes behind that cycle that are still to be looked at.
    behind_cycle: Vec<u32>,
    every_state_is_a_goal: bool,
}

#[derive(Clone, Default)]
struct NodeInfo {
    /// Its place in `steps`, once it has been expanded.
    steps: Option<Range<u32>>,
    /// Whether a negative cycle leads to it. It then leads to no goal, or the search fails.
    is_behind_cycle: bool,
}

impl<P: Problem, T: Default> BellmanFord<P, T> {
    pub(super) fn new() -> Self {
        let (graph, queue, tree, nodes, steps, successors, cycle, behind_cycle) =
            Default::default();
        Self {
            graph,
            queue,
            tree,
            nodes,
            steps,
            successors,
            cycle,
            behind_cycle,
            every_state_is_a_goal: false,
        }
    }
}

impl<P: Problem, T: Store<P> + Default> BellmanFord<P, T> {
    /// Relaxes steps until every *g* is final, except behind a negative cycle.
    fn converge(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        loop {
            self.follow_cycle(problem, context, observer)?;
            let Some(&node) = self.queue.front() else { return Ok(()) };
            let is_due = self.tree.contains(node) && !self.nodes[node as usize].is_behind_cycle;
            let steps = if is_due { self.expand(problem, node, context, observer)? } else { 0..0 };
            context.note_frontier(self.queue.len());
            self.queue.pop_front();
            self.graph.close(NodeId(node));
            for step in steps {
                self.relax(node, self.steps[step as usize], observer)?;
                if self.cycle.is_some() {
                    break;
                }
            }
        }
    }

    /// Gives `to` the path through `from` if that is cheaper, unless it closes a cycle.
    #[inline]
    fn relax(
        &mut self,
        from: u32,
        (to, cost): (u32, P::Cost),
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        let Self { graph, tree, .. } = self;
        let (known, g) = (graph[NodeId(to)].g, graph[NodeId(from)].g.plus(cost));
        // Rounding can swallow the gain on its way down to a node that has left the tree. That node
        // still has to come back.
        if g > known || (g == known && tree.contains(to)) || self.nodes[to as usize].is_behind_cycle
        {
            return Ok(());
        }
        if g.try_add(Cost::ZERO).is_none() || g.to_f64() == f64::NEG_INFINITY {
            return if cost < Cost::ZERO { Err(SearchError::Overflow) } else { Ok(()) };
        }
        if from == to || tree.descendants(to).any(|node| node == from) {
            if !self.is_rounding([from, to], g) {
                self.cycle = Some([from, to]);
                self.nodes[to as usize].is_behind_cycle = true;
                self.behind_cycle.push(to);
            }
            return Ok(());
        }

        let (state, parent) = (graph[NodeId(to)].state(), Some(graph[NodeId(from)].state()));
        observer.observe(if known == Cost::INFINITY {
            Event::Reached { state, cost: g, parent }
        } else {
            Event::Improved { state, cost: g, parent }
        });
        if !graph.is_open(NodeId(to)) {
            self.queue.push_back(to);
        }
        graph.registry[NodeId(to)].set_path(g, Some(NodeId(from)));
        tree.move_under(to, from);
        Ok(())
    }

    /// Whether the gain of coming back to `first` at the cost `g` is within the cycle's rounding.
    #[cold]
    fn is_rounding(&self, [last, first]: [u32; 2], g: P::Cost) -> bool {
        let first = &self.graph[NodeId(first)];
        let others =
            self.graph.ancestors(NodeId(last)).take_while(|&node| !core::ptr::eq(node, first));
        let sums: f64 = others.chain([first]).map(|node| node.g.to_f64().abs()).sum();
        let gain = first.g.to_f64() - g.to_f64();
        gain > 0.0 && gain <= 4.0 * P::Cost::ROUNDING * sums
    }

    /// Marks all that the last cycle leads to, and fails if that includes a goal.
    #[inline]
    fn follow_cycle(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        let Some([last, first]) = self.cycle else { return Ok(()) };
        while let Some(&node) = self.behind_cycle.last() {
            if self.every_state_is_a_goal || problem.is_goal(self.graph[NodeId(node)].state()) {
                let mut path = self.graph.path(NodeId(last));
                path.push(self.graph[NodeId(first)].state().clone());
                let lead = self.graph.ancestors(NodeId(first)).count() - 1;
                let cycle = NegativeCycle::along(problem, &path, lead);
                return Err(cycle
                    .map_or(SearchError::MissingStep, SearchError::NegativeCycle)
                    .into());
            }
            let steps = self.expand(problem, node, context, observer)?;
            self.behind_cycle.pop();
            for &(next, _) in &self.steps[steps.start as usize..steps.end as usize] {
                if !mem::replace(&mut self.nodes[next as usize].is_behind_cycle, true) {
                    self.behind_cycle.push(next);
                }
            }
        }
        self.cycle = None;
        Ok(())
    }

    /// Counts an expansion of `node`, and gives the place of its steps.
    #[inline]
    fn expand(
        &mut self,
        problem: &P,
        node: u32,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Range<u32>, Interrupt> {
        context.check()?;
        let steps = match self.nodes[node as usize].steps.clone() {
            Some(steps) => steps,
            None => self.list_steps(problem, node, context)?,
        };
        let node = &self.graph[NodeId(node)];
        observer.observe(Event::Expanded { state: node.state(), cost: node.g });
        context.stats.expanded += 1;
        context.stats.generated += steps.len() as u64;
        Ok(steps)
    }

    /// Asks the problem for the steps of `node`, and stores the states that are new.
    fn list_steps(
        &mut self,
        problem: &P,
        node: u32,
        context: &mut Context<P::Cost>,
    ) -> Result<Range<u32>, Interrupt> {
        let Self { graph, steps, successors, nodes, tree, .. } = self;
        let (mut allowance, mut has_nan) = (Allowance::of(context.memory.free), false);
        successors.clear();
        let visit = |_, next, cost: P::Cost| {
            has_nan |= cost.partial_cmp(&cost).is_none();
            if cost != Cost::INFINITY {
                let owned = problem.owned_bytes(&next);
                allowance.push(successors, (next, cost), owned);
            }
        };
        problem.try_successors(graph[NodeId(node)].state(), visit).map_err(SearchError::Problem)?;
        if has_nan {
            return Err(SearchError::InvalidCost.into());
        }
        // A node also has a place in the queue, and one in the stack behind a cycle.
        let per_node = size_of::<NodeInfo>() + Tree::BYTES_PER_NODE + 2 * size_of::<u32>();
        let per_step = size_of::<(u32, P::Cost)>();
        context.set_aside(
            nodes.capacity() * per_node + steps.capacity() * per_step,
            per_node + per_step,
        );
        let end =
            u32::try_from(steps.len() + successors.len()).ok().filter(|_| !allowance.is_exceeded);
        let range = steps.len() as u32..end.ok_or(Limit::Memory)?;
        graph.reserve(problem, successors.len(), context)?;

        for (next, cost) in successors.drain(..) {
            let next = Successor::new(next, Cost::ZERO, None);
            let next = match graph.insert(problem, &Zero, next, context, &mut ())? {
                Insertion::Duplicate(known) => known,
                Insertion::Opened { node: new, .. } => {
                    graph.detach(new);
                    nodes.push(NodeInfo::default());
                    tree.push(false);
                    new
                }
                // There is room, and no estimate or bound prunes, so this cannot happen.
                Insertion::Pruned => return Err(SearchError::MissingStep.into()),
            };
            steps.push((next.0, cost));
        }
        nodes[node as usize].steps = Some(range.clone());
        Ok(range)
    }

    /// The nodes that are not behind a cycle.
    fn sound_nodes(&self) -> impl Iterator<Item = NodeId> {
        (0..)
            .map(NodeId)
            .zip(&self.nodes)
            .filter(|(_, it)| !it.is_behind_cycle)
            .map(|(node, _)| node)
    }

    /// Whether every path to some state has overflowed.
    fn has_overflowed(&self) -> bool {
        self.sound_nodes().any(|node| self.graph[node].g == Cost::INFINITY)
    }

    pub(super) fn measure_all(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        self.begin(problem, context, observer)?;
        self.every_state_is_a_goal = true;
        self.converge(problem, context, observer)?;
        if self.has_overflowed() { Err(SearchError::Overflow.into()) } else { Ok(()) }
    }
}

impl<P: Problem, T: Store<P> + Default> Algorithm<P> for BellmanFord<P, T> {
    fn allows_negative_steps(&self) -> bool {
        true
    }

    fn begin(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        *self = Self::new();
        self.graph.reopening = Reopening::Never;
        context.allow_negative_steps();
        let begun = self.graph.begin(problem, &Zero, context, observer, |start, _, _| {
            self.nodes.push(NodeInfo::default());
            self.tree.push(true);
            self.queue.push_back(start.0);
        });
        // Opening the starts has claimed their estimate of zero as a bound.
        context.allow_negative_steps();
        begun
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt> {
        self.converge(problem, context, observer)?;
        let graph = &self.graph;
        let is_reached_goal =
            |&node: &NodeId| graph[node].g < Cost::INFINITY && problem.is_goal(graph[node].state());
        let goals = self.sound_nodes().filter(is_reached_goal);
        let best = goals.reduce(|a, b| if graph[b].g < graph[a].g { b } else { a });
        // Negative steps could bring a path that has overflowed back below any plan.
        let is_proven = !self.has_overflowed() || P::Cost::LOWEST == Cost::ZERO;
        if self.has_overflowed() {
            context.note_overflow(Cost::INFINITY, Cost::ZERO);
        }
        match best {
            Some(goal) if graph[goal].g <= context.max_cost() => {
                context.prove(if is_proven { graph[goal].g } else { Cost::LOWEST });
                Progress::solved(problem, graph.path(goal))
            }
            _ if !is_proven => Err(SearchError::Overflow.into()),
            costly => {
                costly.inspect(|&goal| context.prune(graph[goal].g, Limit::Cost));
                Ok(Progress::exhausted(graph))
            }
        }
    }

    fn partial(&self, _: &P) -> Option<Vec<P::State>> {
        // Only in the tree does a node's path add up to its *g*.
        let mut latest = (0..self.nodes.len() as u32).rev();
        latest.find(|&node| self.tree.contains(node)).map(|node| self.graph.path(NodeId(node)))
    }
}

impl<P: Problem, T> fmt::Debug for BellmanFord<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BellmanFord").field("graph", &self.graph).finish_non_exhaustive()
    }
}
