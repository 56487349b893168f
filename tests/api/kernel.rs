//! The kernel, as another crate uses it.

use heurist::search::kernel::{
    Context, Expander, Interrupt, Progress, SearchGraph, Successor, Tally,
};
use heurist::{
    frontier::{Frontier, Lifo, NodeId, Priority},
    search::{SearchTree, Strategy, best_first, kernel::Order},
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
