//! The example program `roads`.

use crate::common::{Output, data_path, data_rows, example};

const GRAPH: &str = "c three towns\np sp 4 4\na 1 2 7\na 2 3 0\na 1 3 9\na 3 3 1\n";

fn run(input: impl AsRef<[u8]>, arguments: &str) -> Output {
    example("roads").args(["-", "--no-cache"]).args(arguments.split(' ')).stdin(input).run()
}

#[test]
fn the_strategies_agree_on_the_sample() {
    let by = |strategy| example("roads").args(["--strategy", strategy]).run().success();
    let plain = by("ucs");
    assert!(plain.lines().len() == 5 && plain.stderr.contains("sample"), "{plain:?}");
    for strategy in ["Hierarchy", "astar", "bidirectional-ucs"] {
        assert_eq!(by(strategy).stdout, plain.stdout);
    }
}

#[test]
fn it_answers_each_pair() {
    assert_eq!(run(GRAPH, "1 3 3 1 4 4").success().lines(), ["1 3 7", "3 1 no path", "4 4 0"]);
    let record = &run(GRAPH, "1 3 --json").success().json()[0];
    assert!(record["actions"][1] == "2 3" && record["optimal"] == true && record["to"] == 3);
    assert_eq!(run(GRAPH, "1 3 --visualize").success().lines().len(), 3);
    let compared = run(GRAPH, "1 2 --compare --json").success().json();
    assert!(compared.len() > 10 && compared.iter().all(|record| record["cost"] == 7));
    assert_eq!(
        run("a 0 1 4294967295\na 1 2 4294967295", "0 2").success().stdout,
        "0 2 8589934590\n"
    );
}

#[test]
fn it_reads_a_file_as_people_save_it() {
    let utf16 =
        [0xFEFF].into_iter().chain(GRAPH.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let texts = [
        GRAPH.replace('\n', "\r"),
        GRAPH.replace('\n', " // note\r\n\r\n"),
        GRAPH.replace(' ', ";"),
    ];
    for input in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(run(input, "1 3").success().stdout, "1 3 7\n");
    }
    assert!(
        run(format!("My roads\n{GRAPH}"), "1 3")
            .success()
            .stderr
            .contains("line 1 was taken for a title")
    );
}

#[test]
fn a_bad_line_is_named() {
    for (right, wrong, complaint) in [
        ("a 2 3 0", "a 2 3 -1", "line 4, field 4: expected a length"),
        (
            "a 2 3 0",
            "a 2 5 0",
            "line 4, field 3: expected a node (a whole number from 1 to 4), found `5`",
        ),
        ("a 2 3 0", "a 2 3", "line 4: expected `a FROM TO LENGTH`"),
        ("a 2 3 0", "e 2 3 0", "line 4, field 1"),
        ("a 2 3 0", "", "line 2, field 4: expected the number of arcs that follow, 3"),
        ("p sp 4", "p sp 4000000000", "line 2, field 3"),
    ] {
        run(GRAPH.replace(right, wrong), "1 2").refused(complaint);
    }
    run("", "1 2").refused("found none");
    run(GRAPH, "0 2").refused("expected a node from 1 to 4, found 0");
    run(GRAPH, "1 2 3").refused("3 has no partner");
}

#[test]
fn a_build_that_is_stopped_claims_nothing() {
    let output = example("roads").args(["--no-cache", "--json", "--max-expansions", "100"]).run();
    assert!(output.exits_with(3).json().iter().all(|record| record["outcome"] == "stopped"));
}

#[test]
#[ignore = "reads HEURIST_DATA"]
fn it_gives_the_reference_distances() {
    for row in data_rows("roads/answers.tsv") {
        let program = example("roads").arg(data_path(&format!("roads/{}", row[0])));
        let output = program.args(["--pairs", "-"]).stdin(format!("q {} {}", row[1], row[2])).run();
        assert_eq!(output.success().lines(), [row[1..4].join(" ")]);
    }
}
