//! One rank's search of the subtrees that it is given, by the serial IDA*.

use std::{cell::Cell, collections::VecDeque, mem, rc::Rc, time::Duration};

use heurist::{
    Cost, Heuristic, Limit, Limits, Problem, Search, SearchError, Stats,
    problem::Failure,
    search::{Budget, DepthFirst, kernel::Interrupt},
};
use serde::de::DeserializeOwned;

use super::pool::{Report, Standing, Subtree, check_droppable};
use crate::cluster::decode;

/// How long a rank searches between two exchanges.
const SLICE: Duration = Duration::from_millis(2);

/// The rest of a subtree's plans as a problem. The steps from its root carry the cost of the path
/// to it, so that all costs are those of whole plans, and round as those do.
struct Below<'a, P: Problem> {
    problem: &'a P,
    subtree: Subtree<P::State, P::Cost>,
    root: P::State,
    /// The least saturated cost among the first steps that have overflowed.
    overflow: Cell<Option<P::Cost>>,
}

impl<P: Problem> Problem for Below<'_, P> {
    type State = P::State;
    type Action = ();
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.root.clone()
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    fn successors(&self, state: &P::State, visit: impl FnMut((), P::State, P::Cost)) {
        let _ = self.try_successors(state, visit);
    }

    #[inline]
    fn try_successors(
        &self,
        state: &P::State,
        mut visit: impl FnMut((), P::State, P::Cost),
    ) -> Result<(), Failure> {
        let is_root = *state == self.root;
        self.problem.try_successors(state, |_, next, cost| {
            if let Some(cost) = if is_root { self.first_step(&next, cost) } else { Some(cost) } {
                visit((), next, cost);
            }
        })
    }

    fn owned_bytes(&self, state: &P::State) -> usize {
        self.problem.owned_bytes(state)
    }
}

impl<P: Problem> Below<'_, P> {
    #[cold]
    fn first_step(&self, next: &P::State, cost: P::Cost) -> Option<P::Cost> {
        if !cost.is_valid() {
            return Some(cost);
        }
        if cost == Cost::INFINITY || self.subtree.path.contains(next) {
            return None;
        }
        let sum = self.subtree.g.try_add(cost);
        let saturated = self.subtree.g.plus(cost);
        if sum.is_none() && self.overflow.get().is_none_or(|least| saturated < least) {
            self.overflow.set(Some(saturated));
        }
        sum
    }
}

/// The heuristic, with the subtree's bound at its root. The serial search then takes up where the
/// last iteration has left off.
struct FromBound<H>(Rc<H>);

impl<P: Problem, H: Heuristic<P>> Heuristic<Below<'_, P>> for FromBound<H> {
    #[inline]
    fn estimate(&self, below: &Below<'_, P>, state: &P::State) -> P::Cost {
        if *state == below.root {
            below.subtree.bound
        } else {
            self.0.estimate(below.problem, state)
        }
    }
}

type SerialSearch<'a, P, H> = Search<Box<Below<'a, P>>, DepthFirst<Below<'a, P>, FromBound<H>>>;

pub(super) struct Worker<'a, P: Problem, H: Heuristic<P>> {
    problem: &'a P,
    heuristic: Rc<H>,
    /// The subtrees that have arrived, and those that are next.
    pub inbox: Vec<u8>,
    queue: VecDeque<Subtree<P::State, P::Cost>>,
    search: Option<SerialSearch<'a, P, H>>,
    report: Report<P::State, P::Cost>,
}

fn empty_report<S, C>() -> Report<S, C> {
    Report {
        stats: Stats::default(),
        finished: Vec::new(),
        handed_back: Vec::new(),
        plan: None,
        has_overflowed: false,
    }
}

impl<'a, P, H> Worker<'a, P, H>
where
    P: Problem<State: DeserializeOwned, Cost: DeserializeOwned>,
    H: Heuristic<P>,
{
    pub fn new(problem: &'a P, heuristic: Rc<H>) -> Self {
        Self {
            problem,
            heuristic,
            inbox: Vec::new(),
            queue: VecDeque::new(),
            search: None,
            report: empty_report(),
        }
    }

    pub fn take_report(&mut self) -> Report<P::State, P::Cost> {
        mem::replace(&mut self.report, empty_report())
    }

    /// Searches for one slice of time, or for `most` expansions, within the other `limits`.
    pub fn work(
        &mut self,
        standing: &Standing<P::State, P::Cost>,
        most: u64,
        limits: &Limits,
    ) -> Result<(), Interrupt> {
        let mut bytes = &self.inbox[..];
        while !bytes.is_empty() {
            self.queue.push_back(decode(&mut bytes)?);
        }
        self.inbox.clear();

        let mut budget = Budget::start(limits.clone().time_limit(SLICE).max_expansions(most));
        let result = self.search_within(standing, &mut budget);
        self.report.stats = budget.spent();
        self.report.stats.iterations = 0;
        match result {
            Err(Interrupt::Paused(Limit::Time | Limit::Expansions)) => Ok(()),
            other => other,
        }
    }

    fn search_within(
        &mut self,
        standing: &Standing<P::State, P::Cost>,
        budget: &mut Budget,
    ) -> Result<(), Interrupt> {
        let threshold = standing.threshold;
        while let Some(mut search) = self.search.take().or_else(|| self.next_search(threshold)) {
            let is_new = search.stats().expanded == 0;
            let (bound, plan) = match budget.run(&mut search, &Limits::new()) {
                Ok(report) if !search.is_done() => {
                    // If other ranks are idle, a large subtree is worth the loss of one slice.
                    let subtree = &search.problem().subtree;
                    if is_new
                        && standing.has_idle_rank
                        && report.limit() == Some(Limit::Time)
                        && subtree.is_shallow()
                    {
                        self.report.handed_back.push(subtree.number);
                    } else {
                        self.search = Some(search);
                    }
                    return Err(report.limit().unwrap_or(Limit::Time).into());
                }
                Ok(report) => {
                    let is_cut = report.limit().is_some() && report.lower_bound() == Cost::INFINITY;
                    self.report.has_overflowed |= is_cut;
                    (report.lower_bound(), report.into_solution())
                }
                // Below a finite threshold, only the second part of a pair can overflow.
                Err(SearchError::Overflow) if threshold == Cost::INFINITY => {
                    self.report.has_overflowed = true;
                    (Cost::INFINITY, None)
                }
                Err(error) => return Err(error.into()),
            };
            let Below { subtree, overflow, .. } = search.problem();
            if let Some(saturated) = overflow.get() {
                self.report.has_overflowed = true;
                check_droppable(saturated)?;
            }
            // The subtree's best plan is known now, so nothing is left in it.
            let bound = if plan.is_some() { Cost::INFINITY } else { bound };
            self.report.finished.push((subtree.number, bound, search.stats().expanded));
            if let Some(plan) = plan {
                let cost = if plan.actions().is_empty() { subtree.g } else { plan.cost() };
                if self.report.plan.as_ref().is_none_or(|(best, _)| cost < *best) {
                    self.report.plan = Some((cost, [&subtree.path, &plan.states()[1..]].concat()));
                }
                // The other ranks should hear of it at once.
                return Ok(());
            }
        }
        Ok(())
    }

    fn next_search(&mut self, threshold: P::Cost) -> Option<SerialSearch<'a, P, H>> {
        let subtree = self.queue.pop_front()?;
        let root = subtree.path.last()?.clone();
        let below = Below { problem: self.problem, subtree, root, overflow: Cell::new(None) };
        Some(
            heurist::idastar(Box::new(below), FromBound(Rc::clone(&self.heuristic)))
                .max_cost(threshold),
        )
    }
}
