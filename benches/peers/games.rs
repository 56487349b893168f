//! Contests on maps that are weighted, that change, or that many units share.

use std::{env, iter, mem, path::Path};

use heurist::{
    Limits, Workspace, astar,
    domains::{
        grid::{
            Direction, Distance, FlowField, Grid, Moves, Navigator, OwnedRoute, Point, Route,
            Terrain,
        },
        maze::Maze,
    },
    dstar_lite,
};
use pathfinding::prelude as peer;

use crate::{
    Setup,
    common::dice,
    contest::{Contest, Work, share},
    maps::load,
};

const SIDE: u32 = 512;
/// The weights of the patches, with 0 for rock.
const PATCHES: [u8; 4] = [2, 3, 6, 0];

pub fn add_contests(add: &mut impl FnMut(&str, Setup)) {
    add("game-weighted", Box::new(weighted));
    add("game-flow-field", Box::new(one_goal));
    add("game-unknown-seeded", Box::new(unknown_seeded));
    let Some(data) = env::var_os("HEURIST_DATA") else { return };
    for name in ["maze512-1-0", "maze512-32-0", "16room_000"] {
        let path = Path::new(&data).join(format!("movingai/{name}.map"));
        add(&format!("game-unknown-{name}"), Box::new(move || unknown_published(&path)));
    }
}

fn point(roll: &mut impl FnMut(usize) -> usize, side: u32) -> Point {
    Point::new(roll(side as usize) as u32, roll(side as usize) as u32)
}

fn open_point(grid: &Grid, roll: &mut impl FnMut(usize) -> usize) -> Point {
    let mut points = iter::repeat_with(|| point(roll, grid.rows()));
    points.find(|&point| grid.is_open(point)).expect("the points never end")
}

fn terrain(weight: u8) -> Terrain {
    if weight == 0 { Terrain::Wall } else { Terrain::Land }
}

/// Open ground, about half of it under round patches with radii of 2 to 25.
fn patches() -> Grid {
    let mut roll = dice(7);
    let patch = |_| (point(&mut roll, SIDE), 2 + roll(24) as u32, PATCHES[roll(PATCHES.len())]);
    let patches: Vec<_> = (0..300).map(patch).collect();
    let weight = |at: Point| {
        let covers = |&&(centre, radius, _): &&(Point, u32, u8)| {
            let (rows, columns) =
                (at.row().abs_diff(centre.row()), at.column().abs_diff(centre.column()));
            rows * rows + columns * columns < radius * radius
        };
        patches.iter().find(covers).map_or(1, |patch| patch.2)
    };
    let grid = Grid::from_fn(SIDE, SIDE, Moves::Octile, |at| terrain(weight(at)));
    grid.expect("a valid size").with_weights(|at| weight(at).max(1)).expect("valid weights")
}

/// Forty queries, each after an edit. All entrants draw the same ones, and new ones in each round.
fn weighted() -> Contest {
    const QUERIES: usize = 40;
    fn edit(roll: &mut impl FnMut(usize) -> usize) -> (Point, u8) {
        (point(roll, SIDE), PATCHES.get(roll(PATCHES.len() + 1)).copied().unwrap_or(1))
    }
    let by_peer = |mut grid: Grid| {
        let mut roll = dice(8);
        let mut query = move || {
            let (at, weight) = edit(&mut roll);
            grid.set_terrain(at, terrain(weight))
                .and(grid.set_weight(at, weight.max(1)))
                .expect("a valid edit");
            let (start, goal) = (open_point(&grid, &mut roll), open_point(&grid, &mut roll));
            Work::counted(|n| {
                let steps =
                    |&at: &Point| n.count(grid.steps(at).map(|(_, next, cost)| (next, cost)));
                let left = |&at: &Point| Distance::Octile.between(&grid, at, goal);
                Some(grid.moves().length(peer::astar(&start, steps, left, |&at| at == goal)?.1))
            })
        };
        move || (0..QUERIES).map(|_| query()).sum()
    };
    let by_navigator = |mut map: Navigator| {
        let mut roll = dice(8);
        let mut query = move || {
            let (at, weight) = edit(&mut roll);
            map.set_terrain(at, terrain(weight))
                .and(map.set_weight(at, weight.max(1)))
                .expect("a valid edit");
            let (start, goal) =
                (open_point(map.grid(), &mut roll), open_point(map.grid(), &mut roll));
            let answer = map.solve(start, goal, &Limits::new()).expect("a valid query");
            Work { cost: answer.cost().unwrap_or(-1.0), expanded: answer.stats().expanded }
        };
        move || (0..QUERIES).map(|_| query()).sum()
    };
    let grid = patches();
    Contest::default()
        .enter("pathfinding", by_peer(grid.clone()))
        .enter("navigator", by_navigator(Navigator::new(grid.clone())))
        .enter("unprepared", by_navigator(Navigator::unprepared(grid)))
}

/// Two hundred units, each of which gets its whole path.
fn one_goal() -> Contest {
    let (grid, mut roll) = (share(patches()), dice(9));
    let goal = open_point(grid, &mut roll);
    let units = share(Vec::from_iter((0..200).map(|_| open_point(grid, &mut roll))));
    let mut workspace = Workspace::dense();
    let by_astar = move || {
        let search = |&unit: &Point| {
            let route = Route::new(grid, unit, goal).expect("open ends");
            let report = astar(&route, Distance::Octile)
                .reuse(&mut workspace)
                .run()
                .expect("a sound problem");
            let cost = report.cost().map_or(-1.0, |cost| grid.moves().length(cost));
            Work { cost, expanded: report.stats().expanded }
        };
        units.iter().map(search).sum()
    };
    let by_field = move || {
        let field = FlowField::new(grid, &[goal], &Limits::new()).expect("a valid goal");
        let follow = |&unit: &Point| {
            let end = iter::successors(Some(unit), |&at| Some(at.step(field.step(at)?))).last();
            Work {
                cost: field.cost(unit).filter(|_| end == Some(goal)).unwrap_or(-1.0),
                expanded: 0,
            }
        };
        units.iter().map(follow).sum()
    };
    Contest::default().enter("astar", by_astar).enter("flow field", by_field)
}

/// A maze with many loops, from corner to corner.
fn unknown_seeded() -> Contest {
    let maze = Maze::generate(511, 511, 1).expect("a valid size").into_grid();
    unknown(maze, vec![[Point::new(0, 0), Point::new(510, 510)]])
}

/// The first scenarios with lengths of at least 200, 400 and so on up to 1,200.
fn unknown_published(path: &Path) -> Contest {
    let (grid, scenarios) = load(path);
    let first = |step| scenarios.iter().find(|it| it.length() >= f64::from(200 * step));
    unknown(grid, (1..=6).filter_map(first).map(|it| [it.start(), it.goal()]).collect())
}

/// Walks on a map that the unit takes to be empty at first. The entrants break ties differently,
/// and so walk different ways; what they must agree on is how often they arrive.
fn unknown(world: Grid, trips: Vec<[Point; 2]>) -> Contest {
    let (world, trips) = (share(world), share(trips));
    let empty = move || {
        Grid::from_fn(world.rows(), world.columns(), world.moves(), |_| Terrain::Land)
            .expect("a valid size")
    };
    let mut workspace = Workspace::dense();
    let by_astar = move || {
        let trip = |&[start, goal]: &[Point; 2]| {
            let mut known = empty();
            walk(world, start, goal, |here, walls| {
                walls.iter().try_for_each(|&wall| known.set_terrain(wall, Terrain::Wall)).ok()?;
                let route = Route::new(&known, here, goal).ok()?;
                let report = astar(&route, Distance::Octile).reuse(&mut workspace).run().ok()?;
                Some((report.stats().expanded, report.into_solution()?.into_parts().1))
            })
        };
        trips.iter().map(trip).sum()
    };
    let by_dstar = move || {
        let trip = |&[start, goal]: &[Point; 2]| {
            let route = Box::new(OwnedRoute::new(empty(), start, goal).expect("open ends"));
            let estimate = |route: &OwnedRoute, &from: &Point, &to: &Point| {
                Distance::Octile.between(route.grid(), from, to)
            };
            let mut search = dstar_lite(route, estimate).dense();
            walk(world, start, goal, |here, walls| {
                search.move_start(here);
                for &wall in walls {
                    search.problem_mut().grid_mut().set_terrain(wall, Terrain::Wall).ok()?;
                    search.steps_changed(world.around(wall));
                }
                let report = search.run().ok()?;
                Some((report.stats().expanded, report.into_solution()?.into_parts().1))
            })
        };
        trips.iter().map(trip).sum()
    };
    let blank = Navigator::unprepared(empty());
    let by_navigator = move || {
        let trip = |&[start, goal]: &[Point; 2]| {
            let mut known = blank.clone();
            walk(world, start, goal, |here, walls| {
                walls.iter().try_for_each(|&wall| known.set_terrain(wall, Terrain::Wall)).ok()?;
                let answer = known.solve(here, goal, &Limits::new()).ok()?;
                answer.cost().map(|_| (answer.stats().expanded, answer.into_actions()))
            })
        };
        trips.iter().map(trip).sum()
    };
    let contest = Contest::default().enter("astar", by_astar);
    contest.enter("dstar_lite", by_dstar).enter("navigator", by_navigator)
}

/// Walks with a view of the neighbouring cells. When its next step is blocked, it asks `replan`
/// for the expansions and the steps of a new plan, given the walls that it has seen since the last.
fn walk(
    world: &Grid,
    mut here: Point,
    goal: Point,
    mut replan: impl FnMut(Point, &[Point]) -> Option<(u64, Vec<Direction>)>,
) -> Work {
    let mut is_seen = vec![false; (world.rows() * world.columns()) as usize];
    let (mut walls, mut plan, mut expanded) = (Vec::new(), Vec::new().into_iter(), 0);
    while here != goal {
        for wall in world.around(here).filter(|&cell| !world.is_open(cell)) {
            let seen = &mut is_seen[(wall.row() * world.columns() + wall.column()) as usize];
            walls.extend((!mem::replace(seen, true)).then_some(wall));
        }
        if let Some(step) = plan.next().filter(|&step| world.steps(here).any(|it| it.0 == step)) {
            here = here.step(step);
            continue;
        }
        let Some((work, steps)) = replan(here, &walls) else { break };
        (plan, expanded) = (steps.into_iter(), expanded + work);
        walls.clear();
    }
    Work { cost: f64::from(here == goal), expanded }
}
