//! The loop: take a few nodes from the queue, and relax their steps.
//!
//! When a node gets a cheaper path, all of its descendants in the tree of best paths will get one
//! too, so they leave the tree and are not expanded until then. If the node that the step leaves
//! is among those descendants, the step closes a negative cycle.

use alloc::vec::Vec;
use core::{fmt, iter, mem::needs_drop};

use super::{
    node_set::NodeSet,
    queue::Queue,
    steps::{Step, Steps},
    tree::Tree,
};
use crate::{
    cost::{self, Cost, first_minimum},
    frontier::NodeId,
    heuristic::Zero,
    problem::Problem,
    search::{
        Event, Limit, NegativeCycle, Observer, SearchError,
        kernel::{Algorithm, Context, Interrupt, Progress, Reopening, SearchGraph},
    },
    store::{Hashed, Store},
};

/// The most nodes at the front of the queue whose steps are listed together.
const LISTED_TOGETHER: usize = 64;
/// The number of steps from which a batch of expansions is full.
const STEPS_TOGETHER: usize = 256;

/// The algorithm of [`bellman_ford`](super::bellman_ford). `T` is the store.
pub struct BellmanFord<P: Problem, T = Hashed> {
    /// It has each node's state. The paths are copied here from the tree once they are final.
    pub(super) graph: SearchGraph<P::State, P::Cost, T>,
    tree: Tree<P::Cost>,
    steps: Steps<P::State, P::Cost>,
    queue: Queue,
    /// The steps of the nodes that are being expanded together, each with the node that it leaves.
    batch: Vec<(u32, Step<P::Cost>)>,
    /// Those steps of the last batch that may give a cheaper path, the next one last.
    to_relax: Vec<(u32, Step<P::Cost>)>,
    /// A cycle of which it is not known yet whether it leads to a goal, as its last node and its first.
    cycle: Option<[u32; 2]>,
    /// The nodes behind that cycle that are still to be looked at.
    to_follow: Vec<u32>,
    /// The nodes that a negative cycle leads to. They lead to no goal, or the search fails.
    behind_cycles: NodeSet,
    /// The least saturated cost among the better paths that were dropped because they overflowed.
    least_overflow: Option<P::Cost>,
    every_state_is_a_goal: bool,
}

impl<P: Problem, T: Default> BellmanFord<P, T> {
    pub(super) fn new() -> Self {
        Self {
            graph: SearchGraph::default(),
            tree: Tree::with_roots(0),
            steps: Steps::new(),
            queue: Queue::default(),
            batch: Vec::new(),
            to_relax: Vec::new(),
            cycle: None,
            to_follow: Vec::new(),
            behind_cycles: NodeSet::default(),
            least_overflow: None,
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
            if let Some((from, step)) = self.to_relax.pop() {
                self.relax(from, step, observer)?;
            } else if self.queue.has_next() {
                self.expand_batch(problem, context, observer)?;
            } else {
                break;
            }
        }
        for (node, stored) in (0..).zip(&mut self.graph.registry.nodes) {
            stored.set_path(self.tree.g(node), self.tree.parent(node).map(NodeId));
            stored.close();
            if stored.g == Cost::INFINITY && !self.behind_cycles.contains(node) {
                self.least_overflow.get_or_insert(Cost::INFINITY);
            }
        }
        Ok(())
    }

    /// Expands the next nodes of this pass, and leaves their steps to be relaxed.
    #[inline(never)]
    fn expand_batch(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        context.note_frontier(self.queue.len());
        // A batch is a small share of all nodes, so few of its steps are outdated by the others.
        let enough = STEPS_TOGETHER.min(self.graph.nodes().len() / 64);
        while self.batch.len() <= enough
            && let Some(node) = self.queue.front()
        {
            self.queue.upcoming().nth(16).inspect(|&soon| self.steps.prefetch(soon));
            if self.is_due(node) {
                self.expand(problem, node, context, observer)?;
                self.batch.extend(self.steps.of(node).iter().map(|&step| (node, step)));
            }
            self.queue.pop_front();
        }
        self.select_steps();
        Ok(())
    }

    /// Empties the batch, and keeps the steps that may give a cheaper path.
    ///
    /// The search waits mostly for memory. Each kind of value is requested for the whole batch
    /// before the first is used, and no branch depends on one, so that those waits overlap.
    #[inline]
    fn select_steps(&mut self) {
        let (tree, batch, mut kept) = (&self.tree, self.batch.as_mut_slice(), 0);
        batch.iter().for_each(|(_, step)| tree.prefetch_g(step.to));
        for index in 0..batch.len() {
            let (from, step) = batch[index];
            batch[kept] = (from, step);
            // An equal path counts too, since it can bring back a node that has left the tree.
            kept += usize::from(tree.g(from).plus(step.cost) <= tree.g(step.to));
        }
        let selected = &batch[..kept];
        selected.iter().for_each(|(_, step)| tree.prefetch_links(step.to));
        selected.iter().for_each(|&(from, step)| tree.prefetch_neighbours(from, step.to));
        self.to_relax.extend(selected.iter().rev());
        self.batch.clear();
    }

    /// Whether the steps of `node` matter. If it has left the tree, a cheaper path will bring it back.
    #[inline]
    fn is_due(&self, node: u32) -> bool {
        self.tree.contains(node) && !self.behind_cycles.contains(node)
    }

    /// Gives `to` the path through `from` if that is cheaper, unless it closes a cycle.
    #[inline]
    fn relax(
        &mut self,
        from: u32,
        Step { to, cost }: Step<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        let (known, g) = (self.tree.g(to), self.tree.g(from).plus(cost));
        if g > known || !self.is_due(from) {
            return Ok(());
        }
        let Self { graph, tree, .. } = self;
        // Rounding can swallow the gain on its way down to a node that has left the tree. That node
        // still has to come back.
        if (g == known && tree.contains(to)) || self.behind_cycles.contains(to) {
            return Ok(());
        }
        if !cost::fits(g) || g.to_f64() == f64::NEG_INFINITY {
            if g < known {
                self.least_overflow = Some(cost::min(g, self.least_overflow.unwrap_or(g)));
            }
            return if cost < Cost::ZERO { Err(SearchError::Overflow) } else { Ok(()) };
        }
        if from == to || tree.descendants(to).any(|node| node == from) {
            if self.is_negative([from, to], cost) {
                self.cycle = Some([from, to]);
                self.behind_cycles.insert(to);
                self.to_follow.push(to);
            }
            return Ok(());
        }

        let (state, parent) = (graph[NodeId(to)].state(), Some(graph[NodeId(from)].state()));
        observer.observe(if known == Cost::INFINITY {
            Event::Reached { state, cost: g, parent }
        } else {
            Event::Improved { state, cost: g, parent }
        });
        tree.move_under(to, from, g);
        if needs_drop::<P::State>() {
            // The memory limit goes by the graph's paths to leave room for a path's copy.
            graph.registry[NodeId(to)].set_path(g, Some(NodeId(from)));
        }
        self.queue.push(to);
        Ok(())
    }

    /// Whether the path from `first` to `last` and the `closing` step add up to less than zero, by
    /// more than rounding explains. The sum starts anew, since the way to the cycle has no part in it.
    #[cold]
    fn is_negative(&self, [last, first]: [u32; 2], closing: P::Cost) -> bool {
        let (mut sum, mut magnitude, mut node) = (closing, closing.to_f64().abs(), last);
        while let Some(parent) = self.tree.parent(node).filter(|_| node != first) {
            let parallel = self.steps.of(parent).iter().filter(|step| step.to == node);
            sum = sum.plus(parallel.map(|step| step.cost).fold(Cost::INFINITY, cost::min));
            (magnitude, node) = (magnitude + sum.to_f64().abs(), parent);
        }
        let is_rounding =
            sum.to_f64() < 0.0 && -sum.to_f64() <= 4.0 * P::Cost::ROUNDING * magnitude;
        P::Cost::ROUNDING == 0.0 || (sum < Cost::ZERO && !is_rounding)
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
        while let Some(&node) = self.to_follow.last() {
            if self.every_state_is_a_goal || problem.is_goal(self.graph[NodeId(node)].state()) {
                let mut path = self.path(last);
                path.push(self.graph[NodeId(first)].state().clone());
                let lead = self.tree.ancestors(first).count() - 1;
                let cycle = NegativeCycle::along(problem, &path, lead);
                return Err(cycle
                    .map_or(SearchError::MissingStep, SearchError::NegativeCycle)
                    .into());
            }
            self.expand(problem, node, context, observer)?;
            self.to_follow.pop();
            for &Step { to: next, .. } in self.steps.of(node) {
                if self.behind_cycles.insert(next) {
                    self.to_follow.push(next);
                }
            }
        }
        self.cycle = None;
        Ok(())
    }

    /// Counts an expansion of `node`, and sees to it that its steps are listed.
    #[inline]
    fn expand(
        &mut self,
        problem: &P,
        node: u32,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        context.check()?;
        if !self.steps.are_listed(node) {
            self.list_steps(problem, node, context)?;
        }
        let (state, cost) = (self.graph[NodeId(node)].state(), self.tree.g(node));
        observer.observe(Event::Expanded { state, cost });
        context.stats.expanded += 1;
        context.stats.generated += self.steps.of(node).len() as u64;
        Ok(())
    }

    /// Lists the steps of `node`, and those of the next nodes in the queue.
    #[inline(never)]
    fn list_steps(
        &mut self,
        problem: &P,
        node: u32,
        context: &mut Context<P::Cost>,
    ) -> Result<(), Interrupt> {
        // A node may also be in `to_follow`, and it takes less than a byte in the two sets.
        let per_node = Tree::<P::Cost>::BYTES_PER_NODE
            + Steps::<P::State, P::Cost>::BYTES_PER_NODE
            + Queue::BYTES_PER_NODE
            + size_of::<u32>()
            + 1;
        let (per_step, in_batch) = (size_of::<Step<P::Cost>>(), size_of::<(u32, Step<P::Cost>)>());
        let bytes = self.tree.capacity() * per_node
            + self.steps.capacity() * per_step
            + (self.batch.capacity() + self.to_relax.capacity()) * in_batch;
        context.set_aside(bytes, per_node + per_step + 2 * in_batch);

        // The problem is asked about no node that a limit may keep from being expanded, and about
        // none ahead of its turn in a small search.
        let ahead = LISTED_TOGETHER.min(self.graph.nodes().len() / 64) as u64;
        let ahead = ahead.min(context.meter.until_due(context.stats.expanded)) as usize;
        let others = self.queue.upcoming().take(ahead).filter(|&other| other != node);
        self.steps.list(problem, iter::once(node).chain(others), &mut self.graph, context)?;
        self.cover_new_nodes();
        Ok(())
    }

    fn cover_new_nodes(&mut self) {
        let count = self.graph.nodes().len();
        self.tree.cover(count);
        self.steps.cover(count);
    }

    /// The states from a start to `node`, which is in the tree.
    fn path(&self, node: u32) -> Vec<P::State> {
        let states = self.tree.ancestors(node).map(|node| self.graph[NodeId(node)].state().clone());
        let mut path: Vec<_> = states.collect();
        path.reverse();
        path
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
        if self.least_overflow.is_some() { Err(SearchError::Overflow.into()) } else { Ok(()) }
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
        let begun = self.graph.begin(problem, &Zero, context, observer, |_, _, _| {});
        let starts = self.graph.nodes().len();
        self.tree = Tree::with_roots(starts);
        self.cover_new_nodes();
        (0..starts as u32).for_each(|start| self.queue.push(start));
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
        let is_reached =
            |node: &NodeId| graph[*node].g < Cost::INFINITY && !self.behind_cycles.contains(node.0);
        let reached = (0..graph.nodes().len() as u32).map(NodeId).filter(is_reached);
        let goals = reached.filter(|&node| problem.is_goal(graph[node].state()));
        let best = first_minimum(goals, |&node| graph[node].g);

        self.least_overflow.inspect(|&least| context.note_overflow(least, Cost::ZERO));
        // Negative steps could bring a path that has overflowed back below any plan.
        let is_proven = self.least_overflow.is_none() || P::Cost::LOWEST == Cost::ZERO;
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
        let latest =
            (0..self.graph.nodes().len() as u32).rfind(|&node| self.tree.contains(node))?;
        Some(self.path(latest))
    }
}

impl<P: Problem, T> fmt::Debug for BellmanFord<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BellmanFord").field("graph", &self.graph).finish_non_exhaustive()
    }
}
