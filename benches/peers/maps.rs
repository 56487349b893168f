//! Contests on game maps: the Moving AI ones under `HEURIST_DATA`, and a seeded one.

use std::{env, fs, iter, path::Path};

use heurist::{
    Limits,
    domains::{
        grid::Navigator,
        maze::{Answer, Distance, GameMap, Grid, Method, Moves, Point, Scenarios, Solver},
    },
    search::Strategy,
};
use pathfinding::prelude as peer;

use crate::{
    Setup,
    common::dice,
    contest::{Contest, Work, share},
};

/// How many of a map's scenarios are run, spread evenly from the shortest to the longest.
const SAMPLE: usize = 40;

const MAPS: [&str; 9] = [
    "arena",
    "Berlin_0_256",
    "16room_000",
    "AR0011SR",
    "Aftershock",
    "brc202d",
    "maze512-32-0",
    "random512-10-0",
    "maze512-1-0",
];

pub fn add_contests(add: &mut impl FnMut(&str, Setup)) {
    add("map-seeded", Box::new(seeded));
    let Some(data) = env::var_os("HEURIST_DATA") else { return };
    for name in MAPS {
        let path = Path::new(&data).join(format!("movingai/{name}.map"));
        for (suffix, moves) in [("", Moves::Octile), ("-four-way", Moves::Orthogonal)] {
            let path = path.clone();
            add(&format!("map-{name}{suffix}"), Box::new(move || published(&path, moves)));
        }
    }
}

fn seeded() -> Contest {
    let (grid, mut roll) =
        (GameMap::generate(512, 512, 6).expect("a valid size").into_grid(), dice(6));
    let points = iter::repeat_with(|| Point::new(roll(512) as u32, roll(512) as u32));
    let open: Vec<_> = points.filter(|&point| grid.is_open(point)).take(2 * SAMPLE).collect();
    queries(grid, open.chunks(2).map(|pair| (pair[0], pair[1])).collect())
}

/// The map at `path`, and its scenarios.
pub fn load(path: &Path) -> (Grid, Scenarios) {
    let read = |path: &Path| fs::read(path).expect("the map and its scenarios should be there");
    let grid = GameMap::parse(read(path)).expect("a valid map").into_grid();
    (grid, Scenarios::parse(read(&path.with_extension("map.scen"))).expect("valid scenarios"))
}

fn published(path: &Path, moves: Moves) -> Contest {
    let (grid, scenarios) = load(path);
    let stride = scenarios.iter().count() / SAMPLE;
    let sample = scenarios.iter().skip(stride / 2).step_by(stride);
    queries(
        grid.with_moves(moves),
        sample.map(|scenario| (scenario.start(), scenario.goal())).collect(),
    )
}

fn queries(grid: Grid, pairs: Vec<(Point, Point)>) -> Contest {
    let (grid, pairs) = (share(grid), share(pairs));
    let by_peer = move |&(start, goal): &(Point, Point)| {
        Work::counted(|n| {
            let steps = |&at: &Point| n.count(grid.steps(at).map(|(_, next, cost)| (next, cost)));
            let left = |&at: &Point| Distance::Octile.between(grid, at, goal);
            Some(grid.moves().length(peer::astar(&start, steps, left, |&at| at == goal)?.1))
        })
    };
    let work = |answer: Result<Answer, _>| {
        let answer = answer.expect("a valid query");
        Work { cost: answer.cost().unwrap_or(-1.0), expanded: answer.stats().expanded }
    };
    // The solver's first query prepares the map. The median leaves that round out.
    let by_solver = |method: Method| {
        let mut solver = Solver::new(grid).method(method);
        move || pairs.iter().map(|&(from, to)| work(solver.solve(from, to, &Limits::new()))).sum()
    };
    let mut map = Navigator::new(grid.clone());
    let by_navigator =
        move || pairs.iter().map(|&(from, to)| work(map.solve(from, to, &Limits::new()))).sum();

    let contest = Contest::default();
    // With four moves there is no `jps`, and the navigator is compared with our own A*.
    if !Method::Jps.suits(grid.moves()) {
        return contest
            .enter("astar", by_solver(Strategy::AStar.into()))
            .enter("navigator", by_navigator);
    }
    contest
        .enter("pathfinding", move || pairs.iter().map(by_peer).sum())
        .enter("jps", by_solver(Method::Jps))
        .enter("astar", by_solver(Strategy::AStar.into()))
        .enter("navigator", by_navigator)
}
