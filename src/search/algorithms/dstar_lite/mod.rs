//! D* Lite.

mod open;

use alloc::vec::Vec;
use core::{fmt, mem};

use self::open::OpenNodes;
use super::backward::BackwardGraph;
use crate::{
    cost::{self, Cost},
    frontier::NodeId,
    problem::{Problem, ProblemRef, Reversible},
    search::{
        Algorithm, Limit, Observer, Search,
        kernel::{Context, Interrupt, Progress},
        options::WithDense,
        status::Phase,
    },
    store::{Dense, Hashed, Store},
};

/// D* Lite: keeps a plan optimal while its start moves and steps change, and repeats little work.
///
/// It is A* from the goals back to the start, so what it has learnt stays true as the start moves.
/// Between runs, call [`move_start`](Search::move_start), and after changing the problem,
/// [`steps_changed`](Search::steps_changed). When a step becomes costlier, the branch of the search
/// tree that used it is cut off, as in the variant D* Extra Lite. That allows steps that cost zero.
///
/// `estimate(problem, from, to)` must never exceed the cost from one state to another, whatever the
/// changes, and must obey the triangle inequality, as any geometric distance does.
///
/// | | |
/// |---|---|
/// | Complete | If finitely many states can reach a goal |
/// | Optimal | Yes |
/// | Time | That of A* at first; then about the states whose cost to a goal has changed |
/// | Memory | Every state that any run has reached |
///
/// Choose it when changes come near the start, as they do for a robot that discovers walls. It pays
/// where A* has to search widely, as in a maze. Where the estimate leads A* straight to the goal, or
/// after a change near a goal, a new A* search is faster. Each run has its own statistics.
///
/// ```
/// # #[cfg(feature = "grid")] {
/// use heurist::domains::grid::{Distance, Grid, Moves, OwnedRoute, Point, Terrain};
/// use heurist::dstar_lite;
///
/// let hall = Grid::from_fn(3, 50, Moves::Orthogonal, |_| Terrain::Land)?;
/// let route = OwnedRoute::new(hall, Point::new(1, 0), Point::new(1, 49))?;
/// let mut search = dstar_lite(Box::new(route), |route, &from, &to| {
///     Distance::Manhattan.between(route.grid(), from, to)
/// });
/// assert_eq!(search.run()?.cost(), Some(49));
///
/// let (here, wall) = (Point::new(1, 9), Point::new(1, 10));
/// search.move_start(here);
/// search.problem_mut().grid_mut().set_terrain(wall, Terrain::Wall)?;
/// search.steps_changed(search.problem().grid().around(wall));
/// assert_eq!(search.run()?.cost(), Some(42));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn dstar_lite<P, R, H>(problem: R, estimate: H) -> Search<R, DStarLite<P, H>>
where
    P: Reversible,
    R: ProblemRef<Problem = P>,
    H: Fn(&P, &P::State, &P::State) -> P::Cost,
{
    Search::new(problem, DStarLite::new(estimate, None))
}

/// The algorithm of [`dstar_lite`], for naming a stored [`Search`]. `H` is the type of the estimate,
/// which can be a function pointer, and `T` is the store.
//
// Two things hold whenever no repair is pending. A node's g is no less than the step to its parent
// plus the parent's g. No step into a closed node gives its origin a lower g than it has. A node
// that has been cut off is closed, with an infinite g and no parent.
pub struct DStarLite<P: Problem, H, T = Hashed> {
    tree: BackwardGraph<P, T>,
    open: OpenNodes<P, H>,
    /// The state that `move_start` has put in place of the problem's starts.
    moved_start: Option<P::State>,
    /// The states whose steps have changed.
    changed: Vec<P::State>,
    /// The nodes that have been cut off, and whose children have not.
    cut: Vec<NodeId>,
    /// The successors of both kinds, which may offer them a new way.
    border: Vec<NodeId>,
}

impl<P: Problem, H, T: Default> DStarLite<P, H, T> {
    fn new(estimate: H, moved_start: Option<P::State>) -> Self {
        let open = OpenNodes::new(estimate);
        let (changed, cut, border) = (Vec::new(), Vec::new(), Vec::new());
        Self { tree: BackwardGraph::default(), open, moved_start, changed, cut, border }
    }
}

/// Replanning with [`dstar_lite`].
impl<P: Reversible, R: ProblemRef<Problem = P>, H, T, O> Search<R, DStarLite<P, H, T>, O> {
    /// Makes `state` the start from now on, in place of the problem's. It may be any state.
    pub fn move_start(&mut self, state: P::State) {
        self.runner.algorithm.moved_start = Some(state);
        self.ask_again();
    }

    /// Names the states *out of which* some step is new, is gone, or has another cost.
    ///
    /// Naming too many is harmless, and leaving one out makes later reports void. After a change
    /// of the goals, [`restart`](Self::restart) the search.
    pub fn steps_changed(&mut self, states: impl IntoIterator<Item = P::State>) {
        self.runner.algorithm.changed.extend(states);
        self.ask_again();
    }

    /// Forgets the plan and the bounds, and keeps the search tree unless paths were dropped from it.
    fn ask_again(&mut self) {
        let is_whole = self.has_begun() && matches!(self.status.context.pruning_limit(), Ok(None));
        self.restart();
        if is_whole {
            self.status.phase = Phase::Paused(Limit::NotRun);
        }
    }
}

impl<P: Reversible, H> WithDense for DStarLite<P, H> {
    type Output = DStarLite<P, H, Dense>;

    fn with_dense(self) -> Self::Output {
        DStarLite::new(self.open.estimate, self.moved_start)
    }
}

impl<P, H, T> Algorithm<P> for DStarLite<P, H, T>
where
    P: Reversible,
    H: Fn(&P, &P::State, &P::State) -> P::Cost,
    T: Store<P>,
{
    fn begin(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        (self.changed, self.cut, self.border) = (Vec::new(), Vec::new(), Vec::new());
        self.open.starts.clear();
        match &self.moved_start {
            Some(start) => self.open.starts.push(start.clone()),
            None => problem.starts(|start| self.open.starts.push(start)),
        }
        self.tree.begin(problem, context, observer)?;
        Ok(self.open.rebuild(problem, self.tree.graph.nodes())?)
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt> {
        let Self { tree, open, moved_start, .. } = self;
        moved_start.iter().try_for_each(|start| open.move_to(problem, start))?;
        let left = tree.cheapest(problem, &open.starts).map(|start| tree.graph[start].g());
        if open.needs_rebuild(left.unwrap_or(Cost::ZERO), tree.graph.nodes().len()) {
            open.rebuild(problem, tree.graph.nodes())?;
        }
        self.repair(problem, context)?;

        let Self { tree, open, .. } = self;
        loop {
            let start = tree.cheapest(problem, &open.starts);
            let known = start.map_or(Cost::INFINITY, |start| tree.graph[start].g());
            let best = open.best_below(known, problem, tree.graph.nodes())?;
            let bound = best.map_or(known, |(_, f)| f);
            if bound < Cost::INFINITY {
                context.prove(bound);
                if !context.admits(bound) {
                    return Ok(Progress::GaveUp(Limit::Cost));
                }
            }
            let Some((node, _)) = best else {
                return Ok(match start {
                    Some(start) => Progress::Solved { path: tree.optimal_path(start, context) },
                    None => Progress::exhausted_unchecked(),
                });
            };

            open.account(context);
            let mut pushed = Ok(());
            tree.expand(problem, node, context, observer, |graph, earlier, _| {
                if let Err(error) = open.push(problem, earlier, &graph[earlier]) {
                    pushed = Err(error);
                }
            })?;
            pushed?;
        }
    }
}

impl<P, H, T> DStarLite<P, H, T>
where
    P: Reversible,
    H: Fn(&P, &P::State, &P::State) -> P::Cost,
    T: Store<P>,
{
    /// Cuts off each branch whose step towards the goal has become costlier, and reopens the nodes
    /// that a changed or cut state has a step to. Each such state counts as an expansion.
    fn repair(&mut self, problem: &P, context: &mut Context<P::Cost>) -> Result<(), Interrupt> {
        let Self { tree: BackwardGraph { graph, .. }, open, changed, cut, border, .. } = self;
        while let Some(state) = changed.last() {
            let node = graph.find(problem, state);
            let parent = node.and_then(|node| graph[node].parent());
            let mut through_parent = P::Cost::INFINITY;
            context.expand(problem, state, Cost::ZERO, &mut (), |_, next, step, _| {
                let Some(next) = graph.find(problem, &next) else { return };
                border.push(next);
                if Some(next) == parent {
                    through_parent = cost::min(through_parent, graph[next].g().plus(step));
                }
            })?;
            changed.pop();
            if let Some(node) =
                node.filter(|&it| parent.is_some() && graph[it].g() < through_parent)
            {
                graph.detach(node);
                cut.push(node);
            }
        }
        while let Some(&node) = cut.last() {
            let state = graph[node].state().clone();
            context.expand(problem, &state, Cost::ZERO, &mut (), |_, next, _, _| {
                let next = graph.find(problem, &next);
                border.extend(next.filter(|&next| graph[next].g() < Cost::INFINITY));
            })?;
            cut.pop();
            problem.predecessors(&state, |_, earlier, _| {
                let earlier = graph.find(problem, &earlier);
                if let Some(child) = earlier.filter(|&it| graph[it].parent() == Some(node)) {
                    graph.detach(child);
                    cut.push(child);
                }
            });
        }
        for node in mem::take(border) {
            if graph[node].is_closed() && graph[node].g() < Cost::INFINITY {
                graph.reopen(node);
                open.push(problem, node, &graph[node])?;
            }
        }
        Ok(())
    }
}

impl<P: Problem, H, T> fmt::Debug for DStarLite<P, H, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DStarLite").field("graph", &self.tree.graph).finish_non_exhaustive()
    }
}
