//! Choosing an algorithm at run time.

use alloc::string::{String, ToString};
use core::{fmt, str::FromStr};

use super::{Limits, Observer, ReportOf, SearchError, algorithms::*, depth_first::TABLE_ENTRIES};
use crate::{heuristic::Heuristic, problem::Problem};

/// An algorithm that needs only a problem and a heuristic, as a value with a name.
///
/// Use it to compare algorithms, or to let a user pick one. Each runs with the settings that its
/// variant names; for others, call the algorithm's own function.
///
/// ```
/// use heurist::{Limits, heuristic::Zero, problem, search::Strategy};
///
/// let line = problem::from_fn(0, |&n| [(n + 1, 1)], |&n| n == 9);
/// let strategy: Strategy = "IDAstar".parse()?;
/// assert_eq!(strategy.run(&line, Zero, &Limits::new())?.cost(), Some(9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// [`bfs`].
    Bfs,
    /// [`dfs`].
    Dfs,
    /// [`iddfs`], with a transposition table.
    Iddfs,
    /// [`ucs`].
    Ucs,
    /// [`greedy`].
    Greedy,
    /// [`astar`].
    AStar,
    /// [`weighted_astar`], with a weight of 2.
    WeightedAStar,
    /// [`idastar`], with a transposition table.
    IdaStar,
    /// [`branch_and_bound`], with a transposition table.
    BranchAndBound,
    /// [`fringe`].
    Fringe,
    /// [`beam`], 1,000 wide.
    Beam,
    /// [`anytime_beam`], from a width of 16.
    AnytimeBeam,
    /// [`anytime_astar`], from a weight of 3.
    AnytimeAStar,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &'static [Self] = &[
        Self::Bfs,
        Self::Dfs,
        Self::Iddfs,
        Self::Ucs,
        Self::Greedy,
        Self::AStar,
        Self::WeightedAStar,
        Self::IdaStar,
        Self::BranchAndBound,
        Self::Fringe,
        Self::Beam,
        Self::AnytimeBeam,
        Self::AnytimeAStar,
    ];

    /// The name of the algorithm's function, with hyphens for underscores.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Bfs => "bfs",
            Self::Dfs => "dfs",
            Self::Iddfs => "iddfs",
            Self::Ucs => "ucs",
            Self::Greedy => "greedy",
            Self::AStar => "astar",
            Self::WeightedAStar => "weighted-astar",
            Self::IdaStar => "idastar",
            Self::BranchAndBound => "branch-and-bound",
            Self::Fringe => "fringe",
            Self::Beam => "beam",
            Self::AnytimeBeam => "anytime-beam",
            Self::AnytimeAStar => "anytime-astar",
        }
    }

    /// Whether it uses the heuristic.
    #[must_use]
    pub fn is_informed(self) -> bool {
        !matches!(self, Self::Bfs | Self::Dfs | Self::Iddfs | Self::Ucs)
    }

    /// Searches `problem` within `limits`.
    ///
    /// # Errors
    ///
    /// As for [`Search::run`](super::Search::run).
    pub fn run<P: Problem>(
        self,
        problem: &P,
        heuristic: impl Heuristic<P>,
        limits: &Limits,
    ) -> Result<ReportOf<P>, SearchError> {
        self.run_observed(problem, heuristic, limits, ())
    }

    /// [`run`](Self::run), and tells `observer` what the search does.
    ///
    /// ```
    /// use heurist::{Limits, heuristic::Zero, problem, search::{SearchTree, Strategy}};
    ///
    /// let line = problem::from_fn(0, |&n| [(n + 1, 1)], |&n| n == 3);
    /// let mut tree = SearchTree::new(100);
    /// let report = Strategy::Ucs.run_observed(&line, Zero, &Limits::new(), &mut tree)?;
    /// assert_eq!((report.cost(), tree.node_count()), (Some(3), 4));
    /// # Ok::<(), heurist::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Search::run`](super::Search::run).
    pub fn run_observed<P: Problem>(
        self,
        problem: &P,
        heuristic: impl Heuristic<P>,
        limits: &Limits,
        observer: impl Observer<P::State, P::Cost>,
    ) -> Result<ReportOf<P>, SearchError> {
        macro_rules! run {
            ($search:expr) => {
                $search.limits(limits.clone()).observer(observer).run()
            };
        }
        let (p, h) = (problem, heuristic);
        match self {
            Self::Bfs => run!(bfs(p)),
            Self::Dfs => run!(dfs(p)),
            // Nothing is known about the problem's cycles, and without a table they can take forever.
            Self::Iddfs => run!(iddfs(p).transposition_table(TABLE_ENTRIES)),
            Self::Ucs => run!(ucs(p)),
            Self::Greedy => run!(greedy(p, h)),
            Self::AStar => run!(astar(p, h)),
            Self::WeightedAStar => run!(weighted_astar(p, h, 2.0)),
            Self::IdaStar => run!(idastar(p, h).transposition_table(TABLE_ENTRIES)),
            Self::BranchAndBound => run!(branch_and_bound(p, h).transposition_table(TABLE_ENTRIES)),
            Self::Fringe => run!(fringe(p, h)),
            Self::Beam => run!(beam(p, h, 1000)),
            Self::AnytimeBeam => run!(anytime_beam(p, h, 16)),
            Self::AnytimeAStar => run!(anytime_astar(p, h, 3.0)),
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a [name](Strategy::name) in any letter case, with hyphens or underscores.
impl FromStr for Strategy {
    type Err = UnknownStrategy;

    fn from_str(text: &str) -> Result<Self, UnknownStrategy> {
        let name = text.replace('_', "-");
        let known = Self::ALL.iter().find(|known| known.name().eq_ignore_ascii_case(&name));
        known.copied().ok_or_else(|| UnknownStrategy(text.to_string()))
    }
}

/// The error for a name that no [`Strategy`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no strategy called `{0}`")]
pub struct UnknownStrategy(String);
