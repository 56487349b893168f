//! Contests on a grid of 1024 by 1024 cells with random weights.

use heurist::{problem::Indexed, *};
use ordered_float::OrderedFloat;
use pathfinding::prelude as peer;
use petgraph::{
    algo,
    graph::{DiGraph, NodeIndex},
    visit::EdgeRef,
};

use crate::{
    Setup,
    common::dice,
    contest::{Contest, Work, share},
    outside,
};

const SIDE: u32 = 1024;
const CORNERS: (Cell, Cell) = ((0, 0), (SIDE - 1, SIDE - 1));

type Cell = (u32, u32);

pub fn add_contests(add: &mut impl FnMut(&str, Setup)) {
    add("grid-astar", Box::new(whole::<true>));
    add("grid-ucs", Box::new(whole::<false>));
    add("grid-astar-f64", Box::new(real::<true>));
    add("grid-ucs-f64", Box::new(real::<false>));
    add("grid-kernel", Box::new(on_the_kernel));
    add("grid-short-queries", Box::new(short_queries));
}

/// A cost, and how a cell's weight is stored.
trait Weighed: Cost + From<u32> {
    type Weight: Copy + Into<Self>;
}

impl Weighed for u32 {
    type Weight = u8;
}

impl Weighed for f64 {
    type Weight = f64;
}

/// A step costs the weight of the cell that it enters, which is at least 1.
#[derive(Clone, Copy)]
struct Route<C: Weighed> {
    weights: &'static [C::Weight],
    start: Cell,
    goal: Cell,
}

fn number((x, y): Cell) -> usize {
    (y * SIDE + x) as usize
}

impl<C: Weighed> Route<C> {
    fn across(mut weight: impl FnMut() -> C::Weight) -> Self {
        let weights: &Vec<_> = share((0..SIDE * SIDE).map(|_| weight()).collect());
        Self { weights, start: CORNERS.0, goal: CORNERS.1 }
    }

    #[inline]
    fn steps(&self, (x, y): Cell) -> impl Iterator<Item = (Cell, C)> + use<C> {
        let (around, weights) = (
            [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))],
            self.weights,
        );
        let inside = around.into_iter().filter(|&(x, y)| x < SIDE && y < SIDE);
        inside.map(move |cell| (cell, weights[number(cell)].into()))
    }

    #[inline]
    fn manhattan(&self, &(x, y): &Cell) -> C {
        (x.abs_diff(self.goal.0) + y.abs_diff(self.goal.1)).into()
    }

    /// Solves it by A* if `INFORMED`, and else by uniform-cost search.
    fn by_heurist<const INFORMED: bool>(&self, dense: bool) -> Work {
        let manhattan = heuristic::from_fn(|cell| self.manhattan(cell));
        Work::of(match (INFORMED, dense) {
            (true, true) => astar(self, manhattan).dense().run(),
            (true, false) => astar(self, manhattan).run(),
            (false, true) => ucs(self).dense().run(),
            (false, false) => ucs(self).run(),
        })
    }

    /// The same by `pathfinding`, on costs that are wrapped to be `Ord`.
    fn by_peer<const INFORMED: bool, W>(&self, unwrap: fn(W) -> C) -> Work
    where
        W: From<C> + Ord + Copy + pathfinding::num_traits::Zero,
    {
        Work::counted(|n| {
            let steps = |&cell: &Cell| n.count(self.steps(cell).map(|(to, c)| (to, W::from(c))));
            let is_goal = |cell: &Cell| self.is_goal(cell);
            let found = if INFORMED {
                peer::astar(&self.start, steps, |cell| self.manhattan(cell).into(), is_goal)
            } else {
                peer::dijkstra(&self.start, steps, is_goal)
            };
            Some(unwrap(found?.1))
        })
    }
}

impl<C: Weighed> Problem for Route<C> {
    type State = Cell;
    type Action = ();
    type Cost = C;

    fn start(&self) -> Cell {
        self.start
    }

    fn is_goal(&self, &cell: &Cell) -> bool {
        cell == self.goal
    }

    fn successors(&self, &cell: &Cell, mut visit: impl FnMut((), Cell, C)) {
        for (next, cost) in self.steps(cell) {
            visit((), next, cost);
        }
    }
}

impl<C: Weighed> Indexed for Route<C> {
    fn state_count(&self) -> usize {
        self.weights.len()
    }

    fn index(&self, &cell: &Cell) -> usize {
        number(cell)
    }
}

fn whole<const INFORMED: bool>() -> Contest {
    let mut roll = dice(1);
    let route = Route::<u32>::across(|| 1 + roll(9) as u8);
    let mut graph = DiGraph::with_capacity(route.weights.len(), 4 * route.weights.len());
    let cells = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
    for node in cells.map(|cell| graph.add_node(cell)).collect::<Vec<_>>() {
        for (next, cost) in route.steps(graph[node]) {
            graph.add_edge(node, NodeIndex::new(number(next)), cost);
        }
    }
    let [start, goal] = [route.start, route.goal].map(|cell| NodeIndex::new(number(cell)));
    let by_petgraph = move || {
        let (cost, left) = (
            |edge: petgraph::graph::EdgeReference<u32>| *EdgeRef::weight(&edge),
            |node| route.manhattan(&graph[node]),
        );
        Work::counted(|_| match INFORMED {
            true => Some(algo::astar(&graph, start, |node| node == goal, cost, left)?.0),
            false => algo::dijkstra(&graph, start, Some(goal), cost).get(&goal).copied(),
        })
    };
    Contest::default()
        .enter("pathfinding", move || route.by_peer::<INFORMED, u32>(|cost| cost))
        .enter("heurist", move || route.by_heurist::<INFORMED>(false))
        .enter("dense", move || route.by_heurist::<INFORMED>(true))
        .enter("petgraph", by_petgraph)
        .with_memory()
}

fn real<const INFORMED: bool>() -> Contest {
    let mut roll = dice(2);
    let route = Route::<f64>::across(|| 1.0 + roll(1 << 40) as f64 / (1_u64 << 37) as f64);
    Contest::default()
        .enter("pathfinding", move || route.by_peer::<INFORMED, OrderedFloat<f64>>(|cost| cost.0))
        .enter("dense", move || route.by_heurist::<INFORMED>(true))
        .enter("heurist", move || route.by_heurist::<INFORMED>(false))
}

fn on_the_kernel() -> Contest {
    let mut roll = dice(1);
    let route = Route::<u32>::across(|| 1 + roll(9) as u8);
    let manhattan = heuristic::from_fn(move |cell: &Cell| route.manhattan(cell));
    Contest::default()
        .enter("astar", move || route.by_heurist::<true>(false))
        .enter("outside", move || Work::of(outside::astar(&route, manhattan).run()))
}

/// Twenty thousand trips to a nearby cell, of about forty expansions each.
fn short_queries() -> Contest {
    let mut roll = dice(3);
    let weights: &[u8] = Route::<u32>::across(|| 1 + roll(9) as u8).weights;
    let trip = |_| {
        let start = (roll(1000) as u32, roll(1000) as u32);
        Route { start, goal: (start.0 + 1 + roll(5) as u32, start.1 + 1 + roll(5) as u32), weights }
    };
    let trips: &Vec<_> = share((0..20_000).map(trip).collect());
    let (mut hashed, mut dense) = (Workspace::new(), Workspace::dense());
    let search =
        |trip: &'static Route<u32>| astar(trip, heuristic::from_fn(|at| trip.manhattan(at)));
    Contest::default()
        .enter("pathfinding", || trips.iter().map(|t| t.by_peer::<true, u32>(|cost| cost)).sum())
        .enter("heurist", move || trips.iter().map(|t| Work::of(search(t).run())).sum())
        .enter("reused", move || {
            trips.iter().map(|t| Work::of(search(t).reuse(&mut hashed).run())).sum()
        })
        .enter("reused, dense", move || {
            trips.iter().map(|t| Work::of(search(t).reuse(&mut dense).run())).sum()
        })
}
