//! The example program, from its command line to its exit status.

use std::fs;

use heurist::domains::matrix::{gen_grid, gen_grid_with_density};
use serde_json::json;

use crate::{
    HARD_SEED, SAMPLE, UNSOLVABLE,
    common::{Example, example, expanded_and_planned, svg_tracks, with_dot},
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
    assert_eq!(
        matrix(["--generate", "--seed", "9", "--density", "0.8"]).run().success().stdout,
        format!("{}\n", gen_grid_with_density(9, 0.8).unwrap())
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
    let models: Vec<_> = output.lines().iter().filter_map(|row| row.rsplit(' ').next()).collect();
    assert_eq!(models[..5], ["model", "actions", "macro", "actions", "actions"]);
    for model in ["actions", "macro"] {
        let rows = matrix([SAMPLE, "--compare", "--json", "--model", model]).run().success().json();
        assert!(rows.len() == 9 && rows.iter().all(|row| row["model"] == model), "{rows:?}");
    }
}

#[test]
fn the_picture_follows_neo_and_shows_the_damage() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plan.svg");
    matrix(["1,4;1;0,0;0,3;0,1;;;0,2,51", "--svg"]).arg(&path).run().success();
    let svg = fs::read_to_string(&path).unwrap();
    assert!(svg_tracks(&svg).contains(&vec!["22 22", "66 22", "110 22", "154 22"]), "{svg}");
    // The hostage is dropped by the sixth action, before that action's tick.
    let shows = |damage: u32| svg.contains(&format!(">{damage}</text>"));
    assert!([51, 53, 55, 57, 59, 61].into_iter().all(shows) && !shows(63), "{svg}");
    let unsolvable = matrix([UNSOLVABLE, "--svg"]).arg(&path).run().success();
    assert!(unsolvable.stderr.contains("no plan to draw"));
    assert_eq!(fs::read_to_string(&path).unwrap(), svg);
}

#[test]
fn every_strategy_draws_the_search_that_found_its_plan() {
    for strategy in ["BF", "DF", "ID", "UC", "GR1", "AS2", "anytime", "astar"] {
        for model in ["actions", "macro"].into_iter().take(if strategy == "astar" { 1 } else { 2 })
        {
            let words = ["1,4;1;0,0;0,3;0,1;;;0,2,50", "--strategy", strategy, "--model", model];
            let (output, dot) = with_dot(matrix(words));
            assert_eq!(output.success().stdout, matrix(words).run().stdout);
            let [expanded, planned] = expanded_and_planned(&dot);
            let least = if model == "macro" { 3 } else { 6 };
            assert!(expanded >= planned && planned >= least, "{strategy} with {model}: {dot}");
        }
    }
}

#[test]
fn bad_input_is_refused() {
    matrix(["5,5;2;3,4;3,4;;;;2,2,91"]).run().refused("share a cell");
    matrix(["missing.txt"]).run().refused("cannot read missing.txt");
    matrix([SAMPLE, "--strategy", "AS3"]).run().refused("AS3");
    matrix([SAMPLE, "--strategy", "AS1", "--heuristic", "routes"]).run().refused("--heuristic");
    matrix([SAMPLE, "--strategy", "astar", "--model", "macro"]).run().refused("single actions");
    matrix(["--generate", "--density", "90"]).run().refused("a density from 0 to 1");
}
