//! The algorithms that a solver can be told to use.

use std::{fmt, str::FromStr};

use super::ParseError;
use crate::{Strategy, domains::names};

/// A [`Strategy`], or one of the searches from both ends, which need the moves to be reversible.
///
/// ```
/// use heurist::{Strategy, domains::npuzzle::Method};
///
/// assert_eq!("AStar".parse(), Ok(Method::Plain(Strategy::AStar)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// That strategy. IDA* moves in place, and keeps no transposition table.
    Plain(Strategy),
    /// [`bidirectional_bfs`](crate::bidirectional_bfs).
    BidirectionalBfs,
    /// [`bidirectional_ucs`](crate::bidirectional_ucs).
    BidirectionalUcs,
    /// [`bidirectional_astar`](crate::bidirectional_astar), with Manhattan distance on the way back.
    BidirectionalAStar,
}

impl Method {
    /// Every method.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let plain = Strategy::ALL.iter().map(|&strategy| strategy.into());
        plain.chain([Self::BidirectionalBfs, Self::BidirectionalUcs, Self::BidirectionalAStar])
    }

    fn name(self) -> &'static str {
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
        let (methods, known): (Vec<_>, Vec<_>) =
            Self::all().map(|each| (each, each.name())).unzip();
        Ok(methods[names::position(name, &known)?])
    }
}
