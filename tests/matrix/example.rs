//! The example program, from its command line to its exit status.

use std::fs;

use heurist::domains::matrix::gen_grid;
use serde_json::json;

use crate::{
    HARD_SEED, SAMPLE, UNSOLVABLE,
    common::{Example, example},
};

fn matrix<const N: usize>(arguments: [&str; N]) -> Example {
    example("matrix").args(arguments)
}

#[test]
fn without_arguments_it_shows_the_plan_for_a_sample() {
    let output = matrix([]).run().success();
    assert!(output.stderr.contains("sample") && output.stdout.contains("Step 1: "));
    assert!(output.lines().last().unwrap().contains("drop;0;0;"));
}

#[test]
fn a_grid_may_be_an_argument_a_file_or_standard_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid, saved.txt");
    fs::write(&path, format!("My grid\r\n{SAMPLE}\r\n")).unwrap();
    let expected = matrix([SAMPLE]).run().success();
    assert_eq!(expected.lines().len(), 1);
    assert_eq!(matrix([]).arg(path).run().success().stdout, expected.stdout);
    assert_eq!(matrix(["-"]).stdin(SAMPLE).run().success().stdout, expected.stdout);
    let shown = matrix([SAMPLE, "--visualize"]).run().success();
    assert!(shown.stdout.contains("Start") && shown.stdout.ends_with(&expected.stdout));
}

#[test]
fn json_has_deaths_and_kills() {
    let grid = "1,4;1;0,0;0,3;0,1;;;0,2,50";
    for strategy in ["anytime", "as1", "UC", "astar"] {
        let record =
            matrix([grid, "--json", "--strategy", strategy]).run().success().json().remove(0);
        let fields = ["cost", "lower_bound", "deaths", "kills", "optimal"].map(|it| &record[it]);
        assert_eq!(json!(fields), json!([[0, 1], [0, 1], 0, 1, true]), "{strategy}");
    }
}

#[test]
fn no_solution_is_an_answer() {
    assert_eq!(matrix([UNSOLVABLE]).run().success().stdout, "No Solution\n");
    assert_eq!(matrix([UNSOLVABLE, "--json"]).run().success().json()[0]["outcome"], "unsolvable");
}

#[test]
fn a_limit_is_never_printed_as_no_solution() {
    let seed = HARD_SEED.to_string();
    let stopped =
        matrix(["--seed", &seed, "--strategy", "BF", "--memory-limit", "8"]).run().exits_with(3);
    assert!(stopped.stdout.is_empty() && stopped.stderr.contains("memory limit"));
    let cut_short = matrix(["--seed", &seed, "--max-expansions", "500", "--json"]).run().success();
    let record = &cut_short.json()[0];
    assert_eq!(json!([record["outcome"], record["optimal"]]), json!(["solved", false]));
}

#[test]
fn it_generates_grids() {
    assert_eq!(
        matrix(["--generate", "--seed", "9"]).run().success().stdout,
        format!("{}\n", gen_grid(9))
    );
    let fresh = matrix(["--generate"]).run().success();
    let seed = fresh.stderr.split_whitespace().last().unwrap().parse().unwrap();
    assert_eq!(fresh.lines(), [gen_grid(seed).to_string()]);
}

#[test]
fn it_compares_the_strategies() {
    let output = matrix([SAMPLE, "--compare"]).run().success();
    let names: Vec<_> =
        output.lines()[1..].iter().filter_map(|row| row.split(' ').next()).collect();
    assert_eq!(names, ["BF", "DF", "ID", "UC", "GR1", "GR2", "AS1", "AS2", "anytime"]);
}

#[test]
fn bad_input_is_refused() {
    matrix(["5,5;2;3,4;3,4;;;;2,2,91"]).run().refused("share a cell");
    matrix(["missing.txt"]).run().refused("cannot read missing.txt");
    matrix([SAMPLE, "--strategy", "AS3"]).run().refused("AS3");
    matrix([SAMPLE, "--strategy", "AS1", "--heuristic", "routes"]).run().refused("--heuristic");
}
