//! Rewards, negative steps, trade-offs, and all that closures can state.

use std::num::ParseIntError;

use heurist::{
    heuristic::Zero,
    problem::Boxed,
    search::{
        BellmanFord, BoundError, Maximize, MaximizeHeuristic, MaximizeState, Maximum,
        NegativeCycle, ParetoSearch, Points, Reward,
    },
    verify::{Fault, Verifier},
    *,
};

type Line<C> = Boxed<'static, usize, (), C>;

fn line<C: Cost>(cost: C) -> Line<C> {
    Boxed::new(problem::from_fn(0, move |&n| (n < 3).then_some((n + 1, cost)), |&n| n == 3))
}

#[test]
fn rewards_are_maximised() {
    fn is_reward<C: Reward>(_: C) {}

    let bound = heuristic::from_fn(|&n: &usize| 5 * (3 - n as u32));
    let most: Maximize<Box<Line<u32>>, _> = maximize(Box::new(line(4)), bound);
    Verifier::new(most.problem()).optimistic(bound).assert_proven();
    let (h, start): (MaximizeHeuristic, MaximizeState<usize, u32>) =
        (most.heuristic(), most.start());
    let best: Maximum<usize, (), u32> = most.maximum(beam(&most, h, 2).run().unwrap());
    is_reward(best.value().unwrap());
    assert_eq!(
        (best.outcome(), best.upper_bound(), best.limit()),
        (Outcome::Solved, Some(12), None)
    );
    assert!(best.is_optimal() && best.stats().expanded > 0 && best.solution().is_some());
    assert_eq!(best.into_solution().unwrap().states()[0], *start.state());

    let richer = line(11);
    let wrong = maximize(&richer, bound);
    assert_eq!(ucs(&wrong).run().unwrap_err().downcast().ok(), Some(BoundError::TooLow));
    let verdict = Verifier::new(&richer).optimistic(bound);
    assert!(matches!(verdict.counterexample().unwrap().fault, Fault::Underestimate { .. }));

    let unbounded = maximize(&richer, heuristic::from_fn(|_: &usize| u32::MAX));
    assert_eq!(ucs(&unbounded).run().unwrap_err().downcast().ok(), Some(BoundError::NotFinite));
}

#[test]
fn steps_may_be_negative() {
    let mut search: Search<Box<Line<i32>>, BellmanFord<Line<i32>>> =
        bellman_ford(Box::new(line(-2)));
    assert_eq!(search.report().unwrap().lower_bound(), i32::LOWEST);
    assert_eq!(search.run().unwrap().cost(), Some(-6));
    assert_eq!(search.distances().unwrap().cost(&2), Some(-4));

    let ring = problem::from_fn(0, |&n| [(1 - n, -1)], |_| true).indexed(2, |&n| n);
    let Err(SearchError::NegativeCycle(cycle)) = bellman_ford(&ring).dense().run() else {
        panic!()
    };
    assert_eq!(NegativeCycle::states(&cycle, &ring).unwrap(), [0, 1, 0]);
    assert_eq!(cycle.steps(&ring).unwrap(), [((), -1); 2]);
}

#[test]
fn sums_agree_but_for_rounding() {
    assert!(
        (0.1_f64 + 0.2, 1_u8).agrees_with((0.3, 1), 2) && !(0.3, 1_u8).agrees_with((0.3, 2), 2)
    );
}

#[test]
fn two_costs_have_a_front() {
    let trip = line((1_u32, 2.0));
    let mut search: Search<_, ParetoSearch<_, Zero, f64>> = pareto(&trip, Zero);
    let points: Points<'_, _, _> = search.points();
    assert_eq!(points.map(|plan| plan.unwrap().cost()).collect::<Vec<_>>(), [(3, 6.0)]);
    assert_eq!(cheapest_within(&trip, Zero, 5.9).run().unwrap().outcome(), Outcome::Unsolvable);
}

#[test]
fn each_part_of_an_estimate_is_checked() {
    let roads = [("fast", 1, (1_u32, 9_u32)), ("cheap", 1, (5, 2))];
    let trip = problem::from_fn(0, |&at| roads.into_iter().filter(move |_| at == 0), |&at| at == 1);
    let at_start = |pair| heuristic::from_fn(move |&at: &u8| if at == 0 { pair } else { (0, 0) });

    let verdict = Verifier::new(&trip).admissible_parts(at_start((1, 9)));
    let Fault::Overestimate { estimate, plan, .. } = &verdict.counterexample().unwrap().fault
    else {
        panic!("{verdict}")
    };
    assert_eq!((*estimate, plan.cost(), plan.actions()), ((0, 9), (0, 2), &["cheap"][..]));

    Verifier::new(&trip).admissible_parts(at_start((1, 2))).assert_proven();
    assert_eq!(cheapest_within(&trip, at_start((1, 2)), 3).run().unwrap().cost(), Some((5, 2)));
}

#[test]
fn closures_state_everything_in_any_order() {
    let steps = |&n: &usize| "1".parse().map(|step: usize| (n < 9).then_some((n + step, 2_u32)));
    let line = problem::try_from_fn::<_, _, _, ParseIntError, _>(0, steps, |&n| n == 9)
        .with_dominance(|_| (), |a, b| a >= b)
        .indexed(10, |&n| n)
        .with_min_step_cost(2)
        .reversible([9], |&n| n.checked_sub(1).map(|earlier| (earlier, 2)))
        .with_owned_bytes(|&n| n);
    assert!(bidirectional_bfs(&line).dense().run().unwrap().is_optimal());
    assert_eq!(branch_and_bound(&line, Zero).dominance().run().unwrap().cost(), Some(18));
    assert_eq!(beam(&line, Zero, 1).dominance().run().unwrap().cost(), Some(18));
    let boxed = line.boxed();
    assert_eq!((boxed.min_step_cost(), boxed.owned_bytes(&7)), (2, 7));
}
