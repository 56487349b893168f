//! The ways in which a solver can search.

use std::{fmt, str::FromStr};

use super::{Moves, ParseError};
use crate::{
    domains::{self, names},
    search::Strategy,
};

/// How a [`Solver`](super::Solver) searches: from cell to cell, or by jumps.
///
/// ```
/// use heurist::{domains::maze::Method, search::Strategy};
///
/// assert_eq!("JPS".parse(), Ok(Method::Jps));
/// assert_eq!("bfs".parse(), Ok(Method::from(Strategy::Bfs)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// That method, a step at a time.
    Steps(domains::Method),
    /// A* on [jump points](super::JumpRoute), for octile moves only.
    Jps,
}

impl Method {
    /// Every method.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        domains::Method::all().map(Self::Steps).chain([Self::Jps])
    }

    /// The name that `Display` prints and `FromStr` reads, in any letter case.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Steps(method) => method.name(),
            Self::Jps => "jps",
        }
    }

    /// Whether it can search a grid that has these moves.
    #[must_use]
    pub fn suits(self, moves: Moves) -> bool {
        self != Self::Jps || moves.is_octile()
    }
}

impl From<domains::Method> for Method {
    fn from(method: domains::Method) -> Self {
        Self::Steps(method)
    }
}

impl From<Strategy> for Method {
    fn from(strategy: Strategy) -> Self {
        Self::Steps(strategy.into())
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
