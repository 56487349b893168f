//! The serial beginning, and the rounds that follow it.

use alloc::vec::Vec;
use core::{fmt, iter, mem};

use rayon::prelude::*;

use super::shard::{Apart, GraphOf, Graphs, Shard};
use crate::{
    cost::{self, Cost, first_minimum},
    frontier::{Frontier, NodeId},
    heuristic::Heuristic,
    problem::Problem,
    search::{
        Limit, Observer,
        best_first::{algorithm::BestFirst, workspace::Workspace},
        kernel::{
            Algorithm, Context, Insertion, Interrupt, Progress, SearchGraph, Successor, order::ByF,
        },
    },
    store::{Hashed, Store},
};

/// About as many expansions as waking the threads is worth.
const SERIAL_EXPANSIONS: u64 = 1000;
/// The least and the most nodes that a shard expands in a round, if it has them.
const ROUND_SIZES: (u64, u64) = (16, 2048);

type Serial<P, H, T> = BestFirst<
    <P as Problem>::Cost,
    ByF,
    H,
    Workspace<<P as Problem>::State, <P as Problem>::Cost, T>,
>;

/// The algorithm of a parallel [`astar`](crate::astar) or [`ucs`](crate::ucs), for naming a stored
/// [`Search`](crate::Search). `T` is each thread's store.
pub struct ParallelAStar<P: Problem, H, T = Hashed> {
    serial: Serial<P, H, T>,
    /// Both are empty during the serial beginning.
    graphs: Vec<Apart<GraphOf<P, T>>>,
    shards: Vec<Shard<P>>,
}

impl<P: Problem, H, T> ParallelAStar<P, H, T> {
    pub(super) fn new(serial: Serial<P, H, T>) -> Self {
        Self { serial, graphs: Vec::new(), shards: Vec::new() }
    }

    fn graphs(&self) -> Graphs<'_, P, T> {
        Graphs { serial: &self.serial.workspace.graph, shards: &self.graphs }
    }
}

impl<P, H, T> ParallelAStar<P, H, T>
where
    P: Problem<State: Send + Sync> + Sync,
    H: Heuristic<P> + Send + Sync,
    T: Store<P> + Default + Send + Sync,
{
    /// Runs the serial beginning. Returns `None` once it is time for the threads.
    fn search_serially(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
    ) -> Option<Result<Progress<P::State>, Interrupt>> {
        let last = context.meter.remaining(0);
        context.meter.allow_until(last.min(SERIAL_EXPANSIONS));
        let mut result = self.serial.advance(problem, context, &mut ());
        context.meter.allow_until(last);
        if matches!(result, Err(Interrupt::Paused(Limit::Expansions)))
            && context.stats.expanded < last
        {
            if rayon::current_num_threads() > 1 && context.stats.expanded == SERIAL_EXPANSIONS {
                return None;
            }
            result = self.serial.advance(problem, context, &mut ());
        }
        Some(result)
    }

    /// Copies the nodes of the serial beginning to the shards that own them.
    fn distribute(
        &mut self,
        problem: &P,
        forks: &mut [Apart<Context<P::Cost>>],
    ) -> Result<(), Interrupt> {
        let Serial::<P, H, T> { rules, heuristic, workspace, .. } = &self.serial;
        let mut graphs: Vec<_> =
            forks.iter().map(|_| Apart(SearchGraph::<_, _, T>::default())).collect();
        let inherited = workspace.graph.bytes_with(&workspace.open) / forks.len();
        let mut shards: Vec<_> = forks.iter().map(|_| Shard::new(forks.len(), inherited)).collect();
        for (graph, fork) in graphs.iter_mut().zip(&mut *forks) {
            graph.clear(problem, fork);
            fork.memory.fixed = inherited;
        }
        for node in workspace.graph.nodes() {
            let address = workspace.graph.registry.store.address(problem, node.state());
            let owner = Graphs::<P, T> { serial: &workspace.graph, shards: &graphs }.owner(address);
            let (graph, fork) = (&mut graphs[owner], &mut forks[owner]);
            graph.reserve(problem, 1, fork)?;
            let copy = Successor::new(node.state().clone(), node.g(), node.parent());
            match graph.insert(problem, heuristic, copy, fork, &mut ())? {
                Insertion::Opened { node: copy, .. } if node.is_closed() => graph.close(copy),
                Insertion::Opened { node, g, h, .. } => {
                    shards[owner].open.push(node, rules.priority(node, g, h, || false))
                }
                Insertion::Duplicate(_) | Insertion::Pruned => {}
            }
        }
        (self.graphs, self.shards) = (graphs, shards);
        Ok(())
    }

    /// Runs rounds until there is a better plan, nothing is left, or a limit is reached. `bound` is
    /// raised to each lower bound on the way.
    fn run_rounds(
        &mut self,
        problem: &P,
        context: &Context<P::Cost>,
        forks: &mut [Apart<Context<P::Cost>>],
        bound: &mut P::Cost,
    ) -> Result<Progress<P::State>, Interrupt> {
        if self.shards.is_empty() {
            self.distribute(problem, forks)?;
        }
        let (before, count) = (context.stats.expanded, forks.len() as u64);
        loop {
            let done: u64 = forks.iter().map(|fork| fork.stats.expanded).sum();
            let size = round_size(before + done, done) / count;
            let size = size.clamp(ROUND_SIZES.0, ROUND_SIZES.1) as usize;
            self.deliver_and_choose(problem, size, forks)?;
            if let Some(path) = self.take_plan(context.incumbent()) {
                return Ok(Progress::Improved { path });
            }
            let busy = self.shards.iter().filter(|shard| !shard.chosen.is_empty());
            let Some(lowest) = busy.map(|shard| shard.lowest).reduce(cost::min) else {
                return Ok(Progress::Exhausted);
            };
            // A key that has overflowed says nothing about the true one.
            if cost::fits(lowest) {
                *bound = cost::max(*bound, lowest);
            }
            match context.meter.remaining(before + done) {
                0 => return Err(Limit::Expansions.into()),
                allowed => self.expand_and_exchange(problem, allowed, forks)?,
            }
        }
    }

    fn deliver_and_choose(
        &mut self,
        problem: &P,
        size: usize,
        forks: &mut [Apart<Context<P::Cost>>],
    ) -> Result<(), Interrupt> {
        let Self { serial, graphs, shards } = self;
        let model = (problem, &serial.heuristic, &serial.rules);
        let needed =
            graphs.iter().zip(&*shards).map(|(graph, shard)| graph.nodes().len() + shard.mail());
        let states = needed.max().unwrap_or(0);
        let tasks = shards.par_iter_mut().zip(graphs).zip(forks).with_max_len(1);
        let results = tasks.map(|((shard, graph), fork)| {
            shard.deliver(model, graph, states, fork)?;
            shard.choose(model, graph, size, fork.incumbent());
            Ok(())
        });
        results.reduce(|| Ok(()), Interrupt::merge)
    }

    /// Makes at most `allowed` expansions, and hands each shard its mail, also at a limit.
    fn expand_and_exchange(
        &mut self,
        problem: &P,
        mut allowed: u64,
        forks: &mut [Apart<Context<P::Cost>>],
    ) -> Result<(), Interrupt> {
        let Self { serial, graphs, shards } = self;
        let graphs = Graphs { serial: &serial.workspace.graph, shards: graphs };
        // Under a limit on expansions, the shards with the best nodes go first.
        let mut tasks: Vec<_> =
            (0..).zip(shards.iter_mut().zip(forks)).map(|task| (task, 0)).collect();
        let mut by_need: Vec<_> = tasks.iter_mut().collect();
        by_need.sort_by_key(|((_, (shard, _)), _)| shard.lowest.rank());
        for ((_, (shard, _)), share) in by_need {
            *share = allowed.min(shard.chosen.len() as u64);
            allowed -= *share;
        }
        let results = tasks.into_par_iter().with_max_len(1).map(|((own, (shard, fork)), share)| {
            shard.expand(problem, (&graphs, own), share as usize, fork)
        });
        let result = results.reduce(|| Ok(()), Interrupt::merge);

        for later in 1..shards.len() {
            let (earlier, [shard, ..]) = shards.split_at_mut(later) else { break };
            for (other, mailbox) in earlier.iter_mut().zip(&mut shard.mailboxes) {
                mem::swap(&mut other.mailboxes[later], mailbox);
            }
        }
        result
    }

    /// The path to the cheapest goal that the shards have taken, if it beats the `incumbent`.
    fn take_plan(&mut self, incumbent: P::Cost) -> Option<Vec<P::State>> {
        let g = |&(shard, node): &(usize, NodeId)| self.graphs[shard][node].g();
        let goals = self
            .shards
            .iter_mut()
            .enumerate()
            .filter_map(|(own, shard)| Some((own, shard.goal.take()?)));
        let (shard, node) = first_minimum(goals, g).filter(|goal| g(goal) < incumbent)?;
        Some(self.graphs().path(shard, node))
    }
}

/// How many nodes the next round expands, given the expansions in all and in this run.
///
/// Long rounds spare the threads their meetings. But at the last *f*, the serial search dives to a
/// goal with one expansion for each step, and the threads need a round for each, which is wasted
/// work. Each run also begins with short rounds, in case its time limit is short.
fn round_size(in_all: u64, in_run: u64) -> u64 {
    (in_all / 256).min(in_run / 8)
}

impl<P, H, T> Algorithm<P> for ParallelAStar<P, H, T>
where
    P: Problem<State: Send + Sync> + Sync,
    H: Heuristic<P> + Send + Sync,
    T: Store<P> + Default + Send + Sync,
{
    fn begin(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        _: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        (self.graphs, self.shards) = Default::default();
        self.serial.begin(problem, context, &mut ())
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        _: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt> {
        if self.shards.is_empty()
            && let Some(result) = self.search_serially(problem, context)
        {
            return result;
        }
        let count =
            if self.shards.is_empty() { rayon::current_num_threads() } else { self.shards.len() };
        let mut forks: Vec<_> =
            iter::repeat_with(|| Apart(context.fork(count))).take(count).collect();
        let mut bound = P::Cost::ZERO;
        // Inside the pool, a round does not have to wake the caller's thread.
        let result = rayon::scope(|_| self.run_rounds(problem, context, &mut forks, &mut bound));
        context.join(forks.into_iter().map(|fork| fork.0.into_tally()));
        context.prove(bound);
        match result {
            // The shards do not fit the memory limit, but one graph may.
            Err(Interrupt::Paused(_)) if self.shards.is_empty() => {
                self.serial.advance(problem, context, &mut ())
            }
            other => other,
        }
    }

    fn partial(&self, problem: &P) -> Option<Vec<P::State>> {
        if self.shards.is_empty() || self.serial.workspace.graph.start_has_zero_estimate() {
            return self.serial.partial(problem);
        }
        let nearest = self
            .graphs
            .iter()
            .enumerate()
            .filter_map(|(shard, graph)| Some((shard, graph.nearest?)));
        let (shard, (node, ..)) = first_minimum(nearest, |(_, it)| (it.1, it.2))?;
        Some(self.graphs().path(shard, node))
    }
}

impl<P: Problem, H, T> fmt::Debug for ParallelAStar<P, H, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParallelAStar").field("shards", &self.shards.len()).finish_non_exhaustive()
    }
}
