//! The loop: take a node from the queue, and relax its steps.
//!
//! When a node gets a cheaper path, all of its descendants in the tree of best paths will get one
//! too, so they leave the tree and are not expanded until then. If the node that is being expanded
//! is among those descendants, the step closes a negative cycle.

use alloc::{collections::VecDeque, vec::Vec};
use core::{fmt, hint::select_unpredictable, iter, mem};

use super::{
    steps::Steps,
    tree::{Label, Tree},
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
    store::{Hashed, Store, memory},
};

/// The most nodes at the front of the queue whose steps are listed together.
const BATCH: usize = 64;

/// The algorithm of [`bellman_ford`](super::bellman_ford). `T` is the store.
pub struct BellmanFord<P: Problem, T = Hashed> {
    /// It has each node's state and parent.
    pub(super) graph: SearchGraph<P::State, P::Cost, T>,
    tree: Tree<P::Cost>,
    steps: Steps<P::State, P::Cost>,
    queue: VecDeque<u32>,
    /// A cycle of which it is not known yet whether it leads to a goal, as its last node and its first.
    cycle: Option<[u32; 2]>,
    /// The nodes behind that cycle that are still to be looked at.
    behind_cycle: Vec<u32>,
    /// The least saturated cost among the better paths that were dropped because they overflowed.
    least_overflow: Option<P::Cost>,
    every_state_is_a_goal: bool,
}

impl<P: Problem, T: Default> BellmanFord<P, T> {
    pub(super) fn new() -> Self {
        Self {
            graph: SearchGraph::default(),
            tree: Tree(Vec::new()),
            steps: Steps::new(),
            queue: VecDeque::new(),
            cycle: None,
            behind_cycle: Vec::new(),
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
            let Some(&node) = self.queue.front() else { break };
            self.prefetch();
            let is_due = self.tree[node].is_in_tree() && !self.tree[node].is_behind_cycle;
            if is_due {
                self.expand(problem, node, context, observer)?;
            }
            context.note_frontier(self.queue.len());
            self.queue.pop_front();
            self.tree[node].is_queued = false;
            for step in if is_due { self.tree[node].steps.clone() } else { 0..0 } {
                self.relax(node, self.steps.all[step as usize], observer)?;
                if self.cycle.is_some() {
                    break;
                }
            }
        }
        for (node, label) in (0..).map(NodeId).zip(&self.tree.0) {
            self.graph.close(node);
            if label.g == Cost::INFINITY && !label.is_behind_cycle {
                self.least_overflow.get_or_insert(Cost::INFINITY);
            }
        }
        Ok(())
    }

    /// The loop waits mostly for memory. So what each node will need is loaded in stages as it
    /// moves up the queue: its label, its steps, their ends, and those ends' neighbours in the tree.
    #[inline]
    fn prefetch(&self) {
        let label_at = |place| self.queue.get(place).map(|&node| &self.tree[node]);
        let steps_at = |place| label_at(place).map_or(&[][..], |label| self.steps.of(label));
        label_at(16).inspect(|label| label.prefetch());
        let ends = steps_at(10);
        ends.first().into_iter().chain(ends.last()).for_each(|step| memory::prefetch(&step.0));
        steps_at(5).iter().for_each(|step| self.tree[step.0].prefetch());
        let Some(&soon) = self.queue.get(2) else { return };
        self.tree.prefetch_neighbours(soon);
        for &(to, cost) in steps_at(2) {
            let gains = self.tree[soon].g.plus(cost) < self.tree[to].g;
            let moved = select_unpredictable(gains, to, soon);
            self.tree.prefetch_neighbours(moved);
            self.graph[NodeId(moved)].prefetch();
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
        let (known, g) = (tree[to].g, tree[from].g.plus(cost));
        // Rounding can swallow the gain on its way down to a node that has left the tree. That node
        // still has to come back.
        if g > known || (g == known && tree[to].is_in_tree()) || tree[to].is_behind_cycle {
            return Ok(());
        }
        if g.try_add(Cost::ZERO).is_none() || g.to_f64() == f64::NEG_INFINITY {
            if g < known {
                self.least_overflow = Some(cost::min(g, self.least_overflow.unwrap_or(g)));
            }
            return if cost < Cost::ZERO { Err(SearchError::Overflow) } else { Ok(()) };
        }
        if from == to || tree.descendants(to).any(|node| node == from) {
            if self.is_negative([from, to], cost) {
                self.cycle = Some([from, to]);
                self.tree[to].is_behind_cycle = true;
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
        graph.registry[NodeId(to)].set_path(g, Some(NodeId(from)));
        tree[to].g = g;
        tree.move_under(to, from);
        if !mem::replace(&mut tree[to].is_queued, true) {
            self.queue.push_back(to);
        }
        Ok(())
    }

    /// Whether the path from `first` to `last` and the `closing` step add up to less than zero, by
    /// more than rounding explains. The sum starts anew, since the way to the cycle has no part in it.
    #[cold]
    fn is_negative(&self, [last, first]: [u32; 2], closing: P::Cost) -> bool {
        let (mut sum, mut magnitude, mut node) = (closing, closing.to_f64().abs(), last);
        while let Some(NodeId(parent)) = self.graph[NodeId(node)].parent().filter(|_| node != first)
        {
            let parallel = self.steps.of(&self.tree[parent]).iter().filter(|step| step.0 == node);
            sum = sum.plus(parallel.map(|step| step.1).fold(Cost::INFINITY, cost::min));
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
            self.expand(problem, node, context, observer)?;
            self.behind_cycle.pop();
            for &(next, _) in self.steps.of(&self.tree[node]) {
                if !mem::replace(&mut self.tree[next].is_behind_cycle, true) {
                    self.behind_cycle.push(next);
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
        let Self { graph, tree, steps, queue, .. } = self;
        context.check()?;
        if !tree[node].is_listed {
            // No check of the limits may fall due within a batch, which is a small share of all nodes.
            let ahead = context.meter.until_due(context.stats.expanded).min(BATCH as u64) as usize;
            let others = queue
                .iter()
                .copied()
                .take(ahead.min(tree.0.len() / BATCH))
                .filter(|&it| it != node);
            steps.list(problem, iter::once(node).chain(others), (graph, tree), context)?;
        }
        observer
            .observe(Event::Expanded { state: graph[NodeId(node)].state(), cost: tree[node].g });
        context.stats.expanded += 1;
        context.stats.generated += tree[node].steps.len() as u64;
        Ok(())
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
        let begun = self.graph.begin(problem, &Zero, context, observer, |start, _, _| {
            self.tree.0.push(Label::START);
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
        let reached = (0..)
            .map(NodeId)
            .zip(&self.tree.0)
            .filter(|(_, it)| it.g < Cost::INFINITY && !it.is_behind_cycle);
        let goals =
            reached.map(|(node, _)| node).filter(|&node| problem.is_goal(graph[node].state()));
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
        let latest = self.tree.0.iter().rposition(Label::is_in_tree)?;
        Some(self.graph.path(NodeId(latest as u32)))
    }
}

impl<P: Problem, T> fmt::Debug for BellmanFord<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BellmanFord").field("graph", &self.graph).finish_non_exhaustive()
    }
}
