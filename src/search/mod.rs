//! The algorithms, and the builder, limits, observers and report that they share.

mod error;
mod limits;
mod observer;
mod report;
mod solution;

pub use error::SearchError;
pub use limits::{CancelToken, Limit, Limits};
pub use observer::{Event, Observer, OnEvent};
pub use report::{Outcome, Report, ReportOf, Stats};
pub use solution::{Solution, SolutionOf};
