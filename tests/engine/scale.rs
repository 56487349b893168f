//! Ten times the problem takes about ten times the work.

use heurist::*;

use crate::{
    catalogue::algorithms,
    shapes::{BOTH_WAYS, Length, Shape, work_of},
};

/// Each shape with some 1,000 states, and with ten times as many.
const SIZES: [[Shape; 2]; 3] = [
    [Shape::Line(1000), Shape::Line(10_000)],
    [Shape::Star(1000), Shape::Star(10_000)],
    [Shape::Square(32), Shape::Square(101)],
];

/// The factor leaves room for sorting, and for tables that have just grown.
fn assert_linear(name: &str, [small, large]: [u64; 2]) {
    assert!(small > 0 && large <= 16 * small, "{name}: {small}, then {large}");
}

#[test]
fn searches_are_linear_in_one_run_and_one_expansion_at_a_time() {
    for (shapes, slice) in SIZES.iter().flat_map(|shapes| [(shapes, u64::MAX), (shapes, 1)]) {
        let [small, large] =
            shapes.each_ref().map(|shape| algorithms(shape, BOTH_WAYS, Length::INFINITY));
        // Iterative deepening repeats its work for each depth, as its documentation says.
        for entries in
            small.into_iter().zip(large).filter(|(entry, _)| !entry.name.starts_with("iddfs"))
        {
            let name = format!("{} on {:?} by {slice}", entries.0.name, shapes[0]);
            let work = <[_; 2]>::from(entries).map(|mut entry| {
                let (report, work) = work_of(|| {
                    while entry.advance(Limits::new().max_expansions(slice)).is_some() {}
                    entry.run()
                });
                assert_eq!(report.outcome(), Outcome::Solved, "{name}");
                work
            });
            assert_linear(&name, work);
        }
    }
}

#[test]
fn traversals_distances_and_counts_are_linear() {
    type Job = fn(&Shape) -> bool;
    let jobs: [(&str, Job); 4] = [
        ("bfs", |shape| bfs(shape).traverse().count() >= 1000),
        ("dfs", |shape| dfs(shape).traverse().count() >= 1000),
        ("distances", |shape| ucs(shape).distances().unwrap().iter().count() >= 1000),
        ("count", |shape| {
            let mut search = all_optimal(shape, BOTH_WAYS[0]);
            search.run().unwrap().is_optimal() && search.solution_count() != Some(0)
        }),
    ];
    for ((name, job), shapes) in jobs.iter().flat_map(|job| SIZES.map(|shapes| (job, shapes))) {
        let results = shapes.map(|shape| work_of(|| job(&shape)));
        assert!(results.iter().all(|&(is_right, _)| is_right), "{name}");
        assert_linear(name, results.map(|(_, work)| work));
    }
}

#[test]
fn k_shortest_is_linear_in_k() {
    let work = [1000, 10_000].map(|k| {
        let mut search = k_shortest(&Shape::Square(6), BOTH_WAYS[0], k);
        let (_, work) = work_of(|| search.advance().unwrap());
        assert_eq!(search.solutions().len(), k);
        work
    });
    // Later plans are longer, and each takes a search for each of its steps.
    assert!(work[1] <= 20 * work[0], "{work:?}");
}
