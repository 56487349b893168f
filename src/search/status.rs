//! Turns an algorithm's progress into the phase of its search, and into a report.
//!
//! It sees the algorithm as a trait object, so that it is compiled once for each problem and not
//! once for each search.

use alloc::vec::Vec;
use core::mem;

use super::{
    Algorithm, Event, Limit, Limits, Observer, Report, ReportOf, SearchError, SolutionOf,
    kernel::{Context, Interrupt, Progress},
};
use crate::{cost::Cost, problem::Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// It has not run since it was made or restarted, or since it failed.
    NotStarted,
    PausedBeforeStart(Limit),
    Paused(Limit),
    /// It has just found a plan, and can look for a cheaper one.
    Improving,
    /// Over; with the limit, if one kept it from a full answer.
    Done(Option<Limit>),
}

/// An algorithm with its observer.
pub(super) struct Observed<A, O> {
    pub algorithm: A,
    pub observer: O,
}

/// What is needed of an [`Observed`] algorithm.
pub(super) trait Runner<P: Problem> {
    /// The bound that holds before anything is proven.
    fn first_bound(&self) -> P::Cost;
    fn begin(&mut self, problem: &P, context: &mut Context<P::Cost>) -> Result<(), Interrupt>;
    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt>;
    fn observe(&mut self, event: Event<'_, P::State, P::Cost>);
    fn partial(&self, problem: &P) -> Option<Vec<P::State>>;
    fn replay(&self, problem: &P, path: Vec<P::State>) -> Result<SolutionOf<P>, SearchError>;
}

impl<P: Problem, A: Algorithm<P>, O: Observer<P::State, P::Cost>> Runner<P> for Observed<A, O> {
    fn first_bound(&self) -> P::Cost {
        if self.algorithm.allows_negative_steps() { Cost::LOWEST } else { Cost::ZERO }
    }

    fn begin(&mut self, problem: &P, context: &mut Context<P::Cost>) -> Result<(), Interrupt> {
        self.algorithm.begin(problem, context, &mut self.observer)
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt> {
        self.algorithm.advance(problem, context, &mut self.observer)
    }

    fn observe(&mut self, event: Event<'_, P::State, P::Cost>) {
        self.observer.observe(event);
    }

    fn partial(&self, problem: &P) -> Option<Vec<P::State>> {
        self.algorithm.partial(problem)
    }

    fn replay(&self, problem: &P, path: Vec<P::State>) -> Result<SolutionOf<P>, SearchError> {
        self.algorithm.replay(problem, path)
    }
}

/// What a search has found and proven so far.
pub(super) struct Status<P: Problem> {
    pub context: Context<P::Cost>,
    pub phase: Phase,
    best: Option<SolutionOf<P>>,
}

impl<P: Problem> Status<P> {
    pub fn new(max_cost: P::Cost) -> Self {
        Self { context: Context::new(max_cost), phase: Phase::NotStarted, best: None }
    }

    #[inline(never)]
    pub fn restart(&mut self) {
        *self = Self::new(self.context.max_cost());
    }

    #[inline(never)]
    pub fn start_run(&mut self, limits: &Limits, max_expansions: Option<u64>) {
        if self.phase == Phase::NotStarted {
            self.restart();
        }
        let limits = limits.clone();
        self.context.start_run(match max_expansions {
            Some(expansions) => limits.max_expansions(expansions),
            None => limits,
        });
    }

    /// Searches up to a limit, which it returns, or to the end.
    #[inline(never)]
    pub fn run(
        &mut self,
        problem: &P,
        runner: &mut dyn Runner<P>,
    ) -> Result<Option<Limit>, SearchError> {
        loop {
            match self.proceed(problem, runner)? {
                Phase::Improving => {}
                Phase::Paused(limit) | Phase::PausedBeforeStart(limit) => return Ok(Some(limit)),
                Phase::NotStarted | Phase::Done(_) => return Ok(None),
            }
        }
    }

    /// Searches up to the next plan, limit or end.
    pub fn proceed(
        &mut self,
        problem: &P,
        runner: &mut dyn Runner<P>,
    ) -> Result<Phase, SearchError> {
        // An error or a panic leaves the algorithm half way, so that it has to start afresh.
        let phase = mem::replace(&mut self.phase, Phase::NotStarted);
        self.phase = match phase {
            Phase::Done(_) => phase,
            Phase::Paused(_) | Phase::Improving => self.resume(problem, runner)?,
            Phase::NotStarted | Phase::PausedBeforeStart(_) => {
                if self.context.max_cost().partial_cmp(&Cost::ZERO).is_none() {
                    return Err(SearchError::InvalidCost);
                }
                match runner.begin(problem, &mut self.context) {
                    Ok(()) => self.resume(problem, runner)?,
                    Err(Interrupt::Paused(limit)) => Phase::PausedBeforeStart(limit),
                    Err(Interrupt::Failed(error)) => return Err(error),
                }
            }
        };
        Ok(self.phase)
    }

    fn resume(&mut self, problem: &P, runner: &mut dyn Runner<P>) -> Result<Phase, SearchError> {
        let progress = runner.advance(problem, &mut self.context);
        self.context.meter.publish(self.context.stats.expanded);
        let phase = match progress {
            Ok(Progress::Solved { path }) => {
                self.adopt(problem, runner, path).map(|()| Phase::Done(None))?
            }
            Ok(Progress::Improved { path }) => {
                self.adopt(problem, runner, path).map(|()| Phase::Improving)?
            }
            Ok(Progress::Exhausted) => {
                // The bound rises to the best plan, or to the cheapest path that was dropped.
                self.context.prove(Cost::INFINITY);
                let limit = self.context.pruning_limit();
                if self.best.is_some() {
                    // Beside a plan, paths that overflowed or cost too much show only in the bound.
                    Phase::Done(limit.unwrap_or(None).filter(|&limit| limit != Limit::Cost))
                } else {
                    Phase::Done(limit?)
                }
            }
            Ok(Progress::GaveUp(limit)) => Phase::Done(Some(limit)),
            Err(Interrupt::Paused(limit)) => Phase::Paused(limit),
            Err(Interrupt::Failed(error)) => return Err(error),
        };
        let is_proven = self.best.is_some() && self.context.incumbent() <= self.context.lower_bound;
        Ok(if is_proven { Phase::Done(None) } else { phase })
    }

    /// Replays `path`, and keeps it if it is the best plan so far.
    fn adopt(
        &mut self,
        problem: &P,
        runner: &mut dyn Runner<P>,
        path: Vec<P::State>,
    ) -> Result<(), SearchError> {
        let solution = runner.replay(problem, path)?;
        let (cost, states) = (solution.cost(), solution.states());
        let state = states.last().ok_or(SearchError::NotAPlan)?;
        if cost < self.context.incumbent() {
            runner.observe(Event::Solved { state, cost, states });
            self.context.set_incumbent(cost);
            self.best = Some(solution);
        }
        Ok(())
    }

    #[inline(never)]
    pub fn report(&self, problem: &P, runner: &dyn Runner<P>) -> Result<ReportOf<P>, SearchError> {
        let limit = match self.phase {
            Phase::Done(limit) => limit,
            Phase::Paused(limit) => Some(limit),
            Phase::Improving => None,
            Phase::PausedBeforeStart(limit) => {
                return Ok(Report::empty(limit, self.context.lower_bound()));
            }
            Phase::NotStarted => return Ok(Report::empty(Limit::NotRun, runner.first_bound())),
        };
        let path = if self.best.is_none() { runner.partial(problem) } else { None };
        let partial = path.filter(|path| !path.is_empty()).map(|path| runner.replay(problem, path));
        Ok(Report {
            solution: self.best.clone(),
            partial: partial.transpose()?,
            limit,
            lower_bound: self.context.lower_bound(),
            stats: self.context.stats,
        })
    }
}
