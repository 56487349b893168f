//! The trait through which an algorithm gets the builder and the report.

use alloc::vec::Vec;

use super::{Context, Interrupt, SearchGraph};
use crate::{
    problem::Problem,
    search::{Limit, Observer, SearchError, Solution, SolutionOf},
};

/// A search algorithm that can solve the problem `P`.
///
/// An algorithm does not write its report. It hands over plans, which are replayed against the
/// problem, and [lower bounds](Context::prove). A plan is optimal only once a bound reaches its cost.
///
/// ```
/// use heurist::frontier::{Buckets, Priority};
/// use heurist::search::kernel::*;
/// use heurist::{Cost, Heuristic, Observer, Problem, Search, heuristic::Zero, problem};
///
/// struct PlainAStar<P: Problem, H> {
///     heuristic: H,
///     graph: SearchGraph<P::State, P::Cost>,
///     open: OpenList<Buckets<P::Cost>>,
///     expander: Expander<P::State, P::Cost>,
/// }
///
/// impl<P: Problem, H: Heuristic<P>> Algorithm<P> for PlainAStar<P, H> {
///     fn begin(
///         &mut self,
///         problem: &P,
///         context: &mut Context<P::Cost>,
///         observer: &mut impl Observer<P::State, P::Cost>,
///     ) -> Result<(), Interrupt> {
///         let Self { heuristic, graph, open, .. } = self;
///         open.clear();
///         graph.begin(problem, heuristic, context, observer, |start, _, h| {
///             open.push(start, Priority::by_costs(h, h));
///         })
///     }
///
///     fn advance(
///         &mut self,
///         problem: &P,
///         context: &mut Context<P::Cost>,
///         observer: &mut impl Observer<P::State, P::Cost>,
///     ) -> Result<Progress<P::State>, Interrupt> {
///         let Self { heuristic, graph, open, expander } = self;
///         while let Some(node) = open.best(graph, context) {
///             if problem.is_goal(graph[node].state()) {
///                 context.prove(graph[node].g());
///                 return Progress::solved(problem, graph.path(node));
///             }
///             for successor in expander.expand(problem, node, graph, open, context, observer)? {
///                 let insertion = graph.insert(problem, heuristic, successor, context, observer)?;
///                 if let Insertion::Opened { node, g, h, .. } = insertion {
///                     open.push(node, Priority::by_costs(g.plus(h), h));
///                 }
///             }
///         }
///         Ok(Progress::exhausted(graph))
///     }
///
///     fn partial(&self, _: &P) -> Option<Vec<P::State>> {
///         self.graph.partial_path()
///     }
/// }
///
/// let stairs = problem::from_fn(0, |&n| [(n + 1, 2), (n + 2, 3)], |&n| n == 5);
/// let (graph, open, expander) = (SearchGraph::new(), OpenList::default(), Expander::batched());
/// let mut search = Search::new(&stairs, PlainAStar { heuristic: Zero, graph, open, expander });
/// let report = search.run()?;
/// assert_eq!((report.cost(), report.is_optimal()), (Some(8), true));
///
/// let start = &search.algorithm().graph.nodes()[0];
/// assert!(start.is_closed() && start.parent().is_none());
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub trait Algorithm<P: Problem> {
    /// Whether it takes negative steps, so that not even zero is a lower bound until it is proven.
    #[doc(hidden)]
    fn allows_negative_steps(&self) -> bool {
        false
    }

    /// Forgets any earlier search, and prepares a new one.
    ///
    /// # Errors
    ///
    /// After a pause, the next run calls this again.
    fn begin(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt>;

    /// Searches up to the next plan, or to the end.
    ///
    /// # Errors
    ///
    /// After a pause, the next run calls this again, and it must go on where it was.
    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt>;

    /// The states of the report's [partial path](crate::Report::partial); by default there is none.
    fn partial(&self, _problem: &P) -> Option<Vec<P::State>> {
        None
    }

    /// Finds the actions and the cost of a `path` that this algorithm has given.
    #[doc(hidden)]
    fn replay(&self, problem: &P, path: Vec<P::State>) -> Result<SolutionOf<P>, SearchError> {
        Solution::through(problem, path)
    }
}

/// What an [`Algorithm`] has found. Its constructors check what they can of the claim.
///
/// ```
/// use heurist::search::kernel::*;
/// use heurist::{Observer, Problem, Search, heuristic::Zero, problem};
///
/// /// Depth-first branch and bound, on a stack of paths with their costs.
/// struct BranchAndBound<S>(Vec<(Vec<S>, u32)>);
///
/// impl<P: Problem<Cost = u32>> Algorithm<P> for BranchAndBound<P::State> {
///     fn begin(
///         &mut self,
///         problem: &P,
///         context: &mut Context<u32>,
///         observer: &mut impl Observer<P::State, u32>,
///     ) -> Result<(), Interrupt> {
///         self.0.clear();
///         context.starts(problem, &Zero, |_, start, _| self.0.push((vec![start], 0)))?;
///         context.begin_iteration(observer);
///         Ok(())
///     }
///
///     fn advance(
///         &mut self,
///         problem: &P,
///         context: &mut Context<u32>,
///         observer: &mut impl Observer<P::State, u32>,
///     ) -> Result<Progress<P::State>, Interrupt> {
///         // A path leaves the stack only after its expansion, so that a pause loses nothing.
///         while let Some((path, g)) = self.0.last().cloned() {
///             let (state, mut longer) = (&path[path.len() - 1], Vec::new());
///             if context.admits(g) {
///                 if problem.is_goal(state) {
///                     assert!(g < context.incumbent());
///                     return Progress::improved(problem, path);
///                 }
///                 context.expand(problem, state, g, observer, |_, next, _, g| {
///                     longer.push(([&path[..], &[next]].concat(), g));
///                 })?;
///             }
///             self.0.pop();
///             self.0.extend(longer);
///             context.note_frontier(self.0.len());
///         }
///         Ok(Progress::exhausted_unchecked())
///     }
/// }
///
/// let stairs = problem::from_fn(0, |&n| [(n + 2, 3), (n + 1, 2)], |&n| n >= 4);
/// let report = Search::new(&stairs, BranchAndBound(Vec::new())).run()?;
/// assert_eq!((report.cost(), report.is_optimal()), (Some(6), true));
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Progress<S> {
    /// It found a plan, and is done.
    #[non_exhaustive]
    Solved {
        /// The plan's states.
        path: Vec<S>,
    },
    /// It found a plan, and can look for a cheaper one.
    #[non_exhaustive]
    Improved {
        /// The plan's states.
        path: Vec<S>,
    },
    /// It has tried every path, except those that the [`Context`] knows to be pruned.
    #[non_exhaustive]
    Exhausted,
    /// It is done, but this limit of its own kept it from trying every path.
    GaveUp(Limit),
}

impl<S: Eq> Progress<S> {
    /// The search ends with the plan through the states of `path`.
    ///
    /// # Errors
    ///
    /// [`SearchError::NotAPlan`], unless the path leads from a start to a goal.
    pub fn solved(problem: &impl Problem<State = S>, path: Vec<S>) -> Result<Self, Interrupt> {
        check_ends(problem, path).map(|path| Self::Solved { path })
    }

    /// The search has a plan, and goes on. From now on the context [admits](Context::admits) only
    /// paths that can beat it.
    ///
    /// # Errors
    ///
    /// As for [`solved`](Self::solved).
    pub fn improved(problem: &impl Problem<State = S>, path: Vec<S>) -> Result<Self, Interrupt> {
        check_ends(problem, path).map(|path| Self::Improved { path })
    }

    /// Nothing is left to expand, so the best plan is optimal, or else there is no plan.
    ///
    /// If a node of `graph` is still open, that is not proven, and the search gives up with
    /// [`Limit::Width`] instead.
    #[must_use]
    pub fn exhausted<C, T>(graph: &SearchGraph<S, C, T>) -> Self {
        let is_closed = graph.nodes().iter().all(|node| node.is_closed());
        if is_closed { Self::Exhausted } else { Self::GaveUp(Limit::Width) }
    }

    /// [`exhausted`](Self::exhausted), on the word of an algorithm that keeps no search graph.
    #[must_use]
    pub fn exhausted_unchecked() -> Self {
        Self::Exhausted
    }
}

fn check_ends<P: Problem>(problem: &P, path: Vec<P::State>) -> Result<Vec<P::State>, Interrupt> {
    let mut leaves_a_start = false;
    problem.starts(|start| leaves_a_start |= path.first() == Some(&start));
    let reaches_a_goal = path.last().is_some_and(|last| problem.is_goal(last));
    if leaves_a_start && reaches_a_goal { Ok(path) } else { Err(SearchError::NotAPlan.into()) }
}
