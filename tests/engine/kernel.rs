//! The kernel under algorithms that misuse it, and the recorder of search trees.

use heurist::{
    frontier::{Fifo, NodeId, Priority},
    heuristic::Zero,
    search::{SearchTree, Strategy, kernel::*},
    *,
};

use crate::graph::{FROM_START, Graph, Place, TO_GOAL};

type Parts<'a> = (&'a Graph<u32>, &'a mut SearchGraph<Place, u32>, &'a mut Context<u32>);

/// Opens the starts, and then does what it is told.
struct Scripted(SearchGraph<Place, u32>, fn(Parts<'_>) -> Result<Progress<Place>, Interrupt>);

impl Algorithm<Graph<u32>> for Scripted {
    fn begin(
        &mut self,
        problem: &Graph<u32>,
        context: &mut Context<u32>,
        observer: &mut impl Observer<Place, u32>,
    ) -> Result<(), Interrupt> {
        self.0.begin(problem, &Zero, context, observer, |_, _, _| {})
    }

    fn advance(
        &mut self,
        problem: &Graph<u32>,
        context: &mut Context<u32>,
        _: &mut impl Observer<Place, u32>,
    ) -> Result<Progress<Place>, Interrupt> {
        self.1((problem, &mut self.0, context))
    }
}

fn diamond() -> Graph<u32> {
    Graph::lettered(&[("SA", 1), ("SB", 4), ("AB", 1), ("BG", 1), ("SG", 9)])
}

fn run(
    script: fn(Parts<'_>) -> Result<Progress<Place>, Interrupt>,
) -> Result<Report<Place, usize, u32>, SearchError> {
    Search::new(&diamond(), Scripted(SearchGraph::new(), script)).run()
}

fn places(letters: &str) -> Vec<Place> {
    letters.bytes().map(|letter| Place(letter.into())).collect()
}

#[test]
fn a_path_that_is_no_plan_is_refused() {
    assert!(matches!(run(|(p, ..)| Progress::solved(p, places("SA"))), Err(SearchError::NotAPlan)));
    assert!(matches!(run(|(p, ..)| Progress::solved(p, places("BG"))), Err(SearchError::NotAPlan)));
    assert!(matches!(run(|(p, ..)| Progress::improved(p, places(""))), Err(SearchError::NotAPlan)));
    assert!(matches!(
        run(|(p, ..)| Progress::solved(p, places("SAG"))),
        Err(SearchError::MissingStep)
    ));
}

#[test]
fn a_plan_is_not_optimal_without_a_bound_and_no_bound_passes_a_pruned_path() {
    let unproven = run(|(p, ..)| Progress::solved(p, places("SG"))).unwrap();
    assert_eq!((unproven.cost(), unproven.is_optimal()), (Some(9), false));
    let pruned = run(|(p, _, context)| {
        context.prune(2, Limit::Width);
        context.prove(9);
        Progress::solved(p, places("SG"))
    });
    assert_eq!(pruned.unwrap().lower_bound(), 2);
}

#[test]
fn an_open_or_pruned_node_keeps_a_problem_from_being_unsolvable() {
    let open = run(|(_, graph, _)| Ok(Progress::exhausted(graph))).unwrap();
    assert_eq!(open.outcome(), Outcome::Stopped(Limit::Width));
    let pruned = run(|(_, graph, context)| {
        graph.close(NodeId::new(0));
        context.prune(0, Limit::Depth);
        Ok(Progress::exhausted(graph))
    });
    assert_eq!(pruned.unwrap().outcome(), Outcome::Stopped(Limit::Depth));
}

#[test]
fn unknown_nodes_and_cyclic_parents_cause_no_panic_and_no_hang() {
    let report = run(|(p, graph, context)| {
        let (stranger, mut open) = (NodeId::new(99), OpenList::new(Fifo::new()));
        open.push(stranger, Priority::new(0, 0));
        assert_eq!(open.best(graph, context), None);
        assert_eq!(
            Expander::batched().expand(p, stranger, graph, &mut open, context, &mut ())?.len(),
            0
        );
        let own_parent = Successor::new(Place(7), 1, Some(NodeId::new(1)));
        assert!(matches!(
            graph.insert(p, &Zero, own_parent, context, &mut ())?,
            Insertion::Opened { .. }
        ));
        assert_eq!((graph.path(stranger).len(), graph.path(NodeId::new(1)).len()), (0, 2));
        Ok(Progress::GaveUp(Limit::Depth))
    });
    assert_eq!(report.unwrap().outcome(), Outcome::Stopped(Limit::Depth));
}

#[test]
fn each_state_is_reached_from_a_parent_by_a_real_step() {
    let graph = diamond();
    let mut heard = 0;
    let mut check = Checker(&graph, &mut heard);
    for strategy in Strategy::ALL {
        let _ = strategy
            .run_observed(&graph, TO_GOAL, &Limits::new(), &mut check as &mut dyn Observer<_, _>)
            .unwrap();
    }
    let _ = idastar(&graph, TO_GOAL)
        .in_place()
        .observer(&mut check as &mut dyn Observer<_, _>)
        .run()
        .unwrap();
    assert!(heard > 3 * Strategy::ALL.len());

    struct Checker<'a>(&'a Graph<u32>, &'a mut usize);

    impl Observer<Place, u32> for Checker<'_> {
        fn observe(&mut self, event: Event<'_, Place, u32>) {
            if let Event::Reached { state, parent, .. } | Event::Improved { state, parent, .. } =
                event
            {
                let is_step = |from: &Place| {
                    self.0.edges.iter().any(|edge| (edge.0, edge.1) == (from.0, state.0))
                };
                assert!(parent.map_or(self.0.starts.contains(&state.0), is_step), "{event:?}");
                *self.1 += 1;
            }
        }
    }
}

/// The labels of the nodes on the plan.
fn marked(tree: &SearchTree<Place, u32>) -> Vec<String> {
    let dot = tree.dot(|place| char::from(place.0 as u8)).to_string();
    let lines = dot.lines().filter(|line| line.contains("label") && line.contains("red"));
    lines.map(|line| line.split('"').nth(1).unwrap().replace("\\ng = ", "")).collect()
}

fn record(strategy: Strategy, max_nodes: usize) -> SearchTree<Place, u32> {
    let mut tree = SearchTree::new(max_nodes);
    let _ = strategy
        .run_observed(&diamond(), TO_GOAL, &Limits::new(), &mut tree as &mut dyn Observer<_, _>)
        .unwrap();
    tree
}

#[test]
fn the_tree_shows_the_order_of_expansion_g_and_the_plan() {
    let tree = record(Strategy::AStar, 9);
    assert_eq!(marked(&tree), ["S0, #1", "A1, #2", "B2, #3", "G3"]);
    let dot = tree.dot(|place| place.0).to_string();
    let edges: Vec<_> =
        dot.lines().filter(|line| line.contains("->")).map(|line| &line[2..10]).collect();
    assert_eq!(edges, ["n0 -> n1", "n1 -> n2", "n2 -> n3"]);

    for strategy in
        [Strategy::IdaStar, Strategy::AnytimeAStar, Strategy::AnytimeBeam, Strategy::BranchAndBound]
    {
        let mut labels = marked(&record(strategy, 99));
        labels.sort_by_key(|label| label.as_bytes()[1]);
        let letters: String = labels.iter().map(|label| &label[..2]).collect();
        assert_eq!(letters, "S0A1B2G3", "{strategy}");
    }

    let (graph, mut tree) = (diamond(), SearchTree::new(99));
    let _ = bidirectional_astar(&graph, TO_GOAL, FROM_START).observer(&mut tree).run().unwrap();
    assert!(
        "SABG".chars().all(|letter| marked(&tree).iter().any(|label| label.starts_with(letter)))
    );
}

#[test]
fn the_tree_stops_at_its_size_and_says_so() {
    let (whole, cut) = (record(Strategy::Bfs, 4), record(Strategy::Bfs, 3));
    assert_eq!(
        [&whole, &cut].map(|tree| (tree.node_count(), tree.is_truncated())),
        [(4, false), (3, true)]
    );
    assert!(cut.dot(|place| place.0).to_string().contains("The first 3 nodes"));
    assert_eq!(record(Strategy::Bfs, 0).node_count(), 0);
}

#[test]
fn a_label_stays_text() {
    let dot = record(Strategy::Bfs, 1).dot(|_| "\"]; <b> &lt; \\N\r\n\0é\\").to_string();
    assert!(dot.contains(r#"[label="\"]; <b> &amp;lt; \\N\n\\u{0}é\\\ng = 0, #1","#), "{dot}");
}
