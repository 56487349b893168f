//! The searches that are one loop over a frontier, and their options.

pub(super) mod order;
mod sweep;
mod workspace;

use alloc::vec::Vec;
use core::{fmt, hash::BuildHasher};

pub(super) use self::workspace::Memory;
pub use self::workspace::Workspace;
use self::{
    order::Order,
    sweep::{Cursor, Sweep},
};
use super::{
    Observer, Search, SearchError,
    builder::{CostOf, StateOf},
    context::{Context, Drive, Progress},
};
use crate::{
    cost::Cost,
    frontier::{Buckets, Frontier},
    heuristic::Heuristic,
    problem::{Dominance, Indexed, Problem, ProblemRef},
    store::{Dense, Hashed, Mixed, Pareto, Store},
};

/// Which of the nodes with the best key is expanded first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TieBreak {
    /// The one with the lowest estimate, then a recent one. A large search may bend this a little,
    /// to expand nodes with equal keys together.
    #[default]
    Deepest,
    /// Exactly the one that was reached first.
    InsertionOrder,
}

/// The algorithm behind [`bfs`](crate::bfs), [`dfs`](crate::dfs), [`ucs`](crate::ucs),
/// [`greedy`](crate::greedy), [`astar`](crate::astar) and [`weighted_astar`](crate::weighted_astar).
///
/// To store such a search, name it through an alias such as [`AStar`](super::AStar).
pub struct BestFirst<C, D, H, W> {
    pub(super) order: D,
    heuristic: H,
    pub(super) workspace: W,
    tie_break: TieBreak,
    cursor: Cursor<C>,
}

/// The workspace that a search on `P` starts out with.
pub(super) type Fresh<P, F = Buckets<<P as Problem>::Cost>> =
    Workspace<<P as Problem>::State, <P as Problem>::Cost, Hashed, F>;

impl<C: Cost, D, H, W> BestFirst<C, D, H, W> {
    pub(super) fn new(order: D, heuristic: H, workspace: W) -> Self {
        Self { order, heuristic, workspace, tie_break: TieBreak::Deepest, cursor: Cursor::new() }
    }

    fn map_workspace<V>(self, change: impl FnOnce(W) -> V) -> BestFirst<C, D, H, V> {
        let Self { order, heuristic, workspace, tie_break, cursor } = self;
        BestFirst { order, heuristic, workspace: change(workspace), tie_break, cursor }
    }
}

/// A best-first search with the workspace `W`.
type Using<R, D, H, W, O> = Search<R, BestFirst<CostOf<R>, D, H, W>, O>;
/// A best-first search that owns its store `T` and its frontier `F`.
type Owning<R, D, H, T, F, O> = Using<R, D, H, Workspace<StateOf<R>, CostOf<R>, T, F>, O>;

/// Options of the best-first searches.
impl<R: ProblemRef, D, H, W, O> Using<R, D, H, W, O> {
    /// Chooses between nodes with equal keys. Frontiers that go by arrival have no ties.
    pub fn tie_break(self, tie_break: TieBreak) -> Self {
        self.reconfigure(|algorithm| BestFirst { tie_break, ..algorithm })
    }

    /// Ends the search and gives its workspace back, for [`reuse`](Self::reuse) by another.
    pub fn into_workspace(self) -> W {
        self.into_algorithm().workspace
    }
}

/// Where the best-first searches keep their states.
impl<R: ProblemRef, D, H, T, F, O> Owning<R, D, H, T, F, O> {
    /// Replaces the frontier. The report claims only what its [order](Frontier::DISCIPLINE) proves.
    pub fn frontier<G: Frontier<CostOf<R>>>(self, frontier: G) -> Owning<R, D, H, T, G, O> {
        self.reconfigure(|algorithm| algorithm.map_workspace(|own| own.frontier(frontier)))
    }

    /// Finds states by their [index](Indexed), in an array that is allocated for this search.
    ///
    /// For many short queries, [`reuse`](Self::reuse) a [`Workspace::dense`].
    pub fn dense(self) -> Owning<R, D, H, Dense, F, O>
    where
        R::Problem: Indexed,
    {
        self.reconfigure(|algorithm| {
            algorithm.map_workspace(|own| Workspace::of(Dense::default(), own.frontier))
        })
    }

    /// Searches in a [`Workspace`], with its store and its frontier. Lend it as `&mut workspace`,
    /// or give it by value and take it back with [`into_workspace`](Self::into_workspace).
    pub fn reuse<W>(self, workspace: W) -> Using<R, D, H, W, O>
    where
        W: Memory<StateOf<R>, CostOf<R>, Frontier = F>,
    {
        self.reconfigure(|algorithm| algorithm.map_workspace(|_| workspace))
    }
}

/// Options of the best-first searches that hash their states.
impl<R: ProblemRef, D, H, B, F, O> Owning<R, D, H, Hashed<B>, F, O> {
    /// Hashes states with `hasher`, followed by the [finishing mix](Mixed).
    pub fn hasher<N: BuildHasher>(self, hasher: N) -> Owning<R, D, H, Hashed<Mixed<N>>, F, O> {
        self.reconfigure(|algorithm| algorithm.map_workspace(|own| own.hasher(hasher)))
    }

    /// Drops each state that another one [dominates](Dominance) at no greater cost.
    pub fn dominance(self) -> Owning<R, D, H, Pareto<B>, F, O>
    where
        R::Problem: Dominance,
    {
        self.reconfigure(|algorithm| algorithm.map_workspace(Workspace::dominance))
    }
}

impl<P, D, H, W> Drive<P> for BestFirst<P::Cost, D, H, W>
where
    P: Problem,
    D: Order,
    H: Heuristic<P>,
    W: Memory<P::State, P::Cost, Store: Store<P>, Frontier: Frontier<P::Cost>>,
{
    fn begin(&mut self, problem: &P, context: &mut Context<P::Cost>) -> Result<(), SearchError> {
        // A path that is found first may break a cost bound that a later one would have kept.
        let reopens = context.is_bounded();
        let Self { order, ref heuristic, tie_break, .. } = *self;
        let sweep = Sweep { problem, heuristic, order, tie_break };
        sweep.begin(self.workspace.get_mut(), &mut self.cursor, context, reopens)
    }

    fn advance<O: Observer<P::State, P::Cost>>(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut O,
    ) -> Result<Progress<P::State>, SearchError> {
        let Self { order, ref heuristic, tie_break, .. } = *self;
        let sweep = Sweep { problem, heuristic, order, tie_break };
        sweep.advance(self.workspace.get_mut(), &mut self.cursor, context, observer)
    }

    fn partial(&self, _: &P) -> Option<Vec<P::State>> {
        self.cursor.most_promising().map(|node| self.workspace.get().registry.path(node))
    }
}

impl<C, D: fmt::Debug, H, W> fmt::Debug for BestFirst<C, D, H, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BestFirst").field("order", &self.order).finish_non_exhaustive()
    }
}
