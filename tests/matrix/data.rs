//! The course's grids and the reference answers, from the folder that `HEURIST_DATA` names.

use std::process::Command;

use heurist::{
    Cost, Limits,
    domains::matrix::{Grid, Strategy, answer_line},
};

use crate::{
    common::{data_path, data_rows},
    effort, reference,
};

/// Solves the grids of `file` whose names begin with `prefix`, and has the plans checked.
fn check(file: &str, prefix: &str, strategies: &[Strategy]) {
    let rows = data_rows(&format!("matrix/{file}.tsv"));
    let mut answers = Vec::new();
    for row in rows.iter().filter(|row| row[0].starts_with(prefix) && row[2] != "unknown") {
        let grid: Grid = row[1].parse().unwrap();
        let optimum = row[2].parse().ok().zip(row[3].parse().ok());
        for &strategy in strategies {
            let answer = grid.solve(strategy, &Limits::new()).unwrap();
            let case = format!("{strategy} on {}", row[0]);
            assert_eq!(
                (answer.cost().is_some(), answer.limit()),
                (optimum.is_some(), None),
                "{case}"
            );
            if optimum.is_some() {
                use Strategy::{AStar1, AStar2, Anytime, UniformCost};
                if matches!(strategy, UniformCost | AStar1 | AStar2 | Anytime) {
                    assert_eq!((answer.cost(), answer.is_optimal()), (optimum, true), "{case}");
                }
                answers.extend([row[1].clone(), answer_line(&answer).unwrap()]);
            }
        }
    }
    assert!(!answers.is_empty());
    // One interpreter for all plans: starting it takes longer than most grids do.
    let script = "import sys, check_matrix\n\
                  for pair in zip(sys.argv[1::2], sys.argv[2::2]): check_matrix.check(*pair)";
    let mut checker = Command::new("python3");
    checker.current_dir(data_path("../tools")).args(["-B", "-c", script]).args(answers);
    assert!(checker.status().expect("python3 should start").success());
}

#[test]
#[ignore = "needs HEURIST_DATA"]
fn every_strategy_answers_the_final_grids() {
    // Iterative deepening is slow, so it gets only the first grid.
    let others = Strategy::ALL.iter().copied().filter(|&it| it != Strategy::IterativeDeepening);
    check("course", "final", &others.collect::<Vec<_>>());
    check("course", "final-grid0", &[Strategy::IterativeDeepening]);
}

#[test]
#[ignore = "needs HEURIST_DATA"]
fn the_course_grids_and_the_small_ones_have_their_optima() {
    for file in ["course", "small"] {
        check(file, "", &[Strategy::AStar1, Strategy::AStar2, Strategy::Anytime]);
    }
}

#[test]
#[ignore = "needs HEURIST_DATA"]
fn the_optima_of_the_large_grids_lie_within_the_bounds() {
    let (rows, mut proven) = (data_rows("matrix/large.tsv"), 0);
    for row in rows.iter().filter(|row| row[2] != "unknown") {
        let grid: Grid = row[1].parse().unwrap();
        let optimum = row[2].parse().ok().zip(row[3].parse().ok()).unwrap_or(Cost::INFINITY);
        let limits = Limits::new().max_expansions(400 * effort());
        let answer = grid.solve(Strategy::Anytime, &limits).unwrap();
        let cost = answer.cost().map(|_| reference::cost_of(&grid, answer.actions()));
        assert!(answer.lower_bound() <= optimum, "{}", row[0]);
        assert!(cost.is_none_or(|cost| optimum <= cost) && cost == answer.cost(), "{}", row[0]);
        proven += usize::from(answer.limit().is_none());
    }
    assert!(proven >= 15, "only {proven} of {} grids were proven", rows.len());
}

#[test]
#[ignore = "needs HEURIST_DATA"]
fn the_crowded_grids_are_settled() {
    for row in data_rows("matrix/crowded.tsv") {
        let grid: Grid = row[1].parse().unwrap();
        let answer = grid.solve(Strategy::Anytime, &Limits::new().max_expansions(2000)).unwrap();
        assert_eq!(answer.limit(), None, "{}", row[0]);
    }
}

#[test]
#[ignore = "needs HEURIST_DATA"]
fn the_malformed_grids_are_refused_with_their_cause() {
    for row in data_rows("matrix/malformed.tsv") {
        let complaint = Grid::parse(&row[1]).unwrap_err().to_string();
        let cause = if row[2].contains("pad list") {
            "4 numbers in the pad list, found 9"
        } else {
            &row[2]
        };
        assert!(complaint.contains(cause), "{}: {complaint}", row[0]);
    }
}
