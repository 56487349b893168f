//! Running a search, and turning what its algorithm says into a report.

use alloc::vec::Vec;
use core::{iter::FusedIterator, mem};

use super::{
    Algorithm, Event, Limit, Limits, Observer, Report, ReportOf, Search, SearchError, Solution,
    Stats,
    builder::{CostOf, Phase, StateOf},
    context::Progress,
    meter::Meter,
};
use crate::{
    cost::{self, Cost},
    problem::ProblemRef,
};

/// Running a search.
impl<R, A, O> Search<R, A, O>
where
    R: ProblemRef,
    A: Algorithm<R::Problem>,
    O: Observer<StateOf<R>, CostOf<R>>,
{
    /// Searches until there is an answer or a limit is reached.
    ///
    /// Once there is an answer, running again repeats it.
    ///
    /// # Errors
    ///
    /// Only if the problem or the heuristic is broken. The next run then starts afresh.
    pub fn run(&mut self) -> Result<ReportOf<R::Problem>, SearchError> {
        self.advance()?;
        self.report()
    }

    /// [`run`](Self::run) without the report, whose paths take time to trace.
    ///
    /// Returns the limit that paused the search, or `None` once it [is done](Self::is_done).
    ///
    /// # Errors
    ///
    /// As for `run`.
    pub fn advance(&mut self) -> Result<Option<Limit>, SearchError> {
        self.run_within(self.limits.clone())
    }

    /// What has been found and proven so far. Before a run, it is stopped by [`Limit::NotRun`].
    ///
    /// # Errors
    ///
    /// If the problem fails, or no longer gives a step of a path, when asked for the actions.
    pub fn report(&self) -> Result<ReportOf<R::Problem>, SearchError> {
        let (Phase::Running(limit) | Phase::Done(limit)) = self.phase else {
            let (limit, stats) = (Some(Limit::NotRun), Stats::default());
            return Ok(Report {
                solution: None,
                partial: None,
                limit,
                lower_bound: Cost::ZERO,
                stats,
            });
        };
        let path = self.best.is_none().then(|| self.algorithm.partial(&self.problem)).flatten();
        Ok(Report {
            solution: self.best.clone(),
            partial: path.map(|states| Solution::through(&*self.problem, states)).transpose()?,
            limit,
            lower_bound: cost::min(self.context.lower_bound, self.context.incumbent),
            stats: self.context.stats,
        })
    }

    /// Makes one expansion. Returns the report if the search has ended or cannot go on.
    ///
    /// ```
    /// let line = heurist::problem::from_fn(0, |&n| [(n + 1, 1)], |&n| n == 2);
    /// let mut search = heurist::ucs(&line);
    /// assert!(search.step()?.is_none());
    /// assert_eq!(search.step()?.unwrap().cost(), Some(2));
    /// # Ok::<(), heurist::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn step(&mut self) -> Result<Option<ReportOf<R::Problem>>, SearchError> {
        let pause = self.run_within(self.limits.clone().max_expansions(1))?;
        if pause == Some(Limit::Expansions) { Ok(None) } else { self.report().map(Some) }
    }

    /// Runs the search, yielding a report for each plan that is better than the one before.
    ///
    /// The last report is the one that [`run`](Self::run) would give. The limits hold for the whole
    /// iteration. Only the anytime algorithms find more than one plan.
    ///
    /// ```
    /// use heurist::{branch_and_bound, heuristic::Zero, problem};
    ///
    /// let hops = |&n: &u32| [(n + 1, 2), (n + 3, 3)].into_iter().filter(|hop| hop.0 <= 6);
    /// let problem = problem::from_fn(0, hops, |&n| n == 6);
    /// let mut seen = Vec::new();
    /// for report in branch_and_bound(&problem, Zero).plans() {
    ///     let report = report?;
    ///     seen.push((report.cost().unwrap(), report.is_optimal()));
    /// }
    /// assert_eq!(seen, [(12, false), (9, false), (6, false), (6, true)]);
    /// # Ok::<(), heurist::SearchError>(())
    /// ```
    pub fn plans(&mut self) -> Plans<'_, R, A, O> {
        self.start_run(self.limits.clone());
        Plans { search: self, ended: false }
    }

    /// Begins afresh, for a caller that drives the algorithm itself.
    pub(super) fn start_by_hand(&mut self) {
        self.restart();
        self.start_run(self.limits.clone());
    }

    fn run_within(&mut self, limits: Limits) -> Result<Option<Limit>, SearchError> {
        self.start_run(limits);
        loop {
            match self.proceed()? {
                Phase::Running(None) => {}
                Phase::Running(pause) => return Ok(pause),
                Phase::Fresh | Phase::Done(_) => return Ok(None),
            }
        }
    }

    fn start_run(&mut self, limits: Limits) {
        if self.phase == Phase::Fresh {
            self.restart();
        }
        self.context.meter = Meter::start(limits, self.context.stats.expanded);
    }

    /// Searches up to the next plan, limit or end.
    fn proceed(&mut self) -> Result<Phase, SearchError> {
        // An error or a panic leaves the algorithm half way, so that it has to start afresh.
        self.phase = match mem::replace(&mut self.phase, Phase::Fresh) {
            done @ Phase::Done(_) => done,
            phase => {
                let (problem, context) = (&*self.problem, &mut self.context);
                if phase == Phase::Fresh {
                    context.max_cost.partial_cmp(&Cost::ZERO).ok_or(SearchError::InvalidCost)?;
                    self.algorithm.begin(problem, context)?;
                }
                let progress = self.algorithm.advance(problem, context, &mut self.observer)?;
                context.meter.publish(context.stats.expanded);
                self.conclude(progress)?
            }
        };
        Ok(self.phase)
    }

    fn conclude(&mut self, progress: Progress<StateOf<R>>) -> Result<Phase, SearchError> {
        Ok(match progress {
            Progress::Solved(states) => {
                self.adopt(states)?;
                Phase::Done(None)
            }
            Progress::Improved(states) => {
                self.adopt(states)?;
                if self.is_proven() { Phase::Done(None) } else { Phase::Running(None) }
            }
            Progress::Paused(_) | Progress::GaveUp(_) if self.is_proven() => Phase::Done(None),
            Progress::Paused(limit) => Phase::Running(Some(limit)),
            Progress::GaveUp(limit) => Phase::Done(Some(limit)),
            Progress::Exhausted => {
                self.context.prove(Cost::INFINITY);
                Phase::Done(if self.best.is_some() { None } else { self.context.shortfall()? })
            }
        })
    }

    fn is_proven(&self) -> bool {
        self.best.is_some() && self.context.incumbent <= self.context.lower_bound
    }

    fn adopt(&mut self, states: Vec<StateOf<R>>) -> Result<(), SearchError> {
        let solution = Solution::through(&*self.problem, states)?;
        let cost = solution.cost();
        if let (true, Some(state)) = (cost < self.context.incumbent, solution.states().last()) {
            self.observer.observe(Event::Solved { state, cost });
            self.context.incumbent = cost;
            self.best = Some(solution);
        }
        Ok(())
    }
}

/// The iterator that [`Search::plans`] returns.
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Plans<'s, R: ProblemRef, A, O = ()> {
    search: &'s mut Search<R, A, O>,
    ended: bool,
}

impl<R, A, O> Iterator for Plans<'_, R, A, O>
where
    R: ProblemRef,
    A: Algorithm<R::Problem>,
    O: Observer<StateOf<R>, CostOf<R>>,
{
    type Item = Result<ReportOf<R::Problem>, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let phase = self.search.proceed();
        self.ended = !matches!(phase, Ok(Phase::Running(None)));
        Some(phase.and_then(|_| self.search.report()))
    }
}

impl<R: ProblemRef, A, O> FusedIterator for Plans<'_, R, A, O> where Self: Iterator {}
