//! Contests on road graphs: the real ones under `HEURIST_DATA`, and seeded ones.

use std::{env, fs, path::Path};

use fast_paths::InputGraph;
use heurist::{
    Workspace, astar, bidirectional_ucs,
    precomputed::{Builder, Hierarchy},
    problem::from_graph,
    ucs,
};
use petgraph::{
    algo::dijkstra,
    graph::{DiGraph, NodeIndex},
    visit::EdgeRef,
};

use crate::{
    Setup,
    common::dice,
    contest::{Contest, Work, share},
};

type Roads = DiGraph<(), u32>;
pub type Arcs = Vec<(u32, u32, u32)>;

pub fn add_contests(add: &mut impl FnMut(&str, Setup)) {
    add("roads-seeded", Box::new(|| trips(&town(200))));
    add("hierarchy-growth-build", Box::new(growth_of_builds));
    add("hierarchy-growth-queries", Box::new(growth_of_queries));
    for name in ["rome99", "bremen_dist"] {
        let Some(path) = data_file(name) else { return };
        add(&format!("roads-{name}"), Box::new(|| trips(&read(path))));
        add(&format!("hierarchy-build-{name}"), Box::new(|| builds(read(path))));
        add(&format!("hierarchy-queries-{name}"), Box::new(|| queries(read(path))));
    }
}

/// A square town with three in ten streets missing, and faster roads at every 4th, 16th, 64th and
/// 256th block.
pub fn town(side: u32) -> Arcs {
    let (mut roll, mut arcs) = (dice(4), Vec::new());
    for (line, block) in (0..side).flat_map(|line| (1..side).map(move |block| (line, block))) {
        let class = ((line + 37).trailing_zeros() / 2).min(4) as usize;
        for (node, stride) in [(line * side + block, 1), (block * side + line, side)] {
            let time = (200 + roll(400) as u32) / [1, 2, 3, 5, 8][class];
            if class > 0 || roll(10) >= 3 {
                arcs.extend([(node - stride, node, time), (node, node - stride, time)]);
            }
        }
    }
    arcs
}

pub fn data_file(name: &str) -> Option<&'static Path> {
    Some(share(Path::new(&env::var_os("HEURIST_DATA")?).join(format!("roads/{name}.gr"))))
}

pub fn read(path: &Path) -> Arcs {
    let text = fs::read_to_string(path).expect("the road graph should be there");
    let arc = |line: &str| {
        let mut numbers = line.strip_prefix("a ")?.split_whitespace().map(|n| n.parse().ok());
        Some((numbers.next()??, numbers.next()??, numbers.next()??))
    };
    text.lines().filter_map(arc).collect()
}

/// The graph with its nodes in random order, and without what `fast_paths` refuses.
fn shuffled(arcs: Arcs) -> &'static Roads {
    let count = arcs.iter().map(|arc| arc.0.max(arc.1) + 1).max().unwrap_or(0);
    let (mut names, mut roll): (Vec<_>, _) = ((0..count).collect(), dice(6));
    (1..names.len()).for_each(|last| names.swap(last, roll(last + 1)));
    let rename =
        |(from, to, cost): (u32, u32, u32)| (names[from as usize], names[to as usize], cost.max(1));
    share(Roads::from_edges(arcs.into_iter().filter(|arc| arc.0 != arc.1).map(rename)))
}

fn pairs(roads: &Roads, count: usize) -> &'static [[NodeIndex; 2]] {
    let mut roll = dice(5);
    let ends = |_| [(); 2].map(|()| NodeIndex::new(roll(roads.node_count())));
    share((0..count).map(ends).collect::<Vec<_>>())
}

/// Searches with little or no preparation.
fn trips(arcs: &Arcs) -> Contest {
    let roads = share(Roads::from_edges(arcs));
    let trips = pairs(roads, 3_000_000 / roads.node_count());
    let by_peer = move |&[start, goal]: &[NodeIndex; 2]| {
        Work::counted(|_| {
            dijkstra(roads, start, Some(goal), |edge| *edge.weight()).get(&goal).copied()
        })
    };
    let trip = move |&[start, goal]: &[NodeIndex; 2]| {
        from_graph(roads, start, [goal], |edge| *edge.weight())
    };
    let everywhere = trip(&trips[0]).also_from(roads.node_indices());
    let landmarks = Builder::new().landmarks("", &everywhere, 16).expect("the roads are sound");
    let [mut first, mut second, mut third] = [(); 3].map(|()| Workspace::dense());
    macro_rules! each_trip {
        (|$trip:ident, $goal:pat_param| $search:expr) => {
            move || {
                let work = |ends @ &[_, $goal]: &[NodeIndex; 2]| {
                    let $trip = &trip(ends);
                    Work::of($search.run())
                };
                trips.iter().map(work).sum()
            }
        };
    }
    Contest::default()
        .enter("petgraph", move || trips.iter().map(by_peer).sum())
        .enter("heurist", each_trip!(|trip, _| ucs(trip)))
        .enter("reused, dense", each_trip!(|trip, _| ucs(trip).reuse(&mut first)))
        .enter("bidirectional", each_trip!(|trip, _| bidirectional_ucs(trip)))
        .enter(
            "bidirectional, reused",
            each_trip!(|trip, _| bidirectional_ucs(trip).reuse(&mut second)),
        )
        .enter(
            "landmarks, reused",
            each_trip!(|trip, goal| astar(trip, landmarks.towards([goal])).reuse(&mut third)),
        )
}

fn contract(roads: &Roads) -> Hierarchy<NodeIndex, u32> {
    let problem = from_graph(roads, NodeIndex::new(0), [], |edge| *edge.weight());
    Builder::new()
        .hierarchy("", &problem.also_from(roads.node_indices()))
        .expect("the roads are sound")
}

fn peer_input(roads: &Roads) -> InputGraph {
    let mut input = InputGraph::new();
    for edge in roads.edge_references() {
        input.add_edge(edge.source().index(), edge.target().index(), *edge.weight() as usize);
    }
    input.freeze();
    input
}

fn builds(arcs: Arcs) -> Contest {
    let roads = shuffled(arcs);
    let input = share(peer_input(roads));
    // The peer has three words for each node and five for each arc.
    let peer = fast_paths::prepare(input);
    let words = 3 * peer.get_num_nodes() + 5 * (peer.get_num_in_edges() + peer.get_num_out_edges());
    let (ours, theirs) = (contract(roads).bytes(), words * size_of::<usize>());
    println!("The hierarchy takes {ours} bytes, {:.2} of the peer's.", ours as f64 / theirs as f64);

    let nodes = |count: usize| Work { cost: count as f64, expanded: 0 };
    Contest::default()
        .enter("fast_paths", move || nodes(fast_paths::prepare(input).get_num_nodes()))
        .enter("heurist", move || nodes(contract(roads).states().len()))
}

/// Answers the `trips` with their paths, or with their costs alone.
fn routing(
    hierarchy: &'static Hierarchy<NodeIndex, u32>,
    trips: &'static [[NodeIndex; 2]],
    with_paths: bool,
) -> impl FnMut() -> Work {
    let mut router = hierarchy.router();
    move || {
        let work = |[from, to]: &[NodeIndex; 2]| {
            let cost = if with_paths {
                router.path(from, to).map(|route| route.map(|route| route.cost()))
            } else {
                router.cost(from, to)
            };
            Work::counted(|_| cost.expect("all nodes are covered"))
        };
        trips.iter().map(work).sum()
    }
}

fn queries(arcs: Arcs) -> Contest {
    let roads = shuffled(arcs);
    let (trips, hierarchy) = (pairs(roads, 10_000), share(contract(roads)));
    let peer = fast_paths::prepare(&peer_input(roads));
    let mut calculator = fast_paths::create_calculator(&peer);
    let mut by_peer = move |[from, to]: &[NodeIndex; 2]| {
        Work::counted(|_| Some(calculator.calc_path(&peer, from.index(), to.index())?.get_weight()))
    };
    Contest::default()
        .enter("fast_paths", move || trips.iter().map(&mut by_peer).sum())
        .enter("heurist", routing(hierarchy, trips, true))
        .enter("costs alone", routing(hierarchy, trips, false))
}

/// A hundred thousand nodes against a million. The entrants do different work, so no costs agree.
fn growth_of_builds() -> Contest {
    let build = |side| {
        let roads = shuffled(town(side));
        move || Work { cost: 0.0, expanded: contract(roads).shortcut_count() as u64 }
    };
    Contest::default().enter("100,000 nodes", build(316)).enter("1,000,000 nodes", build(1000))
}

fn growth_of_queries() -> Contest {
    let [small, large] = [316, 1000].map(|side| {
        let roads = shuffled(town(side));
        (share(contract(roads)), pairs(roads, 10_000))
    });
    let route = |(hierarchy, trips), with_paths| {
        let mut work = routing(hierarchy, trips, with_paths);
        move || Work { cost: 0.0, ..work() }
    };
    Contest::default()
        .enter("100,000 nodes, costs", route(small, false))
        .enter("1,000,000 nodes, costs", route(large, false))
        .enter("100,000 nodes, paths", route(small, true))
        .enter("1,000,000 nodes, paths", route(large, true))
}
