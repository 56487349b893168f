//! The engine, against independent references.

#![cfg(feature = "std")]

#[path = "../common/mod.rs"]
mod common;

mod capabilities;
mod catalogue;
mod control;
mod faults;
mod graph;
#[cfg(feature = "petgraph")]
mod graphs;
mod grid;
mod listings;
mod random_graphs;
#[cfg(feature = "serde")]
mod serialised;
#[cfg(feature = "parallel")]
mod threads;
