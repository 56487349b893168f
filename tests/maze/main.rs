//! Mazes and game maps, and what all the examples share.

#![cfg(feature = "maze")]

#[path = "../common/mod.rs"]
mod common;
