//! Checking and building heuristics.

use heurist::{
    Heuristic, Limits, astar,
    heuristic::{self, Zero, sum_of},
    precomputed::{
        BuildError, Builder, FileError, Landmarks, LostStep, PatternDatabase, Placements, Subsets,
        Towards,
    },
    verify::{Obstacle, Verdict, Verifier},
};

use crate::engine::{Left, Stairs};

fn sendable<T: Send>(value: T) -> T {
    value
}

#[test]
fn a_verifier_has_every_check() {
    let verifier = Verifier::new(&Stairs).max_states(99).samples(9).seed(1).limits(Limits::new());
    let verifier = sendable(verifier.guide(Zero).also_from([0]));
    let verdicts = [
        verifier.admissible(Left),
        verifier.consistent(Left),
        verifier.zero_at_goals(Left),
        verifier.incremental(Left),
        verifier.problem(),
        verifier.steps(),
        verifier.hashing(),
        verifier.indexed(),
        verifier.reversible(),
        verifier.in_place(),
        verifier.dominance(),
    ];
    verdicts.iter().for_each(Verdict::assert_proven);
    assert!(verifier.admissible_at(Left, &3).passed());
    assert!(verifier.dead_ends(heuristic::from_fn(|_: &i8| u32::MAX)).counterexample().is_some());

    let comparison = verifier.compare(&[("left", &Left), ("zero", &Zero)]).unwrap();
    assert_eq!((comparison.heuristics().len(), comparison.is_exhaustive()), (2, true));
}

#[test]
fn a_builder_makes_tables_and_landmarks() -> Result<(), BuildError> {
    let folder = tempfile::tempdir().unwrap();
    let builder =
        Builder::new().limits(Limits::new()).parallel().cache(folder.path()).on_event(|_| {});
    let exact = || builder.projection(&Stairs, |&at| at);
    let table = builder.pattern_database("stairs", exact()?)?;
    assert_eq!((table.name(), table.distance(&0)), ("stairs", 10));
    assert_eq!(sum_of([&table]).estimate(&Stairs, &3), 5);

    let path = folder.path().join("copy");
    table.save(&path).unwrap();
    let loaded: Result<_, FileError> = PatternDatabase::load("stairs", exact()?, &path);
    assert_eq!(loaded.unwrap().distances(), table.distances());

    let landmarks: Landmarks<i8, u32> = builder.landmarks("stairs", &Stairs, 2)?;
    assert_eq!(astar(&Stairs, landmarks.towards([6])).run().unwrap().cost(), Some(10));
    let owning = Towards::new(std::sync::Arc::new(landmarks), [6]);
    let search = std::thread::spawn(|| astar(Box::new(Stairs), owning).run());
    assert_eq!(search.join().unwrap().unwrap().cost(), Some(10));
    assert_eq!(
        (Placements::new(4, 2).unwrap().count(), Subsets::new(4, 2).unwrap().count()),
        (12, 6)
    );
    Ok(())
}

#[test]
fn a_projection_that_loses_a_step_is_refused() -> Result<(), BuildError> {
    let countdown =
        heurist::problem::from_fn(9_u8, |&n| (n > 0).then(|| (n - 1, 1_u32)), |&n| n == 0)
            .reversible([0], |&n| (n < 9).then(|| (n + 1, 1)));
    let builder = Builder::new();
    let built = builder.pattern_database("even", builder.projection(&countdown, |n| n / 2 * 2)?);
    let Err(BuildError::LostStep(lost)) = built else { panic!("the table is unsound") };
    assert_eq!(LostStep::find(&lost, &countdown), Some((2, (), 1)));
    Ok(())
}

#[test]
fn a_sample_of_dead_ends_shows_nothing() {
    let endless = heurist::problem::from_fn(0_u32, |&n| [(n + 1, 1)], |_| false);
    let verdict =
        Verifier::new(&endless).max_states(9).consistent(heuristic::from_fn(|_: &u32| u32::MAX));
    assert!(matches!(verdict, Verdict::Unchecked(Obstacle::OnlyDeadEnds)), "{verdict}");
}
