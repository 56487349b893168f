//! The rules of movement written again, with `pathfinding` to search them, and random grids.

use std::{collections::HashMap, f64::consts::SQRT_2, ops::RangeInclusive};

use heurist::domains::maze::{Direction, Grid, Moves, Point, Terrain, Wind};
use pathfinding::prelude::dijkstra_all;
use proptest::{collection::vec, prelude::*};

/// The reference counts in trillionths of a step.
const UNIT: f64 = 1e12;

pub fn points(grid: &Grid) -> impl Iterator<Item = Point> + use<> {
    let columns = grid.columns();
    (0..grid.rows()).flat_map(move |row| (0..columns).map(move |column| Point::new(row, column)))
}

/// The weighted length of the step between two neighbours, if it is legal.
fn step_length(grid: &Grid, from: Point, to: Point) -> Option<f64> {
    let clear = |point| {
        matches!(
            (grid.terrain(from), grid.terrain(point)),
            (Some(Terrain::Land), Some(Terrain::Land))
                | (Some(Terrain::Water), Some(Terrain::Land | Terrain::Water))
        )
    };
    let corners = [to, Point::new(from.row(), to.column()), Point::new(to.row(), from.column())];
    let down = i64::from(to.row()) - i64::from(from.row());
    let right = i64::from(to.column()) - i64::from(from.column());
    let length = match (grid.moves(), down.abs() + right.abs()) {
        (Moves::Octile | Moves::OctileCuttingCorners, 2) => SQRT_2,
        (Moves::Windy(Wind::South), 1) => (2 + down) as f64,
        (Moves::Windy(Wind::North), 1) => (2 - down) as f64,
        (Moves::Windy(Wind::East), 1) => (2 + right) as f64,
        (Moves::Windy(Wind::West), 1) => (2 - right) as f64,
        (_, 1) => 1.0,
        _ => return None,
    };
    let length = length * f64::from(grid.weight(to)?);
    if grid.moves() == Moves::OctileCuttingCorners && down != 0 && right != 0 {
        let leads_round =
            |&by| step_length(grid, from, by).and(step_length(grid, by, to)).is_some();
        return corners[1..].iter().any(leads_round).then_some(length);
    }
    let is_water = |point| grid.terrain(point) == Some(Terrain::Water);
    let passes_land = is_water(to) && !corners.into_iter().all(is_water);
    (corners.into_iter().all(clear) && !passes_land).then_some(length)
}

/// The legal steps from a point with their lengths: west, north, east, south, then the diagonals.
pub fn neighbours(grid: &Grid, from: Point) -> Vec<(Point, f64)> {
    let offsets = [(0, -1), (-1, 0), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, 1), (1, -1)];
    let step = |(down, right)| {
        let row = from.row().checked_add_signed(down)?;
        let to = Point::new(row, from.column().checked_add_signed(right)?);
        Some((to, step_length(grid, from, to)?))
    };
    offsets.into_iter().filter_map(step).collect()
}

/// The length of the shortest path to each point that can be reached from `start`.
pub fn lengths_from(grid: &Grid, start: Point) -> HashMap<Point, f64> {
    let successors = |&from: &Point| {
        neighbours(grid, from).into_iter().map(|(to, length)| (to, (length * UNIT) as u64))
    };
    let reached = dijkstra_all(&start, successors).into_iter();
    let lengths = reached.map(|(point, (_, cost))| (point, cost as f64 / UNIT));
    lengths.chain(grid.is_open(start).then_some((start, 0.0))).collect()
}

/// Asserts that `steps` are legal, lead from `start` to `goal`, and add up to `length`.
#[track_caller]
pub fn assert_walks(grid: &Grid, [start, goal]: [Point; 2], steps: &[Direction], length: f64) {
    let (mut point, mut walked) = (start, 0.0);
    for &step in steps {
        walked += step_length(grid, point, point.step(step)).expect("the step should be legal");
        point = point.step(step);
    }
    assert_eq!(point, goal);
    assert!((walked - length).abs() < 1e-6, "walked {walked}, but was told {length}");
}

pub fn any_moves() -> impl Strategy<Value = Moves> {
    let windy = prop::sample::select(Wind::ALL).prop_map(Moves::Windy);
    prop_oneof![
        Just(Moves::Orthogonal),
        windy,
        Just(Moves::Octile),
        Just(Moves::OctileCuttingCorners)
    ]
}

/// Grids from empty to crowded, half with water and half with weights, and a point on each.
pub fn grids(
    rows: RangeInclusive<u32>,
    columns: RangeInclusive<u32>,
    moves: impl Strategy<Value = Moves>,
) -> impl Strategy<Value = (Grid, Point)> {
    let walls = prop_oneof![0..5_u8, 0..40_u8];
    let water = prop_oneof![Just(0), 0..50_u8];
    let shape = (rows, columns, moves, walls, water, weights());
    shape.prop_flat_map(|(rows, columns, moves, walls, water, (weights, patch))| {
        let grid = vec(0..100_u8, (rows * columns) as usize).prop_map(move |dice| {
            let die = |row: u32, column: u32| dice[(row * columns + column) as usize];
            let terrain = |point: Point| match die(point.row(), point.column()) {
                die if die < walls => Terrain::Wall,
                die if die < walls + water => Terrain::Water,
                _ => Terrain::Land,
            };
            let weight = |point: Point| {
                weights
                    [usize::from(die(point.row() / patch, point.column() / patch)) % weights.len()]
            };
            Grid::from_fn(rows, columns, moves, terrain).unwrap().with_weights(weight).unwrap()
        });
        (grid, (0..rows, 0..columns).prop_map(|(row, column)| Point::new(row, column)))
    })
}

/// The weights that a grid draws from, and the side of its patches of equal weight. The ratios of
/// 5, 7, 12 and 17 are close to √2, which makes near ties.
fn weights() -> impl Strategy<Value = (&'static [u8], u32)> {
    const UNIFORM: &[u8] = &[1];
    const MIXED: [&[u8]; 5] =
        [&[1, 1, 2, 3, 6], &[1, 2], &[4], &[5, 7, 12, 17], &[1, 169, 239, 255]];
    (prop_oneof![Just(UNIFORM), prop::sample::select(&MIXED[..])], 1..5_u32)
}
