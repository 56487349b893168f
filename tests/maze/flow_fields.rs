//! A grid's flow fields against the reference.

use heurist::{
    Limit, Limits,
    domains::grid::{FlowField, Grid, GridError, Moves, Point, Terrain},
};
use proptest::prelude::*;

use crate::{
    common::seeded,
    reference::{any_moves, assert_walks, grids, lengths_from, points},
};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_cell_is_led_to_its_nearest_goal((grid, goal) in grids(1..=9, 1..=9, any_moves())) {
        let goals = [goal, Point::new(0, 0), goal];
        let field = FlowField::new(&grid, &goals, &Limits::new())?;
        prop_assert_eq!(field.limit(), None);
        for start in points(&grid) {
            let lengths = lengths_from(&grid, start);
            let best = goals.iter().filter_map(|goal| lengths.get(goal).copied()).reduce(f64::min);
            let (mut end, mut steps) = (start, Vec::new());
            while let Some(step) = field.step(end) {
                end = end.step(step);
                steps.push(step);
            }
            prop_assert_eq!(field.cost(start).is_some(), best.is_some());
            if let Some(best) = best {
                prop_assert!(goals.contains(&end) && (field.cost(start).unwrap() - best).abs() < 1e-6);
                assert_walks(&grid, [start, end], &steps, best);
            }
        }
    }
}

#[test]
fn a_field_says_what_it_leaves_out() {
    let hall = Grid::from_fn(1, 9, Moves::Octile, |_| Terrain::Land).unwrap();
    let (near, far, outside) = (Point::new(0, 2), Point::new(0, 8), Point::new(1, 0));
    let field =
        FlowField::new(&hall, &[Point::new(0, 0)], &Limits::new().max_expansions(4)).unwrap();
    assert_eq!(field.limit(), Some(Limit::Expansions));
    assert_eq!([near, far, outside].map(|point| field.cost(point)), [Some(2.0), None, None]);
    assert_eq!([far, outside].map(|point| field.step(point)), [None, None]);
    assert_eq!(FlowField::new(&hall, &[], &Limits::new()).unwrap().cost(near), None);
    let refused = FlowField::new(&hall, &[outside], &Limits::new());
    assert!(matches!(refused, Err(GridError::Outside { .. })));
}

#[test]
fn a_field_that_does_not_fit_the_memory_limit_is_empty() {
    let grid = Grid::from_fn(500, 500, Moves::Octile, |_| Terrain::Land).unwrap();
    let goal = Point::new(0, 0);
    let field = FlowField::new(&grid, &[goal], &Limits::new().memory_limit(2 << 20)).unwrap();
    assert_eq!((field.limit(), field.cost(goal)), (Some(Limit::Memory), None));
}
