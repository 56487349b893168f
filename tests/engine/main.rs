//! The engine, against independent references.

#![cfg(feature = "std")]

#[path = "../common/mod.rs"]
mod common;

mod allocator;
mod capabilities;
mod catalogue;
mod control;
mod edge_cases;
mod faults;
mod flow_fields;
mod frontiers;
mod graph;
#[cfg(feature = "petgraph")]
mod graphs;
mod grid;
mod hashing;
mod honesty;
mod kernel;
mod listings;
mod memory;
mod random_graphs;
mod replanning;
mod scale;
#[cfg(feature = "serde")]
mod serialised;
mod shapes;
#[cfg(feature = "parallel")]
mod threads;
