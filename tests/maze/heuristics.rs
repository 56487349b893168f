//! The heuristics and the capabilities, under the verifier.

use heurist::{
    Heuristic, Problem,
    domains::maze::{
        Direction, Distance, GameMap, Grid, JumpMap, Maze, Moves, Point, Route, WindyMaze,
    },
    heuristic,
    verify::Verifier,
};
use proptest::prelude::*;

use crate::{
    common::seeded,
    reference::{any_moves, grids, lengths_from},
};

fn assert_sound<P>(problem: &P, moves: Moves)
where
    P: Problem<State: std::fmt::Debug, Action: std::fmt::Debug + PartialEq>,
    Distance: Heuristic<P>,
{
    let verifier = Verifier::new(problem);
    verifier.problem().assert_proven();
    for &distance in Distance::ALL {
        if distance != Distance::Manhattan || moves.cost(Direction::NorthEast).is_none() {
            verifier.admissible(distance).assert_proven();
            verifier.consistent(distance).assert_proven();
        }
    }
}

/// Checks the way to the farthest point from `start`, unless there is nowhere to go.
fn assert_sound_from(grid: &Grid, start: Point) -> bool {
    let farthest = lengths_from(grid, start).into_iter().max_by_key(|&(at, far)| (far as u64, at));
    let Some((goal, _)) = farthest.filter(|&(goal, _)| goal != start) else { return false };
    let route = Route::new(grid, start, goal).unwrap();
    assert_sound(&route, grid.moves());
    Verifier::new(&route).indexed().assert_proven();
    Verifier::new(&route).reversible().assert_proven();
    if let Ok(map) = JumpMap::new(grid) {
        assert_sound(&map.route(start, goal).unwrap(), grid.moves());
    }
    true
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn all_hold_on_random_grids((grid, start) in grids(2..=12, 2..=12, any_moves())) {
        prop_assume!(assert_sound_from(&grid, start));
    }
}

#[test]
fn all_hold_on_generated_instances() {
    for seed in 0..10 {
        let windy = WindyMaze::generate(15, 22, seed).unwrap();
        assert!(assert_sound_from(windy.grid(), windy.start()));
        assert!(assert_sound_from(Maze::generate(15, 22, seed).unwrap().grid(), Point::new(0, 0)));
        let map = GameMap::generate(30, 40, seed).unwrap().into_grid();
        assert!((0..30).any(|row| assert_sound_from(&map, Point::new(row, 0))));
    }
}

#[test]
fn the_standard_windy_maze_starts_at_15() {
    let maze = WindyMaze::standard();
    assert_eq!(Distance::Manhattan.estimate(&maze.route(), &maze.start()), 15);
}

#[test]
fn twice_the_unit_manhattan_distance_is_caught_in_the_wind() {
    let maze = WindyMaze::standard();
    let (route, goal) = (maze.route(), maze.goal());
    let doubled = heuristic::from_fn(|point: &Point| {
        2 * u64::from(point.row().abs_diff(goal.row()) + point.column().abs_diff(goal.column()))
    });
    let verdict = Verifier::new(&route).admissible(doubled);
    // Only a path that runs before the wind can be cheaper than 2 a step.
    assert!(verdict.counterexample().expect("it overestimates").state.row() > goal.row());
}

#[test]
fn manhattan_distance_is_caught_where_moves_are_diagonal() {
    let map = GameMap::parse("type octile\nheight 2\nwidth 2\nmap\n..\n..").unwrap();
    let route = Route::new(map.grid(), Point::new(0, 0), Point::new(1, 1)).unwrap();
    assert!(Verifier::new(&route).admissible(Distance::Manhattan).counterexample().is_some());
}
