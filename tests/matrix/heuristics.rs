//! The heuristics and the dominance relation, against exact costs.

use heurist::{
    Heuristic, Problem,
    domains::matrix::{Estimate, Estimator, Grid, PlanCost, State},
    heuristic,
    verify::{VerdictOf, Verifier},
};

use crate::grids;

/// Asserts that no verdict refutes, and that enough of them are proofs for that to mean something.
fn assert_holds(check: impl Fn(&Grid, Verifier<'_, Grid>) -> VerdictOf<Grid>, least_proofs: usize) {
    let mut proofs = 0;
    for grid in (0..40).map(|seed| grids::small(seed, 7 + seed as usize % 4)) {
        let verdict = check(&grid, Verifier::new(&grid).max_states(4000).samples(0));
        assert!(verdict.counterexample().is_none(), "{grid}: {verdict:?}");
        proofs += usize::from(verdict.is_proven());
    }
    assert!(proofs >= least_proofs, "only {proofs} grids were checked in full");
}

#[test]
fn deadlines_is_admissible() {
    assert_holds(|grid, it| it.admissible(Estimator::new(grid, Estimate::Deadlines)), 11);
}

#[test]
fn routes_is_admissible() {
    assert_holds(|grid, it| it.admissible(Estimator::new(grid, Estimate::Routes)), 11);
}

#[test]
fn the_greedy_estimates_are_zero_at_goals_and_see_no_false_dead_end() {
    assert_holds(|grid, it| it.zero_at_goals(Estimator::new(grid, Estimate::Workload)), 11);
    assert_holds(|grid, it| it.dead_ends(Estimator::new(grid, Estimate::Strain)), 11);
}

#[test]
fn the_dominance_relation_is_sound() {
    assert_holds(|_, verifier| verifier.dominance(), 3);
}

#[test]
fn routes_sees_what_deadlines_does_not() {
    let at_start = |text: &str, estimate| {
        let grid: Grid = text.parse().unwrap();
        Estimator::new(&grid, estimate).estimate(&grid, &grid.start())
    };
    let either_but_not_both = "1,7;1;0,2;0,3;;;;0,0,84,0,6,80";
    assert_eq!(at_start(either_but_not_both, Estimate::Deadlines), (0, 0));
    assert_eq!(at_start(either_but_not_both, Estimate::Routes), (1, 0));
    let out_of_reach_and_walled_in = "1,6;1;0,0;0,1;0,2,0,3;;;0,5,98";
    assert_eq!(at_start(out_of_reach_and_walled_in, Estimate::Deadlines), (1, 3));
}

#[test]
fn verify_catches_a_manhattan_distance_that_ignores_pads() {
    let manhattan = |grid: &Grid, state: &State| -> PlanCost {
        let steps = |a: (usize, usize), b: (usize, usize)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1);
        let is_lost = |&(place, ticks): &(_, usize)| {
            steps(state.neo(grid), place) + 1 + steps(place, grid.booth()) >= ticks
        };
        (state.waiting(grid).filter(is_lost).count() as u32, 0)
    };
    let verdict = |pads: &str| {
        let grid: Grid = format!("1,9;1;0,1;0,0;;;{pads};0,8,80").parse().unwrap();
        Verifier::new(&grid).admissible(heuristic::from_fn(|state: &State| manhattan(&grid, state)))
    };
    verdict("").assert_proven();
    assert!(verdict("0,2,0,7,0,7,0,2").counterexample().is_some());
}
