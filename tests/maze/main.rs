//! Mazes, game maps and grids, and what all the examples share.

#![cfg(feature = "maze")]

#[path = "../common/mod.rs"]
mod common;

mod data;
mod flow_fields;
mod formats;
mod game;
mod heuristics;
mod maze_files;
mod navigator;
mod paths;
mod program;
mod reader;
mod reference;
mod searches;
mod shared_options;
mod windy;
