//! The Matrix rescue: Neo must bring poisoned hostages to a telephone booth, past agents, with the
//! help of pills and launch pads. The best plan has the fewest deaths, and then the fewest kills.
//!
//! ```
//! use heurist::{Limits, domains::matrix::{Grid, Strategy}};
//!
//! let grid: Grid = "5,5;2;3,4;1,2;0,3,1,4;2,3;4,4,0,2,0,2,4,4;2,2,91,2,4,62".parse()?;
//! let answer = grid.solve(Strategy::Anytime, &Limits::new())?;
//! assert_eq!((answer.cost(), answer.is_optimal()), (Some((0, 0)), true));
//! println!("{}", grid.replay(answer.actions())?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`solve`] and [`gen_grid`] are the assignment's interface. A [`Grid`] is also a
//! [`Problem`](crate::Problem) for any search of this crate, with an [`Estimator`] as its heuristic.

// Every action except taking a pill takes one *tick*. A hostage's *life* is the number of ticks until
// it dies. One who dies while waiting *turns* into an agent, who must be killed. A kill action gives
// Neo one *wound*, and he survives four. A pill heals one, and gives hostages up to ten ticks of life.
//
// `anytime` schedules searches, which `planner` runs. Each searches a `subproblem`, whose successors
// are `macro_actions` and which `bounds` prunes; `refinement` turns its path into legal actions.
// Every function on the way from a public one to a search is generic or `#[inline]`, so that the
// searches are compiled only in a program that calls them.
mod anytime;
mod bounds;
mod error;
mod estimate;
mod generate;
mod grid;
mod lazy_kills;
mod macro_actions;
mod node;
mod parse;
mod picture;
mod planner;
mod refinement;
mod replay;
mod rules;
mod sets;
mod solve;
mod strategy;
mod subproblem;

pub use error::{PlanError, SolveError};
pub use estimate::{Estimate, Estimator};
pub use generate::{gen_grid, gen_grid_with_density};
pub use grid::Grid;
pub use planner::Answer;
pub use replay::Replay;
pub use rules::{Action, PlanCost, State};
pub use solve::{answer_line, solve};
pub use strategy::{Model, Strategy};

pub use super::ParseError;

/// The same as [`PlanCost`].
#[deprecated(since = "0.2.0", note = "renamed to `PlanCost`")]
pub type Toll = PlanCost;
