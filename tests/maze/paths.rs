//! Waypoints, checked by geometry.

use heurist::{
    Limits,
    domains::{
        grid::{Direction::*, Grid, Moves, Navigator, Path, Point, Terrain},
        maze::Maze,
    },
};
use proptest::prelude::*;

use crate::{
    common::seeded,
    reference::{any_moves, grids, points},
};

fn place(point: Point) -> [f64; 2] {
    [point.row().into(), point.column().into()]
}

/// The cost of moving along straight lines, by sampling. It is infinite if they cross a wall.
fn sampled_cost(grid: &Grid, waypoints: &[Point]) -> f64 {
    // An odd count never samples the middle of a line, where a diagonal step passes a corner.
    const SAMPLES: u32 = 1009;
    let cost_of = |line: &[Point]| {
        let [from, to] = [line[0], line[1]].map(place);
        let weights = (1..=SAMPLES).map(|sample| {
            let along = |axis: usize| {
                from[axis] + (to[axis] - from[axis]) * f64::from(sample) / f64::from(SAMPLES)
            };
            let cell = Point::new(along(0).round() as u32, along(1).round() as u32);
            if grid.is_open(cell) { grid.weight(cell).unwrap().into() } else { f64::INFINITY }
        });
        (to[0] - from[0]).hypot(to[1] - from[1]) * weights.sum::<f64>() / f64::from(SAMPLES)
    };
    waypoints.windows(2).map(cost_of).sum()
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn waypoints_keep_the_ends_and_off_the_walls((grid, start) in grids(2..=14, 2..=14, any_moves())) {
        let plain = grid.clone().with_weights(|_| 1)?;
        let mut navigator = Navigator::unprepared(grid);
        for goal in points(&plain).step_by(11) {
            let path = Path::new(start, navigator.solve(start, goal, &Limits::new())?.actions());
            let length = sampled_cost(&plain, path.points());
            let (turns, straight) = (path.turning_points(), path.straightened(navigator.grid()));
            prop_assert!((sampled_cost(&plain, &turns) - length).abs() < 1e-6);
            prop_assert!(sampled_cost(&plain, &straight) < length + 1e-6);
            for waypoints in [turns, straight] {
                prop_assert_eq!((waypoints[0], waypoints.last()), (start, path.points().last()));
            }
        }
    }
}

#[test]
fn only_the_turns_are_turning_points() {
    let path = Path::new(Point::new(0, 0), &[East, East, South, South, North]);
    let turns = [(0, 0), (0, 2), (2, 2), (1, 2)].map(|(row, column)| Point::new(row, column));
    assert_eq!(path.turning_points(), turns);
    assert_eq!(Path::new(turns[1], &[]).turning_points(), [turns[1]]);
}

#[test]
fn a_line_of_sight_keeps_to_the_rules_of_the_grid() {
    let path = Path::new(Point::new(0, 0), &[South, South, East, East]);
    let lines = |grid: Grid| path.straightened(&grid).len() - 1;
    let maze = |text| Maze::parse(text).unwrap().into_grid();
    let with_middle = |terrain, weight| {
        let mut grid = maze("000\n000\n000");
        grid.set_terrain(Point::new(1, 1), terrain).unwrap();
        grid.set_weight(Point::new(1, 1), weight).unwrap();
        grid
    };
    assert_eq!(lines(with_middle(Terrain::Land, 1)), 1);
    assert_eq!(
        [(Terrain::Land, 2), (Terrain::Water, 1)]
            .map(|(it, weight)| lines(with_middle(it, weight))),
        [2, 2]
    );
    assert_eq!(lines(maze("010\n000\n000").with_moves(Moves::Octile)), 2);
    assert_eq!(lines(maze("010\n000\n000").with_moves(Moves::OctileCuttingCorners)), 1);
}
