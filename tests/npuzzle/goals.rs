//! Goals other than the tiles in order.

use std::time::Duration;

use heurist::{
    Limits, Outcome,
    domains::npuzzle::{Board, Estimate, Goal, SolveError, Solver},
};

use crate::{assert_reaches, board, fewest_moves, prepared, walked};

/// A goal with its tiles in no order, and the blank in `cell`.
fn goal_with_blank_in(cell: usize, side: usize) -> Board {
    let mut tiles = Board::generate(side, Goal::BlankLast, cell as u64).unwrap().tiles().to_vec();
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    tiles.swap(blank, cell);
    Board::new(tiles).unwrap()
}

#[test]
fn the_named_goals_are_these_boards() {
    for (goal, text) in [
        (Goal::BlankLast, "1 2 3 / 4 5 6 / 7 8 0"),
        (Goal::BlankFirst, "0 1 2 / 3 4 5 / 6 7 8"),
        (Goal::Spiral, "1 2 / 0 3"),
        (Goal::Spiral, "1 2 3 / 8 0 4 / 7 6 5"),
        (Goal::Spiral, "1 2 3 4 / 12 13 14 5 / 11 0 15 6 / 10 9 8 7"),
        (Goal::Spiral, "1 2 3 4 5 / 16 17 18 19 6 / 15 24 0 20 7 / 14 23 22 21 8 / 13 12 11 10 9"),
    ] {
        assert_eq!(Board::solved(board(text).side(), goal), Ok(board(text)));
    }
    for (side, &goal) in Board::SIDES.zip(Goal::ALL.iter().rev().cycle()) {
        assert!(Board::new(Board::solved(side, goal).unwrap().tiles()).unwrap().is_solved(goal));
    }
}

#[test]
fn the_blank_may_belong_in_any_cell() {
    for (side, cell) in (2..=5).flat_map(|side| (0..side * side).map(move |cell| (side, cell))) {
        let goal = goal_with_blank_in(cell, side);
        let start = walked(&goal, if side == 3 { 40 } else { 14 }, cell as u64);
        let mut solver = Solver::new().goal_board(goal.clone());
        if side == 3 {
            solver = solver.heuristic(Estimate::Tables);
        }
        let answer = solver.solve(&start, &Limits::new()).unwrap();
        assert_eq!((answer.cost(), answer.is_optimal()), (Some(fewest_moves(&start, &goal)), true));
        assert_reaches(&start, &goal, answer.actions());

        let swapped = start.tiles().iter().map(|&t| if t == 1 || t == 2 { 3 - t } else { t });
        let twin = Board::new(swapped.collect::<Vec<_>>()).unwrap();
        assert_eq!(solver.solve(&twin, &Limits::new()).unwrap().outcome(), Outcome::Unsolvable);
    }
}

#[test]
fn the_first_plan_reaches_any_goal() {
    let limits = Limits::new().time_limit(Duration::ZERO);
    for (side, cell) in (0..36).map(|cell| (6, cell)).chain([(9, 13), (16, 201)]) {
        let goal = goal_with_blank_in(cell, side);
        let start = goal.shuffled(7);
        let answer = Solver::new().goal_board(goal.clone()).solve(&start, &limits).unwrap();
        assert_reaches(&start, &goal, answer.actions());
    }
}

#[test]
fn a_goal_of_another_side_is_an_error() {
    let mut solver = Solver::new().goal_board(board("1 2 3 0"));
    let error = solver.solve(&board("1 2 3 / 4 5 6 / 7 8 0"), &Limits::new()).unwrap_err();
    assert!(matches!(error, SolveError::GoalSide(2, 3)));
}

/// The tables and linear conflict share no code, so each is a reference for the other.
#[test]
#[ignore = "builds two more sets of tables for the 15-puzzle"]
fn tables_guide_the_15_puzzle_to_other_goals() {
    for goal in [Board::solved(4, Goal::Spiral).unwrap(), goal_with_blank_in(11, 4)] {
        let mut solvers = [Estimate::Tables, Estimate::LinearConflict]
            .map(|estimate| prepared(4).goal_board(goal.clone()).heuristic(estimate));
        let mut expanded = [0, 0];
        for seed in 0..10 {
            let start = walked(&goal, 150, seed);
            let answers = solvers.each_mut().map(|it| it.solve(&start, &Limits::new()).unwrap());
            assert_eq!(answers[0].cost(), answers[1].cost());
            assert_reaches(&start, &goal, answers[0].actions());
            expanded = [0, 1].map(|which| expanded[which] + answers[which].stats().expanded);
        }
        // These boards are easy, so the tables gain less than they do on random ones.
        assert!(2 * expanded[0] < expanded[1], "{expanded:?}");
    }
}
