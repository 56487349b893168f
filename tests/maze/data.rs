//! The course's maze and the Moving AI benchmarks.

use std::fs;

use heurist::{
    Limits,
    domains::maze::{GameMap, Method, Scenarios, Solver},
    search::Strategy,
};
use serde_json::json;

use crate::{
    common::{data_path, example},
    reference::assert_walks,
};

#[test]
#[ignore = "needs HEURIST_DATA"]
fn the_course_maze_has_its_published_answers() {
    let pairs = "1,34 15,47 1,2 3,39 0,0 3,77 1,75 8,79 1,75 39,40";
    let run = || example("maze").arg(data_path("maze/maze.txt")).args(pairs.split(' '));
    assert_eq!(run().run().success().lines(), ["YES", "YES", "NO", "NO", "NO"]);
    let costs: Vec<_> =
        run().arg("--json").run().json().iter().map(|r| r["cost"].clone()).collect();
    assert_eq!(json!(costs), json!([27, 39, null, null, null]));
}

/// Checks about `count` scenarios of every map, spread from the shortest to the longest.
fn assert_published_lengths(method: Method, count: usize) {
    let files = fs::read_dir(data_path("movingai")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|e| e == "scen")).collect();
    assert!(!files.is_empty());
    for file in files {
        let grid = GameMap::parse(fs::read(file.with_extension("")).unwrap()).unwrap().into_grid();
        let scenarios = Scenarios::parse_for(fs::read(&file).unwrap(), &grid).unwrap();
        let mut solver = Solver::new(&grid).method(method);
        for scenario in scenarios.iter().rev().step_by(scenarios.len().div_ceil(count)) {
            let ends @ [start, goal] = [scenario.start(), scenario.goal()];
            let answer = solver.solve(start, goal, &Limits::new()).unwrap();
            let length = answer.cost().unwrap_or_else(|| panic!("no path for {scenario:?}"));
            assert!((length - scenario.length()).abs() <= 0.01, "{length} for {scenario:?}");
            assert_walks(&grid, ends, answer.actions(), length);
        }
    }
}

#[test]
#[ignore = "needs HEURIST_DATA"]
fn jumps_match_the_moving_ai_lengths() {
    assert_published_lengths(Method::Jps, 60);
}

#[test]
#[ignore = "needs HEURIST_DATA"]
fn astar_matches_the_moving_ai_lengths() {
    assert_published_lengths(Strategy::AStar.into(), 6);
}
