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

mod anytime;
mod bounds;
mod breaches;
mod errands;
mod estimate;
mod footwork;
mod generate;
mod grid;
mod parse;
mod planner;
mod replay;
mod rules;
mod sets;
mod solve;

pub use estimate::{Estimate, Estimator};
pub use generate::gen_grid;
pub use grid::Grid;
pub use replay::{PlanError, Replay};
pub use rules::{Action, State, Toll};
pub use solve::{SolveError, Strategy, answer_line, solve};

pub use super::ParseError;

/// What [`Grid::solve`] answers: the actions, and their deaths and kills.
pub type Answer = super::Answer<Action, Toll>;
