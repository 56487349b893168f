//! Grids for games and robots: weighted terrain that can change between queries.
//!
//! | To | Use |
//! |---|---|
//! | Find paths, and edit the map in between | [`Navigator`] |
//! | Spread a search over frames, or search from many threads | [`PathQuery`] |
//! | Send many units to one place | [`FlowField`] |
//! | Get waypoints from a path | [`Path`] |
//! | Run any algorithm of the engine | [`Route`] or [`OwnedRoute`], with a [`Distance`] |
//!
//! ```
//! use heurist::Limits;
//! use heurist::domains::grid::{Grid, Moves, Navigator, Point, Terrain};
//!
//! let mut navigator = Navigator::new(Grid::from_fn(2, 3, Moves::Orthogonal, |_| Terrain::Land)?);
//! let (from, to, limits) = (Point::new(0, 0), Point::new(0, 2), Limits::new());
//! navigator.set_weight(Point::new(0, 1), 9)?;
//! assert_eq!(navigator.solve(from, to, &limits)?.cost(), Some(4.0));
//! navigator.set_terrain(Point::new(1, 1), Terrain::Wall)?;
//! assert_eq!(navigator.solve(from, to, &limits)?.cost(), Some(10.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The functions that start a search are `#[inline]`, so only a crate that calls one compiles it.

mod cells;
mod components;
mod error;
mod flow_field;
mod geometry;
mod jump;
mod landmarks;
mod map;
mod moves;
mod navigator;
mod owned_route;
mod path;
mod path_query;
mod route;
mod union_find;
mod upkeep;

pub use cells::{Grid, Terrain};
pub use error::GridError;
pub use flow_field::FlowField;
pub use geometry::{Direction, Point};
pub use moves::{Moves, Wind};
pub use navigator::Navigator;
pub use owned_route::OwnedRoute;
pub use path::Path;
pub use path_query::PathQuery;
pub use route::{Distance, Route};

#[cfg(feature = "maze")]
pub(super) use self::{
    cells::points,
    components::Components,
    jump::{JumpProblem, JumpTable, Node, Offset},
    union_find::UnionFind,
};

/// The answer to a query: the steps cell by cell, and their cost as a [length](Moves::length).
pub type Answer = super::Answer<Direction, f64>;
