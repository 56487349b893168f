//! `maximize`, against dynamic programming and a list of all simple paths.

use heurist::{
    problem::Dominance,
    search::{Algorithm, BoundError, Maximize, Maximum, Reward},
    verify::{Fault, Verifier},
    *,
};
use proptest::{collection::vec, prelude::*};

use crate::{Graph, common::seeded, expansions, graphs};

/// Checks the claims of `search` after each of a few short runs, and returns its last answer.
fn finish<P, B, A>(
    mut search: Search<&Maximize<Box<P>, B>, A>,
    optimum: Option<P::Cost>,
) -> Maximum<P::State, P::Action, P::Cost>
where
    P: Problem<Cost: Reward>,
    B: Heuristic<P>,
    A: Algorithm<Maximize<Box<P>, B>>,
{
    let answers = [0, 1, 3, 9, u64::MAX].map(|count| {
        search.set_limits(expansions(count));
        let report = search.run().unwrap();
        let best = search.problem().maximum(report);
        assert!(best.value() <= optimum && optimum <= best.upper_bound(), "{optimum:?}");
        assert!(!best.is_optimal() || best.value() == optimum);
        best
    });
    answers.into_iter().next_back().unwrap()
}

/// The weight and value of each item. A state is the next item and the room that is left.
struct Knapsack<'a>(&'a [(usize, u32)], usize);

impl Problem for Knapsack<'_> {
    type State = (usize, usize);
    type Action = bool;
    type Cost = u32;

    fn start(&self) -> (usize, usize) {
        (0, self.1)
    }

    fn is_goal(&self, state: &(usize, usize)) -> bool {
        state.0 == self.0.len()
    }

    fn successors(
        &self,
        &(next, room): &(usize, usize),
        mut visit: impl FnMut(bool, (usize, usize), u32),
    ) {
        let Some(&(weight, value)) = self.0.get(next) else { return };
        visit(false, (next + 1, room), 0);
        room.checked_sub(weight).into_iter().for_each(|left| visit(true, (next + 1, left), value));
    }
}

impl Dominance for Knapsack<'_> {
    type Key = usize;

    fn key(&self, state: &(usize, usize)) -> usize {
        state.0
    }

    fn dominates(&self, better: &(usize, usize), worse: &(usize, usize)) -> bool {
        better.1 >= worse.1
    }
}

/// The best value from each state.
fn table(items: &[(usize, u32)], room: usize) -> Vec<Vec<u32>> {
    let mut rows = vec![vec![0; room + 1]; items.len() + 1];
    for (next, &(weight, value)) in items.iter().enumerate().rev() {
        for room in 0..=room {
            let taken = room.checked_sub(weight).map_or(0, |left| value + rows[next + 1][left]);
            rows[next][room] = taken.max(rows[next + 1][room]);
        }
    }
    rows
}

/// Steps that lead back cost enough that no cycle gains.
fn tours() -> impl Strategy<Value = Graph<i32>> {
    graphs(-6..9).prop_map(|mut graph| {
        graph
            .edges
            .iter_mut()
            .filter(|edge| edge.0 >= edge.1)
            .for_each(|edge| edge.2 -= 8 * (1 + edge.0 - edge.1) as i32);
        graph
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The bound is the exact value plus noise, so it is far from consistent.
    #[test]
    fn every_search_packs_the_best_knapsack(items in vec((0..12_usize, 0..40_u32), 0..11), room in 0..40_usize, noise in 1..60_usize) {
        let exact = table(&items, room);
        let bound = heuristic::from_fn(|&(next, room): &(usize, usize)| exact[next][room] + ((next * 31 + room * 17) % noise) as u32);
        Verifier::new(&Knapsack(&items, room)).optimistic(bound).assert_proven();
        let (sack, optimum) = (&maximize(Box::new(Knapsack(&items, room)), bound), Some(exact[0][room]));
        let h = sack.heuristic();
        for best in [
            finish(astar(sack, h), optimum),
            finish(astar(sack, h).dominance(), optimum),
            finish(anytime_astar(sack, h, 1.9).dominance(), optimum),
            finish(branch_and_bound(sack, h), optimum),
            finish(branch_and_bound(sack, h).dominance(), optimum),
            finish(idastar(sack, h).dominance(), optimum),
            finish(anytime_beam(sack, h, 1).dominance(), optimum),
            finish(beam(sack, h, 5000).dominance(), optimum),
        ] {
            prop_assert!(best.is_optimal());
            let taken = items.iter().zip(best.solution().unwrap().actions()).filter(|it| *it.1);
            let (weight, value) = taken.fold((0, 0), |sum, (item, _)| (sum.0 + item.0, sum.1 + item.1));
            prop_assert!(weight <= room && Some(value) == optimum);
        }
        prop_assert!(finish(beam(sack, h, 1).dominance(), optimum).value().is_some());
    }

    /// Rewards of both signs, cycles, dead ends, and goals from which it pays to go on.
    #[test]
    fn a_tour_ends_at_its_best_goal(graph in tours(), slack in prop::array::uniform8(0..9)) {
        let exact: Vec<_> = (0..graph.size).map(|node| graph.plan_costs(node).max()).collect();
        let bound = |&at: &usize| exact[at].unwrap_or(-5) + slack[at];
        let tour = &maximize(Box::new(graph.problem()), heuristic::from_fn(bound));
        let h = tour.heuristic();
        for best in [finish(astar(tour, h), exact[0]), finish(beam(tour, h, 999), exact[0])] {
            best.solution().inspect(|plan| graph.assert_solves(plan));
            prop_assert_eq!((best.value(), best.upper_bound()), (exact[0], exact[0]));
        }

        let thirds = graph.map(|reward| f64::from(reward) / 3.0);
        let tour = maximize(Box::new(thirds.problem()), heuristic::from_fn(|at| f64::from(bound(at)) / 3.0));
        let best = tour.maximum(astar(&tour, h).run().unwrap());
        prop_assert_eq!(best.value().map(|value| (value * 3.0).round() as i32), exact[0]);
        prop_assert_eq!(best.is_optimal(), exact[0].is_some());
    }

    #[test]
    fn the_check_finds_each_bound_that_is_too_low(graph in tours(), wrong in 0..8_usize) {
        let (problem, exact) = (graph.problem(), Vec::from_iter((0..graph.size).map(|node| graph.plan_costs(node).max())));
        let bound = heuristic::from_fn(|&at: &usize| exact[at].unwrap_or(-5) - i32::from(at == wrong));
        let verdict = Verifier::new(&problem).optimistic(bound);
        if graph.simple_paths(0).iter().any(|path| path.0 == wrong) && exact[wrong].is_some() {
            let found = verdict.counterexample().unwrap();
            let Fault::Underestimate { plan, .. } = &found.fault else { panic!("{found}") };
            prop_assert_eq!((found.state, Some(plan.cost())), (wrong, exact[wrong]));
        } else {
            prop_assert_eq!(verdict.is_proven(), exact[0].is_some());
        }
    }
}

#[test]
fn dominance_saves_work_in_every_kind_of_search() {
    let items: Vec<_> = (0..18).map(|n| (5 + n * 37 % 23, 9 + n as u32 * 53 % 31)).collect();
    let rest =
        heuristic::from_fn(|state: &(usize, usize)| items[state.0..].iter().map(|it| it.1).sum());
    let sack = &maximize(Box::new(Knapsack(&items, 90)), rest);
    let (h, optimum) = (sack.heuristic(), Some(table(&items, 90)[0][90]));
    for [plain, pruned] in [
        [finish(astar(sack, h), optimum), finish(astar(sack, h).dominance(), optimum)],
        [
            finish(branch_and_bound(sack, h), optimum),
            finish(branch_and_bound(sack, h).dominance(), optimum),
        ],
        [
            finish(anytime_beam(sack, h, 1), optimum),
            finish(anytime_beam(sack, h, 1).dominance(), optimum),
        ],
    ] {
        assert!(
            pruned.is_optimal() && 3 * pruned.stats().expanded < 2 * plain.stats().expanded,
            "{pruned:?} {plain:?}"
        );
    }
    assert!(anytime_astar(sack, h, 2.0).plans().count() > 1);
}

#[test]
fn a_bound_that_is_seen_to_be_wrong_is_an_error() {
    let graph = Graph { size: 2, edges: vec![(0, 1, 5.0)], goals: vec![1] };
    for (bound, expected) in [
        (2.0, BoundError::TooLow),
        (f64::INFINITY, BoundError::NotFinite),
        (f64::NAN, BoundError::NotFinite),
    ] {
        let bound = heuristic::from_fn(|&at: &usize| if at == 0 { bound } else { 0.0 });
        let tour = maximize(Box::new(graph.problem()), bound);
        assert_eq!(
            astar(&tour, tour.heuristic()).run().unwrap_err().downcast().ok(),
            Some(expected)
        );
        assert!(Verifier::new(tour.problem()).optimistic(bound).counterexample().is_some());
    }
}

#[test]
fn a_cycle_that_gains_refutes_any_bound() {
    let graph = Graph { size: 2, edges: vec![(0, 1, 5), (1, 0, -4)], goals: vec![1] };
    let verdict = Verifier::new(&graph.problem()).optimistic(heuristic::from_fn(|_: &usize| 7));
    assert!(verdict.to_string().contains("the bound is below the reward of a plan"), "{verdict}");
}

#[test]
fn a_plan_that_beats_its_bound_is_not_called_optimal() {
    let graph = Graph { size: 2, edges: vec![(0, 1, 5_u32)], goals: vec![1] };
    let tour = maximize(Box::new(graph.problem()), heuristic::from_fn(|&at: &usize| [4, 0][at]));
    let best = tour.maximum(astar(&tour, tour.heuristic()).run().unwrap());
    assert_eq!(
        (best.value(), best.upper_bound(), best.is_optimal()),
        (Some(5), Some(u32::MAX), false)
    );
}

#[test]
fn rounding_does_not_refute_a_bound_of_zero() {
    let graph =
        Graph { size: 4, edges: vec![(0, 1, -0.3), (1, 2, 0.1), (2, 3, 0.2)], goals: vec![3] };
    let tour = maximize(
        Box::new(graph.problem()),
        heuristic::from_fn(|&at: &usize| [0.0, 0.3, 0.2, 0.0][at]),
    );
    assert!(tour.maximum(astar(&tour, tour.heuristic()).run().unwrap()).is_optimal());
}

#[test]
fn the_check_takes_one_pass_without_cycles() {
    let hops = |&n: &u32| [(n + 1, 1), (n + 2, 1)].into_iter().filter(|hop| hop.0 <= 3000);
    let line = problem::from_fn(0, hops, |&n| n == 3000);
    Verifier::new(&line).optimistic(heuristic::from_fn(|n: &u32| 3000 - n)).assert_proven();
}
