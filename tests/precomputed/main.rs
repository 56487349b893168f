//! Pattern databases, landmarks, hierarchies and their files, against plain reference computations.
#![cfg(feature = "std")]

#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "persist")]
mod files;
mod graph;
mod hierarchies;
mod landmarks;
mod limits;
mod projections;
mod ranking;
#[cfg(all(feature = "grid", feature = "persist"))]
mod roads;
#[cfg(feature = "persist")]
mod saved_hierarchies;
mod soundness;
mod tables;
