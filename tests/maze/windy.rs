//! The labels of the windy maze.

use std::collections::HashMap;

use heurist::{
    Limits,
    domains::maze::{Distance, Grid, Labelling, Point, WindyMaze},
};

use crate::{
    common::example,
    reference::{lengths_from, neighbours, points},
};

const PUBLISHED: &str = "\
DFS:
01 00 02 26 25 24 23
04 03 ## ## ## ## 22
06 05 ## 28 [] ## 21
07 ## ## 27 29 ## 20
08 09 13 15 ## ## 19
10 11 12 14 16 17 18
cost 27

A*:
01 00 02 04 07 09 11
05 03 ## ## ## ## 13
08 06 ## 25 [] ## 16
10 ## ## 23 26 ## 19
12 14 17 20 ## ## 22
15 18 21 24 [] [] []
cost 23
";

#[test]
fn the_published_grids_are_printed_exactly() {
    assert_eq!(example("maze").arg("--windy").run().success().stdout, PUBLISHED);
    let typed = WindyMaze::standard().to_string();
    assert_eq!(
        example("maze").args(["--windy", "-"]).stdin(typed).run().success().stdout,
        PUBLISHED
    );
}

#[test]
fn the_wind_and_the_strategy_can_be_chosen() {
    let run = example("maze").args(["--windy", "--wind", "North", "--strategy", "ucs"]).run();
    assert_eq!(run.success().stdout, "cost 17\n");
    let records = example("maze").args(["--windy", "--json"]).run().success().json();
    let summary: Vec<_> =
        records.iter().map(|r| format!("{} {}", r["cost"], r["optimal"])).collect();
    assert_eq!(summary, ["27 false", "23 true"]);
}

#[test]
fn a_goal_that_is_walled_in_has_no_path() {
    let run = example("maze").args(["--windy", "-", "--strategy", "astar"]).stdin("O.#G").run();
    assert_eq!(run.success().stdout, "A*:\n00 01 ## []\nno path\n");
}

/// The assignment's procedure as it is worded. `rank` orders the frontier by label, cost and place.
fn labels_by_hand(
    maze: &WindyMaze,
    rank: impl Fn(u32, f64, Point) -> (i64, u32),
) -> HashMap<Point, u32> {
    let mut labels = HashMap::from([(maze.start(), 0)]);
    let mut frontier = HashMap::from([(maze.start(), 0.0)]);
    while let Some((&point, &cost)) = frontier.iter().min_by_key(|&(p, &g)| rank(labels[p], g, *p))
    {
        if point == maze.goal() {
            break;
        }
        frontier.remove(&point);
        for (next, step) in neighbours(maze.grid(), point) {
            if !labels.contains_key(&next) {
                labels.insert(next, labels.len() as u32);
                frontier.insert(next, cost + step);
            } else if let Some(known) = frontier.get_mut(&next) {
                *known = known.min(cost + step);
            }
        }
    }
    labels
}

#[test]
fn other_mazes_are_labelled_as_the_assignment_says() {
    for seed in 0..60 {
        let maze = WindyMaze::generate(4 + seed as u32 % 9, 12, seed).unwrap();
        let grid = maze.grid();
        let open =
            Grid::from_fn(grid.rows(), 12, grid.moves(), |_| grid.terrain(maze.start()).unwrap())
                .unwrap();
        let estimates: HashMap<_, _> =
            points(grid).map(|point| (point, lengths_from(&open, point)[&maze.goal()])).collect();
        let dfs = Labelling::dfs(&maze, &Limits::new()).unwrap();
        let astar = Labelling::astar(&maze, Distance::Manhattan, &Limits::new()).unwrap();
        let newest = labels_by_hand(&maze, |label, _, _| (0, !label));
        let cheapest =
            labels_by_hand(&maze, |label, cost, at| ((cost + estimates[&at]) as i64, label));
        for point in points(grid) {
            assert_eq!(dfs.label(point), newest.get(&point).copied(), "\n{maze}\n{dfs}");
            assert_eq!(astar.label(point), cheapest.get(&point).copied(), "\n{maze}\n{astar}");
        }
    }
}

#[test]
fn columns_widen_with_the_labels() {
    let maze = WindyMaze::parse(format!("#.GO{}", ".".repeat(120))).unwrap();
    let printed = Labelling::dfs(&maze, &Limits::new()).unwrap().to_string();
    assert!(printed.starts_with("### [ ] 001 000 002 003"), "{printed}");
}
