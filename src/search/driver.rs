//! The builder's methods that run a search.

use core::iter::FusedIterator;

use super::{
    Algorithm, Limit, Observer, ReportOf, Search, SearchError,
    builder::{CostOf, StateOf},
    status::Phase,
};
use crate::problem::ProblemRef;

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
        self.status.start_run(&self.limits, None);
        self.status.run(&self.problem, &mut self.runner)
    }

    /// What has been found and proven so far. Before a run, it is stopped by [`Limit::NotRun`].
    ///
    /// # Errors
    ///
    /// If the problem fails, or no longer gives a step of a path, when asked for the actions.
    pub fn report(&self) -> Result<ReportOf<R::Problem>, SearchError> {
        self.status.report(&self.problem, &self.runner)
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
        self.status.start_run(&self.limits, Some(1));
        let pause = self.status.run(&self.problem, &mut self.runner)?;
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
        self.status.start_run(&self.limits, None);
        Plans { search: self, ended: false }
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
        let phase = self.search.status.proceed(&self.search.problem, &mut self.search.runner);
        self.ended = !matches!(phase, Ok(Phase::Improving));
        Some(phase.and_then(|_| self.search.report()))
    }
}

impl<R: ProblemRef, A, O> FusedIterator for Plans<'_, R, A, O> where Self: Iterator {}
