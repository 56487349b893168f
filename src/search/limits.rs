//! What can stop a search before it is done.

use alloc::sync::Arc;
use core::{
    fmt,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

/// The reason why a search stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out.
    Time,
    /// The allowed expansions were used up.
    Expansions,
    /// Going on would pass the memory limit, the allocator refused, or 2³¹ states are stored.
    Memory,
    /// Its [`CancelToken`] was cancelled.
    Cancelled,
    /// No plan is within [`max_cost`](super::Search::max_cost); a costlier one may exist.
    Cost,
    /// No plan is within the depth limit; a longer one may exist.
    Depth,
    /// The search did not keep every state, as a narrow beam; a plan may lie behind a dropped one.
    Width,
    /// The search has not been run since it was made or restarted, or since it failed.
    NotRun,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Time => "time limit",
            Self::Expansions => "expansion limit",
            Self::Memory => "memory limit",
            Self::Cancelled => "cancellation",
            Self::Cost => "cost limit",
            Self::Depth => "depth limit",
            Self::Width => "beam width",
            Self::NotRun => "lack of a run",
        })
    }
}

/// A set of limits as one value, to hand to several searches or to a solver that runs them.
///
/// [`Search`](super::Search) has the same methods, and says what each limit means.
///
/// ```
/// use heurist::{Limit, Limits, Outcome, bfs, problem};
///
/// let limits = Limits::new().max_expansions(1000).memory_limit(1 << 20);
/// let endless = problem::from_fn(0_u64, |&n| [(n + 1, 1)], |_| false);
/// assert_eq!(bfs(&endless).limits(limits).run()?.outcome(), Outcome::Stopped(Limit::Expansions));
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    time: Option<Duration>,
    expansions: Option<u64>,
    memory: Option<usize>,
    token: Option<CancelToken>,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the time.
    #[cfg(feature = "std")]
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Limits the number of expansions.
    pub fn max_expansions(self, expansions: u64) -> Self {
        Self { expansions: Some(expansions), ..self }
    }

    /// Limits the memory, in bytes.
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Lets `token` stop the work.
    pub fn cancel_token(self, token: CancelToken) -> Self {
        Self { token: Some(token), ..self }
    }

    /// What is left for the next search, after earlier ones took `time` and `expansions`.
    pub fn after(&self, time: Duration, expansions: u64) -> Self {
        Self {
            time: self.time.map(|limit| limit.saturating_sub(time)),
            expansions: self.expansions.map(|limit| limit.saturating_sub(expansions)),
            ..self.clone()
        }
    }

    /// These limits, and where one is not set, that of `fallback`.
    pub(crate) fn or(self, fallback: Self) -> Self {
        Self {
            time: self.time.or(fallback.time),
            expansions: self.expansions.or(fallback.expansions),
            memory: self.memory.or(fallback.memory),
            token: self.token.or(fallback.token),
        }
    }

    /// The time limit, if there is one.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The limit on expansions, if there is one.
    pub fn expansions(&self) -> Option<u64> {
        self.expansions
    }

    /// The memory limit in bytes, if there is one.
    pub fn memory(&self) -> Option<usize> {
        self.memory
    }

    /// The token that can stop the work, if there is one.
    pub fn token(&self) -> Option<&CancelToken> {
        self.token.as_ref()
    }
}

/// Stops searches from another thread, and tells that thread how far they are. Clones are linked.
///
/// ```
/// use heurist::{CancelToken, Limit, Outcome, problem, ucs};
///
/// let token = CancelToken::new();
/// let remote = token.clone();
/// std::thread::spawn(move || remote.cancel());
///
/// let endless = problem::from_fn(0_u64, |&n| [(n + 1, 1_u64)], |_| false);
/// let report = ucs(&endless).cancel_token(token).run()?;
/// assert_eq!(report.outcome(), Outcome::Stopped(Limit::Cancelled));
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    expanded: AtomicUsize,
}

impl CancelToken {
    /// A token that is not cancelled.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that holds this token, now or later.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    #[must_use]
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// About how many expansions the searches with this token have made, for a progress display.
    #[must_use]
    pub fn expanded(&self) -> u64 {
        self.0.expanded.load(Relaxed) as u64
    }

    pub(crate) fn record(&self, expansions: u64) {
        self.0.expanded.fetch_add(expansions as usize, Relaxed);
    }
}
