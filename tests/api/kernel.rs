//! The kernel, as another crate uses it.

use heurist::search::kernel::{
    Context, Expander, InsertError, Insertion, Interrupt, OpenList, Progress, SearchGraph,
    Successor, Tally,
};
use heurist::{
    frontier::{Discipline, Fringe, Frontier, Lifo, NodeId, Priority},
    heuristic::Zero,
    search::{BestFirst, Focal, SearchTree, Strategy, best_first, kernel::Order},
    *,
};

use crate::engine::{Left, Stairs};

// The crate's own focal search is compiled here, where only public items are in reach.
#[path = "../../src/search/algorithms/focal.rs"]
mod focal_outside;

#[path = "../../benches/peers/outside.rs"]
mod astar_outside;

#[test]
fn algorithms_can_be_written_outside_the_crate() {
    let inside = focal(&Stairs, Left, Left, 1.0).run().unwrap();
    assert_eq!(focal_outside::focal(&Stairs, Left, Left, 1.0).run().unwrap(), inside);
    assert_eq!(astar_outside::astar(&Stairs, Left).run().unwrap().solution(), inside.solution());
    assert_eq!((inside.cost(), inside.is_optimal()), (Some(10), true));
}

#[test]
fn an_order_proves_only_what_it_says() {
    #[derive(Clone)]
    struct ByG(bool);

    impl Order<u32> for ByG {
        fn priority(&self, _: NodeId, g: u32, _: u32) -> Priority<u32> {
            Priority::new(g, 0)
        }

        fn lower_bound(&self, lowest_key: u32) -> u32 {
            if self.0 { lowest_key } else { 0 }
        }
    }

    for proves in [false, true] {
        let report = best_first(&Stairs, Left, ByG(proves)).dense().run().unwrap();
        assert_eq!((report.cost(), report.is_optimal()), (Some(10), proves));
    }
}

#[test]
fn frontiers_work_on_their_own() {
    let mut frontier = Lifo::new();
    frontier.push(NodeId::new(7_u32), Priority::new(1.5, 0_u32));
    assert_eq!(frontier.pop().map(NodeId::index), Some(7));
}

#[test]
fn events_name_parents_and_can_be_drawn() {
    let mut steps = Vec::new();
    let note_step = |event: Event<'_, i8, u32>| {
        if let Event::Reached { state, parent: Some(parent), .. } = event {
            steps.push(state - parent);
        }
    };
    let _ = bfs(&Stairs).on_event(note_step).run().unwrap();
    assert_eq!(steps, [1, 3, 1, 3, 3]);

    let mut tree = SearchTree::new(3);
    let _ = Strategy::Bfs.run_observed(&Stairs, Left, &Limits::new(), &mut tree).unwrap();
    assert_eq!((tree.node_count(), tree.is_truncated()), (3, true));
    assert!(tree.dot(|at| *at).to_string().starts_with("digraph"));
    assert!(tree.dot_with_costs(|at| *at, |g| format!("{g} s")).to_string().contains("g = 2 s"));
}

/// Expands the start on a fork, as a worker would, and takes its successors in.
struct Delegating;

impl<P: heurist::Problem<Cost = u32>> heurist::search::Algorithm<P> for Delegating {
    fn begin(
        &mut self,
        _: &P,
        _: &mut Context<u32>,
        _: &mut impl heurist::Observer<P::State, u32>,
    ) -> Result<(), Interrupt> {
        Ok(())
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<u32>,
        _: &mut impl heurist::Observer<P::State, u32>,
    ) -> Result<Progress<P::State>, Interrupt> {
        assert_eq!((context.limits().memory(), context.max_cost()), (Some(1 << 20), 9));
        let (mut fork, mut mail) = (context.fork(2), Vec::new());
        assert_eq!(fork.limits().memory(), Some(1 << 19));
        fork.expand(problem, &problem.start(), 0, &mut (), |_, next, _, g| {
            mail.push(Successor::new(next, g, None))
        })?;
        context.join([fork.into_tally(), Tally::from(heurist::Stats::default())]);
        let (graph, mut expander) = (SearchGraph::new(), Expander::new());
        let mut received: Vec<_> =
            expander.receive(problem, &mut mail.into_iter(), &graph).collect();
        assert!(received.len() == 1 && received[0].take_parent().is_none());
        Progress::solved(problem, vec![problem.start(), received[0].state().clone()])
    }
}

#[test]
fn work_can_be_shared_out() {
    let step = heurist::problem::from_fn(0, |&n| [(n + 1, 4)], |&n| n == 1);
    let report =
        heurist::Search::new(&step, Delegating).memory_limit(1 << 20).max_cost(9).run().unwrap();
    assert_eq!((report.cost(), report.stats().expanded), (Some(4), 1));

    let mut search: heurist::Search<_, heurist::search::ParallelAStar<_, _>> =
        heurist::ucs(&step).parallel();
    assert!(search.run().unwrap().is_optimal());
}

#[test]
fn an_order_can_refuse_its_parameters() {
    #[derive(Clone)]
    struct Weighted(u32);

    impl Order<u32> for Weighted {
        const REOPENS: bool = false;

        fn priority(&self, _: NodeId, g: u32, h: u32) -> Priority<u32> {
            Priority::by_costs(g + self.0 * h, h)
        }

        fn validate(&self) -> Result<(), SearchError> {
            if self.0 > 0 { Ok(()) } else { Err(SearchError::InvalidWeight) }
        }
    }

    let mut search: Search<_, BestFirst<u32, Weighted, Left, _>> =
        best_first(&Stairs, Left, Weighted(0));
    assert!(matches!(search.run(), Err(SearchError::InvalidWeight)));
    assert_eq!(best_first(&Stairs, Left, Weighted(2)).run().unwrap().outcome(), Outcome::Solved);
    let _: &Focal<Stairs, Left, Zero> = focal(&Stairs, Left, Zero, 2.0).algorithm();
}

#[test]
fn a_frontier_states_its_order_and_its_memory() {
    let stated = (<Fringe<u32>>::DISCIPLINE, <Fringe<u32>>::BYTES_PER_ENTRY);
    assert!(matches!(stated, (Discipline::Threshold, 4..)));
}

type Step = Result<Progress<i8>, Interrupt>;

/// An algorithm for [`Stairs`] whose `advance` is a closure.
struct Script<F>(F);

impl<F: FnMut(&mut Context<u32>) -> Step> search::Algorithm<Stairs> for Script<F> {
    fn begin(
        &mut self,
        problem: &Stairs,
        context: &mut Context<u32>,
        observer: &mut impl Observer<i8, u32>,
    ) -> Result<(), Interrupt> {
        context.begin_iteration(observer);
        Ok(context.starts(problem, &Zero, |_, start, h| assert_eq!((start, h), (0, 0)))?)
    }

    fn advance(
        &mut self,
        _: &Stairs,
        context: &mut Context<u32>,
        _: &mut impl Observer<i8, u32>,
    ) -> Step {
        self.0(context)
    }
}

fn run(script: impl FnMut(&mut Context<u32>) -> Step) -> Result<Report<i8, i8, u32>, SearchError> {
    Search::new(&Stairs, Script(script)).run()
}

#[test]
fn the_report_follows_from_an_algorithms_claims() {
    let anytime = run(|context| {
        context.check()?;
        if context.incumbent() == u32::INFINITY {
            return Progress::improved(&Stairs, (0..=6).collect());
        }
        assert!(context.admits(11) && !context.admits(12));
        context.prune(9, Limit::Width);
        context.prove(11);
        assert_eq!((context.lower_bound(), context.stats().iterations), (9, 1));
        Ok(Progress::exhausted_unchecked())
    });
    let anytime = anytime.unwrap();
    assert_eq!((anytime.cost(), anytime.lower_bound()), (Some(12), 9));

    let stopped = run(|_| Ok(Progress::GaveUp(Limit::Width))).unwrap();
    let paused = run(|_| Err(Interrupt::Paused(Limit::Memory))).unwrap();
    assert_eq!((stopped.limit(), paused.limit()), (Some(Limit::Width), Some(Limit::Memory)));
    assert!(matches!(run(|_| Progress::solved(&Stairs, vec![0, 3])), Err(SearchError::NotAPlan)));

    let plan = Progress::improved(&Stairs, vec![0, 3, 6]);
    assert!(matches!(plan, Ok(Progress::Improved { path, .. }) if path == [0, 3, 6]));
    assert!(matches!(Progress::<i8>::exhausted_unchecked(), Progress::Exhausted { .. }));
    let failures =
        [InsertError::InvalidEstimate, InsertError::IndexOutOfRange, InsertError::SharedIndex];
    assert!(matches!(
        failures.map(Interrupt::from),
        [
            Interrupt::Failed(SearchError::InvalidEstimate),
            Interrupt::Failed(SearchError::IndexOutOfRange),
            Interrupt::Failed(SearchError::SharedIndex)
        ]
    ));
}

#[test]
fn a_graph_is_worked_by_hand() {
    let script = |context: &mut Context<u32>| {
        let mut graph = SearchGraph::dense();
        graph.clear(&Stairs, context);
        graph.reserve(&Stairs, 3, context)?;
        let goal = Successor::new(6, 0, None);
        let Insertion::Opened { node: root, .. } =
            graph.insert(&Stairs, &Zero, goal.clone(), context, &mut ())?
        else {
            panic!("the graph is empty")
        };
        assert_eq!(
            graph.insert(&Stairs, &Zero, goal, context, &mut ())?,
            Insertion::Duplicate(root)
        );
        let dead_end = heuristic::from_fn(|_: &i8| u32::INFINITY);
        let pruned =
            graph.insert(&Stairs, &dead_end, Successor::new(0, 0, None), context, &mut ())?;
        assert_eq!(pruned, Insertion::Pruned);

        let mut earlier = Vec::new();
        graph.expand_backward(&Stairs, root, context, &mut (), |_, state, _, g| {
            earlier.push(Successor::new(state, g, Some(root)));
        })?;
        graph.close(root);
        for successor in earlier {
            let _ = graph.insert(&Stairs, &Zero, successor, context, &mut ())?;
        }
        let leap = graph.find(&Stairs, &3).unwrap();
        let node: &store::Node<i8, u32> = &graph[leap];
        assert_eq!((node.g(), node.parent(), node.is_closed()), (5, Some(root), false));

        graph.detach(leap);
        graph.reopen(root);
        assert_eq!(
            (graph[leap].parent(), graph.is_open(leap), graph.is_open(root)),
            (None, false, true)
        );
        assert!(graph.nodes().len() == 3 && graph.bytes() > 0);
        Ok(Progress::exhausted(&graph))
    };
    assert_eq!(run(script).unwrap().limit(), Some(Limit::Width));
}

#[test]
fn an_expander_takes_a_node_that_is_not_the_best() {
    let script = |context: &mut Context<u32>| {
        let (mut graph, mut open) = (SearchGraph::new(), OpenList::new(Lifo::new()));
        let [other, best] = [0, 1].map(|state| {
            let _ = graph.insert(&Stairs, &Zero, Successor::new(state, 0, None), context, &mut ());
            graph.find(&Stairs, &state).unwrap()
        });
        [other, best].into_iter().for_each(|node| open.push(node, Priority::new(0, 0)));
        assert_eq!(open.best(&graph, context), Some(best));

        let mut expander = Expander::new();
        let successors =
            expander.expand(&Stairs, other, &mut graph, &mut open, context, &mut ())?;
        assert!(successors.into_iter().any(|successor| *successor.state() == 3));
        assert_eq!(open.best(&graph, context), Some(best));
        graph.close(best);
        assert_eq!(open.best(&graph, context), None);
        Ok(Progress::GaveUp(Limit::Width))
    };
    assert_eq!(run(script).unwrap().stats().expanded, 1);
}
