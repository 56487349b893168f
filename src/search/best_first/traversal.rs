//! The reachable states, one at a time, in the order of a search.

use core::{fmt, iter::FusedIterator};

use super::{
    BestFirst, Memory, Using,
    order::Order,
    sweep::{Aim, Halt},
};
use crate::{
    frontier::Frontier,
    heuristic::Zero,
    problem::ProblemRef,
    search::{
        Limit, Observer, SearchError, Stats,
        builder::{CostOf, StateOf},
    },
    store::Store,
};

/// The searches without a heuristic, as ways to visit every state.
impl<R, D, W, O> Using<R, D, Zero, W, O>
where
    R: ProblemRef,
    D: Order,
    W: Memory<StateOf<R>, CostOf<R>, Store: Store<R::Problem>, Frontier: Frontier<CostOf<R>>>,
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
        Traversal { search: self.aiming_at(Aim::Everything), ended: false, limit: None }
    }

    pub(super) fn aiming_at(self, aim: Aim) -> Self {
        let mut search =
            self.reconfigure(|algorithm| BestFirst { aim, between_passes: true, ..algorithm });
        search.start_by_hand();
        search
    }

    pub(super) fn resume(&mut self) -> Result<Halt, SearchError> {
        let halt = self.algorithm.resume(&*self.problem, &mut self.context, &mut self.observer);
        self.context.meter.publish(self.context.stats.expanded);
        halt
    }
}

/// The iterator that [`Search::traverse`](crate::Search::traverse) returns.
#[must_use = "iterators are lazy"]
pub struct Traversal<R: ProblemRef, D, W, O = ()> {
    search: Using<R, D, Zero, W, O>,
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
        self.search.context.stats
    }
}

impl<R, D, W, O> Iterator for Traversal<R, D, W, O>
where
    R: ProblemRef,
    D: Order,
    W: Memory<StateOf<R>, CostOf<R>, Store: Store<R::Problem>, Frontier: Frontier<CostOf<R>>>,
    O: Observer<StateOf<R>, CostOf<R>>,
{
    type Item = Result<(StateOf<R>, CostOf<R>), SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let end = match self.search.resume() {
            Ok(Halt::Found(id)) => {
                let node = &self.search.algorithm.workspace.get().registry[id];
                return Some(Ok((node.state.clone(), node.cost)));
            }
            Ok(Halt::Limit(limit)) => Ok(Some(limit)),
            Ok(Halt::Empty) => self.search.context.shortfall(),
            Err(error) => Err(error),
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
