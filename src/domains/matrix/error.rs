//! What can go wrong, apart from parsing.

use std::io;

use super::rules::Action;
use crate::{Limit, SearchError, domains::ParseError};

/// Why a list of actions is no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// An action breaks a rule.
    #[error("step {step} ({action}) breaks the rules")]
    #[non_exhaustive]
    Illegal {
        /// Its place in the plan, from 1.
        step: usize,
        /// The action.
        action: Action,
    },
    /// Every action is legal, but they do not end in a goal.
    #[error("the plan does not end in a goal")]
    Unfinished,
}

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The grid or the strategy's name could not be read.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// A limit was reached without a plan. Only [`solve`](super::solve()) treats that as an error.
    #[error("stopped by the {0} without a plan")]
    Stopped(Limit),
    /// The steps could not be printed.
    #[error("cannot print the steps")]
    Output(#[from] io::Error),
    /// A search failed, which is a bug in this crate.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// A plan failed its replay by the rules, which is a bug in this crate.
    #[error(transparent)]
    Plan(#[from] PlanError),
}
