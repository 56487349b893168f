//! The one builder that every algorithm shares.

use core::{fmt, ops::DerefMut};

use super::{
    CancelToken, Event, Limits, Observer, OnEvent, Stats,
    status::{Observed, Phase, Status},
};
use crate::{
    cost::Cost,
    problem::{Problem, ProblemRef},
};

pub(super) type StateOf<R> = <<R as ProblemRef>::Problem as Problem>::State;
pub(super) type CostOf<R> = <<R as ProblemRef>::Problem as Problem>::Cost;

/// A search: set its options, then [`run`](Self::run) it.
///
/// [`astar`](crate::astar) and the other algorithms' functions make one. `R` is how it
/// [holds the problem](ProblemRef), `A` is the algorithm, and `O` the observer.
///
/// A search that a limit paused goes on where it was when it is run again. Limits and the observer
/// may be changed in between; changing any other option starts it afresh.
///
/// The problem must not change under a paused search, or what it reports is void. Let the search
/// hold a snapshot in an `Rc` or `Arc`, or [`restart`](Self::restart) it after a change.
///
/// ```
/// use heurist::{Limit, problem, ucs};
///
/// let road = problem::from_fn(0, |&mile| [(mile + 1, 1)], |&mile| mile == 250);
/// let mut search = ucs(&road).max_expansions(100);
/// let mut frames = 1;
/// while search.advance()? == Some(Limit::Expansions) {
///     frames += 1;
/// }
/// assert_eq!((frames, search.report()?.cost()), (3, Some(250)));
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[must_use = "a search does nothing until it is run"]
pub struct Search<R: ProblemRef, A, O = ()> {
    pub(super) problem: R,
    pub(super) runner: Observed<A, O>,
    pub(super) limits: Limits,
    pub(super) status: Status<R::Problem>,
}

impl<R: ProblemRef, A> Search<R, A> {
    /// A search by an [`Algorithm`](super::Algorithm) of your own, which has an example.
    pub fn new(problem: R, algorithm: A) -> Self {
        let runner = Observed { algorithm, observer: () };
        Self { problem, runner, limits: Limits::new(), status: Status::new(Cost::INFINITY) }
    }
}

/// Options of every search.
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
    /// The buffer of a `Vec` or a `String` in a state counts only if the problem gives its
    /// [`owned_bytes`](Problem::owned_bytes). The limit cannot see what the problem and the
    /// heuristic allocate, nor the report.
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { limits: self.limits.memory_limit(bytes), ..self }
    }

    /// Stops soon after `token` is cancelled.
    pub fn cancel_token(self, token: CancelToken) -> Self {
        Self { limits: self.limits.cancel_token(token), ..self }
    }

    /// Applies each limit that is set in `limits`, and keeps the others.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits: limits.or(self.limits), ..self }
    }

    /// Replaces all limits, for the runs to come.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Looks only for plans that cost at most `cost`. Without one, it ends with
    /// [`Limit::Cost`](super::Limit::Cost).
    pub fn max_cost(self, cost: CostOf<R>) -> Self {
        Self { status: Status::new(cost), ..self }
    }

    /// Tells `observer` what the search does. Pass `&mut observer` to keep it.
    pub fn observer<N: Observer<StateOf<R>, CostOf<R>>>(self, observer: N) -> Search<R, A, N> {
        let Self { problem, runner: Observed { algorithm, .. }, limits, status } = self;
        Search { problem, runner: Observed { algorithm, observer }, limits, status }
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

    /// The algorithm, for results that the report has no place for.
    pub fn algorithm(&self) -> &A {
        &self.runner.algorithm
    }

    /// The problem, for changing it. A search that has begun must then be [restarted](Self::restart),
    /// or [told of the change](Self::steps_changed), unless its states, steps and goals are the same.
    pub fn problem_mut(&mut self) -> &mut R::Problem
    where
        R: DerefMut,
    {
        &mut self.problem
    }

    /// The work done so far, without the cost of a [`report`](Self::report).
    pub fn stats(&self) -> Stats {
        if self.has_begun() { self.status.context.stats } else { Stats::default() }
    }

    /// Whether the search has its answer, or has met a limit that running it again cannot lift.
    pub fn is_done(&self) -> bool {
        matches!(self.status.phase, Phase::Done(_))
    }

    /// Makes the next run start afresh, with the same options and allocations.
    pub fn restart(&mut self) {
        self.status.restart();
    }

    /// Changes an option of the algorithm, which starts the search afresh.
    pub(super) fn reconfigure<B>(self, change: impl FnOnce(A) -> B) -> Search<R, B, O> {
        let Self { problem, runner: Observed { algorithm, observer }, limits, mut status } = self;
        status.restart();
        Search {
            problem,
            runner: Observed { algorithm: change(algorithm), observer },
            limits,
            status,
        }
    }

    /// Whether the algorithm holds the results of the present options.
    pub(super) fn has_begun(&self) -> bool {
        matches!(self.status.phase, Phase::Paused(_) | Phase::Improving | Phase::Done(_))
    }
}

impl<R: ProblemRef, A, O> fmt::Debug for Search<R, A, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("phase", &self.status.phase)
            .field("limits", &self.limits)
            .field("stats", &self.status.context.stats)
            .finish_non_exhaustive()
    }
}
