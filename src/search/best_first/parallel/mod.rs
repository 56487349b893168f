//! Hash-distributed A* (Kishimoto, Fukunaga and Botea) on `rayon`'s threads, in rounds.
//!
//! Each state belongs to one *shard*, by its hash. In a round, every shard expands its best nodes
//! and sorts their successors by owner; then every shard inserts what is addressed to it. No thread
//! waits for a message, so the search cannot deadlock on any pool. Between two rounds no message is
//! under way, so the lowest *f* among the shards is a lower bound.

mod algorithm;
mod shard;

pub use algorithm::ParallelAStar;

use super::{algorithm::BestFirst, workspace::Workspace};
use crate::{
    problem::{Problem, ProblemRef},
    search::{Search, kernel::order::ByF},
};

/// Threads for [`astar`](crate::astar) and [`ucs`](crate::ucs).
impl<P, R, H, T, O> Search<R, BestFirst<P::Cost, ByF, H, Workspace<P::State, P::Cost, T>>, O>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
{
    /// Searches on the threads of the current `rayon` pool, as hash-distributed A*.
    ///
    /// The first thousand expansions are serial, so a short search starts no thread. After those,
    /// the threads also expand some nodes that the serial search would not, and a limit can leave a
    /// plan that is not proven optimal. The observer hears only of plans.
    ///
    /// It pays from some hundred thousand expansions, or where the problem's own code is slow. It
    /// may follow [`dominance`](Self::dominance), if there are many keys, or [`dense`](Self::dense),
    /// which takes an array for each thread. It takes no other hasher, frontier or workspace.
    ///
    /// ```
    /// use heurist::{problem, ucs};
    ///
    /// let steps = |&n: &u64| [(n + 1, 1), (2 * n, 2), (3 * n, 3)];
    /// let numbers = problem::from_fn(1, steps, |&n| n == 98_765);
    /// let report = ucs(&numbers).parallel().run()?;
    /// assert!(report.is_optimal() && report.cost() == ucs(&numbers).run()?.cost());
    /// # Ok::<(), heurist::SearchError>(())
    /// ```
    pub fn parallel(self) -> Search<R, ParallelAStar<P, H, T>, O>
    where
        P: Sync,
        H: Send + Sync,
        P::State: Send + Sync,
        T: Default,
    {
        self.reconfigure(ParallelAStar::new)
    }
}
