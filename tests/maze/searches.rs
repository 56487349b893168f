//! The solver against the reference.

use std::f64::consts::SQRT_2;

use heurist::{
    Limit, Limits, Outcome,
    domains::Method::{BidirectionalAStar, BidirectionalUcs},
    domains::maze::{
        Answer, Distance, GameMap, Grid, JumpMap, Maze, Method, Moves, Point, SolveError, Solver,
        Terrain,
    },
    search::Strategy as Named,
};
use proptest::prelude::*;

use crate::{
    common::seeded,
    reference::{any_moves, assert_walks, grids, lengths_from, points},
};

fn solve(grid: &Grid, method: impl Into<Method>, start: Point, goal: Point) -> Answer {
    Solver::new(grid).method(method).solve(start, goal, &Limits::new()).unwrap()
}

fn field(rows: u32, columns: u32, moves: Moves) -> Grid {
    Grid::from_fn(rows, columns, moves, |_| Terrain::Land).unwrap()
}

fn octile_moves() -> impl Strategy<Value = Moves> {
    prop_oneof![Just(Moves::Octile), Just(Moves::OctileCuttingCorners)]
}

fn game_map(rows: &[&str]) -> Grid {
    let header = format!("type octile\nheight {}\nwidth {}\nmap\n", rows.len(), rows[0].len());
    GameMap::parse(header + &rows.join("\n")).unwrap().into_grid()
}

/// One solver answers for every goal, so this also shows that no query leaves marks for the next.
fn assert_optimal_everywhere(grid: &Grid, start: Point, method: Method) {
    let lengths = lengths_from(grid, start);
    let mut solver = Solver::new(grid).method(method);
    for goal in points(grid) {
        let answer = solver.solve(start, goal, &Limits::new()).unwrap();
        match lengths.get(&goal) {
            Some(&length) => {
                assert!(answer.is_optimal(), "{method} from {start} to {goal}: {answer:?}");
                assert!((answer.cost().unwrap() - length).abs() < 1e-6, "{method} to {goal}");
                assert_walks(grid, [start, goal], answer.actions(), length);
            }
            None => assert_eq!(answer.outcome(), Outcome::Unsolvable, "{method} to {goal}"),
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn astar_is_optimal((grid, start) in grids(1..=12, 1..=12, any_moves())) {
        assert_optimal_everywhere(&grid, start, Named::AStar.into());
    }

    #[test]
    fn searches_from_both_ends_are_optimal((grid, start) in grids(1..=9, 1..=9, any_moves())) {
        assert_optimal_everywhere(&grid, start, BidirectionalUcs.into());
        assert_optimal_everywhere(&grid, start, BidirectionalAStar.into());
    }

    #[test]
    fn jumps_are_optimal((grid, start) in grids(1..=20, 1..=20, octile_moves())) {
        assert_optimal_everywhere(&grid, start, Method::Jps);
    }

    #[test]
    fn jumps_cross_word_boundaries((grid, start) in prop_oneof![
        grids(1..=3, 60..=140, Just(Moves::Octile)),
        grids(60..=140, 1..=3, Just(Moves::Octile)),
    ]) {
        assert_optimal_everywhere(&grid, start, Method::Jps);
    }

    #[test]
    fn no_method_claims_too_much((grid, start) in grids(1..=4, 1..=5, any_moves())) {
        let goal = Point::new(grid.rows() - 1, 0);
        let best = lengths_from(&grid, start).get(&goal).copied();
        for method in Method::all().filter(|method| method.suits(grid.moves())) {
            let answer = solve(&grid, method, start, goal);
            prop_assert_eq!(answer.cost().is_some(), best.is_some(), "{}", method);
            if let (Some(cost), Some(best)) = (answer.cost(), best) {
                assert_walks(&grid, [start, goal], answer.actions(), cost);
                prop_assert!(answer.lower_bound() <= best + 1e-6, "{}", method);
            }
        }
    }
}

#[test]
fn long_jumps_between_buildings_are_optimal() {
    for seed in 0..3 {
        let grid = GameMap::generate(90, 75, seed).unwrap().into_grid();
        let start = points(&grid).find(|&point| grid.is_open(point)).unwrap();
        assert_optimal_everywhere(&grid, start, Method::Jps);
    }
}

#[test]
fn ties_on_open_ground_cost_no_expansions() {
    let origin = Point::new(0, 0);
    let square = field(100, 100, Moves::Orthogonal);
    assert_eq!(solve(&square, Named::AStar, origin, Point::new(99, 99)).stats().expanded, 198);

    let plain = field(1001, 1001, Moves::Octile);
    let answer = solve(&plain, Named::AStar, origin, Point::new(1000, 400));
    assert_eq!(answer.stats().expanded, 1000);
    assert!((answer.cost().unwrap() - (600.0 + 400.0 * SQRT_2)).abs() < 1e-9);
    assert_eq!(solve(&plain, Method::Jps, origin, Point::new(1000, 400)).stats().expanded, 1);
}

#[test]
fn separate_components_need_no_search() {
    let grid = game_map(&["..@..", "..@WW", ".@...", "@...."]);
    let pairs = [[(0, 0), (3, 4)], [(0, 4), (3, 4)], [(0, 4), (1, 4)], [(1, 4), (0, 0)]];
    for [start, goal] in pairs.map(|pair| pair.map(|(row, column)| Point::new(row, column))) {
        for method in [Method::Jps, Named::AStar.into()] {
            let answer = solve(&grid, method, start, goal);
            assert_eq!((answer.outcome(), answer.stats().expanded), (Outcome::Unsolvable, 0));
        }
    }
    assert_eq!(solve(&grid, Method::Jps, Point::new(1, 4), Point::new(0, 4)).cost(), Some(1.0));
}

#[test]
fn a_diagonal_between_water_cells_does_not_pass_land() {
    let (start, goal) = (Point::new(0, 0), Point::new(1, 1));
    let maps = [(["W.", "WW"], Some(2.0)), (["WW", "WW"], Some(SQRT_2)), (["W.", ".W"], None)];
    for ((rows, length), method) in maps.iter().flat_map(|map| Method::all().map(move |m| (map, m)))
    {
        let answer = solve(&game_map(rows), method, start, goal);
        match (answer.cost(), length) {
            (Some(cost), Some(length)) => {
                assert!(cost > length - 1e-9, "{method} on {rows:?}");
                assert!(cost < length + 1e-9 || !answer.is_optimal(), "{method} on {rows:?}");
            }
            _ => assert_eq!((answer.cost(), *length, answer.stats().expanded), (None, None, 0)),
        }
    }
}

#[test]
fn a_limit_is_not_a_no() {
    let maze = Maze::generate(41, 41, 1).unwrap();
    let limits = Limits::new().max_expansions(10);
    let answer =
        Solver::new(maze.grid()).solve(Point::new(0, 0), Point::new(40, 40), &limits).unwrap();
    assert_eq!(answer.outcome(), Outcome::Stopped(Limit::Expansions));
    assert!(answer.lower_bound() >= 80.0);
}

#[test]
fn the_tables_count_against_the_memory_limit() {
    let grid = field(500, 500, Moves::Octile);
    let outcome = |bytes| {
        let limits = Limits::new().memory_limit(bytes);
        Solver::new(&grid).solve(Point::new(0, 0), Point::new(9, 9), &limits).unwrap().outcome()
    };
    assert_eq!([1 << 20, 2 << 20].map(outcome), [Outcome::Stopped(Limit::Memory), Outcome::Solved]);
}

#[test]
fn questions_that_do_not_fit_the_grid_are_refused() {
    let (inside, limits) = (Point::new(0, 0), Limits::new());
    let (square, octile) = (field(2, 2, Moves::Orthogonal), field(2, 2, Moves::Octile));
    let outside = Solver::new(&square).solve(inside, Point::new(0, 2), &limits).unwrap_err();
    assert_eq!(outside.to_string(), "0,2 is outside the maze, which runs from 0,0 to 1,1");
    let jumps = Solver::new(&square).method(Method::Jps).solve(inside, inside, &limits);
    assert!(matches!(jumps, Err(SolveError::NotOctile)));
    assert!(matches!(JumpMap::new(&square), Err(SolveError::NotOctile)));
    let manhattan =
        Solver::new(&octile).heuristic(Distance::Manhattan).solve(inside, inside, &limits);
    assert!(matches!(manhattan, Err(SolveError::Inadmissible)));
}

#[test]
fn work_and_memory_grow_with_the_cells() {
    let [small, large] = [101, 319].map(|side| {
        let maze = Maze::generate(side, side, 3).unwrap();
        solve(maze.grid(), Named::AStar, Point::new(0, 0), Point::new(side - 1, side - 1)).stats()
    });
    assert!(large.expanded < 20 * small.expanded, "{small:?} {large:?}");
    assert!(large.peak_bytes < 20 * small.peak_bytes, "{small:?} {large:?}");
}

#[test]
#[ignore = "takes some seconds"]
fn sixteen_million_cells_work() {
    // One corridor winds through every second row, and ends at the left.
    let (clear, wall) = ("0".repeat(4000), "1".repeat(3999));
    let maze = Maze::parse(format!("{clear}\n{wall}0\n{clear}\n0{wall}\n").repeat(1000)).unwrap();
    let answer = solve(maze.grid(), Named::AStar, Point::new(0, 0), Point::new(3999, 0));
    assert_eq!(answer.actions().len(), 2000 * 3999 + 3999);
}

#[test]
fn many_small_components_count_against_the_memory_limit() {
    let terrain = |at: Point| match at.row() == 0 || (at.row() + at.column()).is_multiple_of(2) {
        true => Terrain::Land,
        false => Terrain::Water,
    };
    let grid = Grid::from_fn(256, 256, Moves::Octile, terrain).unwrap();
    let solve = |bytes| {
        let limits = Limits::new().memory_limit(bytes);
        Solver::new(&grid).solve(Point::new(0, 0), Point::new(0, 255), &limits).unwrap().limit()
    };
    assert_eq!((solve(1 << 20), solve(16 << 20)), (Some(Limit::Memory), None));
}
