//! Water pitchers: measure out a target in the fewest steps.
//!
//! Pitchers of given capacities start empty, beside one of infinite capacity, here called the tank.
//! A step fills a pitcher from the tap, empties a vessel, or pours one into another until the
//! first is empty or the second is full. The tank must end up holding exactly the target.
//!
//! ```
//! use heurist::{Limits, domains::pitchers::{Pitchers, Solver}};
//!
//! let pitchers: Pitchers = "2,5,6,72\n143".parse()?;
//! let answer = Solver::new().solve(&pitchers, &Limits::new())?;
//! assert_eq!((answer.cost(), answer.is_optimal()), (Some(7), true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Estimate::Exact`] states the bound behind this.

// Every function that leads to a search is generic or `#[inline]`, so that it is compiled only in a
// program that calls it.

mod estimate;
mod instance;
mod program;
mod rules;
mod solve;

pub use super::ParseError;
pub use estimate::Estimate;
pub use instance::Pitchers;
pub use rules::{Action, Vessel, Water};
pub use solve::{SolveError, Solver};

/// What a [`Solver`] answers: the steps, and their number.
pub type Answer = super::Answer<Action, u64>;
