//! A game's own map, and what is kept between frames.

use heurist::{
    Limits, Search,
    domains::{
        grid::{
            Distance, FlowField, Grid, GridError, Moves, Navigator, OwnedRoute, Path, PathQuery,
            Point, Terrain,
        },
        maze,
    },
    dstar_lite, flow_field,
    search::{self, AStar, DStarLite, Distances, FlowFieldSearch},
};

type Estimate = fn(&OwnedRoute, &Point, &Point) -> u64;

#[test]
fn a_map_is_edited_and_asked() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    fn kept<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let grid: maze::Grid = Grid::from_fn(2, 3, Moves::Orthogonal, |_| Terrain::Land)?;
    let (from, to, limits) = (Point::new(0, 0), Point::new(0, 2), Limits::new());
    let mut navigator: Navigator = kept(Navigator::new(grid));
    navigator.set_terrain(Point::new(1, 1), Terrain::Wall)?;
    navigator.set_weight(Point::new(0, 1), 3_u8)?;
    assert_eq!(navigator.solve(from, to, &limits)?.cost(), Some(4.0));
    let answer = navigator.advance(&mut kept(PathQuery::new(from, [to])), &limits)?;
    assert_eq!(kept(Path::new(from, answer.actions())).turning_points(), [from, to]);
    assert_eq!(kept(FlowField::new(navigator.grid(), &[to], &limits)?).cost(from), Some(4.0));

    let route = Box::new(OwnedRoute::new(navigator.into_grid(), from, to)?);
    let mut paused: Search<_, AStar<OwnedRoute, Distance>> =
        kept(heurist::astar(route.clone(), Distance::Octile));
    let distances: Distances<Box<OwnedRoute>> = kept(heurist::ucs(route.clone()).distances()?);
    let flow: Search<_, FlowFieldSearch<OwnedRoute>> = kept(flow_field(route.clone()));
    let field: search::FlowField<Point, _, u64> = kept(flow.field()?);
    let mut robot: Search<_, DStarLite<OwnedRoute, Estimate>> =
        kept(dstar_lite(route, (|_, _, _| 0) as Estimate));
    let costs = [paused.run()?.cost(), distances.cost(&to), field.cost(&from), robot.run()?.cost()];
    assert_eq!(costs, [Some(4); 4]);
    Ok(())
}

#[test]
fn a_query_is_paused_cloned_and_reset() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let field = Grid::from_fn(9, 9, Moves::OctileCuttingCorners, |_| Terrain::Land)?;
    let mut navigator = Navigator::unprepared(field.with_weights(|at| 1 + at.row() as u8 % 2)?);
    let (from, to, limits) = (Point::new(0, 0), Point::new(8, 8), Limits::new());
    assert_eq!(navigator.prepare(&limits), None);
    assert!(matches!(navigator.set_weight(to, 0), Err(GridError::ZeroWeight(at)) if at == to));

    let mut query = PathQuery::new(from, [to]);
    let _ = navigator.advance(&mut query, &Limits::new().max_expansions(2))?;
    assert!(query.stats().expanded == 2 && !query.partial().is_empty());
    navigator.set_weight(to, 2)?;
    let (cost, mut twin) = (navigator.advance(&mut query, &limits)?.cost(), query.clone());
    assert_eq!((query.restarts(), navigator.advance(&mut twin, &limits)?.cost()), (1, cost));

    let corner = Point::new(0, 8);
    query.reset(query.start(), [corner]);
    let answer = navigator.advance(&mut query, &limits)?;
    assert_eq!(navigator.solve_any(from, &[to, corner], &limits)?.cost(), Some(8.0));
    let (path, grid) = (Path::new(from, answer.actions()), navigator.grid());
    assert_eq!((path.points().len(), path.straightened(grid)), (9, vec![from, corner]));

    let flow = FlowField::new(grid, &[corner], &limits)?;
    assert_eq!((flow.step(from), flow.limit()), (Some(answer.actions()[0]), None));
    assert_eq!(grid.weight(to), Some(2));
    Ok(())
}

#[test]
fn a_robot_replans() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let mut hall = Grid::from_fn(2, 5, Moves::Orthogonal, |_| Terrain::Land)?;
    let (here, wall, goal) = (Point::new(0, 1), Point::new(0, 2), Point::new(0, 4));
    hall.set_weight(goal, 2)?;
    let route = OwnedRoute::new(hall, Point::new(0, 0), goal)?;
    let mut robot = dstar_lite(Box::new(route), (|_, _, _| 0) as Estimate).dense();
    assert_eq!(robot.run()?.cost(), Some(5));
    robot.move_start(here);
    robot.problem_mut().grid_mut().set_terrain(wall, Terrain::Wall)?;
    robot.steps_changed(robot.problem().grid().around(wall));
    assert_eq!(robot.run()?.cost(), Some(6));
    Ok(())
}

#[test]
fn a_flow_field_is_asked_by_state_or_by_index() -> Result<(), heurist::SearchError> {
    let hashed = flow_field(&crate::engine::Stairs).field()?;
    let dense = flow_field(&crate::engine::Stairs).dense().field()?;
    assert_eq!(
        (hashed.step(&5), dense.step(5), dense.cost(0)),
        (Some((&1, &6)), Some((&1, &6)), Some(10))
    );
    assert_eq!((dense.iter().count(), dense.stats().expanded, dense.limit()), (7, 7, None));
    Ok(())
}
