//! The navigator against the reference, while its map changes.

use std::{collections::HashMap, thread};

use heurist::{
    CancelToken, Limit, Limits, Outcome,
    domains::{
        grid::{
            Answer, Grid, GridError, Moves, Navigator, OwnedRoute, Path, PathQuery, Point, Terrain,
        },
        maze::{GameMap, Maze},
    },
};
use proptest::{collection::vec, prelude::*};

use crate::{
    common::seeded,
    reference::{any_moves, assert_walks, grids, lengths_from, points},
};

#[derive(Clone, Copy, Debug)]
enum Edit {
    Terrain(Terrain),
    Weight(u8),
    /// Work on the landmarks for this many cells.
    Prepare(u64),
}

/// Edits, each with a number that picks its cell. Half of the lists leave the costs symmetric.
fn edits(most: usize) -> impl Strategy<Value = Vec<(Edit, u32)>> {
    let terrain = |kinds: &'static [Terrain]| prop::sample::select(kinds).prop_map(Edit::Terrain);
    let doors = || terrain(&[Terrain::Wall, Terrain::Land]);
    let weight = prop_oneof![Just(1), 1..8_u8, 1..=255_u8].prop_map(Edit::Weight);
    let prepare = (0..400_u64).prop_map(Edit::Prepare);
    let any_edit =
        prop_oneof![3 => doors(), 1 => terrain(&[Terrain::Water]), 3 => weight, 1 => prepare];
    prop_oneof![vec((doors(), any::<u32>()), 0..most), vec((any_edit, any::<u32>()), 0..most)]
}

fn cell(grid: &Grid, number: u32) -> Point {
    Point::new(number / grid.columns() % grid.rows(), number % grid.columns())
}

fn apply(navigator: &mut Navigator, (edit, number): (Edit, u32)) {
    let point = cell(navigator.grid(), number);
    match edit {
        Edit::Terrain(terrain) => navigator.set_terrain(point, terrain).unwrap(),
        Edit::Weight(weight) => navigator.set_weight(point, weight).unwrap(),
        Edit::Prepare(cells) => drop(navigator.prepare(&Limits::new().max_expansions(cells))),
    }
}

/// Asserts that `answer` is the best way from `start`, which has these `lengths`, to one of `goals`.
#[track_caller]
fn assert_best(
    grid: &Grid,
    (start, lengths): (Point, &HashMap<Point, f64>),
    goals: &[Point],
    answer: &Answer,
) {
    let Some(&best) =
        goals.iter().filter_map(|goal| lengths.get(goal)).min_by(|a, b| a.total_cmp(b))
    else {
        return assert_eq!((answer.outcome(), answer.stats().expanded), (Outcome::Unsolvable, 0));
    };
    let end = *Path::new(start, answer.actions()).points().last().unwrap();
    assert!(answer.is_optimal() && goals.contains(&end), "{start} to {goals:?}: {answer:?}");
    assert!((answer.cost().unwrap() - best).abs() < 1e-6, "{start} to {goals:?}: {answer:?}");
    assert_walks(grid, [start, end], answer.actions(), best);
    // Only an inconsistent heuristic reopens a state.
    assert_eq!(answer.stats().reopened, 0);
}

fn assert_optimal_from(navigator: &mut Navigator, start: Point, stride: usize) {
    let lengths = lengths_from(navigator.grid(), start);
    for goal in points(navigator.grid()).step_by(stride) {
        let answer = navigator.solve(start, goal, &Limits::new()).unwrap();
        assert_best(navigator.grid(), (start, &lengths), &[goal], &answer);
    }
}

fn field(rows: u32, columns: u32) -> Grid {
    Grid::from_fn(rows, columns, Moves::Octile, |_| Terrain::Land).unwrap()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_answer_is_optimal_after_every_edit(
        (grid, start) in grids(1..=20, 1..=20, any_moves()),
        edits in edits(16),
        is_prepared: bool,
    ) {
        let mut navigator = if is_prepared { Navigator::new(grid) } else { Navigator::unprepared(grid) };
        assert_optimal_from(&mut navigator, start, 1);
        for edit in edits {
            apply(&mut navigator, edit);
            let from = cell(navigator.grid(), edit.1.rotate_left(9));
            assert_optimal_from(&mut navigator, from, 7);
        }
    }

    #[test]
    fn repaired_tables_give_the_searches_of_new_ones(
        (grid, start) in prop_oneof![grids(1..=4, 60..=140, any_moves()), grids(30..=50, 15..=35, any_moves())],
        edits in edits(300),
    ) {
        let mut edited = Navigator::unprepared(grid);
        for edit in edits.into_iter().filter(|edit| !matches!(edit.0, Edit::Prepare(_))) {
            apply(&mut edited, edit);
        }
        let mut rebuilt = Navigator::unprepared(edited.grid().clone());
        assert_optimal_from(&mut edited, start, 31);
        for goal in points(rebuilt.grid()).step_by(31) {
            let [own, fresh] = [&mut edited, &mut rebuilt].map(|navigator| {
                let answer = navigator.solve(start, goal, &Limits::new()).unwrap();
                (answer.stats().generated, answer.into_actions())
            });
            prop_assert_eq!(own, fresh);
        }
    }

    #[test]
    fn the_nearest_of_many_goals_is_found(
        (grid, start) in grids(1..=30, 1..=30, any_moves()),
        goals in vec(any::<u32>(), 0..40),
    ) {
        let goals: Vec<_> = goals.iter().map(|&number| cell(&grid, number)).collect();
        let (lengths, mut navigator) = (lengths_from(&grid, start), Navigator::new(grid));
        for count in 0..=goals.len() {
            let answer = navigator.solve_any(start, &goals[..count], &Limits::new()).unwrap();
            assert_best(navigator.grid(), (start, &lengths), &goals[..count], &answer);
        }
    }

    #[test]
    fn a_query_in_frames_is_right_for_the_map_of_its_last_frame(
        (grid, start) in grids(8..=24, 8..=24, any_moves()),
        goal: u32,
        edits in edits(6),
        budget in 1..4_u64,
    ) {
        let (goal, frame) = (cell(&grid, goal), Limits::new().max_expansions(budget));
        let (mut navigator, mut edits) = (Navigator::unprepared(grid), edits.into_iter());
        let (mut query, mut expanded) = (PathQuery::new(start, [goal]), 0);
        loop {
            let answer = navigator.advance(&mut query, &frame)?;
            let (grid, lengths) = (navigator.grid(), lengths_from(navigator.grid(), start));
            prop_assert!(answer.stats().expanded <= expanded + budget);
            expanded = answer.stats().expanded;
            if answer.outcome() == Outcome::Stopped(Limit::Expansions) {
                prop_assert!(answer.lower_bound() <= lengths[&goal] + 1e-6);
                let path = Path::new(start, query.partial());
                for (&from, &step) in path.points().iter().zip(query.partial()) {
                    prop_assert!(grid.steps(from).any(|legal| legal.0 == step));
                }
            } else {
                assert_best(grid, (start, &lengths), &[goal], &answer);
                prop_assert!(query.partial().is_empty());
                if edits.len() == 0 {
                    break;
                }
            }
            edits.next().into_iter().for_each(|edit| apply(&mut navigator, edit));
        }
    }
}

/// The expansions of a query between opposite corners, whose answer is checked.
fn work_across(navigator: &Navigator) -> u64 {
    let (grid, start) = (navigator.grid(), Point::new(0, 0));
    let goal = Point::new(grid.rows() - 1, grid.columns() - 1);
    let answer = navigator.advance(&mut PathQuery::new(start, [goal]), &Limits::new()).unwrap();
    assert_best(grid, (start, &lengths_from(grid, start)), &[goal], &answer);
    answer.stats().expanded
}

#[test]
fn landmarks_come_back_after_a_shortcut_opens() {
    let mut navigator = Navigator::new(Maze::generate(61, 61, 2).unwrap().into_grid());
    for column in 0..61 {
        navigator.set_terrain(Point::new(30, column), Terrain::Land).unwrap();
    }
    let without = work_across(&navigator);
    let (mut by_frames, mut frames) = (navigator.clone(), 0);
    while by_frames.prepare(&Limits::new().max_expansions(1)).is_some() {
        frames += 1;
    }
    assert!(frames > 10 && 2 * work_across(&by_frames) < without, "{frames} {without}");

    for _ in 0..200 {
        let _ = navigator.solve(Point::new(0, 0), Point::new(60, 60), &Limits::new()).unwrap();
    }
    assert!(2 * work_across(&navigator) < without);
}

#[test]
fn a_map_that_is_filled_in_gets_its_landmarks_by_the_next_query() {
    let weight =
        |at: Point| [1, 6, 2, 3, 1][((at.row() / 5 * 7) ^ (at.column() / 4 * 3)) as usize % 5];
    let mut navigator = Navigator::new(field(60, 60));
    points(navigator.grid()).for_each(|at| navigator.set_weight(at, weight(at)).unwrap());
    let outdated = work_across(&navigator);
    let _ = navigator.solve(Point::new(0, 0), Point::new(0, 1), &Limits::new()).unwrap();
    assert!(2 * work_across(&navigator) < outdated);
    assert_eq!(navigator.into_grid(), field(60, 60).with_weights(weight).unwrap());
}

#[test]
fn threads_share_one_map() {
    let navigator = Navigator::new(GameMap::generate(70, 70, 4).unwrap().into_grid());
    thread::scope(|scope| {
        for start in points(navigator.grid()).step_by(1201) {
            let (navigator, grid) = (&navigator, navigator.grid());
            scope.spawn(move || {
                let (lengths, mut query) = (lengths_from(grid, start), PathQuery::new(start, []));
                for goal in points(grid).step_by(23) {
                    query.reset(start, [goal]);
                    let answer = navigator.advance(&mut query, &Limits::new()).unwrap();
                    assert_best(grid, (start, &lengths), &[goal], &answer);
                }
            });
        }
    });
}

#[test]
fn a_query_does_not_resume_on_another_map() {
    let [small, large] =
        [field(3, 3), Maze::generate(41, 41, 1).unwrap().into_grid()].map(Navigator::new);
    let mut query = PathQuery::new(Point::new(0, 0), [Point::new(40, 40)]);
    let paused = large.advance(&mut query, &Limits::new().max_expansions(2)).unwrap();
    assert_eq!(paused.outcome(), Outcome::Stopped(Limit::Expansions));
    assert!(matches!(small.advance(&mut query, &Limits::new()), Err(GridError::Outside { .. })));
    assert!(large.advance(&mut query, &Limits::new()).unwrap().is_optimal());
}

#[test]
fn each_limit_stops_a_query_and_the_landmarks() {
    let token = CancelToken::new();
    token.cancel();
    let grid = Maze::generate(201, 201, 1).unwrap().into_grid();
    for (limits, limit) in [
        (Limits::new().cancel_token(token), Limit::Cancelled),
        (Limits::new().time_limit(std::time::Duration::ZERO), Limit::Time),
        (Limits::new().memory_limit(1000), Limit::Memory),
        (Limits::new().max_expansions(0), Limit::Expansions),
    ] {
        let mut navigator = Navigator::unprepared(grid.clone());
        let answer = navigator.solve(Point::new(0, 0), Point::new(200, 200), &limits).unwrap();
        assert_eq!(
            (answer.outcome(), navigator.prepare(&limits)),
            (Outcome::Stopped(limit), Some(limit))
        );
    }
}

#[test]
fn preparing_ends_under_any_time_limit_and_needs_no_memory_once_done() {
    let mut navigator = Navigator::unprepared(field(64, 64));
    let no_time = Limits::new().time_limit(std::time::Duration::ZERO);
    assert!((0..1000).any(|_| navigator.prepare(&no_time).is_none()));
    assert_eq!(navigator.prepare(&Limits::new().memory_limit(1000)), None);
}

#[test]
fn answers_stay_optimal_when_a_whole_map_gets_lighter() {
    let mut navigator = Navigator::new(field(60, 60).with_weights(|_| 5).unwrap());
    let cells = (0..60).flat_map(|row| (0..60).map(move |column| Point::new(row, column)));
    cells.for_each(|cell| navigator.set_weight(cell, 1).unwrap());
    for _ in 0..2 {
        let mut query = PathQuery::new(Point::new(30, 0), [Point::new(30, 59)]);
        let answer = navigator.advance(&mut query, &Limits::new()).unwrap();
        assert_eq!((answer.cost(), answer.lower_bound()), (Some(59.0), 59.0));
        assert_eq!(navigator.prepare(&Limits::new()), None);
    }
}

#[test]
fn the_weight_of_a_wall_does_not_restart_a_query() {
    let grid = Maze::generate(41, 41, 1).unwrap().into_grid();
    let wall = (0..41).map(|column| Point::new(1, column)).find(|&it| !grid.is_open(it)).unwrap();
    let mut navigator = Navigator::unprepared(grid);
    let mut query = PathQuery::new(Point::new(0, 0), [Point::new(40, 40)]);
    assert!((0..2000).any(|frame| {
        navigator.set_weight(wall, 2 + (frame % 2) as u8).unwrap();
        navigator.advance(&mut query, &Limits::new().max_expansions(1)).unwrap().is_optimal()
    }));
}

#[test]
fn a_query_counts_the_paused_searches_that_edits_have_cost_it() {
    let mut navigator = Navigator::unprepared(Maze::generate(41, 41, 1).unwrap().into_grid());
    let (start, goal, frame) =
        (Point::new(0, 0), Point::new(40, 40), Limits::new().max_expansions(2));
    let (mut query, mut weights) = (PathQuery::new(start, [goal]), 2..);
    let mut edit_and_advance = |query: &mut PathQuery, limits: &Limits| {
        navigator.set_weight(start, weights.next().unwrap()).unwrap();
        let answer = navigator.advance(query, limits).unwrap();
        // Going on without an edit is no restart.
        let _ = navigator.advance(query, limits).unwrap();
        (answer.is_optimal(), query.restarts())
    };
    for restarts in 0..3 {
        assert_eq!(edit_and_advance(&mut query, &frame), (false, restarts));
    }
    assert_eq!(edit_and_advance(&mut query.clone(), &Limits::new()), (true, 2));
    assert_eq!(edit_and_advance(&mut query, &Limits::new()), (true, 3));
    // A search that had finished is not lost.
    assert_eq!(edit_and_advance(&mut query, &frame), (false, 3));
    query.reset(start, [goal]);
    assert_eq!(edit_and_advance(&mut query, &frame), (false, 0));
}

#[test]
fn a_replanner_whose_start_leaves_the_map_has_no_plan() {
    let route = OwnedRoute::new(field(9, 30), Point::new(4, 0), Point::new(4, 29)).unwrap();
    let mut search = heurist::dstar_lite(&route, |_: &OwnedRoute, _: &Point, _: &Point| 0).dense();
    assert!(search.run().unwrap().is_optimal());
    search.move_start(Point::new(3, 35));
    assert_eq!(search.run().unwrap().outcome(), Outcome::Unsolvable);
}

#[test]
fn a_refused_edit_leaves_the_map_as_it_was() {
    let (mut navigator, inside) = (Navigator::new(field(2, 3)), Point::new(1, 2));
    for outside in [Point::new(2, 0), Point::new(0, 3), Point::new(u32::MAX, u32::MAX)] {
        let limits = Limits::new();
        for result in [
            navigator.set_terrain(outside, Terrain::Wall),
            navigator.set_weight(outside, 2),
            navigator.solve(outside, inside, &limits).map(drop),
            navigator.solve_any(inside, &[inside, outside], &limits).map(drop),
        ] {
            assert!(matches!(result, Err(GridError::Outside { point, .. }) if point == outside));
        }
        assert!(navigator.grid().around(outside).all(|near| navigator.grid().is_open(near)));
    }
    assert!(
        matches!(navigator.set_weight(inside, 0), Err(GridError::ZeroWeight(at)) if at == inside)
    );
    assert!(matches!(field(2, 3).with_weights(|_| 0), Err(GridError::ZeroWeight(_))));
    assert_eq!(navigator.grid(), &field(2, 3));
    assert_optimal_from(&mut navigator, inside, 1);
}

#[test]
fn a_corner_is_cut_only_on_request_and_never_between_two_walls() {
    let cost = |maze: &str, moves| {
        let mut navigator =
            Navigator::new(Maze::parse(maze).unwrap().into_grid().with_moves(moves));
        navigator.solve(Point::new(0, 0), Point::new(1, 1), &Limits::new()).unwrap().cost()
    };
    assert_eq!(cost("01\n00", Moves::Octile), Some(2.0));
    assert!(cost("01\n00", Moves::OctileCuttingCorners).is_some_and(|cost| cost < 1.42));
    assert_eq!(cost("01\n10", Moves::OctileCuttingCorners), None);
}
