//! The program `tiles`.

use std::{env, fs, path::Path, process::Command, sync::LazyLock};

use heurist::domains::npuzzle::{Board, Direction, Goal};
use serde_json::Value;

use crate::mpirun;

/// The exit status, the output and the errors of a run on `board`.
fn tiles(ranks: usize, board: &str, options: &str) -> (i32, String, String) {
    // A run of this test alone builds no example.
    static BUILT: LazyLock<bool> = LazyLock::new(|| {
        let arguments = ["build", "--offline", "--example", "tiles"];
        let release = (!cfg!(debug_assertions)).then_some("--release");
        Command::new(env!("CARGO")).args(arguments).args(release).status().unwrap().success()
    });
    assert!(*BUILT);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let file = folder.join(board.replace([' ', '/'], "-"));
    fs::write(&file, board).unwrap();
    let program = env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples/tiles");
    let output = mpirun(ranks, program)
        .env("HEURIST_CACHE_DIR", folder)
        .arg(file)
        .args(options.split_whitespace())
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn assert_solves(board: &str, optimum: usize, options: &str) {
    let (status, output, errors) = tiles(3, board, &format!("--goal blank-first --json {options}"));
    assert_eq!(status, 0, "{errors}");
    let record: Value = serde_json::from_str(&output).unwrap();
    assert!(record["cost"] == optimum && record["optimal"] == true, "{record}");
    let moves = record["actions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|name| name.as_str().unwrap().parse::<Direction>().unwrap());
    assert_eq!(moves.len(), optimum);
    assert!(
        moves
            .fold(Board::parse(board).unwrap(), |board, step| board.after(step).unwrap())
            .is_solved(Goal::BlankFirst)
    );
}

#[test]
fn it_solves_a_board_of_korfs_once() {
    for strategy in ["astar", "IDAstar"] {
        assert_solves(
            "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15",
            45,
            &format!("--strategy {strategy}"),
        );
    }
}

#[test]
fn it_prints_and_exits_as_npuzzle_does() {
    assert_eq!(tiles(2, "1 2 3 / 4 5 6 / 0 7 8", "").1, "2\nright right\n");
    assert_eq!(tiles(2, "2 1 3 / 4 5 6 / 7 8 0", "").1, "-1\n");
    let (status, output, errors) = tiles(2, "1 2 3 / 4 5 6 / 7 7 0", "");
    assert_eq!((status, &*output, errors.matches("error: ").count()), (2, "", 1), "{errors}");
    let (status, output, _) = tiles(2, "0 3 8 / 4 1 7 / 2 6 5", "--max-expansions 9 --json");
    assert!(status == 3 && output.contains(r#""outcome":"stopped""#), "{output}");
}

#[test]
#[ignore = "reads HEURIST_DATA"]
fn it_solves_korfs_first_board_with_tables() {
    let text = fs::read_to_string(
        Path::new(&env::var_os("HEURIST_DATA").unwrap()).join("tiles/korf100.tsv"),
    )
    .unwrap();
    let row: Vec<_> = text.lines().nth(1).unwrap().split('\t').collect();
    for options in ["--heuristic tables", "--strategy astar --heuristic tables"] {
        assert_solves(row[1], row[2].parse().unwrap(), options);
    }
}
