//! Mazes and game maps, and what all the examples share.

#![cfg(feature = "maze")]

#[path = "../common/mod.rs"]
mod common;

mod data;
mod formats;
mod heuristics;
mod maze_files;
mod program;
mod reader;
mod reference;
mod searches;
mod shared_options;
mod windy;
