//! The Matrix problem: its parser, rules, heuristics, solvers and example program.

#![cfg(feature = "matrix")]

#[path = "../common/mod.rs"]
mod common;

mod data;
mod example;
mod grids;
mod health;
mod heuristics;
mod optima;
mod parse;
mod reference;
mod rules;
mod strategies;

/// Its optimum is (0, 0).
const SAMPLE: &str = "5,5;2;3,4;1,2;0,3,1,4;2,3;4,4,0,2,0,2,4,4;2,2,91,2,4,62";
/// The hostage turns at the first tick, behind more agents than Neo can survive.
const UNSOLVABLE: &str = "1,8;1;0,1;0,0;0,2,0,3,0,4,0,5,0,6;;;0,7,99";
/// The seed of a grid that takes long to settle.
const HARD_SEED: u64 = 47;

/// The factor in `MATRIX_GRIDS`, for a longer run with more grids or more expansions.
fn effort() -> u64 {
    std::env::var("MATRIX_GRIDS").map_or(1, |factor| factor.parse().unwrap())
}
