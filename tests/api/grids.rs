//! A game's own map, and what is kept between frames.

use heurist::{
    Limits, Search,
    domains::{
        grid::{
            Distance, FlowField, Grid, Moves, Navigator, OwnedRoute, Path, PathQuery, Point,
            Terrain,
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
