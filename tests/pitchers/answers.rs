use std::time::Duration;

use heurist::{
    Heuristic, Limit, Limits, Outcome, Problem, astar,
    domains::pitchers::{Action, Estimate, Pitchers, Solver, Vessel},
    verify::Verifier,
};
use proptest::{collection::vec, prelude::*};

use crate::{common::seeded, reference};

fn instance(capacities: &[u64], target: u64) -> Pitchers {
    Pitchers::new(capacities.iter().copied(), target).unwrap()
}

/// The solver's answer, once its plan has been replayed and its expansions counted.
#[track_caller]
fn checked(capacities: &[u64], target: u64) -> Option<u64> {
    let pitchers = instance(capacities, target);
    let answer = Solver::new().solve(&pitchers, &Limits::new()).unwrap();
    let Some(steps) = answer.cost() else {
        assert_eq!(answer.outcome(), Outcome::Unsolvable);
        return None;
    };
    assert!(
        answer.is_optimal() && answer.stats().expanded <= steps,
        "{pitchers}: {:?}",
        answer.stats()
    );
    assert_eq!(answer.actions().len() as u64, steps);
    if steps < 10_000 {
        assert_eq!(reference::replay(capacities, answer.actions()), target.into());
    } else {
        let mut water = pitchers.start();
        assert!(answer.actions().iter().all(|&action| pitchers.apply(&mut water, action)));
        assert_eq!(water.tank(), target.into());
    }
    Some(steps)
}

/// Up to `count` capacities of up to `most`: scattered, close, repeated, or near multiples of one.
fn awkward(count: usize, most: u64) -> impl Strategy<Value = Vec<u64>> {
    let clustered = (vec(1..=most, 1..4), 0..12_u64, vec(any::<(usize, u64)>(), 1..=count));
    let clustered = clustered.prop_map(|(centres, spread, picks)| {
        let near = |(centre, by): (usize, u64)| {
            centres[centre % centres.len()].saturating_sub(by % (spread + 1))
        };
        picks.into_iter().map(|pick| near(pick).max(1)).collect()
    });
    let multiples =
        (1..=most / 10, vec((1..10_u64, 0..2_u64), 1..=count)).prop_map(|(unit, picks)| {
            picks.into_iter().map(|(times, off)| unit * times + off).collect()
        });
    prop_oneof![vec(1..=most, 1..=count), clustered, multiples]
}

#[test]
fn the_known_answers() {
    let known: [(&[u64], u64, Option<u64>); 8] = [
        (&[1, 4, 10, 15, 22], 181, Some(19)),
        (&[2, 5, 6, 72], 143, Some(7)),
        (&[3, 6], 2, None),
        (&[2], 143, None),
        (&[2, 3, 5, 19, 121, 852], 11443, Some(36)),
        (&[13, 10], 5, Some(21)),
        (&[24, 23, 23], 11, Some(42)),
        (&[3, 5], 0, Some(0)),
    ];
    for (capacities, target, steps) in known {
        assert_eq!(checked(capacities, target), steps);
        let solved = Solver::new().solve(&instance(capacities, target), &Limits::new()).unwrap();
        assert_eq!(solved.stats().expanded, steps.unwrap_or(0), "A* should do all of it");
        let plain = astar(&instance(capacities, target), Estimate::Exact).run().unwrap();
        assert_eq!((plain.cost(), plain.stats().expanded), (steps, steps.unwrap_or(0)));
    }
}

#[test]
fn long_plans_and_huge_capacities() {
    const HUGE: u64 = Pitchers::MAX_AMOUNT;
    assert_eq!(checked(&[1; 12], 1_000_000), Some(2_000_000));
    assert_eq!(checked(&[HUGE, HUGE - 1], 1_000_000), Some(3_999_999));
    assert_eq!(checked(&[HUGE, 3, 5], 1_000_000), Some(400_000));
    let close: Vec<u64> = (0..12).map(|below| HUGE - below).collect();
    assert_eq!(checked(&close, 11 * 90_000), Some(4 * 90_000 - 1));
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn small_instances_agree_with_exhaustive_search(capacities in vec(1..14_u64, 1..=3)) {
        const DEPTH: u64 = 12;
        let fewest = reference::exhaustive(&capacities, DEPTH);
        for target in 0..40 {
            let steps = checked(&capacities, target).filter(|&steps| steps <= DEPTH);
            prop_assert_eq!(steps, fewest.get(&target.into()).copied(), "target {}", target);
        }
    }

    #[test]
    fn middling_capacities_agree_with_a_table(capacities in awkward(12, 1500), targets in vec(0..20_000_usize, 25)) {
        let table = reference::tabulated(&capacities, 20_000);
        for target in targets.into_iter().flat_map(|target| [target, target / 30]) {
            let steps = instance(&capacities, target as u64).fewest_steps(&Limits::new());
            prop_assert_eq!(steps, Ok(table[target]), "target {}", target);
        }
    }

    #[test]
    fn huge_capacities_agree_with_enumeration(
        capacities in (3..17_u32).prop_flat_map(|digits| awkward(8, 10_u64.pow(digits))),
        loads in vec(-2..=2_i64, 8),
    ) {
        let sum: i64 = capacities.iter().zip(loads).map(|(&capacity, loads)| capacity as i64 * loads).sum();
        let steps = checked(&capacities, sum.unsigned_abs());
        prop_assert_eq!(steps, reference::enumerated(&capacities, sum.unsigned_abs(), steps.unwrap()));
    }

    #[test]
    fn expansions_never_pass_the_length_of_the_plan(
        capacities in (1..7_u32).prop_flat_map(|digits| awkward(12, 10_u64.pow(digits))),
        target in prop_oneof![0..1000_u64, 0..=1_000_000_u64],
    ) {
        let steps = instance(&capacities, target).fewest_steps(&Limits::new());
        prop_assert_eq!(Ok(checked(&capacities, target)), steps);
    }
}

#[test]
fn the_heuristics_are_admissible_and_the_exact_one_is_exact() {
    let generated =
        (0..).map(|seed| Pitchers::generate(1 + seed as usize % 3, 9, 25, seed).unwrap());
    for pitchers in
        generated.filter(|pitchers| pitchers.is_solvable() && pitchers.target() > 0).take(9)
    {
        let verifier = Verifier::new(&pitchers).max_states(400).samples(25);
        verifier.problem().assert_passed();
        for estimate in [Estimate::Volume, Estimate::Exact] {
            verifier.admissible(estimate).assert_passed();
        }
        verifier.consistent(Estimate::Exact).assert_passed();
        let comparison = verifier.compare(&[("exact", &Estimate::Exact)]).unwrap();
        assert_eq!(comparison.heuristics()[0].mean_share, Some(1.0), "{pitchers}");
    }
}

#[test]
fn too_many_partly_full_pitchers_fall_back_on_the_volume() {
    let pitchers = instance(&[10, 10, 10, 10, 10, 10, 10, 10, 10, 3], 1000);
    let mut water = pitchers.start();
    for number in 0..9 {
        pitchers.apply(&mut water, Action::Fill(9));
        pitchers.apply(&mut water, Action::Pour(Vessel::Pitcher(9), Vessel::Pitcher(number)));
    }
    assert_eq!(Estimate::Exact.estimate(&pitchers, &water), 100 + 98);
    assert!(!pitchers.apply(&mut water, Action::Fill(10)));
}

#[test]
fn a_limit_gives_a_bound_and_no_plan() {
    let pitchers = instance(&[3, 5], 1_000_000);
    for (limits, limit) in [
        (Limits::new().memory_limit(1 << 20), Limit::Memory),
        (Limits::new().max_expansions(1), Limit::Expansions),
        (Limits::new().time_limit(Duration::ZERO), Limit::Time),
    ] {
        let answer = Solver::new().solve(&pitchers, &limits).unwrap();
        assert_eq!((answer.outcome(), answer.lower_bound()), (Outcome::Stopped(limit), 400_000));
        assert!(answer.actions().is_empty());
    }
    assert_eq!(instance(&[1], Pitchers::MAX_AMOUNT).fewest_steps(&Limits::new()), Err(Limit::Cost));
}
