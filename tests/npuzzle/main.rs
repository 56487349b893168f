//! The N-puzzle: its parser, heuristics, solver and example.
//!
//! The named strategies are tested through the example, so that they are compiled only once.

#![cfg(feature = "npuzzle")]

mod boards;
#[path = "../common/mod.rs"]
mod common;
mod example;
mod goals;
mod heuristics;
mod published;
mod solver;

use std::{path::Path, sync::OnceLock};

use heurist::{
    Limits,
    domains::npuzzle::{Board, Direction, Goal, Partition, Solver},
    precomputed::Builder,
};

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// A solver that has the default tables of `side`, if there are any. They are built once.
fn prepared(side: usize) -> Solver {
    static SOLVERS: [OnceLock<Solver>; 17] = [const { OnceLock::new() }; 17];
    let prepare = || {
        let builder = Builder::new().cache(Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables"));
        #[cfg(feature = "parallel")]
        let builder = builder.parallel();
        let mut solver = Solver::new().builder(builder);
        if Partition::for_side(side).is_some() {
            solver.prepare(side, &Limits::new()).unwrap();
        }
        solver
    };
    SOLVERS[side].get_or_init(prepare).clone()
}

#[track_caller]
fn assert_solves(board: &Board, goal: Goal, plan: &[Direction]) {
    assert_reaches(board, &Board::solved(board.side(), goal).unwrap(), plan);
}

/// Replays `plan` without the crate's own rules.
#[track_caller]
fn assert_reaches(board: &Board, goal: &Board, plan: &[Direction]) {
    let (mut tiles, side) = (board.tiles().to_vec(), board.side());
    for direction in plan {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let (row, column) = (blank / side, blank % side);
        let (row, column) = match direction {
            Direction::Up => (row.wrapping_sub(1), column),
            Direction::Down => (row + 1, column),
            Direction::Left => (row, column.wrapping_sub(1)),
            Direction::Right => (row, column + 1),
        };
        assert!(row < side && column < side, "the plan leaves the board");
        tiles.swap(blank, row * side + column);
    }
    assert_eq!(tiles, goal.tiles());
}

/// The length of a shortest plan, by another crate's breadth-first search.
fn fewest_moves(board: &Board, goal: &Board) -> u32 {
    let next = |board: &Board| {
        Direction::ALL.iter().filter_map(|&way| board.after(way)).collect::<Vec<_>>()
    };
    pathfinding::prelude::bfs(board, next, |board| board == goal).unwrap().len() as u32 - 1
}

/// The goal of `side` after a random walk of the blank.
fn scrambled(side: usize, goal: Goal, steps: usize, seed: u64) -> Board {
    walked(&Board::solved(side, goal).unwrap(), steps, seed)
}

/// `board` after a random walk of the blank.
fn walked(board: &Board, steps: usize, seed: u64) -> Board {
    use rand_xoshiro::rand_core::{Rng, SeedableRng};
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..steps).fold(board.clone(), |board, _| {
        board.after(Direction::ALL[random.next_u32() as usize % 4]).unwrap_or(board)
    })
}
