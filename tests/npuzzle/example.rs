//! The example program, end to end.

use std::fs;

use heurist::domains::npuzzle::{Board, Direction, Estimate, Goal, Method};
use serde_json::Value;
use tempfile::tempdir;

use crate::{
    assert_solves, board,
    common::{self, Output, example},
    fewest_moves, scrambled,
};

const HARDEST: &str = "8\t6\t7\n2\t5\t4\n3\t0\t1\n";

fn run(input: &str, arguments: &str) -> Output {
    example("npuzzle").args(arguments.split_whitespace()).stdin(input).run()
}

fn moves(line: &str) -> Vec<Direction> {
    line.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

fn plan(answer: &Value) -> Vec<Direction> {
    let names = answer["actions"].as_array().unwrap();
    names.iter().map(|name| name.as_str().unwrap().parse().unwrap()).collect()
}

/// The JSON answer for each of `boards`.
fn batch(boards: &[Board], arguments: &str) -> Vec<Value> {
    let lines: Vec<_> = boards.iter().map(|board| board.to_string().replace('\n', " / ")).collect();
    let answers = run(&lines.join("\n"), &format!("--batch - --json {arguments}")).json();
    assert_eq!(answers.len(), boards.len(), "{arguments}");
    answers
}

#[test]
fn known_boards_take_their_known_moves_with_every_heuristic() {
    let known = [
        ("0 3 8 / 4 1 7 / 2 6 5", 24),
        ("8 6 7 / 2 5 4 / 3 0 1", 31),
        ("7 8 0 / 6 5 4 / 1 2 3", 26),
        ("1 2 3 / 4 5 6 / 7 8 0", 0),
    ];
    let boards = known.map(|(text, _)| board(text));
    for strategy in ["astar", "idastar"] {
        for estimate in Estimate::ALL {
            let answers = batch(&boards, &format!("--strategy {strategy} --heuristic {estimate}"));
            for ((text, moves), answer) in known.into_iter().zip(answers) {
                assert!(answer["cost"] == moves && answer["optimal"] == true, "{answer}");
                assert_solves(&board(text), Goal::BlankLast, &plan(&answer));
            }
        }
    }
}

#[test]
fn every_method_keeps_its_claims_against_breadth_first_search() {
    for (&goal, seed) in Goal::ALL.iter().zip(0..) {
        let boards = [2, 3, 4, 6, 8, 9, 16].map(|side| scrambled(side, goal, 10, seed));
        let fewest: Vec<u64> = boards
            .iter()
            .map(|board| fewest_moves(board, &Board::solved(board.side(), goal).unwrap()).into())
            .collect();
        for method in Method::all() {
            let arguments = format!("--goal {goal} --strategy {method} --max-expansions 1000");
            for (index, answer) in batch(&boards, &arguments).iter().enumerate() {
                assert!(answer["lower_bound"].as_u64().unwrap() <= fewest[index], "{method}");
                if answer["outcome"] == "solved" {
                    assert_solves(&boards[index], goal, &plan(answer));
                }
            }
        }
    }
}

#[test]
fn without_arguments_it_solves_a_sample_and_says_so() {
    let output = run("", "").success();
    assert!(output.lines()[0] == "24" && output.stderr.contains("sample"));
}

#[test]
fn it_prints_the_count_and_then_the_moves() {
    for arguments in ["-", "- --strategy ASTAR", "- --optimal --heuristic manhattan"] {
        let output = run(HARDEST, arguments).success();
        assert_eq!(output.lines()[0], "31");
        assert_solves(&board(HARDEST), Goal::BlankLast, &moves(output.lines()[1]));
    }
}

#[test]
fn an_unsolvable_board_is_an_answer_and_may_suit_the_other_goal() {
    assert_eq!(run("1 2 3 4 5 6 8 7 0", "-").success().lines(), ["-1"]);
    let output = run("0 1 2 3", "- --json").success();
    assert_eq!(output.json()[0]["outcome"], "unsolvable");
    assert!(output.stderr.contains("--goal blank-first"));
    assert_eq!(run("0 1 2 3", "- --goal blank-first").success().lines()[0], "0");
}

#[test]
fn the_goal_may_be_the_spiral_or_a_file() {
    let input = "# This puzzle is solvable\n3\n1 2 3\n8 4 0\n7 6 5\n";
    let by_default = run(input, "-").success();
    assert!(by_default.stdout == "-1\n" && by_default.stderr.contains("--goal spiral"));
    assert_eq!(run(input, "- --goal Spiral").success().lines(), ["1", "left"]);

    let folder = tempdir().unwrap();
    let path = folder.path().join("goal.txt");
    fs::write(&path, "# The goal\n3\n1 2 0\n8 4 3\n7 6 5").unwrap();
    let to_goal = |input, words: &[&str]| {
        example("npuzzle").arg("--goal").arg(&path).args(words).stdin(input).run()
    };
    assert_eq!(to_goal(input, &["-"]).success().lines(), ["1", "up"]);
    assert_eq!(to_goal(HARDEST, &["-"]).success().lines(), ["-1"]);
    assert_eq!(to_goal("", &["--random", "3", "--json"]).json()[0]["optimal"], true);
    to_goal("1 2 3 0", &["-"]).refused("the goal is 3x3, and the board is 2x2");
    to_goal("1 2 3 8 4 0 7 6 5\n1 2 3 0", &["--batch", "-"]).refused("board 2: the goal is 3x3");
    run(input, "- --goal snail").refused("blank-last, blank-first, spiral");
    run(input, "- --goal -").refused("cannot both be standard input");
}

#[test]
fn the_picture_takes_each_tile_along_its_moves() {
    let folder = tempdir().unwrap();
    let draw = |input, name| {
        let path = folder.path().join(name);
        let output = example("npuzzle").args(["-", "--svg"]).arg(&path).stdin(input).run();
        (output, fs::read_to_string(path).ok())
    };
    let (output, svg) = draw("0 1 / 3 2", "plan.svg");
    assert_eq!(output.success().lines(), ["2", "right down"]);
    assert_eq!(common::svg_tracks(&svg.unwrap()), [["82 2", "2 2"], ["82 82", "82 2"]]);

    let (output, svg) = draw("2 1 / 3 0", "none.svg");
    assert!(output.success().stderr.contains("no plan to draw") && svg.is_none());
    fs::write(folder.path().join("board.txt"), HARDEST).unwrap();
    let (output, kept) = draw("1 2 3 0", "board.txt");
    output.refused("which is no .svg file");
    assert_eq!(kept.unwrap(), HARDEST);
}

#[test]
fn the_tree_is_that_of_the_search_that_gave_the_answer() {
    let methods = ["", "--strategy astar", "--strategy bidirectional-bfs"];
    for (side, options) in [3, 5, 9].into_iter().flat_map(|side| methods.map(|it| (side, it))) {
        let input = scrambled(side, Goal::Spiral, 12, 2).to_string();
        let words = format!("- --json --goal spiral {options}");
        let plain = &run(&input, &words).json()[0];
        let words = words.split_whitespace().chain(["--dot-nodes", "20000"]);
        let (output, dot) = common::with_dot(example("npuzzle").args(words).stdin(&input));
        assert_eq!(output.success().json()[0]["actions"], plain["actions"]);
        let [expanded, planned] = common::expanded_and_planned(&dot);
        assert!(planned > 0 && plain["cost"] == planned, "{dot}");
        assert!(options.is_empty() || plain["expanded"] == expanded, "{dot}");
    }
    let (_, dot) = common::with_dot(example("npuzzle").args(["--dot-nodes", "7"]));
    assert_eq!(dot.matches("->").count(), 6);
    let (_, dot) = common::with_dot(example("npuzzle").arg("-").stdin("2 1 3 0"));
    assert!(dot.contains("No search was run"));
}

#[test]
fn a_batch_has_a_line_for_each_board() {
    let boards = "1 2 0 3\n2 1 3 0\n8 6 7 2 5 4 3 0 1\n1 0 3 2\n";
    let output = run(boards, "--batch - --max-expansions 5").exits_with(3);
    assert_eq!(output.lines(), ["1\tright", "-1", "stopped", "1\tdown"]);
}

#[test]
fn a_big_board_gets_a_plan_that_is_marked_as_unproven() {
    let output = run("", "--random 8 --seed 3 --time-limit 0.2 --json").success();
    let answer = &output.json()[0];
    assert!(answer["outcome"] == "solved" && answer["optimal"] == false);
    assert!(answer["lower_bound"].as_u64() < answer["cost"].as_u64());
    assert!(output.stderr.contains("not proven optimal"));
    let board = Board::generate(8, Goal::BlankLast, 3).unwrap();
    assert_solves(&board, Goal::BlankLast, &plan(answer));
}

#[test]
fn a_limit_without_a_plan_is_status_3() {
    for limit in ["--memory-limit 1", "--time-limit 0.01", "--max-expansions 9"] {
        let output = run("", &format!("--random 4 --strategy bfs {limit}")).exits_with(3);
        assert!(output.stdout.is_empty() && output.stderr.contains("stopped by"));
    }
}

#[test]
fn compare_runs_every_strategy() {
    let rows = run("4 1 3 7 2 6 0 5 8", "- --compare --json --heuristic tables --no-cache");
    let rows = rows.success().json();
    assert_eq!(rows.len(), Method::all().count());
    assert!(rows.iter().all(|row| row["optimal"] == false || row["cost"] == 6));
}

#[test]
fn visualize_shows_every_board() {
    let output = run("1 2 0 3", "- --visualize").success();
    assert_eq!(output.stdout, "1\nright\n\nstart\n1 2\n_ 3\n\n1: right\n1 2\n3 _\n");
}

#[test]
fn tables_are_cached_reused_and_rebuilt() {
    let folder = tempdir().unwrap();
    let notes = || {
        let run =
            example("npuzzle").args(["-", "--tables", "4-4", "--cache-dir"]).arg(folder.path());
        let output = run.stdin(HARDEST).run().success();
        assert_eq!(output.lines()[0], "31");
        ["cached a table", "loaded", "rebuilding"].map(|note| output.stderr.matches(note).count())
    };
    assert_eq!([notes(), notes()], [[2, 0, 0], [0, 2, 0]]);
    let file = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    fs::write(&file, &fs::read(&file).unwrap()[..100]).unwrap();
    assert_eq!(notes(), [1, 1, 1]);
}

#[test]
fn bad_input_and_bad_usage_are_refused() {
    run("1 2 3\n4 5 5\n7 8 0", "-").refused("line 2, column 5: expected tile 6");
    run("1 2 3 0\n1 2", "--batch -").refused("line 2");
    run("", "--random 17").refused("a side from 2 to 16");
    run(HARDEST, "- --tables 7-8").refused("for 4x4 boards");
    run(HARDEST, "- --tables 4-4 --heuristic manhattan").refused("--tables");
}

#[test]
fn threads_find_plans_of_the_same_length() {
    for strategy in ["astar", "ucs", "idastar"] {
        let output =
            example("npuzzle").args(["--strategy", strategy, "--threads", "3", "--json"]).run();
        let record = &output.success().json()[0];
        assert!(record["cost"] == 24 && record["optimal"] == true, "{record}");
    }
    example("npuzzle").args(["--threads", "0"]).run().refused("--threads");
}
