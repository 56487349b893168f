//! What the solver answers, and what it claims.

use std::time::Duration;

use heurist::{
    CancelToken, Limit, Limits, Outcome,
    domains::npuzzle::{Board, Estimate, Goal, Partition, SolveError, Solver},
    precomputed::Builder,
};

use crate::{assert_solves, board, fewest_moves, prepared, scrambled};

#[test]
fn the_default_method_agrees_with_breadth_first_search() {
    for (side, seed) in Board::SIDES.flat_map(|side| (0..3).map(move |seed| (side, seed))) {
        let goal = Goal::ALL[seed as usize];
        let board = scrambled(side, goal, 10, seed);
        let solver = if side == 5 { Solver::new() } else { prepared(side) };
        let answer = solver.goal(goal).solve(&board, &Limits::new()).unwrap();
        let fewest = fewest_moves(&board, &Board::solved(side, goal).unwrap());
        assert_eq!((answer.cost(), answer.is_optimal()), (Some(fewest), true));
        assert_solves(&board, goal, answer.actions());
    }
}

#[test]
fn a_big_board_has_a_plan_even_with_no_time_and_no_memory() {
    let limits = Limits::new().time_limit(Duration::ZERO).memory_limit(0);
    for (side, seed) in (5..=16).zip(0..).chain((5..=8).cycle().zip(12..36)) {
        let goal = Goal::ALL[seed as usize % 3];
        let board = Board::generate(side, goal, seed).unwrap();
        let answer = Solver::new().goal(goal).solve(&board, &limits).unwrap();
        assert_solves(&board, goal, answer.actions());
        assert_eq!(answer.cost(), Some(answer.actions().len() as u32));
        assert!(answer.lower_bound() > 0 && !answer.is_optimal() && answer.limit().is_some());
    }
}

#[test]
fn the_beams_shorten_the_first_plan_by_far() {
    let board = Board::generate(6, Goal::BlankLast, 0).unwrap();
    let first = Solver::new().solve(&board, &Limits::new().time_limit(Duration::ZERO)).unwrap();
    let solver = prepared(6).optimal();
    #[cfg(feature = "parallel")]
    let solver = solver.parallel();
    // How the expansions are shared out depends on the clock, so this tries ever more of them.
    let is_shortened = (0..9).any(|doublings| {
        let limits = Limits::new().max_expansions(500_000 << doublings);
        let answer = solver.clone().solve(&board, &limits).unwrap();
        assert_solves(&board, Goal::BlankLast, answer.actions());
        4 * answer.actions().len() < 3 * first.actions().len()
    });
    assert!(is_shortened);
}

#[test]
fn an_easy_board_builds_no_table() {
    let mut solver = Solver::new().builder(Builder::new().on_event(|event| panic!("{event}")));
    for side in Board::SIDES {
        let board = scrambled(side, Goal::BlankLast, 40, 5);
        assert!(solver.solve(&board, &Limits::new()).unwrap().is_optimal());
    }
}

#[test]
fn a_limit_is_never_taken_for_an_unsolvable_board() {
    let cancelled = CancelToken::new();
    cancelled.cancel();
    let hard = Board::generate(4, Goal::BlankLast, 1).unwrap();
    for (mut solver, limits, limit) in [
        (Solver::new(), Limits::new().max_expansions(100), Limit::Expansions),
        (Solver::new(), Limits::new().cancel_token(cancelled.clone()), Limit::Cancelled),
        (
            Solver::new()
                .heuristic(Estimate::Tables)
                .builder(Builder::new().limits(Limits::new().cancel_token(cancelled))),
            Limits::new(),
            Limit::Cancelled,
        ),
        (
            Solver::new().partition(Partition::SevenEight),
            Limits::new().memory_limit(1 << 25),
            Limit::Memory,
        ),
    ] {
        let answer = solver.solve(&hard, &limits).unwrap();
        assert_eq!(answer.outcome(), Outcome::Stopped(limit));
        assert!(answer.stats().expanded <= 100 && answer.lower_bound() < 80);
    }
}

#[test]
fn tables_that_do_not_suit_the_board_are_an_error() {
    let solve = |mut solver: Solver, text| solver.solve(&board(text), &Limits::new()).unwrap_err();
    let error = solve(Solver::new().partition(Partition::Sixes), "1 2 3 0");
    assert_eq!(error.to_string(), "the 6-6-6-6 tables are for 5x5 boards, and this one is 2x2");
    let error = solve(Solver::new().heuristic(Estimate::Tables), "1 2 3 0");
    assert!(matches!(error, SolveError::NoTables(2)));
}
