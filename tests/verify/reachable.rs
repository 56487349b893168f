use heurist::{
    Limits,
    heuristic::from_fn,
    problem,
    verify::{Verifier, reachable},
};
use proptest::test_runner::{TestError, TestRunner};

use crate::{common::seeded, plane};

#[test]
fn a_failure_shrinks_to_the_first_wrong_state_of_its_walk() {
    let line = problem::from_fn(0_u32, |&x| [(x + 1, 1)], |&x| x == 100);
    let run = |wrong: fn(u32) -> bool| {
        let heuristic = from_fn(|&x: &u32| 100 - x + u32::from(wrong(x)));
        TestRunner::new(seeded(64)).run(&reachable(&line, 90), |state| {
            Verifier::new(&line).admissible_at(heuristic, &state).prop_assert()
        })
    };
    assert_eq!(run(|_| false), Ok(()));
    let failure = run(|x| x == 3 || x > 50).unwrap_err();
    assert!(matches!(failure, TestError::Fail(_, 3)), "{failure}");
    assert!(failure.to_string().contains("true cost: 97"), "{failure}");
}

#[test]
fn a_test_that_can_check_nothing_does_not_pass() {
    let problem = plane((500, 500));
    let outcome = TestRunner::new(seeded(8)).run(&reachable(&problem, 5), |state| {
        let verifier = Verifier::new(&problem).limits(Limits::new().max_expansions(5));
        verifier.admissible_at(from_fn(|_: &(i32, i32)| 900), &state).prop_assert()
    });
    assert!(matches!(outcome, Err(TestError::Abort(_))), "{outcome:?}");
}
