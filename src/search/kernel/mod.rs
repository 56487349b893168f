//! The parts that a search algorithm is made of, for writing your own.
//!
//! | Part | Job |
//! |---|---|
//! | [`Algorithm`] | The trait to implement. [`Search::new`](super::Search::new) then adds the builder, pause and resume, observers and the report |
//! | [`Context`] | The limits, statistics and bounds of one search |
//! | [`SearchGraph`] | Each state once, with *g* and its parent; duplicate detection and reopening |
//! | [`OpenList`] | Any [`Frontier`](crate::frontier::Frontier), without its outdated entries |
//! | [`Expander`] | Generates the successors of any open node, and makes room for them within the memory limit |
//! | [`Tally`] | What one of several threads or processes has counted and dropped |
//! | [`Order`] | A function of *g* and *h*, for [`best_first`](super::best_first()), if that is all you want to change |
//!
//! The crate's own algorithms are built on these. [`Algorithm`] shows a whole A*, [`Progress`] an
//! anytime search that stores no states, and the manual's page "Writing your own algorithm"
//! explains partial-expansion A*. The graph can also be worked by hand:
//!
//! ```
//! use heurist::search::kernel::*;
//! use heurist::{Limit, Observer, Problem, Search, heuristic::Zero, problem};
//!
//! /// Hill climbing: it follows the cheapest step to a new state, and drops the others.
//! struct Climb<S>(SearchGraph<S, u32>, Option<heurist::frontier::NodeId>);
//!
//! impl<P: Problem<Cost = u32>> Algorithm<P> for Climb<P::State> {
//!     fn begin(
//!         &mut self,
//!         problem: &P,
//!         context: &mut Context<u32>,
//!         observer: &mut impl Observer<P::State, u32>,
//!     ) -> Result<(), Interrupt> {
//!         self.0.begin(problem, &Zero, context, observer, |start, _, _| self.1 = Some(start))
//!     }
//!
//!     fn advance(
//!         &mut self,
//!         problem: &P,
//!         context: &mut Context<u32>,
//!         observer: &mut impl Observer<P::State, u32>,
//!     ) -> Result<Progress<P::State>, Interrupt> {
//!         let Self(graph, current) = self;
//!         while let Some(node) = *current {
//!             if problem.is_goal(graph[node].state()) {
//!                 return Progress::solved(problem, graph.path(node));
//!             }
//!             graph.reserve(problem, 1, context)?;
//!             let mut new = Vec::new();
//!             graph.expand(problem, node, context, observer, |_, next, _, g| {
//!                 if graph.find(problem, &next).is_none() {
//!                     new.push(Successor::new(next, g, Some(node)));
//!                 }
//!             })?;
//!             graph.close(node);
//!             new.sort_by_key(Successor::g);
//!             new.iter().skip(1).for_each(|dropped| context.prune(dropped.g(), Limit::Width));
//!             let Some(cheapest) = new.into_iter().next() else { break };
//!             *current = match graph.insert(problem, &Zero, cheapest, context, observer)? {
//!                 Insertion::Opened { node, .. } => Some(node),
//!                 _ => None,
//!             };
//!         }
//!         Ok(Progress::GaveUp(Limit::Width))
//!     }
//! }
//!
//! let stairs = problem::from_fn(0, |&n| [(n + 1, 2), (n + 2, 3)], |&n| n == 4);
//! let report = Search::new(&stairs, Climb(SearchGraph::new(), None)).run()?;
//! assert_eq!((report.cost(), report.is_optimal()), (Some(8), false));
//! # Ok::<(), heurist::SearchError>(())
//! ```

mod algorithm;
mod context;
mod expander;
mod graph;
mod growth;
mod interrupt;
mod memory;
mod open_list;
pub(super) mod order;
mod tally;

pub use algorithm::{Algorithm, Progress};
pub use context::{Context, estimate};
pub(super) use expander::Batching;
pub use expander::Expander;
pub(super) use graph::Reopening;
pub use graph::{Insertion, SearchGraph, Successor};
pub use interrupt::{InsertError, Interrupt};
pub use open_list::OpenList;
pub use order::Order;
pub use tally::Tally;
