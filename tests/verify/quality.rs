use heurist::{
    Limit, Limits,
    heuristic::{Zero, from_fn},
    verify::Verifier,
};

use crate::{graph, plane};

#[test]
fn the_table_shows_shares_faults_expansions_and_dominance() {
    let problem = graph(&[(0, 1, 2), (1, 2, 2), (0, 3, 1), (3, 2, 8)], 2);
    let table = |estimates: [u32; 4]| from_fn(move |&node: &u8| estimates[usize::from(node)]);
    let (half, exact, uneven) = (table([2, 1, 0, 4]), table([4, 2, 0, 8]), table([0, 3, 0, 0]));
    let comparison = Verifier::new(&problem)
        .compare(&[("zero", &Zero), ("half", &half), ("exact", &exact), ("uneven", &uneven)])
        .unwrap();
    assert_eq!(
        comparison.to_string(),
        "\
heuristic   share  too high  A* expands   dominates
zero         0.0%         0           3   -
half        50.0%         0           2   zero
exact      100.0%         0           2   zero, half
uneven      50.0%         1           3   zero
on all 4 states"
    );
}

#[test]
fn a_stopped_search_and_sampling_are_owned_up_to() {
    let problem = plane((50, 0));
    let across = from_fn(|at: &(i32, i32)| at.0.abs_diff(50));
    let verifier =
        Verifier::new(&problem).max_states(500).limits(Limits::new().max_expansions(200));
    let comparison = verifier.compare(&[("zero", &Zero), ("across", &across)]).unwrap();
    let limits: Vec<_> = comparison.heuristics().iter().map(|row| row.limit).collect();
    assert_eq!(limits, [Some(Limit::Expansions), None]);
    assert!(!comparison.is_exhaustive() && comparison.to_string().contains("500+"));
}
