//! Boards from outside, with their answers.

use std::fs;

use heurist::{
    Limits,
    domains::npuzzle::{Board, Goal},
};

use crate::{
    assert_solves,
    common::{data, data_path, data_rows},
    prepared,
};

#[test]
#[ignore = "reads HEURIST_DATA"]
fn files_as_students_saved_them_get_their_answers() {
    for row in data_rows("npuzzle/answers.tsv") {
        let bytes = fs::read(data_path(&format!("npuzzle/{}", row[0]))).unwrap();
        let board = Board::parse(bytes).unwrap();
        let answer =
            prepared(board.side()).solve(&board, &Limits::new().max_expansions(1_000_000)).unwrap();
        assert_solves(&board, Goal::BlankLast, answer.actions());
        if let Ok(fewest) = row[1].parse() {
            assert_eq!((answer.cost(), answer.is_optimal()), (Some(fewest), true), "{}", row[0]);
        }
    }
}

#[test]
#[ignore = "reads HEURIST_DATA"]
fn korfs_hundred_are_solved_optimally_in_few_expansions() {
    let boards = Board::parse_batch(data("tiles/korf100.tsv")).unwrap();
    let (mut solver, mut expanded) = (prepared(4).goal(Goal::BlankFirst), 0);
    assert_eq!(boards.len(), 100);
    for (board, row) in boards.iter().zip(data_rows("tiles/korf100.tsv")) {
        let answer = solver.solve(board, &Limits::new()).unwrap();
        assert_eq!((answer.cost(), answer.is_optimal()), (row[2].parse().ok(), true));
        assert_solves(board, Goal::BlankFirst, answer.actions());
        expanded += answer.stats().expanded;
    }
    assert!(expanded <= 100 * 350_000, "{expanded}");
}

#[test]
#[ignore = "reads HEURIST_DATA"]
fn the_optimum_of_a_24_puzzle_lies_between_the_bound_and_the_plan() {
    for row in data_rows("tiles/korf_felner50.tsv").iter().step_by(25) {
        let (board, fewest) = (row[1].parse().unwrap(), row[2].parse().unwrap());
        let limits = Limits::new().max_expansions(1_000_000);
        let answer = prepared(5).goal(Goal::BlankFirst).solve(&board, &limits).unwrap();
        assert_solves(&board, Goal::BlankFirst, answer.actions());
        assert!((answer.lower_bound()..=answer.cost().unwrap()).contains(&fewest));
    }
}
