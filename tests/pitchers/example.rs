use heurist::search::Strategy;

use crate::{
    common::{Output, example},
    reference,
};

fn run(input: &str, options: &[&str]) -> Output {
    example("pitchers").arg("-").args(options).stdin(input).run()
}

#[test]
fn it_prints_one_number() {
    let sample = example("pitchers").run().success();
    assert!(sample.stdout == "19\n" && sample.stderr.contains("sample"), "{sample:?}");
    assert_eq!(run("2,5,6,72 // capacities\n143 // target", &[]).success().stdout, "7\n");
    assert_eq!(run("3,6\n2", &[]).success().stdout, "-1\n");
    assert_eq!(run("13,10\n5", &["--strategy", "BFS"]).success().stdout, "21\n");
    assert_eq!(run("3,5\n1000000000", &[]).success().stdout, "400000000\n");
}

#[test]
fn json_holds_a_plan_that_works() {
    let record = &run("13,10\n5", &["--json"]).success().json()[0];
    assert!(
        record["cost"] == 21 && record["optimal"] == true && record["expanded"] == 21,
        "{record}"
    );
    let plan = record["actions"].as_array().unwrap().iter().map(|action| action.as_str().unwrap());
    assert_eq!(reference::replay(&[13, 10], plan), 5);
    assert_eq!(run("3,6\n2", &["--json"]).success().json()[0]["outcome"], "unsolvable");
}

#[test]
fn visualize_lists_each_step() {
    let expected = [
        "   step  action        0:3  1:7  inf:3",
        "      0  start           0    0      0",
        "      1  fill 0          3    0      0",
        "      2  pour 0 inf      0    0      3",
        "2",
    ];
    assert_eq!(run("3,7\n3", &["--visualize"]).success().lines(), expected);
}

#[test]
fn compare_runs_every_strategy() {
    let records =
        run("3,5\n4", &["--compare", "--json", "--max-expansions", "2000"]).success().json();
    assert_eq!(records.len(), Strategy::ALL.len());
    let optimal: Vec<_> = records.iter().filter(|record| record["optimal"] == true).collect();
    assert!(optimal.len() >= 5 && optimal.iter().all(|record| record["cost"] == 7), "{records:?}");
}

#[test]
fn every_strategy_answers_an_unsolvable_instance_at_once() {
    let records = run("3,6\n2", &["--compare", "--json"]).success().json();
    assert_eq!(records.len(), Strategy::ALL.len());
    assert!(records.iter().all(|row| row["outcome"] == "unsolvable" && row["expanded"] == 0));
}

#[test]
fn the_tree_has_the_expansions_and_the_plan() {
    for strategy in ["astar", "ucs"] {
        let run = example("pitchers").args(["-", "--json", "--strategy", strategy]);
        let (output, dot) = crate::common::with_dot(run.stdin("3,5\n4"));
        let [expanded, planned] = crate::common::expanded_and_planned(&dot);
        assert!(output.json()[0]["expanded"] == expanded && planned == 7, "{dot}");
    }
}

#[test]
fn a_limit_is_never_printed_as_no_solution() {
    let stopped =
        run("2,3,5,19,121,852\n11443", &["--strategy", "bfs", "--memory-limit", "8"]).exits_with(3);
    assert!(stopped.stdout.is_empty() && stopped.stderr.contains("memory limit"), "{stopped:?}");
    let record =
        &run("3,5\n1000000000", &["--json", "--memory-limit", "1000"]).exits_with(3).json()[0];
    assert!(record["outcome"] == "stopped" && record["lower_bound"] == 400_000_000, "{record}");
    assert_eq!(run("1\n99999999999", &[]).exits_with(3).stdout, "");
}

#[test]
fn bad_input_is_refused() {
    run("3,2.5\n4", &[]).refused("line 1, column 3");
    run("3,5\n4", &["--heuristic", "psychic"]).refused("volume");
}
