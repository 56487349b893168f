//! The reachable states, one at a time, in the order of a search.

use alloc::vec::Vec;
use core::{fmt, iter::FusedIterator};

use super::{
    options::Using,
    workspace::{AsWorkspace, Workspace},
};
use crate::{
    cost::Cost,
    frontier::{Frontier, NodeId},
    heuristic::Zero,
    problem::ProblemRef,
    search::{
        Limit, Observer, Search, SearchError, Stats,
        builder::{CostOf, StateOf},
        kernel::{Batching, Insertion, Interrupt, Order, Reopening, order::Family},
        status::Observed,
    },
    store::Store,
};

/// The searches without a heuristic, as ways to visit every state.
impl<R, D, W, O> Using<R, D, Zero, W, O>
where
    R: ProblemRef,
    D: Order<CostOf<R>>,
    W: AsWorkspace<StateOf<R>, CostOf<R>, Store: Store<R::Problem>, Frontier: Frontier<CostOf<R>>>,
    O: Observer<StateOf<R>, CostOf<R>>,
{
    /// Yields each reachable state with the cost of the path to it, and ignores goals.
    ///
    /// [`bfs`](crate::bfs) yields them by steps, [`ucs`](crate::ucs) by cost, and
    /// [`dfs`](crate::dfs) in preorder with the first successor first. A state is expanded only
    /// when the next one is asked for. The limits hold for the whole traversal.
    ///
    /// ```
    /// use heurist::{problem, ucs};
    ///
    /// let products = problem::from_fn(1, |&n| [(2 * n, n), (3 * n, 2 * n)], |_| false);
    /// let smallest = ucs(&products).traverse().take(7).map(|visit| Ok(visit?.0));
    /// assert_eq!(smallest.collect::<Result<Vec<_>, heurist::SearchError>>()?, [1, 2, 3, 4, 6, 8, 9]);
    /// # Ok::<(), heurist::SearchError>(())
    /// ```
    pub fn traverse(self) -> Traversal<R, D, W, O> {
        Traversal { search: self.ignoring_goals(), last: None, ended: false, limit: None }
    }
}

/// The iterator that [`Search::traverse`](crate::Search::traverse) returns.
#[must_use = "iterators are lazy"]
pub struct Traversal<R: ProblemRef, D, W, O = ()> {
    search: Using<R, D, Zero, W, O>,
    /// The node that was yielded last, and is expanded next.
    last: Option<NodeId>,
    ended: bool,
    limit: Option<Limit>,
}

impl<R: ProblemRef, D, W, O> Traversal<R, D, W, O> {
    /// Once the traversal has ended: the limit that kept it from some states, if one did.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.search.status.context.stats
    }
}

impl<R, D, W, O> Traversal<R, D, W, O>
where
    R: ProblemRef,
    D: Order<CostOf<R>>,
    W: AsWorkspace<StateOf<R>, CostOf<R>, Store: Store<R::Problem>, Frontier: Frontier<CostOf<R>>>,
    O: Observer<StateOf<R>, CostOf<R>>,
{
    /// Expands the last node, or at first opens the starts. Returns the next node.
    fn advance(&mut self) -> Result<Option<NodeId>, Interrupt> {
        let Search { problem, runner: Observed { algorithm, observer }, status, .. } =
            &mut self.search;
        let context = &mut status.context;
        let (problem, rules, workspace) =
            (&**problem, &algorithm.rules, algorithm.workspace.get_mut());
        // Preorder follows the first successor first, even if that is open already. On a stack,
        // the first has to be pushed last.
        let is_preorder = D::FAMILY == Family::DepthFirst;
        let priority = |node, g| rules.priority(node, g, Cost::ZERO, || false);

        if let Some(last) = self.last {
            let Workspace { graph, open, expander, .. } = &mut *workspace;
            let mut successors = expander.expand(problem, last, graph, open, context, observer)?;
            while let Some(next) =
                if is_preorder { successors.next_back() } else { successors.next() }
            {
                let insertion = graph.insert(problem, &Zero, next, context, observer)?;
                if let Insertion::Opened { node, g, .. } = insertion {
                    open.push(node, priority(node, g));
                }
            }
        } else {
            rules.order.validate()?;
            let reopening = if D::REOPENS { Reopening::IfCheaper } else { Reopening::Never };
            workspace.prepare(
                if is_preorder { Reopening::IfOpen } else { reopening },
                Batching::None,
                context,
            );
            let mut starts = Vec::new();
            workspace
                .graph
                .begin(problem, &Zero, context, observer, |start, _, _| starts.push(start))?;
            if is_preorder {
                starts.reverse();
            }
            starts
                .into_iter()
                .for_each(|start| workspace.open.push(start, priority(start, Cost::ZERO)));
        }
        self.last = workspace.open.best(&workspace.graph, context);
        Ok(self.last)
    }
}

impl<R, D, W, O> Iterator for Traversal<R, D, W, O>
where
    R: ProblemRef,
    D: Order<CostOf<R>>,
    W: AsWorkspace<StateOf<R>, CostOf<R>, Store: Store<R::Problem>, Frontier: Frontier<CostOf<R>>>,
    O: Observer<StateOf<R>, CostOf<R>>,
{
    type Item = Result<(StateOf<R>, CostOf<R>), SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let next = self.advance();
        let (algorithm, context) = (&self.search.runner.algorithm, &mut self.search.status.context);
        context.meter.publish(context.stats.expanded);
        let end = match next {
            Ok(Some(node)) => {
                let node = &algorithm.workspace.get().graph[node];
                return Some(Ok((node.state.clone(), node.g)));
            }
            Ok(None) => context.pruning_limit(),
            Err(Interrupt::Paused(limit)) => Ok(Some(limit)),
            Err(Interrupt::Failed(error)) => Err(error),
        };
        self.ended = true;
        end.map(|limit| self.limit = limit).err().map(Err)
    }
}

impl<R: ProblemRef, D, W, O> FusedIterator for Traversal<R, D, W, O> where Self: Iterator {}

impl<R: ProblemRef, D, W, O> fmt::Debug for Traversal<R, D, W, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Traversal").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
