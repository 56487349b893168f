//! What a search found and what it proved.

use core::fmt;

use super::{Limit, Solution};
use crate::{cost::Cost, problem::Problem};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Outcome {
    /// There is a plan. [`Report::is_optimal`] says whether it is proven the cheapest.
    Solved,
    /// It is proven that there is no plan.
    Unsolvable,
    /// A limit was reached before either was known.
    Stopped(Limit),
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved => f.write_str("solved"),
            Self::Unsolvable => f.write_str("unsolvable"),
            Self::Stopped(limit) => write!(f, "stopped by the {limit}"),
        }
    }
}

/// The work that a search has done, over all its runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Stats {
    /// How often a state's successors were asked for. The goal is not expanded.
    pub expanded: u64,
    /// How many successors that gave, repeats included.
    pub generated: u64,
    /// How often an expanded state was reached more cheaply and had to wait again.
    pub reopened: u64,
    /// How many iterations an iterative or anytime search has begun; zero for the others.
    pub iterations: u64,
    /// The most entries that waited to be expanded at one time.
    pub peak_frontier: usize,
    /// The most memory that the search had allocated, with the [`owned_bytes`](Problem::owned_bytes) of its states.
    pub peak_bytes: usize,
}

impl Stats {
    /// The work of this search and then another: counts are added, and peaks are compared.
    #[must_use]
    pub fn then(self, later: Self) -> Self {
        Self {
            expanded: self.expanded + later.expanded,
            generated: self.generated + later.generated,
            reopened: self.reopened + later.reopened,
            iterations: self.iterations + later.iterations,
            peak_frontier: self.peak_frontier.max(later.peak_frontier),
            peak_bytes: self.peak_bytes.max(later.peak_bytes),
        }
    }
}

/// The [`Report`] of a search on the problem `P`.
pub type ReportOf<P> = Report<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// What a search found, and what it proved given an admissible heuristic. It borrows nothing.
///
/// With the feature `serde` it can be saved, and one whose parts contradict each other does not load.
///
/// ```
/// use heurist::{Outcome, problem, ucs};
///
/// let stairs = problem::from_fn(0, |&n| [(n + 1, 2), (n + 2, 3)], |&n| n == 5);
/// let report = ucs(&stairs).run()?;
/// assert_eq!(report.outcome(), Outcome::Solved);
/// assert_eq!(report.cost(), Some(8));
/// assert!(report.is_optimal());
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Report<S, A, C> {
    pub(super) solution: Option<Solution<S, A, C>>,
    pub(super) partial: Option<Solution<S, A, C>>,
    pub(super) limit: Option<Limit>,
    pub(super) lower_bound: C,
    pub(super) stats: Stats,
}

impl<S, A, C: Cost> Report<S, A, C> {
    /// The report of a search that `limit` has kept from beginning.
    pub(super) fn empty(limit: Limit, lower_bound: C) -> Self {
        Self {
            solution: None,
            partial: None,
            limit: Some(limit),
            lower_bound,
            stats: Stats::default(),
        }
    }

    /// How the search ended. One that holds a plan is solved, even if a limit cut its proof short.
    pub fn outcome(&self) -> Outcome {
        match (&self.solution, self.limit) {
            (Some(_), _) => Outcome::Solved,
            (None, Some(limit)) => Outcome::Stopped(limit),
            (None, None) => Outcome::Unsolvable,
        }
    }

    /// The best plan that was found.
    pub fn solution(&self) -> Option<&Solution<S, A, C>> {
        self.solution.as_ref()
    }

    /// The best plan that was found, by value.
    pub fn into_solution(self) -> Option<Solution<S, A, C>> {
        self.solution
    }

    /// The cost of the best plan that was found.
    pub fn cost(&self) -> Option<C> {
        self.solution.as_ref().map(Solution::cost)
    }

    /// Whether there is a plan and it is proven that none is cheaper.
    pub fn is_optimal(&self) -> bool {
        self.cost().is_some_and(|cost| cost <= self.lower_bound)
    }

    /// A cost that no plan goes below; [`Cost::INFINITY`] if the problem is unsolvable, and
    /// [`Cost::LOWEST`] until [`bellman_ford`](crate::bellman_ford) has finished.
    pub fn lower_bound(&self) -> C {
        self.lower_bound
    }

    /// If stopped or unsolvable: the path to the most promising state, the cheapest to reach among
    /// those with the lowest estimate.
    ///
    /// A search without a heuristic gives the path to a state that it reached late. There is none
    /// if every start is a dead end.
    pub fn partial(&self) -> Option<&Solution<S, A, C>> {
        self.partial.as_ref()
    }

    /// The limit that stopped the search, with or without a plan.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// The work done.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}
