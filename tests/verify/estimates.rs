use heurist::{
    Limit, Limits,
    heuristic::{Zero, from_fn},
    problem,
    verify::{Fault, Obstacle, Verdict, Verifier},
};
use proptest::{collection::vec, prelude::*};

use crate::{common::seeded, graph, plane, refuted};

fn scaled_manhattan(goal: (i32, i32), factor: u32) -> impl Fn(&(i32, i32)) -> u32 + Copy {
    move |at| factor * (at.0.abs_diff(goal.0) + at.1.abs_diff(goal.1))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn verdicts_agree_with_floyd_warshall(
        edges in vec((0..7_u8, 0..7_u8, 0..5_u32), 0..25),
        estimates in vec(prop_oneof![8 => 0..3_u32, 1 => Just(u32::MAX)], 6),
    ) {
        let mut far = [[u32::MAX; 7]; 7];
        (0..7).for_each(|node| far[node][node] = 0);
        for &(from, to, cost) in &edges {
            let entry = &mut far[usize::from(from)][usize::from(to)];
            *entry = cost.min(*entry);
        }
        for (via, from, to) in (0..343).map(|n| (n / 49, n / 7 % 7, n % 7)) {
            far[from][to] = far[from][to].min(far[from][via].saturating_add(far[via][to]));
        }
        let estimate = |node: usize| estimates.get(node).copied().unwrap_or(0);
        let reached: Vec<usize> = (0..7).filter(|&node| far[0][node] < u32::MAX).collect();
        let too_high = reached.iter().filter(|&&node| estimate(node) > far[node][6]).count();

        let problem = graph(&edges, 6);
        let verifier = Verifier::new(&problem);
        let heuristic = from_fn(|&node: &u8| estimate(node.into()));
        match verifier.admissible(heuristic) {
            Verdict::Proven { states, .. } => prop_assert_eq!((states, too_high), (reached.len(), 0)),
            Verdict::Refuted { counterexample, violations, .. } => {
                let (Fault::Overestimate { plan, .. } | Fault::FalseDeadEnd { plan, .. }) =
                    counterexample.fault else { panic!("{counterexample}") };
                prop_assert_eq!(plan.states()[0], counterexample.state);
                prop_assert_eq!(plan.cost(), far[usize::from(counterexample.state)][6]);
                prop_assert_eq!(violations, too_high);
            }
            other => prop_assert!(!other.passed() && !reached.contains(&6), "{}", other),
        }
        let consistent = edges.iter().filter(|edge| reached.contains(&edge.0.into())).all(
            |&(from, to, cost)| estimate(from.into()) <= cost.saturating_add(estimate(to.into())),
        );
        prop_assert_eq!(verifier.consistent(heuristic).is_proven(), consistent);
        for node in reached {
            let verdict = verifier.admissible_at(heuristic, &(node as u8));
            prop_assert_eq!(verdict.passed(), estimate(node) <= far[node][6], "{}", verdict);
        }
    }
}

#[test]
fn an_admissible_heuristic_can_be_inconsistent() {
    let problem = graph(&[(0, 1, 2), (1, 2, 2), (0, 2, 5), (2, 3, 6), (1, 0, 9)], 3);
    let (verifier, spike) =
        (Verifier::new(&problem), from_fn(|&node: &u8| if node == 1 { 7 } else { 0 }));
    verifier.admissible(spike).assert_proven();
    assert_eq!(
        verifier.consistent(spike).to_string(),
        "refuted on 1 of 4 states: the estimate falls by more than a step costs
  state:     1
  estimate:  7
  action:    1
  cost:      2
  leads to:  2
  estimate:  0"
    );
}

#[test]
fn goals_dead_ends_and_nan_are_told_apart() {
    let problem = graph(&[(0, 1, 1.0), (1, 2, 1.0), (0, 3, 1.0)], 2);
    let verifier = Verifier::new(&problem);
    let only = |at: u8, value: f64| from_fn(move |&node: &u8| if node == at { value } else { 0.0 });

    assert!(matches!(
        refuted(verifier.zero_at_goals(only(2, 0.5))).fault,
        Fault::NonzeroAtGoal { .. }
    ));
    assert!(matches!(
        refuted(verifier.consistent(only(2, 0.5))).fault,
        Fault::NonzeroAtGoal { .. }
    ));
    assert!(matches!(
        refuted(verifier.admissible(only(3, f64::NAN))).fault,
        Fault::InvalidEstimate { .. }
    ));
    assert!(matches!(
        refuted(verifier.dead_ends(only(1, f64::INFINITY))).fault,
        Fault::FalseDeadEnd { .. }
    ));
    verifier.zero_at_goals(only(1, 9.0)).assert_proven();
    verifier.dead_ends(only(1, 9.0)).assert_proven();
    verifier.admissible(only(3, f64::INFINITY)).assert_proven();
}

#[test]
fn rounding_is_forgiven_and_a_small_excess_is_not() {
    let line = problem::from_fn(
        1000_u32,
        |&left| left.checked_sub(1).map(|left| (left, 0.1)),
        |&left| left == 0,
    );
    let verifier = Verifier::new(&line);
    let per_step = |cost: f64| from_fn(move |&left: &u32| f64::from(left) * cost);
    verifier.admissible(per_step(0.1)).assert_proven();
    verifier.consistent(per_step(0.1)).assert_proven();
    assert_eq!(refuted(verifier.admissible(per_step(0.1 + 1e-12))).state, 1);
}

#[test]
fn blocked_steps_overflow_and_pairs_are_taken_as_a_search_takes_them() {
    let edges = [(0, 1, 200), (1, 2, 100), (0, 2, 250), (0, 3, 1), (3, 1, 200), (3, 2, u8::MAX)];
    let exact = from_fn(|&node: &u8| [250, 100, 0, u8::MAX][usize::from(node)]);
    Verifier::new(&graph(&edges, 2)).admissible(exact).assert_proven();

    let pairs = graph(&[(0, 1, (1_u8, 2_u8))], 1);
    let at_start = |estimate| from_fn(move |&node: &u8| if node == 0 { estimate } else { (0, 0) });
    Verifier::new(&pairs).admissible(at_start((0, 99))).assert_proven();
    assert_eq!(refuted(Verifier::new(&pairs).admissible(at_start((1, 3)))).state, 0);
}

#[test]
fn a_large_space_is_sampled_and_never_called_proven() {
    let goal = (300, 300);
    let problem = plane(goal);
    let verifier = Verifier::new(&problem).max_states(2000);
    // Samples are skipped only if the second limit leaves the first in force.
    let verifier = verifier.limits(Limits::new().max_expansions(500));
    let verifier = verifier.limits(Limits::new().memory_limit(1 << 30));
    let verdict = verifier.admissible(from_fn(scaled_manhattan(goal, 1)));
    assert!(matches!(verdict, Verdict::Sampled { states: 20.., skipped: 1.., .. }), "{verdict}");

    let found = refuted(verifier.admissible(from_fn(scaled_manhattan(goal, 2))));
    assert_eq!(scaled_manhattan(goal, 1)(&found.state), 1);
}

#[test]
fn a_guide_or_a_named_state_brings_a_far_goal_within_reach() {
    let goal = (300, 300);
    let (problem, manhattan) = (plane(goal), scaled_manhattan(goal, 1));
    let verifier =
        || Verifier::new(&problem).max_states(100).limits(Limits::new().max_expansions(1000));
    let lost = verifier().admissible(Zero);
    assert!(matches!(lost, Verdict::Unchecked(Obstacle::Stopped(Limit::Expansions))), "{lost}");
    verifier().also_from([goal]).admissible(Zero).assert_passed();

    let wrong_far_away = from_fn(|at: &(i32, i32)| manhattan(at) + u32::from(manhattan(at) > 500));
    let found = refuted(verifier().guide(from_fn(manhattan)).admissible(wrong_far_away));
    assert_eq!(manhattan(&found.state), 501);
}

#[test]
fn an_empty_check_never_passes() {
    let unsolvable = graph(&[(0, 1, 1)], 2);
    let verifier = Verifier::new(&unsolvable);
    for verdict in
        [verifier.admissible(Zero), verifier.dead_ends(Zero), verifier.zero_at_goals(Zero)]
    {
        assert_eq!(verdict.to_string(), "could not check: no goal was reached");
    }
    let problem = plane((1, 1));
    let blind = Verifier::new(&problem).max_states(0).samples(0);
    for verdict in [blind.admissible(Zero), blind.consistent(Zero), blind.problem()] {
        assert!(matches!(verdict, Verdict::Unchecked(Obstacle::NoStates)), "{verdict}");
    }
}

#[test]
fn samples_that_are_all_dead_ends_are_no_pass() {
    let goal = (900, 900);
    let (problem, manhattan) = (plane(goal), scaled_manhattan(goal, 1));
    let near_only = from_fn(|at: &(i32, i32)| if manhattan(at) < 3 { 0 } else { u32::MAX });
    let verifier = Verifier::new(&problem).max_states(100);
    let verdict = verifier.consistent(near_only);
    assert!(matches!(verdict, Verdict::Unchecked(Obstacle::OnlyDeadEnds)), "{verdict}");
    assert!(verdict.to_string().contains("`also_from`"), "{verdict}");
    assert_eq!(manhattan(&refuted(verifier.also_from([goal]).consistent(near_only)).state), 3);
}

#[test]
#[should_panic(expected = "not proven: no violation in")]
fn samples_are_no_proof() {
    Verifier::new(&plane((1, 1))).max_states(50).consistent(Zero).assert_proven();
}
