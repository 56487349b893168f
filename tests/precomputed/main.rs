//! Pattern databases, landmarks and saved tables, against plain reference computations.
#![cfg(feature = "std")]

#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "persist")]
mod files;
mod graph;
mod landmarks;
mod limits;
mod projections;
mod ranking;
mod soundness;
mod tables;
