//! What surrounds the best-first loop of `search.rs`: its start, its restarts, and its bounds.

use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};

use super::{
    search::{Rules, TieBreak, best_first_search},
    workspace::{AsWorkspace, Workspace},
};
use crate::{
    cost::{self, Cost},
    frontier::{Discipline, Frontier, NodeId},
    heuristic::Heuristic,
    problem::Problem,
    search::{
        Observer,
        kernel::{
            Algorithm, Batching, Context, Interrupt, Order, Progress, Reopening, order::Family,
        },
    },
    store::{Node, Slots, Store},
};

/// The algorithm behind [`best_first`](crate::search::best_first()), and so behind
/// [`astar`](crate::astar) and its relatives, which have aliases such as [`AStar`](crate::search::AStar).
///
/// `C` is the cost type, `D` the [`Order`], `H` the heuristic and `W` the [`Workspace`].
pub struct BestFirst<C, D, H, W> {
    pub(super) rules: Rules<D>,
    pub(super) heuristic: H,
    pub(super) workspace: W,
    anytime: Option<Anytime<D>>,
    /// The present iteration, or `None` before it has begun.
    iteration: Option<Iteration>,
    /// Whether paths have overflowed that a search with reopening might have kept within range.
    must_reopen: bool,
    cost: PhantomData<C>,
}

/// The orders of an anytime search, which starts again after each plan.
struct Anytime<D> {
    first: D,
    /// The order that follows this one, unless it is the last.
    next: fn(&D) -> Option<D>,
}

/// What an iteration keeps beside its workspace. Only breadth-first search uses any of it.
#[derive(Clone, Copy)]
struct Iteration {
    /// A start that the early goal test has found to be a goal.
    goal_start: Option<NodeId>,
    levels: Levels,
}

/// The first levels of a breadth-first search: how many are known, and how many nodes they hold.
#[derive(Clone, Copy, Default)]
struct Levels {
    count: usize,
    nodes: usize,
}

impl<C, D, H, W> BestFirst<C, D, H, W> {
    pub(in crate::search) fn new(order: D, heuristic: H, workspace: W) -> Self {
        let rules = Rules { order, tie_break: TieBreak::Deepest, stops_at_goals: true };
        let (anytime, iteration, cost) = (None, None, PhantomData);
        Self { rules, heuristic, workspace, anytime, iteration, must_reopen: false, cost }
    }

    pub(in crate::search) fn anytime(self, next: fn(&D) -> Option<D>) -> Self
    where
        D: Clone,
    {
        Self { anytime: Some(Anytime { first: self.rules.order.clone(), next }), ..self }
    }

    pub(super) fn map_workspace<V>(self, change: impl FnOnce(W) -> V) -> BestFirst<C, D, H, V> {
        let Self { rules, heuristic, workspace, anytime, cost, .. } = self;
        let workspace = change(workspace);
        BestFirst {
            rules,
            heuristic,
            workspace,
            anytime,
            iteration: None,
            must_reopen: false,
            cost,
        }
    }
}

impl<C: Cost, D: Order<C>, H, W> BestFirst<C, D, H, W> {
    /// Empties the workspace, and opens the starts.
    fn begin_iteration<P>(
        &mut self,
        problem: &P,
        context: &mut Context<C>,
        observer: &mut impl Observer<P::State, C>,
    ) -> Result<Iteration, Interrupt>
    where
        P: Problem<Cost = C>,
        H: Heuristic<P>,
        W: AsWorkspace<P::State, C, Store: Store<P>, Frontier: Frontier<C>>,
    {
        if self.anytime.is_some() {
            // This proves the least estimate of a start, so that the iteration's event can carry it.
            context.starts(problem, &self.heuristic, |_, _, _| {})?;
            context.begin_iteration(observer);
        }
        let (rules, workspace) = (&self.rules, self.workspace.get_mut());
        let early_goal_test = D::FAMILY == Family::BreadthFirst;
        // The first path to a state may break a cost bound that a later one would keep.
        let reopens = D::REOPENS || self.must_reopen || context.is_bounded();
        let batching = match rules.tie_break {
            TieBreak::InsertionOrder => Batching::None,
            TieBreak::Deepest if rules.stops_at_goals && !early_goal_test => Batching::UpToGoal,
            TieBreak::Deepest => Batching::All,
        };
        workspace.prepare(
            if reopens { Reopening::IfCheaper } else { Reopening::Never },
            batching,
            context,
        );

        let (Workspace { graph, open, .. }, mut goal) = (workspace, None);
        graph.begin(problem, &self.heuristic, context, observer, |start, state, h| {
            let is_goal = || rules.stops_at_goals && problem.is_goal(state);
            if early_goal_test && goal.is_none() && is_goal() {
                goal = Some(start);
            }
            open.push(start, rules.priority(start, C::ZERO, h, is_goal));
        })?;
        Ok(Iteration { goal_start: goal, levels: Levels::default() })
    }

    /// Runs or resumes the present iteration, and proves what it has shown, also at a pause.
    pub(super) fn run<P>(
        &mut self,
        problem: &P,
        context: &mut Context<C>,
        observer: &mut impl Observer<P::State, C>,
    ) -> Result<Option<NodeId>, Interrupt>
    where
        P: Problem<Cost = C>,
        H: Heuristic<P>,
        W: AsWorkspace<P::State, C, Store: Store<P>, Frontier: Frontier<C>>,
    {
        let mut iteration = match self.iteration {
            Some(iteration) => iteration,
            None => self.begin_iteration(problem, context, observer)?,
        };
        let (heuristic, workspace) = (&self.heuristic, self.workspace.get_mut());
        let result = match iteration.goal_start {
            Some(start) => Ok(Some(start)),
            None => {
                best_first_search(problem, heuristic, &self.rules, workspace, context, observer)
            }
        };
        context.note_bytes(workspace.graph.bytes() + workspace.open.frontier.bytes());
        let goal = result.as_ref().ok().copied().flatten();
        self.prove_lower_bound(problem, goal, &mut iteration.levels, context);
        self.iteration = Some(iteration);
        result
    }

    /// Proves the bound that follows from the node that was last taken as the best.
    fn prove_lower_bound<P>(
        &self,
        problem: &P,
        goal: Option<NodeId>,
        levels: &mut Levels,
        context: &mut Context<C>,
    ) where
        P: Problem<Cost = C>,
        H: Heuristic<P>,
        W: AsWorkspace<P::State, C, Store: Store<P>, Frontier: Frontier<C>>,
    {
        let Workspace { graph, open, .. } = self.workspace.get();
        let discipline = W::Frontier::DISCIPLINE;
        // Dominance and reopening favour cheap paths over short ones, and so disturb the levels.
        let goes_by_levels = D::FAMILY == Family::BreadthFirst
            && matches!(discipline, Discipline::LowestFirst | Discipline::OldestFirst)
            && W::Store::EXACT
            && graph.reopening == Reopening::Never;
        if goes_by_levels {
            if let Some(goal) = goal {
                context.prove_steps(problem, levels.depth(graph.nodes(), goal));
            } else if let Some(best) = open.chosen {
                // No state at the depth of the best node is a goal, since all have been tested.
                context.prove_steps(problem, levels.depth(graph.nodes(), best) + 1);
            }
        } else if let Some(best) = open.chosen.filter(|_| D::REOPENS && discipline.follows_keys()) {
            // With reopening, some node of an optimal path is always open with its optimal *g*. So
            // any key that has ever been the lowest bounds the optimum, and the chosen node's has.
            let h = self.heuristic.estimate(problem, graph[best].state());
            let key = self.rules.order.priority(best, graph[best].g(), h).key;
            // A key that has overflowed says nothing about the true one.
            if cost::fits(key) {
                context.prove(self.rules.order.lower_bound(key));
            }
        }
    }
}

impl Levels {
    /// The depth of `node` in a breadth-first search, if no deeper node has been asked about.
    ///
    /// Nodes are numbered level by level, so a level is the run of nodes with parents in the one before.
    /// Counting the ancestors instead would make a search that pauses often take quadratic time.
    fn depth<S, C>(&mut self, nodes: &[Node<S, C>], node: NodeId) -> usize {
        while node.index() >= self.nodes && self.count < nodes.len() {
            let known = self.nodes;
            let is_in_levels = |node: &Node<S, C>| node.parent().is_none_or(|p| p.index() < known);
            (self.count, self.nodes) = (self.count + 1, nodes.partition_point(is_in_levels));
        }
        self.count - 1
    }
}

impl<P, D, H, W> Algorithm<P> for BestFirst<P::Cost, D, H, W>
where
    P: Problem,
    D: Order<P::Cost> + Clone,
    H: Heuristic<P>,
    W: AsWorkspace<P::State, P::Cost, Store: Store<P>, Frontier: Frontier<P::Cost>>,
{
    fn begin(
        &mut self,
        _: &P,
        _: &mut Context<P::Cost>,
        _: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        if let Some(anytime) = &self.anytime {
            self.rules.order = anytime.first.clone();
        }
        (self.iteration, self.must_reopen) = (None, false);
        Ok(self.rules.order.validate()?)
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt> {
        let goal = loop {
            if let Some(goal) = self.run(problem, context, observer)? {
                break goal;
            }
            // A path may have overflowed only because a cheaper path to one of its states was
            // ignored. In that case the search is repeated, with reopening.
            let could_reopen = self.workspace.get().graph.reopening == Reopening::IfCheaper;
            if could_reopen || context.least_overflow.is_none() {
                return Ok(Progress::Exhausted);
            }
            (self.iteration, self.must_reopen, context.least_overflow) = (None, true, None);
        };
        let path = self.workspace.get().graph.path(goal);
        let next = self.anytime.as_ref().and_then(|anytime| (anytime.next)(&self.rules.order));
        let Some(order) = next else { return Ok(Progress::Solved { path }) };
        (self.rules.order, self.iteration) = (order, None);
        Ok(Progress::Improved { path })
    }

    fn partial(&self, _: &P) -> Option<Vec<P::State>> {
        let Workspace { graph, open, .. } = self.workspace.get();
        let best = open.chosen.filter(|_| graph.start_has_zero_estimate());
        best.map(|best| graph.path(best)).or_else(|| graph.partial_path())
    }
}

impl<C, D: fmt::Debug, H, W> fmt::Debug for BestFirst<C, D, H, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BestFirst").field("order", &self.rules.order).finish_non_exhaustive()
    }
}
