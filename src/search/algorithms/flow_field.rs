//! Flow fields: the next step towards a goal, for every state.

use alloc::vec::Vec;
use core::{fmt, hash::Hash};

use super::backward::BackwardGraph;
use crate::{
    cost::Cost,
    frontier::{Buckets, NodeId, Priority},
    problem::{Problem, ProblemRef, Reversible},
    search::{
        Algorithm, Limit, Observer, Search, SearchError, Stats,
        kernel::{Context, Interrupt, OpenList, Progress, SearchGraph},
        options::WithDense,
        status::Phase,
    },
    store::{Dense, Hashed, Node, Slots, Store},
};

/// Uniform-cost search from the goals backwards, to every state that can reach one.
///
/// [`field`](Search::field) gives the result as a table. To spread the work over frames,
/// [`advance`](Search::advance) the search under a limit first. Its report is the plan from the start.
///
/// | | |
/// |---|---|
/// | Complete | If finitely many states can reach a goal, or within [`max_cost`](Search::max_cost) |
/// | Optimal | Yes, from every state |
/// | Time | All those states |
/// | Memory | The same |
///
/// Choose it when many agents have the same goals.
///
/// ```
/// # #[cfg(feature = "grid")] {
/// use heurist::domains::grid::{Direction, Grid, Moves, Point, Route, Terrain};
/// use heurist::flow_field;
///
/// let hall = Grid::from_fn(1, 9, Moves::Orthogonal, |_| Terrain::Land)?;
/// let field = flow_field(&Route::new(&hall, Point::new(0, 0), Point::new(0, 4))?).field()?;
/// drop(hall);
/// assert_eq!(field.cost(&Point::new(0, 7)), Some(3));
/// assert_eq!(field.step(&Point::new(0, 7)), Some((&Direction::West, &Point::new(0, 6))));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn flow_field<P: Reversible, R: ProblemRef<Problem = P>>(
    problem: R,
) -> Search<R, FlowFieldSearch<P>> {
    Search::new(problem, FlowFieldSearch::new())
}

/// The algorithm of [`flow_field`], for naming a stored [`Search`]. `T` is the store.
pub struct FlowFieldSearch<P: Problem, T = Hashed> {
    tree: BackwardGraph<P, T>,
    open: OpenList<Buckets<P::Cost>>,
    /// For each node, the action that leads to its parent.
    actions: Vec<Option<P::Action>>,
}

impl<P: Problem, T: Default> FlowFieldSearch<P, T> {
    fn new() -> Self {
        Self { tree: BackwardGraph::default(), open: OpenList::default(), actions: Vec::new() }
    }
}

impl<P: Reversible, T: Store<P>> Algorithm<P> for FlowFieldSearch<P, T> {
    fn begin(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        self.open.clear();
        self.actions.clear();
        self.tree.begin(problem, context, observer)?;
        for goal in 0..self.tree.graph.nodes().len() as u32 {
            self.open.push(NodeId::new(goal), Priority::new(Cost::ZERO, 0));
            self.actions.push(None);
        }
        Ok(())
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt> {
        let Self { tree, open, actions } = self;
        while let Some(node) = open.best(&tree.graph, context) {
            let (lists, action) = (open.memory(), size_of::<Option<P::Action>>());
            context
                .set_aside(lists.bytes + actions.capacity() * action, lists.per_successor + action);
            tree.expand(problem, node, context, observer, |graph, earlier, action| {
                open.push(earlier, Priority::new(graph[earlier].g(), 0));
                match actions.get_mut(earlier.index()) {
                    Some(known) => *known = Some(action),
                    None => actions.push(Some(action)),
                }
            })?;
        }
        let mut starts = Vec::new();
        problem.starts(|start| starts.push(start));
        match tree.cheapest(problem, &starts) {
            Some(start) => Progress::solved(problem, tree.optimal_path(start, context)),
            None => Ok(Progress::exhausted(&tree.graph)),
        }
    }
}

impl<P: Problem> WithDense for FlowFieldSearch<P> {
    type Output = FlowFieldSearch<P, Dense>;

    fn with_dense(self) -> Self::Output {
        FlowFieldSearch::new()
    }
}

/// The [`FlowField`] of the problem `P`.
type FieldOf<P, T> =
    FlowField<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost, T>;

/// The result of [`flow_field`].
impl<P, R, T, O> Search<R, FlowFieldSearch<P, T>, O>
where
    P: Reversible,
    R: ProblemRef<Problem = P>,
    T: Store<P>,
    O: Observer<P::State, P::Cost>,
{
    /// Runs the search once more, and gives its table. At a limit, that holds the states which are
    /// nearest to the goals.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run), and if the cost of some state overflows.
    pub fn field(mut self) -> Result<FieldOf<P, T>, SearchError> {
        self.advance()?;
        let limit = match self.status.phase {
            Phase::Paused(limit) | Phase::PausedBeforeStart(limit) => Some(limit),
            _ => self.status.context.pruning_limit()?,
        };
        let (stats, FlowFieldSearch { tree, actions, .. }) = (self.stats(), self.runner.algorithm);
        Ok(FlowField { graph: tree.graph, actions, limit, stats })
    }
}

/// The cost to the nearest goal and the first step there, for each state `S`, in constant time.
///
/// It borrows nothing. [`flow_field`] makes one.
///
/// ```
/// use heurist::{Limit, flow_field, problem};
///
/// let countdown = problem::from_fn(9_usize, |&n| n.checked_sub(1).map(|next| (next, 2)), |&n| n == 0)
///     .reversible([0], |&n| (n < 9).then_some((n + 1, 2)))
///     .indexed(10, |&n| n);
/// let near = flow_field(&countdown).dense().max_cost(6).field()?;
/// assert_eq!((near.cost(3), near.step(3), near.cost(4)), (Some(6), Some((&(), &2)), None));
/// assert_eq!((near.iter().count(), near.stats().expanded, near.limit()), (4, 4, Some(Limit::Cost)));
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct FlowField<S, A, C, T = Hashed> {
    /// Its closed nodes are the table.
    graph: SearchGraph<S, C, T>,
    actions: Vec<Option<A>>,
    limit: Option<Limit>,
    stats: Stats,
}

impl<S: Eq + Hash, A, C: Cost> FlowField<S, A, C> {
    /// The cost of the cheapest plan from `state`, unless there is none or it is beyond a limit.
    pub fn cost(&self, state: &S) -> Option<C> {
        self.settled(self.node_of(state)?).map(Node::g)
    }

    /// The first action of that plan and the state that it leads to. There is none at a goal.
    pub fn step(&self, state: &S) -> Option<(&A, &S)> {
        self.step_of(self.node_of(state)?)
    }

    fn node_of(&self, state: &S) -> Option<NodeId> {
        self.graph.registry.store.get(self.graph.nodes(), state)
    }
}

impl<S, A, C: Cost> FlowField<S, A, C, Dense> {
    /// The cost of the cheapest plan from the state with this [`index`](crate::problem::Indexed::index), unless
    /// there is none or it is beyond a limit.
    pub fn cost(&self, index: usize) -> Option<C> {
        self.settled(self.node_at(index)).map(Node::g)
    }

    /// The first action of that plan and the state that it leads to. There is none at a goal.
    pub fn step(&self, index: usize) -> Option<(&A, &S)> {
        self.step_of(self.node_at(index))
    }

    fn node_at(&self, index: usize) -> NodeId {
        NodeId::new(self.graph.registry.store.guess(index as u64))
    }
}

impl<S, A, C: Cost, T> FlowField<S, A, C, T> {
    /// Each state with its cost and, unless it is a goal, its first action.
    pub fn iter(&self) -> impl Iterator<Item = (&S, C, Option<&A>)> {
        let nodes = self.graph.nodes().iter().zip(&self.actions);
        let settled = nodes.filter(|(node, _)| node.is_closed());
        settled.map(|(node, action)| (node.state(), node.g(), action.as_ref()))
    }

    /// The limit that kept some states out of the table, if one did.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// The work that it took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn settled(&self, node: NodeId) -> Option<&Node<S, C>> {
        self.graph.nodes().get(node.index()).filter(|node| node.is_closed())
    }

    fn step_of(&self, node: NodeId) -> Option<(&A, &S)> {
        let next = self.graph[self.settled(node)?.parent()?].state();
        Some((self.actions[node.index()].as_ref()?, next))
    }
}

impl<P: Problem, T> fmt::Debug for FlowFieldSearch<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlowFieldSearch").field("graph", &self.tree.graph).finish_non_exhaustive()
    }
}

impl<S, A, C, T> fmt::Debug for FlowField<S, A, C, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlowField")
            .field("limit", &self.limit)
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}
