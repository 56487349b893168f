//! The searches that are one loop over a frontier, and their options.

mod batch;
mod distances;
pub(super) mod order;
mod sweep;
mod traversal;
mod workspace;

use alloc::vec::Vec;
use core::{fmt, hash::BuildHasher, mem};

pub(super) use self::workspace::Memory;
pub use self::{distances::Distances, traversal::Traversal, workspace::Workspace};
use self::{
    order::Order,
    sweep::{Aim, Cursor, Halt, Sweep},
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
    /// One with the lowest estimate, a goal first; in a greedy search, a recent one. It is the same in
    /// every run. A large search may bend this a little, to expand nodes with equal keys together.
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
    first_order: D,
    order: D,
    heuristic: H,
    workspace: W,
    tie_break: TieBreak,
    aim: Aim,
    /// Whether the next pass has yet to be set up.
    between_passes: bool,
    cursor: Cursor<C>,
}

/// The workspace that a search on `P` starts out with, given its frontier `F`.
pub type WorkspaceOf<P, F = Buckets<<P as Problem>::Cost>> =
    Workspace<<P as Problem>::State, <P as Problem>::Cost, Hashed, F>;

impl<C: Cost, D: Copy, H, W> BestFirst<C, D, H, W> {
    pub(super) fn new(order: D, heuristic: H, workspace: W) -> Self {
        Self {
            first_order: order,
            order,
            heuristic,
            workspace,
            tie_break: TieBreak::Deepest,
            aim: Aim::Goal,
            between_passes: true,
            cursor: Cursor::new(),
        }
    }

    fn map_workspace<V>(self, change: impl FnOnce(W) -> V) -> BestFirst<C, D, H, V> {
        let Self { first_order, heuristic, workspace, tie_break, .. } = self;
        BestFirst { tie_break, ..BestFirst::new(first_order, heuristic, change(workspace)) }
    }

    /// Searches up to the next node that it aims at, or to a limit or the end.
    fn resume<P>(
        &mut self,
        problem: &P,
        context: &mut Context<C>,
        observer: &mut impl Observer<P::State, C>,
    ) -> Result<Halt, SearchError>
    where
        P: Problem<Cost = C>,
        D: Order,
        H: Heuristic<P>,
        W: Memory<P::State, C, Store: Store<P>, Frontier: Frontier<C>>,
    {
        let Self { order, ref heuristic, tie_break, aim, .. } = *self;
        let sweep = Sweep { problem, heuristic, order, tie_break, aim };
        let (space, cursor) = (self.workspace.get_mut(), &mut self.cursor);
        if mem::take(&mut self.between_passes) {
            // A path that is found first may break a cost bound that a later one would have kept.
            let reopens = context.is_bounded() && aim == Aim::Goal;
            sweep.begin(space, cursor, context, reopens)?;
            if order.is_anytime() {
                context.begin_pass(observer);
            }
        }
        sweep.advance(space, cursor, context, observer)
    }
}

/// A best-first search with the workspace `W`.
type Using<R, D, H, W, O> = Search<R, BestFirst<CostOf<R>, D, H, W>, O>;
/// A best-first search that owns its store `T` and its frontier `F`.
type Owning<R, D, H, T, F, O> = Using<R, D, H, Workspace<StateOf<R>, CostOf<R>, T, F>, O>;

/// Options of the best-first searches.
impl<R: ProblemRef, D: Copy, H, W, O> Using<R, D, H, W, O> {
    /// Chooses between nodes with equal keys. Frontiers that go by arrival have no ties.
    pub fn tie_break(self, tie_break: TieBreak) -> Self {
        self.reconfigure(|algorithm| BestFirst { tie_break, ..algorithm })
    }

    /// Ends the search and gives its workspace back, for [`reuse`](Self::reuse) by another.
    pub fn into_workspace(self) -> W {
        self.algorithm.workspace
    }
}

/// Where the best-first searches keep their states.
impl<R: ProblemRef, D: Copy, H, T, F, O> Owning<R, D, H, T, F, O> {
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
}

/// Reusing memory between best-first searches.
impl<R: ProblemRef, D: Copy, H, F, O> Owning<R, D, H, Hashed, F, O> {
    /// Searches in a [`Workspace`]. Lend it as `&mut workspace`, or give it by value and take it
    /// back with [`into_workspace`](Self::into_workspace).
    ///
    /// It brings its own store, so ask the workspace for `dense`, `hasher` or `dominance`.
    pub fn reuse<W>(self, workspace: W) -> Using<R, D, H, W, O>
    where
        W: Memory<StateOf<R>, CostOf<R>, Frontier = F, Store: Store<R::Problem>>,
    {
        self.reconfigure(|algorithm| algorithm.map_workspace(|_| workspace))
    }
}

/// Options of the best-first searches that hash their states.
impl<R: ProblemRef, D: Copy, H, B, F, O> Owning<R, D, H, Hashed<B>, F, O> {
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
    fn begin(&mut self, _: &P, _: &mut Context<P::Cost>) -> Result<(), SearchError> {
        (self.order, self.between_passes) = (self.first_order, true);
        Ok(())
    }

    fn advance<O: Observer<P::State, P::Cost>>(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut O,
    ) -> Result<Progress<P::State>, SearchError> {
        let path = match self.resume(problem, context, observer)? {
            Halt::Found(goal) => self.workspace.get().registry.path(goal),
            Halt::Limit(limit) => return Ok(Progress::Paused(limit)),
            Halt::Empty => return Ok(Progress::Exhausted),
        };
        let Some(order) = self.order.after_plan() else { return Ok(Progress::Solved(path)) };
        (self.order, self.between_passes) = (order, true);
        Ok(Progress::Improved(path))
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
