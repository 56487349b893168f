//! The one builder that every algorithm shares, and the loop that drives it.

use alloc::vec::Vec;
use core::{fmt, iter::FusedIterator, mem};

use super::{
    CancelToken, Event, Limit, Limits, Observer, OnEvent, Report, ReportOf, SearchError, Solution,
    SolutionOf,
    context::{Context, Drive, Progress},
    meter::Meter,
};
use crate::{
    cost::{self, Cost},
    problem::{Problem, ProblemRef},
};

/// A search algorithm that can solve the problem `P`. This trait is sealed.
pub trait Algorithm<P: Problem>: Drive<P> {}

impl<P: Problem, A: Drive<P>> Algorithm<P> for A {}

pub(super) type StateOf<R> = <<R as ProblemRef>::Problem as Problem>::State;
pub(super) type CostOf<R> = <<R as ProblemRef>::Problem as Problem>::Cost;

/// A search: set its options, then [`run`](Self::run) it.
///
/// [`astar`](crate::astar) and the other algorithms' functions make one. `R` is how it
/// [holds the problem](ProblemRef), `A` is the algorithm, and `O` the observer.
///
/// A search that a limit stopped goes on where it was when it is run again. Limits and the observer
/// may be changed in between; changing any other option starts it afresh.
///
/// ```
/// use heurist::{Outcome, problem, ucs};
///
/// let road = problem::from_fn(0, |&mile| [(mile + 1, 1)], |&mile| mile == 250);
/// let mut search = ucs(&road).max_expansions(100);
/// let mut frames = 1;
/// while let Outcome::Stopped(_) = search.run()?.outcome() {
///     frames += 1;
/// }
/// assert_eq!(frames, 3);
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[must_use = "a search does nothing until it is run"]
pub struct Search<R: ProblemRef, A, O = ()> {
    pub(super) problem: R,
    pub(super) algorithm: A,
    pub(super) observer: O,
    limits: Limits,
    pub(super) context: Context<CostOf<R>>,
    phase: Phase,
    best: Option<SolutionOf<R::Problem>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Fresh,
    /// Under way; with the limit, if one has paused it.
    Running(Option<Limit>),
    /// Over; with the limit, if one kept it from a full answer.
    Done(Option<Limit>),
}

impl<R: ProblemRef, A> Search<R, A> {
    pub(super) fn new(problem: R, algorithm: A) -> Self {
        Self {
            problem,
            algorithm,
            observer: (),
            limits: Limits::new(),
            context: Context::new(Cost::INFINITY),
            phase: Phase::Fresh,
            best: None,
        }
    }
}

impl<R: ProblemRef, A, O> Search<R, A, O> {
    /// Stops each run after about this long, but not before its first expansion.
    ///
    /// The clock is read between expansions, so a slow one or a table that grows can overrun it.
    #[cfg(feature = "std")]
    pub fn time_limit(self, time: core::time::Duration) -> Self {
        Self { limits: self.limits.time_limit(time), ..self }
    }

    /// Stops each run after this many expansions.
    pub fn max_expansions(self, expansions: u64) -> Self {
        Self { limits: self.limits.max_expansions(expansions), ..self }
    }

    /// Stops before the search's own structures pass this many bytes, also while they grow.
    ///
    /// The limit cannot see heap memory that a state owns, such as the buffer of a `Vec` or a
    /// `String`, nor what the problem and the heuristic allocate, nor the report.
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { limits: self.limits.memory_limit(bytes), ..self }
    }

    /// Stops soon after `token` is cancelled.
    pub fn cancel_token(self, token: CancelToken) -> Self {
        Self { limits: self.limits.cancel_token(token), ..self }
    }

    /// Replaces the four limits above.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Looks only for plans that cost at most `cost`. Without one, it ends with [`Limit::Cost`].
    pub fn max_cost(mut self, cost: CostOf<R>) -> Self {
        self.context.max_cost = cost;
        Self { phase: Phase::Fresh, ..self }
    }

    /// Tells `observer` what the search does. Pass `&mut observer` to keep it.
    pub fn observer<N: Observer<StateOf<R>, CostOf<R>>>(self, observer: N) -> Search<R, A, N> {
        let Self { problem, algorithm, limits, context, phase, best, .. } = self;
        Search { problem, algorithm, observer, limits, context, phase, best }
    }

    /// Calls `observe` with each [`Event`].
    ///
    /// ```
    /// use heurist::{Event, bfs, problem};
    ///
    /// let tree = problem::from_fn(1, |&n| [(2 * n, 1), (2 * n + 1, 1)], |&n| n == 9);
    /// let mut order = Vec::new();
    /// let _ = bfs(&tree)
    ///     .on_event(|event| {
    ///         if let Event::Expanded { state, .. } = event {
    ///             order.push(*state);
    ///         }
    ///     })
    ///     .run()?;
    /// assert_eq!(order, [1, 2, 3, 4]);
    /// # Ok::<(), heurist::SearchError>(())
    /// ```
    pub fn on_event<F>(self, observe: F) -> Search<R, A, OnEvent<F>>
    where
        F: FnMut(Event<'_, StateOf<R>, CostOf<R>>),
    {
        self.observer(OnEvent(observe))
    }

    /// The problem that is searched.
    pub fn problem(&self) -> &R::Problem {
        &self.problem
    }

    /// Changes an option of the algorithm, which starts the search afresh.
    pub(super) fn reconfigure<B>(self, change: impl FnOnce(A) -> B) -> Search<R, B, O> {
        let Self { problem, algorithm, observer, limits, context, .. } = self;
        let (algorithm, phase) = (change(algorithm), Phase::Fresh);
        Search { problem, algorithm, observer, limits, context, phase, best: None }
    }

    /// Whether the algorithm holds the results of the present options.
    pub(super) fn has_begun(&self) -> bool {
        self.phase != Phase::Fresh
    }
}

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
        self.run_within(self.limits.clone())?;
        self.report()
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
        self.run_within(self.limits.clone().max_expansions(1))?;
        let can_go_on = self.phase == Phase::Running(Some(Limit::Expansions));
        if can_go_on { Ok(None) } else { self.report().map(Some) }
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
    pub(super) fn restart(&mut self) {
        self.phase = Phase::Fresh;
        self.start_run(self.limits.clone());
    }

    fn run_within(&mut self, limits: Limits) -> Result<(), SearchError> {
        self.start_run(limits);
        while self.advance()? == Phase::Running(None) {}
        Ok(())
    }

    fn start_run(&mut self, limits: Limits) {
        if self.phase == Phase::Fresh {
            self.context = Context::new(self.context.max_cost);
            self.best = None;
        }
        self.context.meter = Meter::start(limits, self.context.stats.expanded);
    }

    /// Searches up to the next plan, limit or end.
    fn advance(&mut self) -> Result<Phase, SearchError> {
        // An error or a panic leaves the algorithm half way, so that it has to start afresh.
        self.phase = match mem::replace(&mut self.phase, Phase::Fresh) {
            done @ Phase::Done(_) => done,
            phase => {
                let (problem, context) = (&*self.problem, &mut self.context);
                if phase == Phase::Fresh {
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

    fn report(&self) -> Result<ReportOf<R::Problem>, SearchError> {
        let path = self.best.is_none().then(|| self.algorithm.partial(&self.problem)).flatten();
        Ok(Report {
            solution: self.best.clone(),
            partial: path.map(|states| Solution::through(&*self.problem, states)).transpose()?,
            limit: match self.phase {
                Phase::Running(limit) | Phase::Done(limit) => limit,
                Phase::Fresh => None,
            },
            lower_bound: cost::min(self.context.lower_bound, self.context.incumbent),
            stats: self.context.stats,
        })
    }
}

impl<R: ProblemRef, A, O> fmt::Debug for Search<R, A, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("phase", &self.phase)
            .field("limits", &self.limits)
            .field("stats", &self.context.stats)
            .finish_non_exhaustive()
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
        let phase = self.search.advance();
        self.ended = !matches!(phase, Ok(Phase::Running(None)));
        Some(phase.and_then(|_| self.search.report()))
    }
}

impl<R: ProblemRef, A, O> FusedIterator for Plans<'_, R, A, O> where Self: Iterator {}
