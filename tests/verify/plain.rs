use std::{
    cell::Cell,
    hash::{Hash, Hasher},
};

use heurist::{
    heuristic::Zero,
    problem,
    verify::{Fault, Obstacle, Verdict, Verifier},
};

use crate::{graph, refuted};

/// A state whose `Eq` ignores the fuel, and whose `Hash` does so unless `HASHES_FUEL`.
#[derive(Clone, Copy, Debug)]
struct Car<const HASHES_FUEL: bool> {
    place: u8,
    fuel: u8,
}

impl<const HASHES_FUEL: bool> PartialEq for Car<HASHES_FUEL> {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
    }
}

impl<const HASHES_FUEL: bool> Eq for Car<HASHES_FUEL> {}

impl<const HASHES_FUEL: bool> Hash for Car<HASHES_FUEL> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.place, HASHES_FUEL.then_some(self.fuel)).hash(hasher);
    }
}

fn fault_of_driving<const HASHES_FUEL: bool>() -> Fault<Car<HASHES_FUEL>, (), u32> {
    let drive = |car: &Car<HASHES_FUEL>| {
        car.fuel.checked_sub(1).map(|fuel| (Car { place: (car.place + 1) % 3, fuel }, 1))
    };
    let problem = problem::from_fn(Car { place: 0, fuel: 3 }, drive, |_| false);
    refuted(Verifier::new(&problem).problem()).fault
}

#[test]
fn eq_and_hash_must_agree_and_miss_nothing() {
    assert!(matches!(fault_of_driving::<true>(), Fault::HashMismatch { .. }));
    assert!(matches!(fault_of_driving::<false>(), Fault::EqualButUnlike { .. }));
}

#[test]
fn a_sound_problem_is_proven_as_far_as_pairs_were_compared() {
    let ring = |size: u32| problem::from_fn(0, move |&at| [((at + 1) % size, 1)], |_| false);
    Verifier::new(&ring(100)).problem().assert_proven();
    Verifier::new(&ring(5000)).steps().assert_proven();
    assert_eq!(Verifier::new(&ring(5000)).problem().to_string(), "no violation in 4096 samples");
}

#[test]
fn steps_may_change_their_order_but_nothing_else() {
    let calls = Cell::new(0);
    let flip = || calls.replace(calls.get() + 1) % 2;
    let shuffled = |_: &u32| if flip() == 0 { [(0, 1), (1, 2)] } else { [(1, 2), (0, 1)] };
    Verifier::new(&problem::from_fn(0, shuffled, |_| false)).steps().assert_proven();

    let fickle = problem::from_fn(0, |_| [(0, flip())], |_| false);
    assert_eq!(refuted(Verifier::new(&fickle).steps()).fault, Fault::Nondeterministic);
}

#[test]
fn an_invalid_cost_is_a_counterexample_and_stops_other_checks() {
    for cost in [-1.0, f64::NAN] {
        let edges = [(0, 1, 1.0), (1, 2, cost)];
        let problem = graph(&edges, 2);
        let verifier = Verifier::new(&problem);
        let found = refuted(verifier.problem());
        assert!(matches!((found.state, found.fault), (1, Fault::InvalidCost { action: 1, .. })));
        assert!(matches!(verifier.admissible(Zero), Verdict::Unchecked(Obstacle::Broken(_))));
    }
}

#[test]
fn a_failing_successor_function_leaves_the_check_unmade() {
    let problem = problem::try_from_fn(0, |_| "x".parse().map(|next: u8| [(next, 1)]), |_| false);
    let verdict = Verifier::new(&problem).problem();
    assert_eq!(verdict.to_string(), "could not check: the successor function failed");
}
