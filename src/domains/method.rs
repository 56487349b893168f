//! The algorithms that suit a problem whose moves can be taken back.

use std::{fmt, str::FromStr};

use super::{ParseError, names};
use crate::{
    Heuristic, Limits, Observer, SearchError, bidirectional_astar, bidirectional_bfs,
    bidirectional_ucs,
    problem::Reversible,
    search::{ReportOf, Strategy},
};

/// A [`Strategy`], or one of the searches from both ends, which need the moves to be reversible.
///
/// ```
/// use heurist::{domains::Method, search::Strategy};
///
/// assert_eq!("AStar".parse(), Ok(Method::Plain(Strategy::AStar)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// That strategy.
    Plain(Strategy),
    /// [`bidirectional_bfs`].
    BidirectionalBfs,
    /// [`bidirectional_ucs`].
    BidirectionalUcs,
    /// [`bidirectional_astar`], with a simple distance to the start on the way back.
    BidirectionalAStar,
}

impl Method {
    /// Every method.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let plain = Strategy::ALL.iter().map(|&strategy| strategy.into());
        plain.chain([Self::BidirectionalBfs, Self::BidirectionalUcs, Self::BidirectionalAStar])
    }

    /// The name that `Display` prints and `FromStr` reads, in any letter case.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain(strategy) => strategy.name(),
            Self::BidirectionalBfs => "bidirectional-bfs",
            Self::BidirectionalUcs => "bidirectional-ucs",
            Self::BidirectionalAStar => "bidirectional-astar",
        }
    }

    pub(super) fn is_informed(self) -> bool {
        match self {
            Self::Plain(strategy) => strategy.is_informed(),
            other => other == Self::BidirectionalAStar,
        }
    }

    /// What a drawing of this method's tree shows of a state: its estimate too, if that is used.
    pub(super) fn label(self, state: impl fmt::Display, estimate: impl FnOnce() -> u32) -> String {
        if self.is_informed() { format!("{state}\nh = {}", estimate()) } else { state.to_string() }
    }

    pub(super) fn run<P: Reversible>(
        self,
        problem: &P,
        to_goal: impl Heuristic<P>,
        from_start: impl Heuristic<P>,
        limits: Limits,
        observer: impl Observer<P::State, P::Cost>,
    ) -> Result<ReportOf<P>, SearchError> {
        match self {
            Self::Plain(strategy) => strategy.run_observed(problem, to_goal, &limits, observer),
            Self::BidirectionalBfs => {
                bidirectional_bfs(problem).limits(limits).observer(observer).run()
            }
            Self::BidirectionalUcs => {
                bidirectional_ucs(problem).limits(limits).observer(observer).run()
            }
            Self::BidirectionalAStar => bidirectional_astar(problem, to_goal, from_start)
                .limits(limits)
                .observer(observer)
                .run(),
        }
    }
}

impl From<Strategy> for Method {
    fn from(strategy: Strategy) -> Self {
        Self::Plain(strategy)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        names::find(name, Self::all(), Self::name)
    }
}
