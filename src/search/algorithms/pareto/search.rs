//! BOA* (Hernández and others, 2020).
//!
//! A state can have many paths, each with a *label*. Labels are expanded by rising *f* in
//! lexicographic order. So all labels that a state has expanded are no costlier in the first part,
//! and one comparison of the second part tells whether they dominate the next.

use alloc::vec::Vec;
use core::{fmt, iter};

use crate::{
    cost::{self, Cost},
    frontier::{Buckets, Frontier, NodeId, Priority},
    heuristic::Heuristic,
    problem::Problem,
    search::{
        Event, Limit, Observer, SearchError, Solution, SolutionOf,
        kernel::{Algorithm, Context, Insertion, Interrupt, Progress, SearchGraph, Successor},
    },
    store::memory::Allowance,
};

const NONE: u32 = u32::MAX;

/// The algorithm of [`pareto`](super::pareto) and [`cheapest_within`](super::cheapest_within).
/// `B` is the type of the second cost.
pub struct ParetoSearch<P: Problem, H, B> {
    heuristic: H,
    budget: Option<B>,
    graph: SearchGraph<P::State, P::Cost>,
    nodes: Vec<NodeInfo<P::Cost>>,
    labels: Vec<Label<P::Cost>>,
    /// The numbers of the labels that wait, and the one that has been taken but not expanded.
    open: Buckets<P::Cost>,
    chosen: Option<NodeId>,
    successors: Vec<(P::State, P::Cost)>,
    /// The labels of the front's points, and how many of them have been handed out.
    points: Vec<u32>,
    taken: usize,
    pub(super) pauses_at_points: bool,
}

#[derive(Clone, Copy)]
struct Label<C> {
    node: NodeId,
    /// Each part saturates, so an overflow matters only if it reaches the front.
    g: C,
    parent: u32,
    /// The label of the same state that was expanded before this one.
    older: u32,
}

#[derive(Clone, Copy)]
struct NodeInfo<C> {
    h: C,
    /// The label that was expanded last.
    newest: u32,
    /// The greatest first part and the least second part among all expanded labels.
    extremes: C,
}

impl<P: Problem, H, B> ParetoSearch<P, H, B> {
    pub(super) fn new(heuristic: H, budget: Option<B>) -> Self {
        let (graph, nodes, labels, open, chosen, successors, points, taken, pauses_at_points) =
            Default::default();
        Self {
            heuristic,
            budget,
            graph,
            nodes,
            labels,
            open,
            chosen,
            successors,
            points,
            taken,
            pauses_at_points,
        }
    }

    pub(super) fn has_new_point(&self) -> bool {
        self.taken < self.points.len()
    }

    pub(super) fn take_point(&mut self, problem: &P) -> Result<SolutionOf<P>, SearchError> {
        self.taken += 1;
        self.solution(problem, self.points[self.taken - 1])
    }

    /// The label whose path the report shows: the first point, or else the cheapest among those with
    /// the lowest estimate, or with no heuristic a late one.
    fn reported(&self) -> Option<u32> {
        let fitting =
            (0..self.labels.len() as u32).zip(&self.labels).filter(|(_, it)| cost::fits(it.g));
        let promise = |label: &Label<P::Cost>| match self.nodes[label.node.index()].h {
            h if h == Cost::ZERO => (h, h),
            h => (h, label.g),
        };
        let nearest = || fitting.reduce(|a, b| if promise(b.1) <= promise(a.1) { b } else { a });
        self.points.first().copied().or_else(|| Some(nearest()?.0))
    }

    /// The labels from a start to `label`.
    fn path(&self, label: u32) -> Vec<&Label<P::Cost>> {
        let parent = |label: &&Label<_>| self.labels.get(label.parent as usize);
        let mut path: Vec<_> = iter::successors(self.labels.get(label as usize), parent).collect();
        path.reverse();
        path
    }

    fn states(&self, label: u32) -> Vec<P::State> {
        self.path(label).iter().map(|label| self.graph[label.node].state().clone()).collect()
    }

    /// Of several steps between two states, it takes the one that the label has paid for.
    fn solution(&self, problem: &P, label: u32) -> Result<SolutionOf<P>, SearchError> {
        let (states, mut actions) = (self.states(label), Vec::new());
        for (labels, states) in self.path(label).windows(2).zip(states.windows(2)) {
            let mut found = None;
            let visit = |action, next, cost| {
                if found.is_none() && next == states[1] && labels[0].g.plus(cost) == labels[1].g {
                    found = Some(action);
                }
            };
            problem.try_successors(&states[0], visit).map_err(SearchError::Problem)?;
            actions.push(found.ok_or(SearchError::MissingStep)?);
        }
        Ok(Solution::new(states, actions, self.labels[label as usize].g))
    }
}

impl<P: Problem<Cost = (A, B)>, H: Heuristic<P>, A: Cost, B: Cost> ParetoSearch<P, H, B> {
    /// Whether a path to `node` can lead to no new point within the budget.
    #[inline]
    fn is_pointless(&self, node: NodeId, g: (A, B)) -> bool {
        let NodeInfo { h, newest, extremes } = self.nodes[node.index()];
        let second = g.1.plus(h.1);
        let last_point = self.points.last().map(|&point| self.labels[point as usize].g);
        // An estimate is summed in another order than a plan, so it may be a little too high.
        let at_least = || cost::max(g.1, second.scale(1.0 - 1024.0 * B::ROUNDING));
        if last_point.is_some_and(|point| point.1 <= second)
            || self.budget.is_some_and(|budget| budget < at_least())
        {
            return true;
        }
        if newest == NONE || g.1 < extremes.1 {
            return false;
        }
        // Only an inconsistent heuristic brings a state's labels out of order, and needs the scan.
        let older = |label: &&Label<_>| self.labels.get(label.older as usize);
        let mut expanded = iter::successors(self.labels.get(newest as usize), older);
        extremes.0 <= g.0 || expanded.any(|label| label.g.0 <= g.0 && label.g.1 <= g.1)
    }

    /// Opens a label for `node`, unless that is pointless.
    #[inline]
    fn open_label(&mut self, node: NodeId, g: (A, B), parent: u32, context: &mut Context<(A, B)>) {
        let f = g.plus(self.nodes[node.index()].h);
        if !self.is_pointless(node, g) && context.admits(f) {
            self.open.push(NodeId::new(self.labels.len() as u32), Priority::new(f, 0));
            self.labels.push(Label { node, g, parent, older: NONE });
        }
    }

    fn expand(
        &mut self,
        problem: &P,
        label: u32,
        context: &mut Context<(A, B)>,
        observer: &mut impl Observer<P::State, (A, B)>,
    ) -> Result<(), Interrupt> {
        let Label { node, g, .. } = self.labels[label as usize];
        let (before, mut allowance) = (context.stats(), Allowance::of(context.memory.free));
        let (state, mut successors) =
            (self.graph[node].state(), core::mem::take(&mut self.successors));
        // The steps are added to the label's cost here, because the context would drop an overflow.
        context.expand(problem, state, Cost::ZERO, &mut (), |_, next, step, _| {
            let owned = problem.owned_bytes(&next);
            allowance.push(&mut successors, (next, g.plus(step)), owned);
        })?;
        observer.observe(Event::Expanded { state, cost: g });

        let sizes = [size_of::<NodeInfo<(A, B)>>(), size_of::<Label<(A, B)>>()];
        let bytes = self.nodes.capacity() * sizes[0]
            + self.labels.capacity() * sizes[1]
            + self.open.bytes();
        context.set_aside(bytes, sizes[0] + sizes[1] + Buckets::<(A, B)>::BYTES_PER_ENTRY);
        let fits = !allowance.is_exceeded && self.labels.len() + successors.len() < 1 << 31;
        if !fits || self.graph.reserve(problem, successors.len(), context).is_err() {
            return Err(context.out_of_memory(before));
        }

        let info = &mut self.nodes[node.index()];
        info.extremes = (cost::max(info.extremes.0, g.0), cost::min(info.extremes.1, g.1));
        (self.labels[label as usize].older, info.newest) = (info.newest, label);
        for (next, g) in successors.drain(..) {
            let successor = Successor::new(next, g, Some(node));
            match self.graph.insert(problem, &self.heuristic, successor, context, observer)? {
                Insertion::Opened { node, h, .. } => {
                    self.nodes.extend((node.index() == self.nodes.len()).then(|| NodeInfo::new(h)));
                    self.open_label(node, g, label, context);
                }
                Insertion::Duplicate(node) => self.open_label(node, g, label, context),
                Insertion::Pruned => {}
            }
        }
        self.successors = successors;
        Ok(())
    }
}

impl<A: Cost, B: Cost> NodeInfo<(A, B)> {
    fn new(h: (A, B)) -> Self {
        Self { h, newest: NONE, extremes: (A::ZERO, B::INFINITY) }
    }
}

impl<P, H, A, B> Algorithm<P> for ParetoSearch<P, H, B>
where
    P: Problem<Cost = (A, B)>,
    H: Heuristic<P>,
    A: Cost,
    B: Cost,
{
    fn begin(
        &mut self,
        problem: &P,
        context: &mut Context<(A, B)>,
        observer: &mut impl Observer<P::State, (A, B)>,
    ) -> Result<(), Interrupt> {
        if self.budget.is_some_and(|budget| budget.partial_cmp(&budget).is_none()) {
            return Err(SearchError::InvalidCost.into());
        }
        (self.nodes, self.labels, self.open, self.chosen, self.points, self.taken) =
            Default::default();
        let open_start = |_, _: &_, h| self.nodes.push(NodeInfo::new(h));
        self.graph.begin(problem, &self.heuristic, context, observer, open_start)?;
        for start in 0..self.nodes.len() as u32 {
            self.open_label(NodeId::new(start), Cost::ZERO, NONE, context);
        }
        Ok(())
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<(A, B)>,
        observer: &mut impl Observer<P::State, (A, B)>,
    ) -> Result<Progress<P::State>, Interrupt> {
        while let Some(best) = self.chosen.take().or_else(|| self.open.pop()) {
            let Label { node, g, .. } = self.labels[best.index()];
            if self.is_pointless(node, g) {
                continue;
            }
            context.note_frontier(self.open.len() + 1);
            let f = g.plus(self.nodes[node.index()].h);
            if self.points.is_empty() && cost::fits(f) {
                context.prove(f);
            }
            if !problem.is_goal(self.graph[node].state()) {
                self.chosen = Some(best);
                self.expand(problem, best.0, context, observer)?;
                self.chosen = None;
                continue;
            }
            if !cost::fits(g) {
                return Err(SearchError::Overflow.into());
            }
            self.points.push(best.0);
            if self.budget.is_some() || g.1 == B::ZERO {
                break;
            }
            if self.pauses_at_points {
                return Err(Limit::NotRun.into());
            }
        }
        match self.points.first() {
            Some(&first) => Progress::solved(problem, self.states(first)),
            None => Ok(Progress::exhausted_unchecked()),
        }
    }

    fn partial(&self, _: &P) -> Option<Vec<P::State>> {
        self.reported().map(|label| self.states(label))
    }

    fn replay(&self, problem: &P, _: Vec<P::State>) -> Result<SolutionOf<P>, SearchError> {
        self.solution(problem, self.reported().ok_or(SearchError::NotAPlan)?)
    }
}

impl<P: Problem, H, B> fmt::Debug for ParetoSearch<P, H, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParetoSearch").field("points", &self.points.len()).finish_non_exhaustive()
    }
}
