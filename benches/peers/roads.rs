//! Contests on road graphs: the real ones under `HEURIST_DATA`, and a seeded one.

use std::{env, fs, path::Path};

use heurist::{Workspace, problem::from_graph, ucs};
use petgraph::{
    algo::dijkstra,
    graph::{DiGraph, NodeIndex},
};

use crate::{
    Setup,
    common::dice,
    contest::{Contest, Work, share},
};

type Roads = DiGraph<(), u32>;

pub fn add_contests(add: &mut impl FnMut(&str, Setup)) {
    add("roads-seeded", Box::new(|| trips(seeded())));
    let Some(data) = env::var_os("HEURIST_DATA") else { return };
    for name in ["rome99", "bremen_dist"] {
        let path = Path::new(&data).join(format!("roads/{name}.gr"));
        add(&format!("roads-{name}"), Box::new(move || trips(read(&path))));
    }
}

/// A town of 200 by 200 crossings, with three in ten streets missing.
fn seeded() -> Roads {
    let mut roll = dice(4);
    let streets =
        (0..200 * 199).flat_map(|crossing| [(crossing, crossing + 1), (crossing, crossing + 200)]);
    let drawn = streets.map(|(a, b)| (a, b, 20 + roll(500) as u32, roll(10) >= 3));
    let kept = drawn.filter(|street| street.3);
    Roads::from_edges(kept.flat_map(|(a, b, length, _)| [(a, b, length), (b, a, length)]))
}

fn read(path: &Path) -> Roads {
    let text = fs::read_to_string(path).expect("the road graph should be there");
    Roads::from_edges(text.lines().filter_map(|line| {
        let mut numbers =
            line.strip_prefix("a ")?.split_whitespace().map(|n| n.parse::<u32>().ok());
        Some((numbers.next()??, numbers.next()??, numbers.next()??))
    }))
}

fn trips(roads: Roads) -> Contest {
    let (roads, mut roll) = (share(roads), dice(5));
    let ends = |_| [(); 2].map(|()| NodeIndex::new(roll(roads.node_count())));
    let trips: &Vec<_> = share((0..3_000_000 / roads.node_count()).map(ends).collect());
    let by_peer = move |&[start, goal]: &[NodeIndex; 2]| {
        Work::counted(|_| {
            dijkstra(roads, start, Some(goal), |edge| *edge.weight()).get(&goal).copied()
        })
    };
    let trip = move |&[start, goal]: &[NodeIndex; 2]| {
        from_graph(roads, start, [goal], |edge| *edge.weight())
    };
    let mut workspace = Workspace::dense();
    Contest::default()
        .enter("petgraph", move || trips.iter().map(by_peer).sum())
        .enter("dense", move || trips.iter().map(|t| Work::of(ucs(&trip(t)).dense().run())).sum())
        .enter("reused, dense", move || {
            trips.iter().map(|t| Work::of(ucs(&trip(t)).reuse(&mut workspace).run())).sum()
        })
        .enter("heurist", move || trips.iter().map(|t| Work::of(ucs(&trip(t)).run())).sum())
}
