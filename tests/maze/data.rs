//! The course's maze and the Moving AI benchmarks.

use std::fs;

use heurist::{
    Limits,
    domains::{
        grid::Navigator,
        maze::{Answer, GameMap, Grid, Method, Point, Scenarios, Solver},
    },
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
fn assert_published_lengths(count: usize, solve: impl Fn(&Grid, &[[Point; 2]]) -> Vec<Answer>) {
    let files = fs::read_dir(data_path("movingai")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|e| e == "scen")).collect();
    assert!(!files.is_empty());
    for file in files {
        let grid = GameMap::parse(fs::read(file.with_extension("")).unwrap()).unwrap().into_grid();
        let scenarios = Scenarios::parse_for(fs::read(&file).unwrap(), &grid).unwrap();
        let sample = || scenarios.iter().rev().step_by(scenarios.len().div_ceil(count));
        let pairs = Vec::from_iter(sample().map(|scenario| [scenario.start(), scenario.goal()]));
        for ((scenario, &ends), answer) in sample().zip(&pairs).zip(solve(&grid, &pairs)) {
            let length = answer.cost().unwrap_or_else(|| panic!("no path for {scenario:?}"));
            assert!((length - scenario.length()).abs() <= 0.01, "{length} for {scenario:?}");
            assert_walks(&grid, ends, answer.actions(), length);
        }
    }
}

fn by_solver(method: Method) -> impl Fn(&Grid, &[[Point; 2]]) -> Vec<Answer> {
    move |grid, pairs| {
        let mut solver = Solver::new(grid).method(method);
        pairs.iter().map(|&[from, to]| solver.solve(from, to, &Limits::new()).unwrap()).collect()
    }
}

#[test]
#[ignore = "needs HEURIST_DATA"]
fn the_navigator_matches_the_moving_ai_lengths() {
    assert_published_lengths(40, |grid, pairs| {
        // The larger maps finish their landmarks between the queries.
        let mut navigator = Navigator::unprepared(grid.clone());
        navigator.prepare(&Limits::new().max_expansions(150_000));
        let mut solve = |from, to| navigator.solve(from, to, &Limits::new()).unwrap();
        pairs.iter().map(|&[from, to]| solve(from, to)).collect()
    });
}

#[test]
#[ignore = "needs HEURIST_DATA"]
fn jumps_match_the_moving_ai_lengths() {
    assert_published_lengths(30, by_solver(Method::Jps));
}

#[test]
#[ignore = "needs HEURIST_DATA"]
fn astar_matches_the_moving_ai_lengths() {
    assert_published_lengths(4, by_solver(Strategy::AStar.into()));
}
