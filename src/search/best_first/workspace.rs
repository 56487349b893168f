//! The memory of a best-first search, apart from the search.

use alloc::boxed::Box;
use core::{fmt, hash::BuildHasher};

use crate::{
    cost::Cost,
    frontier::{Buckets, Frontier},
    problem::Problem,
    search::kernel::{Batching, Context, Expander, OpenList, Reopening, SearchGraph},
    store::{Dense, Hashed, Mixed, Pareto, Slots},
};

/// The workspace that a search on `P` starts out with, given its frontier `F`.
pub type WorkspaceOf<P, F = Buckets<<P as Problem>::Cost>> =
    Workspace<<P as Problem>::State, <P as Problem>::Cost, Hashed, F>;

/// The allocations of a best-first or bidirectional search, kept so that the next query needs none.
///
/// It is tied to the state and cost types alone, so the problem may change between queries. `T` is
/// the store and `F` the frontier, which must be the algorithm's: [`Fifo`](crate::frontier::Fifo)
/// for `bfs`, [`Lifo`](crate::frontier::Lifo) for `dfs`, [`Fringe`](crate::frontier::Fringe) for
/// `fringe`, and the default for the others.
///
/// ```
/// use heurist::{Workspace, problem, ucs};
///
/// let mut workspace = Workspace::new();
/// for goal in [10, 20, 30] {
///     let query = problem::from_fn(0, |&n| [(n + 1, 1)], |&n| n == goal);
///     assert_eq!(ucs(&query).reuse(&mut workspace).run()?.cost(), Some(goal));
/// }
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[derive(Clone)]
pub struct Workspace<S, C, T = Hashed, F = Buckets<C>> {
    pub(in crate::search) graph: SearchGraph<S, C, T>,
    pub(super) open: OpenList<F>,
    pub(super) expander: Expander<S, C>,
    /// The side of a bidirectional search that begins at the goals, once one has run here.
    backward: Option<Box<Half<S, C, T, F>>>,
}

/// The graph and the open list of one side of a bidirectional search.
type Half<S, C, T, F> = (SearchGraph<S, C, T>, OpenList<F>);
/// Both halves, forward first, and the expander that they share.
type Sides<'a, S, C, T, F> =
    ([(&'a mut SearchGraph<S, C, T>, &'a mut OpenList<F>); 2], &'a mut Expander<S, C>);

impl<S, C, T, F> Workspace<S, C, T, F> {
    pub(super) fn of(store: T, frontier: F) -> Self {
        let (graph, open) = (SearchGraph::with_store(store), OpenList::new(frontier));
        Self { graph, open, expander: Expander::new(), backward: None }
    }

    /// Replaces the frontier.
    pub fn frontier<G: Frontier<C>>(self, frontier: G) -> Workspace<S, C, T, G>
    where
        C: Cost,
    {
        let Self { graph, expander, .. } = self;
        Workspace { graph, open: OpenList::new(frontier), expander, backward: None }
    }

    /// Empties the open list and sets the options of the next search, which then begins the graph.
    pub(in crate::search) fn prepare(
        &mut self,
        reopening: Reopening,
        batching: Batching,
        context: &Context<C>,
    ) where
        S: Clone + Eq,
        C: Cost,
        T: Slots,
        F: Frontier<C>,
    {
        self.open.clear();
        // What an earlier search left allocated must not count against this one.
        let backward = self.backward.as_deref().map(|(graph, open)| graph.bytes_with(open));
        let kept =
            self.open.memory().peak_within(0) + self.expander.bytes() + backward.unwrap_or(0);
        if kept > context.meter.memory_limit() / 4 {
            self.open.frontier.release();
            (self.expander, self.backward) = (Expander::new(), None);
        }
        (self.graph.reopening, self.expander.batching) = (reopening, batching);
    }

    #[inline]
    pub(in crate::search) fn sides(&mut self) -> Sides<'_, S, C, T, F>
    where
        T: Default,
        F: Default,
    {
        let (graph, open) = &mut **self.backward.get_or_insert_default();
        ([(&mut self.graph, &mut self.open), (graph, open)], &mut self.expander)
    }
}

impl<S, C, F: Default> Workspace<S, C, Hashed, F> {
    /// An empty workspace that finds states by their hash.
    #[must_use]
    pub fn new() -> Self {
        Self::of(Hashed::default(), F::default())
    }
}

impl<S, C, F: Default> Workspace<S, C, Dense, F> {
    /// An empty workspace for [`Indexed`](crate::problem::Indexed) problems.
    #[must_use]
    pub fn dense() -> Self {
        Self::of(Dense::default(), F::default())
    }
}

impl<S, C, B, F> Workspace<S, C, Hashed<B>, F> {
    /// Hashes states with `hasher`.
    pub fn hasher<N: BuildHasher>(self, hasher: N) -> Workspace<S, C, Hashed<Mixed<N>>, F> {
        Workspace::of(Hashed::with_hasher(hasher), self.open.frontier)
    }

    /// Drops states by the problem's [`Dominance`](crate::problem::Dominance) relation.
    pub fn dominance(self) -> Workspace<S, C, Pareto<B>, F> {
        Workspace::of(Pareto::hashing_like(self.graph.registry.store), self.open.frontier)
    }
}

impl<S, C, T: Default, F: Default> Default for Workspace<S, C, T, F> {
    fn default() -> Self {
        Self::of(T::default(), F::default())
    }
}

impl<S, C, T, F> fmt::Debug for Workspace<S, C, T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace")
            .field("states", &self.graph.nodes().len())
            .finish_non_exhaustive()
    }
}

/// A [`Workspace`], owned or borrowed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a workspace for states `{S}` and costs `{C}`",
    note = "pass a `Workspace` or `&mut Workspace` whose state and cost types are the problem's"
)]
pub trait AsWorkspace<S, C> {
    type Store;
    type Frontier;

    fn get(&self) -> &Workspace<S, C, Self::Store, Self::Frontier>;

    fn get_mut(&mut self) -> &mut Workspace<S, C, Self::Store, Self::Frontier>;
}

impl<S, C, T, F> AsWorkspace<S, C> for Workspace<S, C, T, F> {
    type Store = T;
    type Frontier = F;

    fn get(&self) -> &Self {
        self
    }

    fn get_mut(&mut self) -> &mut Self {
        self
    }
}

impl<S, C, T, F> AsWorkspace<S, C> for &mut Workspace<S, C, T, F> {
    type Store = T;
    type Frontier = F;

    fn get(&self) -> &Workspace<S, C, T, F> {
        self
    }

    fn get_mut(&mut self) -> &mut Workspace<S, C, T, F> {
        self
    }
}
