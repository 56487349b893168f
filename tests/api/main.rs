//! A program written against the released API. It may grow, but what is here must keep working.

#![cfg(feature = "default")]

#[path = "../common/mod.rs"]
mod common;
mod domains;
mod engine;
mod grids;
mod heuristics;
mod inference;
mod kernel;
mod matrix;
mod models;
mod portfolio;
mod puzzles;
mod roads;
mod titles;

// These let the source of an algorithm, which imports from `crate`, be compiled in `kernel`.
extern crate alloc;
use heurist::{Cost, Heuristic, Observer, Problem, Search, SearchError, frontier, problem, search};
