//! Hash-distributed A* (Kishimoto, Fukunaga and Botea, 2009), in rounds.
//!
//! In a round each rank inserts the successors that it has received, expands its best nodes, and
//! sends their successors to the ranks that own them. The exchange is a barrier, so no message is
//! under way after it. The search has ended when all ranks vote that they had nothing to insert or
//! expand. That is how termination is detected in Valiant's bulk-synchronous model, as in Pregel.

mod shard;

use std::fmt;

use heurist::{
    Cost, Heuristic, Limit, Observer, Problem, Search, SearchError,
    frontier::NodeId,
    search::kernel::{Algorithm, Context, Interrupt, Progress, Tally},
};
use mpi::topology::SimpleCommunicator;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use self::shard::{Address, Nearest, Shard};
use crate::cluster::{Cluster, Share};

/// A* on all ranks of `world`. Each rank stores only the states that hash to it.
///
/// Every rank must make this call and run the search alike, and gets the same report. The
/// [crate's page](crate) has an example, and the rules for limits and errors.
///
/// | | |
/// |---|---|
/// | Complete | As [`heurist::astar`] |
/// | Optimal | With an admissible heuristic, which need not be consistent |
/// | Time | That of A*, shared among the ranks, and one message for each successor |
/// | Memory | That of A* and eight bytes a state, shared among the ranks |
///
/// Choose it when A* outgrows one machine's memory.
pub fn astar<'a, P, H>(
    world: &'a SimpleCommunicator,
    problem: &'a P,
    heuristic: H,
) -> Search<&'a P, DistributedAStar<'a, P, H>>
where
    P: Problem<State: Serialize + DeserializeOwned, Cost: Serialize + DeserializeOwned>,
    H: Heuristic<P>,
{
    let cluster = Cluster::new(world);
    let shard = Shard::new(&cluster);
    Search::new(
        problem,
        DistributedAStar { heuristic, cluster, shard, shares: Vec::new(), partial: None },
    )
}

/// The algorithm of [`astar`].
pub struct DistributedAStar<'a, P: Problem, H> {
    heuristic: H,
    cluster: Cluster<'a>,
    shard: Shard<P>,
    shares: Vec<Share>,
    partial: Option<Vec<P::State>>,
}

/// What a rank tells all others in a round.
#[derive(Serialize, Deserialize)]
struct Vote<C> {
    /// The lowest *f* among its open nodes before it expanded any; `None` if it has no such node.
    lowest: Option<C>,
    /// Whether it has inserted all that it had received. If not, `lowest` means nothing.
    is_current: bool,
    /// Its expansions in this run.
    expanded: u64,
    /// The cheapest goal that it has taken.
    goal: Option<(C, Address)>,
}

/// What a rank tells all others at the end of a run.
#[derive(Serialize, Deserialize)]
struct Summary<C> {
    tally: Tally<C>,
    share: Share,
    nearest: Option<Nearest<C>>,
}

impl<P, H> DistributedAStar<'_, P, H>
where
    P: Problem<State: Serialize + DeserializeOwned, Cost: Serialize + DeserializeOwned>,
    H: Heuristic<P>,
{
    /// Each rank's part of the work, by rank. Get the algorithm from [`Search::algorithm`].
    pub fn shares(&self) -> &[Share] {
        &self.shares
    }

    /// Runs rounds up to the end, or to a limit, which it returns. `bound` is raised on the way.
    fn run_rounds(
        &mut self,
        problem: &P,
        context: &Context<P::Cost>,
        fork: &mut Context<P::Cost>,
        bound: &mut P::Cost,
    ) -> Result<Option<Limit>, SearchError> {
        let Self { heuristic, cluster, shard, .. } = self;
        let (allowed, mut done) = (context.limits().expansions().unwrap_or(u64::MAX), 0);
        let mut turn = None;
        loop {
            // Short rounds waste little work at the last *f*, and long ones spare the ranks their meetings.
            let size =
                ((context.stats().expanded + done) / 256 / cluster.size as u64).clamp(32, 4096);
            // The last few expansions that a limit allows go to the rank with the best node.
            let share = match (allowed - done) / cluster.size as u64 {
                0 if turn == Some(cluster.rank) => allowed - done,
                share => share,
            };
            let lowest = cluster.attempt(|| shard.deliver(problem, heuristic, fork));
            cluster.attempt(|| shard.expand(problem, size.min(share), fork));

            let (is_current, lowest) = (lowest.is_some(), lowest.flatten());
            let vote =
                Vote { lowest, is_current, expanded: fork.stats().expanded, goal: shard.goal };
            let exchange = cluster.exchange(&vote, &mut shard.outboxes, &mut shard.inbox)?;
            let votes = &exchange.headers;

            done = votes.iter().map(|vote| vote.expanded).sum();
            shard.goal = least(votes.iter().filter_map(|vote| vote.goal));
            let best = least(
                votes.iter().enumerate().filter_map(|(rank, vote)| Some((vote.lowest?, rank))),
            );
            if votes.iter().all(|vote| vote.is_current) {
                match best {
                    None => return Ok(None),
                    // A key that has overflowed says nothing about the true one.
                    Some((f, _)) if f > *bound && f.try_add(Cost::ZERO).is_some() => *bound = f,
                    Some(_) => {}
                }
            }
            if exchange.limit.is_some() || done >= allowed {
                return Ok(exchange.limit.or(Some(Limit::Expansions)));
            }
            turn = best.map(|(_, rank)| rank);
        }
    }

    /// Follows the parents from rank to rank. Each rank in turn gives all the states that it holds.
    fn trace(&mut self, end: Address) -> Result<Vec<P::State>, SearchError> {
        let (mut path, mut next) = (Vec::new(), Some(end));
        while next.is_some() {
            let mut own = Vec::new();
            while let Some(Address { node, .. }) =
                next.filter(|it| it.rank as usize == self.cluster.rank)
            {
                own.push(self.shard.graph[NodeId::new(node)].state().clone());
                next = self.shard.parent(node);
            }
            for (states, parent) in self.cluster.gather(&(own, next))?.headers {
                if !states.is_empty() {
                    path.extend(states);
                    next = parent;
                }
            }
        }
        path.reverse();
        Ok(path)
    }
}

/// The first of the items with the least key.
fn least<K: PartialOrd, T>(items: impl Iterator<Item = (K, T)>) -> Option<(K, T)> {
    items.reduce(|least, item| if item.0 < least.0 { item } else { least })
}

impl<P, H> Algorithm<P> for DistributedAStar<'_, P, H>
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
        (self.shard, self.cluster.share) = (Shard::new(&self.cluster), Share::default());
        Ok(())
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        _: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt> {
        let _guard = self.cluster.abort_on_panic();
        let (mut fork, mut bound) = (context.fork(1), P::Cost::ZERO);
        let limit = self.run_rounds(problem, context, &mut fork, &mut bound)?;

        self.cluster.share.expanded += fork.stats().expanded;
        self.cluster.share.states = self.shard.graph.nodes().len() as u64;
        let summary = Summary {
            tally: fork.into_tally(),
            share: self.cluster.share,
            nearest: self.shard.nearest,
        };
        let summaries = self.cluster.gather(&summary)?.headers;
        self.shares = summaries.iter().map(|summary| summary.share).collect();
        context.join(summaries.iter().map(|summary| summary.tally));

        // A goal that has been taken is in no open list, so it caps the bound.
        let cap = self.shard.goal.map_or(Cost::INFINITY, |(cost, _)| cost);
        if let (None, Some((_, goal))) = (limit, self.shard.goal) {
            context.prove(cap);
            return Progress::solved(problem, self.trace(goal)?);
        }
        context.prove(if bound < cap { bound } else { cap });
        let nearest = least(summaries.iter().filter_map(|summary| summary.nearest));
        self.partial = nearest.map(|(_, node)| self.trace(node)).transpose()?;
        limit.map_or(Ok(Progress::exhausted_unchecked()), |limit| Err(limit.into()))
    }

    fn partial(&self, _: &P) -> Option<Vec<P::State>> {
        self.partial.clone()
    }
}

impl<P: Problem, H> fmt::Debug for DistributedAStar<'_, P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistributedAStar").field("cluster", &self.cluster).finish_non_exhaustive()
    }
}
