use std::{fs, sync::LazyLock};

use heurist::domains::Method;

use crate::{
    answers::PREPARED,
    common::{Output, example, expanded_and_planned, svg_tracks, with_dot},
    solves,
};

fn run(arguments: &str) -> Output {
    example("soldiers").args(arguments.split_whitespace()).run()
}

fn traced(output: &Output) -> usize {
    output.stdout.matches(" h=").count()
}

#[test]
fn b_is_traced_to_the_screen_and_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace.txt");
    let output = example("soldiers").args(["B", "--output"]).arg(&path).run().success();
    assert_eq!(fs::read_to_string(path).unwrap(), output.stdout);
    assert!((21..60).contains(&traced(&output)), "{output:?}");

    let lines = output.lines();
    assert_eq!(lines[0], "0 0 0 0 2 3 5 6 8 9 1 4 7 h=9");
    let [title, states @ .., total] = &lines[traced(&output)..] else { panic!("{output:?}") };
    assert_eq!((*title, states.last()), ("Solution:", Some(&"1 2 3 4 5 6 7 8 9 0 0 0 0")));
    assert!(total.starts_with(&format!("{} moves", states.len() - 1)), "{total}");
    assert_eq!(run("").success().stdout, output.stdout);
}

#[test]
fn a_halts_after_700_expansions() {
    let output = run("A").exits_with(3);
    assert_eq!(traced(&output), 700);
    assert!(
        output.stdout.contains("Halted after 700") && output.stderr.contains("--strategy astar")
    );
    assert_eq!(traced(&run("a --max-expansions 5").exits_with(3)), 5);
    assert_eq!(run("A --json").exits_with(3).json()[0]["outcome"], "stopped");
}

#[test]
fn astar_gives_the_fewest_moves_and_traces_only_when_asked() {
    LazyLock::force(&PREPARED);
    let record = &run("A --strategy ASTAR --slide --json").success().json()[0];
    assert!(record["cost"] == 28 && record["optimal"] == true, "{record}");
    let plan = record["actions"].as_array().unwrap().iter().map(|action| action.as_str().unwrap());
    assert!(solves("0234567891000", plan, true));

    let quiet = run("B --strategy astar").success();
    assert_eq!((traced(&quiet), quiet.lines().last()), (0, Some(&"21 moves (optimal)")));
    assert!(traced(&run("B --strategy astar --trace").success()) >= 21);
}

#[test]
fn levels_have_no_repeats_and_go_past_the_goal() {
    let sizes = |output: Output| -> Vec<usize> {
        output.stdout.split("Level").skip(1).map(|level| level.matches(" h=").count()).collect()
    };
    let from_b = run("B --levels 3").success();
    assert_eq!(from_b.stdout.matches(" h=9").count(), 6);
    assert_eq!(sizes(from_b), [1, 2, 3]);
    assert_eq!(
        sizes(example("soldiers").args(["-", "--levels", "2"]).stdin("1234567890000").run()),
        [1, 4]
    );
}

#[test]
fn visualize_draws_the_shelter() {
    let output = run("B --strategy astar --visualize").success();
    assert!(output.stdout.contains("start\n      1   4   7\n. . . . 2 3 5 6 8 9\n"), "{output:?}");
}

#[test]
fn the_picture_takes_a_sliding_soldier_round_the_corner() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plan.svg");
    let run = example("soldiers").args(["-", "--slide", "--svg"]).arg(&path);
    run.args(["--strategy", "astar"]).stdin("1234567800009").run().success();
    let svg = fs::read_to_string(path).unwrap();
    // Soldier 8 makes way, and 9 comes down from his recess and goes to the right.
    assert!(svg_tracks(&svg).contains(&vec!["420 48", "420 104", "476 104"]), "{svg}");
}

#[test]
fn the_levels_and_the_searches_are_drawn() {
    let (output, dot) = with_dot(example("soldiers").args(["B", "--levels", "3"]));
    assert_eq!(output.success().stdout, run("B --levels 3").stdout);
    assert_eq!(["->", "h = 9"].map(|text| dot.matches(text).count()), [5, 6]);

    for strategy in ["greedy", "astar"] {
        let (output, dot) =
            with_dot(example("soldiers").args(["B", "--json", "--strategy", strategy]));
        let (record, [expanded, planned]) = (&output.json()[0], expanded_and_planned(&dot));
        assert!(record["expanded"] == expanded && record["cost"] == planned, "{dot}");
    }
}

#[test]
fn compare_runs_every_strategy() {
    let records =
        run("B --compare --json --heuristic walking --max-expansions 20000").success().json();
    assert_eq!(records.len(), Method::all().count());
    let optimal: Vec<_> = records.iter().filter(|record| record["optimal"] == true).collect();
    assert!(optimal.len() >= 3 && optimal.iter().all(|record| record["cost"] == 21), "{records:?}");
}

#[test]
fn bad_input_is_refused_and_leaves_the_output_file_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "earlier").unwrap();
    let with_output = || example("soldiers").arg("--output").arg(file.path());
    with_output().arg("-").stdin("0000235689144").run().refused("line 1, column 13");
    with_output().args(["B", "--strategy", "bfs", "--trace"]).run().refused("can be traced");
    assert_eq!(fs::read_to_string(file).unwrap(), "earlier");
}

#[test]
fn an_oversized_file_is_refused_by_its_length() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(70_000).unwrap();
    example("soldiers").arg(file.path()).run().refused("at most 65536 bytes of input, found 70000");
}

#[cfg(unix)]
#[test]
fn ctrl_c_during_a_table_build_leaves_only_whole_tables() {
    use std::io::{BufRead, BufReader};

    let cache = tempfile::tempdir().unwrap();
    let words = ["A", "--strategy", "astar", "--cache-dir"];
    let mut child = example("soldiers").args(words).arg(cache.path()).spawn();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(notes.next().unwrap().starts_with("building table"));
    let twice = format!("kill -INT {0}; kill -INT {0}", child.id());
    std::process::Command::new("sh").args(["-c", &twice]).output().unwrap();
    let notes: Vec<_> = notes.collect();
    assert_eq!(child.wait().unwrap().code(), Some(3), "{notes:?}");
    let saved = notes.iter().filter(|note| note.starts_with("cached a table")).count();
    assert_eq!(fs::read_dir(&cache).unwrap().count(), saved);
}
