//! IDA* with the subtrees handed out as ranks fall idle, after AIDA* (Reinefeld and Schnecke, 1994).
//!
//! Rank 0 keeps a pool of subtrees that together hold every plan. In a round each rank searches its
//! subtrees for a short while and reports, and rank 0 sends more to those that are running out. An
//! iteration ends when every subtree that was sent has been reported.

mod pool;
mod worker;

use std::{fmt, rc::Rc};

use heurist::{
    Cost, Heuristic, Limit, Observer, Problem, Search, SearchError,
    search::kernel::{Algorithm, Context, Interrupt, Progress, Tally},
};
use mpi::topology::SimpleCommunicator;
use serde::{Serialize, de::DeserializeOwned};

use self::{
    pool::{Pool, Standing},
    worker::Worker,
};
use crate::cluster::{Cluster, Share, encode};

/// IDA* on all ranks of `world`.
///
/// Every rank must make this call and run the search alike, and gets the same report. The
/// [crate's page](crate) has an example, and the rules for limits and errors.
///
/// | | |
/// |---|---|
/// | Complete | As [`heurist::idastar`] |
/// | Optimal | With an admissible heuristic |
/// | Time | That of IDA* without a transposition table, shared among the ranks |
/// | Memory | A path on each rank, and on rank 0 some hundred paths for each rank, which no limit counts |
///
/// Choose it where few paths lead to the same state, as in sliding-tile puzzles. It sends almost nothing.
pub fn idastar<'a, P, H>(
    world: &'a SimpleCommunicator,
    problem: &'a P,
    heuristic: H,
) -> Search<&'a P, DistributedIdaStar<'a, P, H>>
where
    P: Problem<State: Serialize + DeserializeOwned, Cost: Serialize + DeserializeOwned>,
    H: Heuristic<P>,
{
    let (cluster, heuristic) = (Cluster::new(world), Rc::new(heuristic));
    let worker = Worker::new(problem, Rc::clone(&heuristic));
    let (pool, standing, shares) = (None, Standing::new(), Vec::new());
    Search::new(
        problem,
        DistributedIdaStar { problem, heuristic, cluster, worker, pool, standing, shares },
    )
}

/// The algorithm of [`idastar`].
pub struct DistributedIdaStar<'a, P: Problem, H: Heuristic<P>> {
    problem: &'a P,
    heuristic: Rc<H>,
    cluster: Cluster<'a>,
    worker: Worker<'a, P, H>,
    /// Only rank 0 has one, from its first round on.
    pool: Option<Pool<P>>,
    /// What rank 0 has last told all ranks.
    standing: Standing<P::State, P::Cost>,
    shares: Vec<Share>,
}

impl<P, H> DistributedIdaStar<'_, P, H>
where
    P: Problem<State: Serialize + DeserializeOwned, Cost: Serialize + DeserializeOwned>,
    H: Heuristic<P>,
{
    /// Each rank's part of the work, by rank. Get the algorithm from [`Search::algorithm`].
    pub fn shares(&self) -> &[Share] {
        &self.shares
    }

    /// One round, in which all ranks together make at most `allowed` expansions.
    fn round(
        &mut self,
        allowed: u64,
        context: &mut Context<P::Cost>,
    ) -> Result<Option<Limit>, SearchError> {
        let Self { problem, heuristic, cluster, worker, pool, standing, shares } = self;
        // The last few expansions that a limit allows go to one rank that has work.
        let share = match allowed / cluster.size as u64 {
            0 if standing.busy_rank == cluster.rank => allowed,
            share => share,
        };
        cluster.attempt(|| {
            worker.work(standing, share, context.limits())?;
            Ok(())
        });
        let report = worker.take_report();
        cluster.share.expanded += report.stats.expanded;
        let exchange = cluster.gather(&(report, cluster.share))?;
        let reports: Vec<_>;
        (reports, *shares) = exchange.headers.into_iter().unzip();
        context.join(reports.iter().map(|report| Tally::from(report.stats)));

        let (mut orders, size) = (vec![Vec::new(); cluster.size], cluster.size);
        let mut decided = None;
        if cluster.rank == 0 {
            decided = cluster.attempt(|| {
                let pool = match pool {
                    Some(pool) => pool,
                    None => {
                        pool.insert(Pool::new(*problem, &**heuristic, context.max_cost(), size)?)
                    }
                };
                let subtrees = pool.coordinate(*problem, &**heuristic, reports)?;
                for (order, subtrees) in orders.iter_mut().zip(subtrees) {
                    subtrees.iter().try_for_each(|subtree| encode(order, subtree))?;
                }
                Ok(pool.standing.clone())
            });
        }
        // Each rank has its own clock and token, so all must hear what any of them says.
        cluster.attempt(|| match context.check() {
            Err(Limit::Expansions) | Ok(()) => Ok(()),
            Err(limit) => Err(limit.into()),
        });
        let answer = cluster.exchange(&decided, &mut orders, &mut worker.inbox)?;
        if let Some(decided) = answer.headers.into_iter().flatten().next() {
            *standing = decided;
        }
        Ok(exchange.limit.or(answer.limit))
    }
}

impl<P, H> Algorithm<P> for DistributedIdaStar<'_, P, H>
where
    P: Problem<State: Serialize + DeserializeOwned, Cost: Serialize + DeserializeOwned>,
    H: Heuristic<P>,
{
    /// All that can go wrong is left to `advance`, where the other ranks hear of it.
    fn begin(
        &mut self,
        _: &P,
        _: &mut Context<P::Cost>,
        _: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        self.worker = Worker::new(self.problem, Rc::clone(&self.heuristic));
        (self.pool, self.standing, self.cluster.share) = (None, Standing::new(), Share::default());
        Ok(())
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt> {
        let _guard = self.cluster.abort_on_panic();
        let last = context
            .stats()
            .expanded
            .saturating_add(context.limits().expansions().unwrap_or(u64::MAX));
        loop {
            let limit = self.round(last - context.stats().expanded, context)?;
            let Standing { bound, iterations, is_over, has_overflowed, ref plan, .. } =
                self.standing;
            if is_over && plan.is_none() {
                if has_overflowed && context.max_cost() == Cost::INFINITY {
                    return Err(SearchError::Overflow.into());
                }
                if has_overflowed || bound < Cost::INFINITY {
                    context.prune(bound, Limit::Cost);
                }
                return Ok(Progress::exhausted_unchecked());
            }
            context.prove(bound);
            while context.stats().iterations < iterations {
                context.begin_iteration(observer);
            }
            if let Some(path) = plan.as_ref().filter(|_| is_over) {
                return Progress::solved(problem, path.clone());
            }
            if let Some(limit) =
                limit.or((context.stats().expanded >= last).then_some(Limit::Expansions))
            {
                return Err(limit.into());
            }
        }
    }
}

impl<P: Problem, H: Heuristic<P>> fmt::Debug for DistributedIdaStar<'_, P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistributedIdaStar").field("cluster", &self.cluster).finish_non_exhaustive()
    }
}
