//! The builder's methods for the best-first searches.

use core::hash::BuildHasher;

use super::{
    algorithm::BestFirst,
    search::TieBreak,
    workspace::{AsWorkspace, Workspace},
};
use crate::{
    frontier::Frontier,
    problem::{Problem, ProblemRef},
    search::{
        Search,
        builder::{CostOf, StateOf},
        options::{WithDense, WithDominance, WithWorkspace},
    },
    store::{Dense, Hashed, Mixed, Pareto, Store},
};

/// A best-first search with the workspace `W`.
pub(super) type Using<R, D, H, W, O> = Search<R, BestFirst<CostOf<R>, D, H, W>, O>;
/// A best-first search that owns its store `T` and its frontier `F`.
type Owning<R, D, H, T, F, O> = Using<R, D, H, Workspace<StateOf<R>, CostOf<R>, T, F>, O>;

/// Options of the best-first searches.
impl<R: ProblemRef, D, H, W, O> Using<R, D, H, W, O> {
    /// Chooses between nodes with equal keys. Frontiers that go by arrival have no ties.
    pub fn tie_break(self, tie_break: TieBreak) -> Self {
        self.reconfigure(|mut algorithm| {
            algorithm.rules.tie_break = tie_break;
            algorithm
        })
    }

    /// Ends the search and gives its workspace back, for [`reuse`](Self::reuse) by another.
    pub fn into_workspace(self) -> W {
        self.runner.algorithm.workspace
    }
}

/// Where the best-first searches keep their states.
impl<R: ProblemRef, D, H, T, F, O> Owning<R, D, H, T, F, O> {
    /// Replaces the frontier. The report claims only what its [order](Frontier::DISCIPLINE) proves.
    pub fn frontier<G: Frontier<CostOf<R>>>(self, frontier: G) -> Owning<R, D, H, T, G, O> {
        self.reconfigure(|algorithm| algorithm.map_workspace(|own| own.frontier(frontier)))
    }
}

impl<S, C, D, H, T, F> WithDense for BestFirst<C, D, H, Workspace<S, C, T, F>> {
    type Output = BestFirst<C, D, H, Workspace<S, C, Dense, F>>;

    fn with_dense(self) -> Self::Output {
        self.map_workspace(|own| Workspace::of(Dense::default(), own.open.frontier))
    }
}

impl<P, D, H, F, W> WithWorkspace<P, W>
    for BestFirst<P::Cost, D, H, Workspace<P::State, P::Cost, Hashed, F>>
where
    P: Problem,
    W: AsWorkspace<P::State, P::Cost, Frontier = F, Store: Store<P>>,
{
    type Output = BestFirst<P::Cost, D, H, W>;

    fn with_workspace(self, workspace: W) -> Self::Output {
        self.map_workspace(|_| workspace)
    }
}

/// Options of the best-first searches that hash their states.
impl<R: ProblemRef, D, H, B, F, O> Owning<R, D, H, Hashed<B>, F, O> {
    /// Hashes states with `hasher`, followed by the [finishing mix](Mixed).
    pub fn hasher<N: BuildHasher>(self, hasher: N) -> Owning<R, D, H, Hashed<Mixed<N>>, F, O> {
        self.reconfigure(|algorithm| algorithm.map_workspace(|own| own.hasher(hasher)))
    }
}

impl<S, C, D, H, B, F> WithDominance for BestFirst<C, D, H, Workspace<S, C, Hashed<B>, F>> {
    type Output = BestFirst<C, D, H, Workspace<S, C, Pareto<B>, F>>;

    fn with_dominance(self) -> Self::Output {
        self.map_workspace(Workspace::dominance)
    }
}

impl<R: ProblemRef, D, H, W, O> Using<R, D, H, W, O> {
    /// Starts afresh, for a caller that runs the algorithm over every state by itself.
    pub(super) fn ignoring_goals(self) -> Self {
        let mut search = self.reconfigure(|algorithm| algorithm.map_workspace(|same| same));
        search.runner.algorithm.rules.stops_at_goals = false;
        search.status.start_run(&search.limits, None);
        search
    }
}
