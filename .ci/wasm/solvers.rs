//! Time limits and the five solvers, as a WebAssembly module that `run.mjs` calls.

use std::{error::Error, panic, time::Duration};

use heurist::{
    Limit, Limits, Outcome,
    domains::{matrix, maze, npuzzle, pitchers, soldiers},
    problem, ucs,
};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Prints the UTF-8 text at `text`, since this target has no standard error.
    safe fn print(text: *const u8, length: usize);
}

#[unsafe(no_mangle)]
extern "C" fn run() {
    panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        print(message.as_ptr(), message.len());
    }));
    stop_in_time().unwrap();
    work_on_large_instances().unwrap();
    solve(&Limits::new()).unwrap();
    solve(&Limits::new().time_limit(Duration::from_secs(3600))).unwrap();
}

fn stop_in_time() -> Result<(), Box<dyn Error>> {
    let limits = Limits::new().time_limit(Duration::from_millis(20));
    let endless = problem::from_fn(0_u64, |&n| [(n + 1, 1_u32)], |_| false);
    assert_eq!(ucs(&endless).limits(limits.clone()).run()?.limit(), Some(Limit::Time));

    let board = npuzzle::Board::generate(7, npuzzle::Goal::default(), 1)?;
    assert_eq!(npuzzle::Solver::new().solve(&board, &limits)?.limit(), Some(Limit::Time));
    Ok(())
}

/// Larger instances reach the code that could assume a `usize` of 64 bits. Each has a plan.
fn work_on_large_instances() -> Result<(), Box<dyn Error>> {
    let limits = Limits::new().time_limit(Duration::from_secs(1));
    let board = |side| npuzzle::Board::generate(side, npuzzle::Goal::default(), 1);
    let pitchers = pitchers::Pitchers::new([7, 1_000_003, 10_000_000_019], 30_000_000_064)?;
    let soldiers = soldiers::Soldiers::new(soldiers::Shelter::A, soldiers::Rule::Slide);
    let map = maze::GameMap::parse(format!(
        "type octile\nheight 99\nwidth 99\nmap\n{}",
        (".".repeat(99) + "\n").repeat(99)
    ))?;
    let corners = (maze::Point::new(0, 0), maze::Point::new(98, 70));
    let outcomes = [
        matrix::gen_grid(1).solve_anytime(&limits, |_| {})?.outcome(),
        pitchers::Solver::new().solve(&pitchers, &limits)?.outcome(),
        npuzzle::Solver::new().solve(&board(4)?, &limits)?.outcome(),
        npuzzle::Solver::new().solve(&board(5)?, &limits)?.outcome(),
        maze::Solver::new(map.grid()).solve(corners.0, corners.1, &limits)?.outcome(),
        soldiers::Solver::new().solve(&soldiers, &limits)?.outcome(),
    ];
    let is_expected = |outcome| matches!(outcome, Outcome::Solved | Outcome::Stopped(Limit::Time));
    assert!(outcomes.into_iter().all(is_expected), "{outcomes:?}");
    Ok(())
}

fn solve(limits: &Limits) -> Result<(), Box<dyn Error>> {
    let grid = matrix::Grid::parse("1,4;1;0,0;0,3;0,1;;;0,2,50")?;
    assert_eq!(grid.solve(matrix::Strategy::AStar1, limits)?.cost(), Some((0, 1)));
    assert_eq!(grid.solve_anytime(limits, |_| {})?.cost(), Some((0, 1)));

    let pitchers = pitchers::Pitchers::new([2, 5], 7)?;
    assert_eq!(pitchers::Solver::new().solve(&pitchers, limits)?.cost(), Some(4));

    let board =
        "1 2 3 4 5 / 6 7 8 9 10 / 11 12 0 14 15 / 16 17 13 19 20 / 21 22 18 23 24".parse()?;
    assert_eq!(npuzzle::Solver::new().solve(&board, limits)?.cost(), Some(4));

    let maze = maze::Maze::parse("0 0 0\n1 1 0\n0 0 0")?;
    let (start, goal) = (maze::Point::new(0, 0), maze::Point::new(2, 0));
    assert_eq!(maze::Solver::new(maze.grid()).solve(start, goal, limits)?.cost(), Some(6.0));

    let soldiers = soldiers::Soldiers::new(soldiers::Shelter::B, soldiers::Rule::Slide);
    assert_eq!(soldiers::Solver::new().solve(&soldiers, limits)?.cost(), Some(9));
    Ok(())
}
