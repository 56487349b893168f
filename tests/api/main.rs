//! A program written against the released API. It may grow, but what is here must keep working.

#![cfg(feature = "default")]

#[path = "../common/mod.rs"]
mod common;
mod domains;
mod engine;
mod heuristics;
mod matrix;
mod portfolio;
mod titles;
