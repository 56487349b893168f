//! The ways in which a solver can search.

use std::{fmt, str::FromStr};

use super::{Moves, ParseError};
use crate::{Strategy, domains::names};

/// How a [`Solver`](super::Solver) searches: by any [`Strategy`], or in a way that needs a grid.
///
/// ```
/// use heurist::{Strategy, domains::maze::Method};
///
/// assert_eq!("JPS".parse(), Ok(Method::Jps));
/// assert_eq!("bfs".parse(), Ok(Method::Plain(Strategy::Bfs)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// That strategy, a step at a time.
    Plain(Strategy),
    /// Breadth-first search from both ends.
    BidirectionalBfs,
    /// Uniform-cost search from both ends.
    BidirectionalUcs,
    /// A* from both ends.
    BidirectionalAStar,
    /// A* on [jump points](super::JumpRoute), for octile moves only.
    Jps,
}

impl Method {
    /// Every method.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let own =
            [Self::BidirectionalBfs, Self::BidirectionalUcs, Self::BidirectionalAStar, Self::Jps];
        Strategy::ALL.iter().copied().map(Self::Plain).chain(own)
    }

    /// Whether it can search a grid that has these moves.
    #[must_use]
    pub fn suits(self, moves: Moves) -> bool {
        self != Self::Jps || moves == Moves::Octile
    }
}

impl From<Strategy> for Method {
    fn from(strategy: Strategy) -> Self {
        Self::Plain(strategy)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(strategy) => strategy.fmt(f),
            Self::BidirectionalBfs => f.pad("bidirectional-bfs"),
            Self::BidirectionalUcs => f.pad("bidirectional-ucs"),
            Self::BidirectionalAStar => f.pad("bidirectional-astar"),
            Self::Jps => f.pad("jps"),
        }
    }
}

impl FromStr for Method {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let methods: Vec<_> = Self::all().collect();
        let known: Vec<_> = methods.iter().map(Self::to_string).collect();
        let known: Vec<_> = known.iter().map(String::as_str).collect();
        names::position(name, &known).map(|index| methods[index])
    }
}
