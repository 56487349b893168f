//! A program written against the released API. It may grow, but what is here must keep working.

#![cfg(feature = "default")]

mod domains;
mod engine;
mod heuristics;
mod portfolio;
