//! Parallel A* beside the serial search, by the wall clock.

use std::hint::black_box;

use heurist::{Heuristic, astar, heuristic};
use rayon::ThreadPoolBuilder;

use crate::{
    Setup,
    common::puzzle::{Board, Manhattan, Puzzle, Tiles, scrambled},
    contest::{Contest, Work, share},
    tiles::large,
};

pub fn add_contests(add: &mut impl FnMut(&str, Setup)) {
    add("threads-astar", Box::new(|| on_pools(large(), Manhattan, &[2, 8, 32])));
    add(
        "threads-astar-slow",
        Box::new(|| on_pools(large()[..1].to_vec(), heuristic::from_fn(slow), &[2])),
    );
    add(
        "threads-astar-middling",
        Box::new(|| on_pools(vec![scrambled(100, 8); 10], Manhattan, &[2])),
    );
    add(
        "threads-astar-small",
        Box::new(|| on_pools(vec![scrambled(30, 2); 1000], Manhattan, &[2])),
    );
}

/// The Manhattan distance, after a chain of multiplications that takes about a microsecond.
fn slow(board: &u64) -> u32 {
    black_box((0..600).fold(*board, |x, _| (x ^ x >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)));
    board.manhattan()
}

fn on_pools(
    boards: Vec<Tiles>,
    h: impl Heuristic<Puzzle<u64>> + Copy + Send + Sync + 'static,
    sizes: &[usize],
) -> Contest {
    let puzzles: &Vec<Puzzle<u64>> = share(boards.into_iter().map(Puzzle::new).collect());
    let serial = Contest::default()
        .enter("serial", move || puzzles.iter().map(|p| Work::of(astar(p, h).run())).sum());
    let enter = |contest: Contest, &threads: &usize| {
        let pool =
            ThreadPoolBuilder::new().num_threads(threads).build().expect("threads should start");
        let work = move || puzzles.iter().map(|p| Work::of(astar(p, h).parallel().run())).sum();
        contest.enter(format!("{threads} threads").leak(), move || pool.install(work))
    };
    sizes.iter().fold(serial, enter).by_wall_clock()
}
