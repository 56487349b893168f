//! The `maze` example from end to end.

use std::fs;

use serde_json::json;

use crate::{
    common::{Example, example, expanded_and_planned, with_dot},
    formats::{MAP, MAZE, SCENARIOS},
};

/// The example on [`MAZE`], with these words after the file.
pub fn on_maze(words: &str) -> Example {
    example("maze").arg("-").args(words.split_whitespace()).stdin(MAZE)
}

#[test]
fn without_input_it_solves_a_sample_and_says_so() {
    let run = example("maze").run().success();
    assert_eq!(run.stdout, "YES\n");
    assert!(run.stderr.contains("generated maze"));
    let generated = example("maze").args(["--generate", "--size", "5,9"]).run().success().stdout;
    assert_eq!(example("maze").args(["-", "0,0", "4,8"]).stdin(generated).run().stdout, "YES\n");
}

#[test]
fn each_pair_gets_yes_or_no() {
    let run = on_maze("0,0 (2,3) 0,0 0,3 1,0 0,0 0,3 0,3").run().success();
    assert_eq!(run.lines(), ["YES", "NO", "NO", "YES"]);
    assert_eq!(run.stderr, "1,0 is a wall\n");
}

#[test]
fn json_has_the_steps() {
    let records = on_maze("0,0 2,3 0,0 0,3 --json --strategy BFS").run().success().json();
    assert_eq!(records[0]["actions"], json!(["right", "down", "down", "right", "right"]));
    assert_eq!((&records[0]["cost"], &records[0]["optimal"]), (&json!(5), &json!(true)));
    assert_eq!((&records[1]["outcome"], &records[1]["cost"]), (&json!("unsolvable"), &json!(null)));
}

#[test]
fn bad_questions_are_refused_before_any_answer() {
    on_maze("0,0 2,3 0,0 3,0").run().refused("3,0 is outside the maze");
    on_maze("0,0 2,3 0,0").run().refused("pairs of points");
    on_maze("").run().refused("pairs of points");
    on_maze("0,0 x,1").run().refused("expected a row");
    on_maze("0,0 2,3 --strategy jps").run().refused("diagonal moves");
    on_maze("0,0 2,3").stdin("0 0\n0 7").run().refused("standard input: line 2, column 3");
}

#[test]
fn the_path_is_drawn_without_colour_in_a_pipe() {
    let run = on_maze("0,0 2,3 --visualize").run().success();
    assert_eq!(run.lines(), ["YES", "Sv# ", "#v##", " >>G"]);
}

#[test]
fn the_svg_holds_walls_explored_cells_and_the_path() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.svg");
    on_maze("0,0 2,3 --svg").arg(&file).run().success();
    let svg = fs::read_to_string(&file).unwrap();
    let (second_row_walls, second_row_explored) = ("M-.5 1h1m1 0h2\"", "M-.5 1m1 0h1\"");
    for part in [second_row_walls, second_row_explored, "M0 0l1 0l0 2l2 0\"", "</svg>"] {
        assert!(svg.contains(part), "{part} is missing from {svg}");
    }
}

#[test]
fn scenarios_get_one_length_a_line() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("own.scen");
    fs::write(&file, SCENARIOS).unwrap();
    for strategy in ["jps", "astar"] {
        let run = example("maze").args(["-", "--strategy", strategy, "--scen"]).arg(&file);
        assert_eq!(run.stdin(MAP).run().success().lines(), ["3.41421", "-1"]);
    }
    let record = &on_maze("0,0 2,2 --json").stdin(MAP).run().success().json()[0];
    assert_eq!(record["actions"], json!(["down-right", "down", "right"]));
}

#[test]
fn the_tree_has_the_expansions_and_the_path_of_the_last_search() {
    let pairs = ["astar", "bfs"].map(|name| on_maze(&format!("0,0 0,1 0,0 2,3 --strategy {name}")));
    let windy = ["--windy", "--windy --strategy dfs"].map(|it| example("maze").args(it.split(' ')));
    for run in pairs.into_iter().chain(windy) {
        let (output, dot) = with_dot(run.arg("--json"));
        let (last, [expanded, planned]) =
            (output.json().pop().unwrap(), expanded_and_planned(&dot));
        assert!(last["expanded"] == expanded, "{last} {dot}");
        assert_eq!(last["actions"].as_array().unwrap().len(), planned);
    }
}

#[test]
fn the_tree_of_a_game_map_shows_lengths() {
    let map = "type octile\nheight 2\nwidth 3\nmap\n...\n...";
    let (output, dot) =
        with_dot(example("maze").args(["-", "0,0", "1,2", "--visualize"]).stdin(map));
    assert!(dot.contains(r"0,0\nh = 2.414\ng = 0, #1") && dot.contains(r"1,2\nh = 0\ng = 2.414"));
    assert!(output.stdout.starts_with("YES\n") && output.stdout.contains('G'));
}
