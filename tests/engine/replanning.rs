//! D* Lite against a fresh A* and against Bellman-Ford, after every change.

use heurist::{
    Cost, Limit, Limits, Outcome, Search, SearchError, astar, dstar_lite, heuristic::Zero,
    search::DStarLite,
};
use proptest::{collection::vec, prelude::*};

use crate::{
    common::seeded,
    graph::{Graph, Place, graphs},
    honesty::assert_honest,
};

type Estimate<C> = fn(&Graph<C>, &Place, &Place) -> C;
type Replanner<C> = Search<Box<Graph<C>>, DStarLite<Graph<C>, Estimate<C>>>;

/// Places lie on a line, and no step is cheaper than the distance that it covers. Three places share
/// each point, so steps and whole cycles can be free. Going left costs double.
fn distance(from: usize, to: usize) -> u32 {
    let (from, to) = (from as u32 / 3, to as u32 / 3);
    if from < to { to - from } else { 2 * (from - to) }
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Start(usize),
    /// The start takes the first step of the plan.
    Walk,
    Add(usize, usize, u32),
    /// Sets what an edge costs beyond its distance.
    Toll(usize, u32),
    Remove(usize),
    /// Removes a step of the plan.
    Block(usize),
    /// Runs for this many expansions, so that the next change meets a paused search.
    Pause(u64),
    Run,
}

fn changes() -> impl Strategy<Value = Vec<Change>> {
    let (number, toll) = (|| 0..1000_usize, || prop_oneof![Just(0), 0..30_u32]);
    let change = prop_oneof![
        1 => number().prop_map(Change::Start),
        2 => Just(Change::Walk),
        3 => (number(), number(), toll()).prop_map(|(from, to, toll)| Change::Add(from, to, toll)),
        3 => (number(), toll()).prop_map(|(edge, toll)| Change::Toll(edge, toll)),
        1 => number().prop_map(Change::Remove),
        2 => number().prop_map(Change::Block),
        2 => (0..6_u64).prop_map(Change::Pause),
        6 => Just(Change::Run),
    ];
    vec(change, 0..80)
}

/// Makes the `changes` with costs of another type, and calls `check` to run the search.
fn replay<C: Cost>(
    graph: &Graph<u32>,
    changes: &[Change],
    (convert, estimate): (fn(u32) -> C, Estimate<C>),
    check: impl Fn(&mut Replanner<C>, Limits) -> Vec<usize>,
) {
    let mut graph = graph.clone();
    graph.edges.iter_mut().for_each(|(from, to, cost)| *cost += distance(*from, *to));
    let places = graph.estimates.len();
    let mut search: Replanner<C> =
        dstar_lite(Box::new(graph.map_costs(convert, C::INFINITY)), estimate);
    let mut plan = Vec::new();
    for &change in changes {
        let edges = &mut search.problem_mut().edges;
        let pick = |number: usize| number.checked_rem(edges.len());
        let (mut start, mut changed) = (None, None);
        match change {
            Change::Start(place) => start = Some(place % places),
            Change::Walk => start = plan.get(1).copied(),
            Change::Add(from, to, toll) => {
                let (from, to) = (from % places, to % places);
                edges.push((from, to, convert(distance(from, to) + toll)));
                changed = Some(from);
            }
            Change::Toll(edge, toll) => {
                if let Some((from, to, cost)) = pick(edge).map(|edge| &mut edges[edge]) {
                    (*cost, changed) = (convert(distance(*from, *to) + toll), Some(*from));
                }
            }
            Change::Remove(edge) => changed = pick(edge).map(|edge| edges.remove(edge).0),
            Change::Block(step) => {
                if let Some(&[from, to]) = plan.windows(2).cycle().nth(step % 8) {
                    edges.retain(|edge| (edge.0, edge.1) != (from, to));
                    changed = Some(from);
                }
            }
            Change::Pause(most) => drop(check(&mut search, Limits::new().max_expansions(most))),
            Change::Run => plan = check(&mut search, Limits::new()),
        }
        if let Some(start) = start {
            search.problem_mut().starts = vec![start];
            search.move_start(Place(start));
        }
        if let Some(changed) = changed {
            search.steps_changed([Place(changed)]);
            assert_eq!(search.report().unwrap().outcome(), Outcome::Stopped(Limit::NotRun));
        }
    }
}

/// Runs `search`, checks its report, and gives the places of its plan.
fn run_exactly<C: Cost>(search: &mut Replanner<C>, limits: Limits) -> Vec<usize> {
    let is_limited = limits.expansions().is_some();
    search.set_limits(limits);
    let (result, graph) = (search.run(), search.problem());
    let Ok(report) = result else {
        assert!(matches!(result, Err(SearchError::Overflow)) && graph.optimum().is_none());
        return Vec::new();
    };
    assert_honest(graph, graph.optimum(), &report, "dstar_lite");
    assert!(is_limited || report.is_optimal() || report.outcome() == Outcome::Unsolvable);
    report.solution().map_or_else(Vec::new, |plan| plan.states().iter().map(|it| it.0).collect())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn each_plan_is_that_of_a_fresh_search(graph in graphs(20, 9), changes in changes()) {
        replay(&graph, &changes, (|cost| cost, |_, from, to| distance(from.0, to.0)), |search, limits| {
            let plan = run_exactly(search, limits);
            let (own, fresh) = (search.report().unwrap(), astar(search.problem(), Zero).run().unwrap());
            assert!(own.limit().is_some() || own.cost() == fresh.cost());
            plan
        });
    }

    #[test]
    fn a_narrow_cost_overflows_only_if_the_plan_does(graph in graphs(20, 9), changes in changes()) {
        fn narrow(cost: u32) -> u8 {
            (5 * cost) as u8
        }
        replay(&graph, &changes, (narrow, |_, from, to| narrow(distance(from.0, to.0))), run_exactly);
    }

    #[test]
    fn rounding_leaves_no_plan_unproven(graph in graphs(20, 9), changes in changes()) {
        fn tenths(cost: u32) -> f64 {
            f64::from(cost) * 0.1
        }
        replay(&graph, &changes, (tenths, |_, from, to| tenths(distance(from.0, to.0))), |search, _| {
            let (report, optimum) = (search.run().unwrap(), search.problem().optimum());
            assert_eq!(report.is_optimal(), optimum.is_some());
            assert!(report.cost().zip(optimum).is_none_or(|(cost, best)| cost - best < 1e-12));
            report.solution().map_or_else(Vec::new, |plan| plan.states().iter().map(|it| it.0).collect())
        });
    }
}

/// Two rows of a hundred places with rungs between them, from place 0 to place 99.
fn ladder() -> Replanner<u32> {
    let rails = (0..200).filter(|place| place % 100 < 99).map(|place| (place, place + 1, 1));
    let rungs = (0..200).map(|place| (place, (place + 100) % 200, 1));
    let (edges, estimates) = (rails.chain(rungs).collect(), vec![[0; 2]; 200]);
    let graph = Graph { edges, starts: vec![0], goals: vec![99], estimates };
    dstar_lite(Box::new(graph), |_, from, to| (from.0 % 100).abs_diff(to.0 % 100) as u32)
}

#[test]
fn a_change_near_the_start_costs_little_work() {
    let mut search = ladder();
    assert_eq!(search.run().unwrap().stats().expanded, 99);
    search.move_start(Place(3));
    let report = search.run().unwrap();
    assert_eq!((report.cost(), report.stats().expanded), (Some(96), 0));

    search.problem_mut().edges.retain(|edge| (edge.0, edge.1) != (3, 4));
    search.steps_changed([Place(3)]);
    assert_eq!(search.run().unwrap().cost(), Some(98));
    search.problem_mut().edges.retain(|edge| (edge.0, edge.1) != (103, 104));
    search.problem_mut().edges.push((3, 4, 3));
    search.steps_changed([Place(3), Place(103)]);
    let report = search.run().unwrap();
    assert!(report.cost() == Some(98) && report.stats().expanded < 20, "{:?}", report.stats());
}

#[test]
fn a_restart_forgets_the_old_goals_and_keeps_the_start() {
    let mut search = ladder().dense();
    search.move_start(Place(10));
    assert_eq!(search.run().unwrap().cost(), Some(89));
    search.problem_mut().goals = vec![50];
    search.steps_changed([]);
    search.restart();
    assert_eq!(search.run().unwrap().cost(), Some(40));
}

#[test]
fn the_cost_limit_holds_for_each_run() {
    let mut search = ladder().max_cost(50);
    for (start, cost) in [(0, None), (60, Some(39)), (49, Some(50)), (148, None), (150, Some(50))] {
        search.move_start(Place(start));
        let report = search.run().unwrap();
        assert_eq!((report.cost(), report.limit()), (cost, cost.is_none().then_some(Limit::Cost)));
    }
}

#[test]
fn a_broken_estimate_is_an_error() {
    let graph = Graph::lettered(&[("SG", 1.0)]);
    let estimate: Estimate<f64> = |_, _, _| f64::NAN;
    assert!(matches!(
        dstar_lite(Box::new(graph), estimate).run(),
        Err(SearchError::InvalidEstimate)
    ));
}
