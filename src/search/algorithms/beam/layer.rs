//! One depth of a beam, and the expansion of its nodes on one thread or many.

use alloc::vec::Vec;
use core::ops::Range;

use crate::{
    cost::Cost,
    frontier::NodeId,
    heuristic::Heuristic,
    problem::Problem,
    search::{
        Event, Limit, Observer, SearchError,
        context::{Context, estimated_starts},
        threads::Serial,
        tree::{self, Offer},
    },
    store::Registry,
};

type Task<'a, P, H> = (&'a P, &'a H, &'a Registry<<P as Problem>::State, <P as Problem>::Cost>);

pub(super) struct Layer<S, C> {
    pub nodes: Vec<NodeId>,
    /// The successors of all nodes in their order, once all are expanded; goals are kept apart.
    pub offers: Vec<Offer<S, C>>,
    goal: Option<Offer<S, C>>,
    shares: Vec<Share<S, C>>,
}

/// A stretch of a layer, which one thread expands.
#[expect(missing_debug_implementations, reason = "public only to appear in a sealed trait")]
pub struct Share<S, C> {
    left: Range<usize>,
    offers: Vec<Offer<S, C>>,
    goal: Option<Offer<S, C>>,
    /// How many bytes `offers` may take.
    budget: usize,
}

impl<S, C: Cost> Layer<S, C> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), offers: Vec::new(), goal: None, shares: Vec::new() }
    }

    /// Becomes the layer before the first: it has no nodes, and its offers are the starts.
    pub fn restart<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        context: &mut Context<C>,
    ) -> Result<(), SearchError> {
        *self = Self::new();
        let mut starts = Vec::new();
        estimated_starts(problem, heuristic, context, |state, h| {
            starts.push(Offer::start(state, h))
        })?;
        for start in starts.into_iter().filter(|start| context.admits(start.total())) {
            sort_in(problem, start, &mut self.offers, &mut self.goal);
        }
        Ok(())
    }

    /// Divides the nodes into `count` shares.
    pub fn share_out(&mut self, count: usize) {
        let share = || Share { left: 0..0, offers: Vec::new(), goal: None, budget: 0 };
        self.shares.resize_with(count, share);
        let bound = |index: usize| (self.nodes.len().div_ceil(count) * index).min(self.nodes.len());
        for (index, share) in self.shares.iter_mut().enumerate() {
            share.left = bound(index)..bound(index + 1);
        }
    }

    /// Expands the nodes that are left, and gathers the offers unless a limit comes first.
    pub fn expand<P: Problem<State = S, Cost = C>, H, T: Spreader<P, H>>(
        &mut self,
        task: Task<'_, P, H>,
        context: &mut Context<C>,
        observer: &mut impl Observer<S, C>,
    ) -> Result<Option<Limit>, SearchError> {
        let free = context.meter.memory_limit().saturating_sub(task.2.bytes(task.0));
        // The offers are held twice when they are gathered, and each list may be moved as it grows.
        let budget = free / 5 / self.shares.len().max(1);
        self.shares.iter_mut().for_each(|share| share.budget = budget);
        let limit = T::spread(&mut self.shares, &self.nodes, task, context, observer)?;
        if limit.is_none() {
            self.offers.reserve_exact(self.shares.iter().map(|share| share.offers.len()).sum());
            for share in &mut self.shares {
                self.offers.append(&mut share.offers);
                share.goal.take().into_iter().for_each(|goal| keep_cheaper(&mut self.goal, goal));
            }
        }
        Ok(limit)
    }

    /// The *g + h* of each offer, and the cost of the goal.
    pub fn totals(&self) -> impl Iterator<Item = C> {
        self.offers.iter().map(Offer::total).chain(self.goal.as_ref().map(|goal| goal.cost))
    }

    pub fn take_goal(&mut self) -> Option<Offer<S, C>> {
        self.goal.take()
    }

    pub fn bytes(&self) -> usize {
        let shared: usize = self.shares.iter().map(|share| share.offers.capacity()).sum();
        (self.offers.capacity() + shared) * size_of::<Offer<S, C>>()
            + self.nodes.capacity() * size_of::<NodeId>()
    }
}

#[inline(always)]
fn sort_in<P: Problem>(
    problem: &P,
    offer: Offer<P::State, P::Cost>,
    offers: &mut Vec<Offer<P::State, P::Cost>>,
    goal: &mut Option<Offer<P::State, P::Cost>>,
) {
    if problem.is_goal(&offer.state) { keep_cheaper(goal, offer) } else { offers.push(offer) }
}

fn keep_cheaper<S, C: Cost>(kept: &mut Option<Offer<S, C>>, offer: Offer<S, C>) {
    if kept.as_ref().is_none_or(|kept| offer.cost < kept.cost) {
        *kept = Some(offer);
    }
}

impl<S, C: Cost> Share<S, C> {
    fn expand<P: Problem<State = S, Cost = C>, H: Heuristic<P>>(
        &mut self,
        nodes: &[NodeId],
        (problem, heuristic, registry): Task<'_, P, H>,
        context: &mut Context<C>,
        observer: &mut impl Observer<S, C>,
    ) -> Result<Option<Limit>, SearchError> {
        for &id in &nodes[self.left.clone()] {
            if self.offers.len() * size_of::<Offer<S, C>>() > self.budget {
                return Ok(Some(Limit::Memory));
            }
            if let Err(limit) = context.check() {
                return Ok(Some(limit));
            }
            observer
                .observe(Event::Expanded { state: &registry[id].state, cost: registry[id].cost });
            tree::expand((problem, heuristic), (registry, id), true, context, |_, offer| {
                sort_in(problem, offer, &mut self.offers, &mut self.goal);
            })?;
            self.left.start += 1;
        }
        Ok(None)
    }
}

/// Who expands a layer.
pub trait Spreader<P: Problem, H> {
    /// Into how many shares a layer of `len` nodes is divided.
    fn shares(len: usize) -> usize;

    /// Expands what is left of each share, unless a limit comes first.
    fn spread(
        shares: &mut [Share<P::State, P::Cost>],
        nodes: &[NodeId],
        task: Task<'_, P, H>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Option<Limit>, SearchError>;
}

impl<P: Problem, H: Heuristic<P>> Spreader<P, H> for Serial {
    fn shares(_: usize) -> usize {
        1
    }

    fn spread(
        shares: &mut [Share<P::State, P::Cost>],
        nodes: &[NodeId],
        task: Task<'_, P, H>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Option<Limit>, SearchError> {
        let mut ends = shares.iter_mut().map(|share| share.expand(nodes, task, context, observer));
        ends.find(|end| !matches!(end, Ok(None))).unwrap_or(Ok(None))
    }
}

#[cfg(feature = "parallel")]
impl<P, H> Spreader<P, H> for crate::search::threads::Parallel
where
    P: Problem<State: Send + Sync> + Sync,
    H: Heuristic<P> + Sync,
{
    /// Several for each thread, so that a slow one holds nobody up; but none too small to pay.
    fn shares(len: usize) -> usize {
        (len / 128).clamp(1, 4 * rayon::current_num_threads())
    }

    fn spread(
        shares: &mut [Share<P::State, P::Cost>],
        nodes: &[NodeId],
        task: Task<'_, P, H>,
        context: &mut Context<P::Cost>,
        _: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Option<Limit>, SearchError> {
        use rayon::prelude::*;

        // The layer in which the expansion limit falls stays on one thread, to meet it exactly.
        let left: usize = shares.iter().map(|share| share.left.len()).sum();
        if shares.len() < 2 || context.meter.remaining(context.stats.expanded) < left as u64 {
            return <Serial as Spreader<P, H>>::spread(shares, nodes, task, context, &mut ());
        }
        let shared = &*context;
        let results: Vec<_> = (shares.par_iter_mut())
            .map(|share| {
                let mut context = shared.fork(1);
                let limit = share.expand(nodes, task, &mut context, &mut ())?;
                context.meter.publish(context.stats.expanded);
                Ok::<_, SearchError>((limit, context))
            })
            .collect::<Result<_, _>>()?;
        context.join(results.iter().map(|(_, context)| context));
        Ok(results.iter().find_map(|&(limit, _)| limit))
    }
}
