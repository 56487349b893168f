use crate::common::example;

#[test]
fn the_example_refutes_one_heuristic_proves_two_and_solves() {
    let printed = example("pancakes").run().success().stdout;
    assert!(printed.starts_with("misplaced: refuted on "), "{printed}");
    assert_eq!(printed.matches("proven on all 362880 states").count(), 2, "{printed}");
    assert!(
        printed.contains("gaps, table") && printed.contains("sorted by the flips"),
        "{printed}"
    );
}
