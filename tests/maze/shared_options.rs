//! What all five examples share, tested once through the `maze` example.

use std::{
    fs,
    io::{BufRead, BufReader},
};

use heurist::domains::maze::Method;

use crate::{
    common::{Example, Output, example},
    program::on_maze,
};

/// A search that would take hours.
fn hopeless() -> Example {
    example("maze").args(["--size", "1001,1001", "--strategy", "iddfs"])
}

#[test]
fn each_limit_gives_status_3_and_never_a_no() {
    let large = || example("maze").args(["--size", "401,401"]);
    for (run, named) in [
        (hopeless().args(["--time-limit", "0.05"]), "time limit"),
        (large().args(["--memory-limit", "1"]), "memory limit"),
        (large().args(["--max-expansions", "9"]), "expansion limit"),
    ] {
        let run = run.run().exits_with(3);
        assert_eq!(run.stdout, "STOPPED\n");
        assert!(run.stderr.contains(named), "{run:?}");
    }
    let record = &on_maze("0,0 2,3 --json --max-expansions 1").run().exits_with(3).json()[0];
    assert!(
        record["outcome"] == "stopped" && record["cost"].is_null() && record["lower_bound"] == 5
    );
}

#[test]
fn senseless_options_are_refused() {
    for seconds in ["0", "-1", "NaN", "inf", "1e300", "soon"] {
        on_maze("0,0 2,3 --time-limit").arg(seconds).run().refused("--time-limit");
    }
    for mebibytes in ["0", "-1", "1.5"] {
        on_maze("0,0 2,3 --memory-limit").arg(mebibytes).run().refused("whole number of MiB");
    }
    on_maze("0,0 2,3 --strategy best").run().refused("possible values");
    on_maze("0,0 2,3 --json --visualize").run().refused("cannot be used with");
    example("maze").args(["no-such-file", "0,0", "0,0"]).run().refused("cannot read no-such-file");
    on_maze("0,0 2,3 --time-limit 1e19 --memory-limit 18446744073709551615").run().success();
}

#[test]
fn compare_prints_a_row_for_each_strategy() {
    let run = on_maze("0,0 2,3 --compare").run().success();
    let lines = run.lines();
    let methods = Method::all().filter(|&method| method != Method::Jps);
    assert!(
        ["outcome", "cost", "expanded", "wall", "CPU %", "peak"]
            .iter()
            .all(|h| lines[0].contains(h))
    );
    assert_eq!(lines.len(), 1 + methods.clone().count());
    for (line, method) in lines[1..].iter().zip(methods) {
        assert!(line.starts_with(&format!("{method} ")) && line.contains("solved"), "{line}");
    }
}

#[test]
fn compare_measures_each_strategy_by_itself() {
    let words = ["--size", "201,201", "--compare", "--json", "--max-expansions", "30000"];
    let records = example("maze").args(words).run().success().json();
    let of = |name: &str| records.iter().find(|record| record["strategy"] == name).unwrap();
    assert!(of("astar")["outcome"] == "solved" && of("iddfs")["outcome"] == "stopped");
    // Greedy search runs later and stores less, which a peak of the whole process would hide.
    assert!(of("greedy")["peak_bytes"].as_u64() < of("bfs")["peak_bytes"].as_u64());
    assert!(
        records.iter().all(|r| r["cpu_seconds"].is_number() && r["cpu_utilisation"].is_number())
    );
}

#[test]
fn the_input_counts_against_the_memory_limit() {
    let open = |side| format!("{}\n", "0".repeat(side)).repeat(side);
    let run = |side| on_maze("0,0 0,1 --memory-limit 1").stdin(open(side)).run();
    assert_eq!(run(100).success().stdout, "YES\n");
    // The search alone would fit, but not beside the grid.
    assert_eq!(run(450).exits_with(3).stdout, "STOPPED\n");
    assert!(run(700).exits_with(3).stderr.contains("does not fit"));
    let generated = example("maze").args(["--size", "999,999", "--memory-limit", "1"]).run();
    assert!(generated.exits_with(3).stderr.contains("does not fit"));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = example("maze").args(["--generate", "--size", "999,999"]).spawn();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert_eq!(Output::of(child).success().stderr, "");
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_what_is_known_and_skips_the_rest() {
    let maze = heurist::domains::maze::Maze::generate(1001, 1001, 0).unwrap().to_string();
    let words = "0,0 0,0 0,0 1000,1000 0,0 0,0 --strategy iddfs --json --time-limit 60";
    let mut child = on_maze(words).stdin(maze).spawn();
    // Once the first answer is out, the signal is being caught.
    let mut stdout = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(stdout.next().unwrap().contains("solved"));
    let mut kill = std::process::Command::new("sh");
    assert!(kill.args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    assert!(stdout.all(|line| line.contains("stopped")));
    assert!(Output::of(child).exits_with(3).stderr.contains("interrupted"));
}

#[test]
fn an_output_file_is_replaced_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.svg");
    fs::write(&file, "older").unwrap();
    on_maze("0,0 2,3 --strategy jps --svg").arg(&file).run().exits_with(2);
    assert_eq!(fs::read_to_string(&file).unwrap(), "older");
    on_maze("0,0 2,3 --svg").arg(&file).run().success();
    assert!(fs::read_to_string(&file).unwrap().starts_with("<svg"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    on_maze("0,0 2,3 --svg")
        .arg(folder.path().join("absent/out.svg"))
        .run()
        .refused("cannot write");
}
