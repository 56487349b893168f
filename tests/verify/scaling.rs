//! Ten times the states take about ten times the work, whatever the shape of the space.

use std::cell::Cell;

use heurist::{
    Heuristic, Problem,
    heuristic::Incremental,
    precomputed::Builder,
    problem::{InPlace, Indexed, Reversed, Reversible},
    ucs,
    verify::{Fault, Verdict, Verifier},
};

use crate::refuted;

thread_local! {
    /// How many states were made or compared.
    static WORK: Cell<u64> = const { Cell::new(0) };
    /// Each listing of steps begins one place later, as the order of a hash set would vary.
    static LISTINGS: Cell<usize> = const { Cell::new(0) };
}

#[derive(Clone, Copy, Debug, Eq, Hash)]
#[allow(clippy::derived_hash_with_manual_eq, reason = "it compares as the derived one would")]
struct Node(usize);

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        WORK.set(WORK.get() + 1);
        self.0 == other.0
    }
}

/// An undirected graph. Every other node is a start, and node 1 is the goal.
struct Graph {
    neighbours: Vec<Vec<usize>>,
}

impl Graph {
    fn new(size: usize, edges: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut neighbours = vec![Vec::new(); size];
        for (one, other) in edges {
            neighbours[one].push(other);
            neighbours[other].push(one);
        }
        Self { neighbours }
    }

    fn line(size: usize) -> Self {
        Self::new(size, (1..size).map(|node| (node - 1, node)))
    }

    fn star(size: usize) -> Self {
        Self::new(size, (1..size).map(|node| (0, node)))
    }

    fn grid(size: usize) -> Self {
        let side = size.isqrt();
        let across = (1..size).filter(|node| node % side > 0).map(|node| (node - 1, node));
        Self::new(size, across.chain((side..size).map(|node| (node - side, node))))
    }
}

impl Problem for Graph {
    type State = Node;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> Node {
        Node(0)
    }

    fn starts(&self, visit: impl FnMut(Node)) {
        (0..self.neighbours.len()).step_by(2).map(Node).for_each(visit);
    }

    fn is_goal(&self, node: &Node) -> bool {
        node.0 == 1
    }

    fn successors(&self, node: &Node, mut visit: impl FnMut((), Node, u32)) {
        let all = &self.neighbours[node.0];
        let (early, late) = all.split_at(LISTINGS.replace(LISTINGS.get() + 1) % all.len());
        WORK.set(WORK.get() + all.len() as u64);
        late.iter().chain(early).for_each(|&next| visit((), Node(next), 1));
    }
}

impl Indexed for Graph {
    fn state_count(&self) -> usize {
        self.neighbours.len()
    }

    fn index(&self, node: &Node) -> usize {
        node.0
    }
}

impl Reversible for Graph {
    fn goals(&self, mut visit: impl FnMut(Node)) {
        visit(Node(1));
    }

    fn predecessors(&self, node: &Node, visit: impl FnMut((), Node, u32)) {
        self.successors(node, visit);
    }
}

impl InPlace for Graph {
    type Move = (Node, Node);

    fn moves(&self, &node: &Node, _: Option<Self::Move>, mut visit: impl FnMut(Self::Move, u32)) {
        self.successors(&node, |(), next, cost| visit((node, next), cost));
    }

    fn apply(&self, node: &mut Node, step: Self::Move) {
        *node = step.1;
    }

    fn undo(&self, node: &mut Node, step: Self::Move) {
        *node = step.0;
    }
}

struct Blind;

impl Heuristic<Graph> for Blind {
    fn estimate(&self, _: &Graph, _: &Node) -> u32 {
        0
    }
}

impl Incremental<Graph> for Blind {
    type Memo = ();

    fn memo(&self, _: &Graph, _: &Node) {}

    fn update(&self, _: &Graph, _: &Node, (): &(), _: (Node, Node)) {}

    fn value(&self, (): &()) -> u32 {
        0
    }
}

type Job = fn(&Graph);

const JOBS: &[(&str, Job)] = &[
    ("steps", |graph| Verifier::new(graph).steps().assert_passed()),
    ("indexed", |graph| Verifier::new(graph).indexed().assert_proven()),
    ("reversible", |graph| Verifier::new(graph).reversible().assert_proven()),
    ("in_place", |graph| Verifier::new(graph).in_place().assert_passed()),
    ("incremental", |graph| Verifier::new(graph).incremental(Blind).assert_proven()),
    ("consistent", |graph| Verifier::new(graph).consistent(Blind).assert_proven()),
    ("admissible", |graph| Verifier::new(graph).admissible(Blind).assert_proven()),
    ("compare", |graph| drop(Verifier::new(graph).compare(&[("", &Blind)]).unwrap())),
    ("landmarks", |graph| drop(Builder::new().landmarks("", graph, 2).unwrap())),
    ("projection", |graph| {
        let projection = Builder::new().projection(graph, |&node| node).unwrap();
        assert_eq!(Builder::new().pattern_database("", projection).unwrap().distance(&Node(0)), 1);
    }),
    ("reversed", |graph| {
        let reversed = Reversed::new(graph);
        assert!((0..graph.state_count()).all(|n| reversed.is_goal(&Node(n)) == (n % 2 == 0)));
        assert_eq!(ucs(&reversed).run().unwrap().cost(), Some(1));
    }),
    #[cfg(feature = "proptest")]
    ("reachable", |graph| {
        let walks = heurist::verify::reachable(graph, graph.state_count());
        let mut runner = proptest::test_runner::TestRunner::new(crate::common::seeded(16));
        runner.run(&walks, |_| Ok(())).unwrap();
    }),
];

#[test]
fn work_grows_in_proportion_on_a_line_a_star_and_a_grid() {
    let shapes = [Graph::line, Graph::star, Graph::grid];
    for (shape, make) in ["line", "star", "grid"].into_iter().zip(shapes) {
        let graphs = [make(400), make(4000)];
        for (name, job) in JOBS {
            let [small, large] = graphs.each_ref().map(|graph| {
                WORK.set(0);
                job(graph);
                WORK.get()
            });
            assert!(large < 20 * small, "{name} on a {shape}: {small} then {large}");
        }
    }
}

#[test]
fn a_check_that_leaves_out_steps_of_a_large_hub_claims_no_proof() {
    Verifier::new(&Graph::star(200)).problem().assert_proven();
    let verdict = Verifier::new(&Graph::star(1400)).problem();
    assert!(matches!(verdict, Verdict::Sampled { states: 1400, .. }), "{verdict}");
}

#[test]
fn one_missing_predecessor_of_a_hub_is_found() {
    let mut star = Graph::star(1000);
    star.neighbours[0].retain(|&leaf| leaf != 778);
    let found = refuted(Verifier::new(&star).reversible());
    assert!(matches!(found.fault, Fault::MissingStep { next: Node(0), .. }), "{found}");
    assert_eq!(found.state, Node(778));
}
