//! A projection that hides a step gives no table.

use heurist::{
    Heuristic, Limits, Problem,
    precomputed::{BuildError, Builder, LostStep},
    problem::Reversible,
};
use proptest::prelude::*;

use crate::graph::{Graph, graphs};

/// The peg of each of twelve discs, from the smallest.
type Pegs = [u8; 12];

/// The towers of Hanoi with this many pegs, from peg 1 to peg 0.
struct Hanoi(u8);

impl Problem for Hanoi {
    type State = Pegs;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> Pegs {
        [1; 12]
    }

    fn is_goal(&self, pegs: &Pegs) -> bool {
        *pegs == [0; 12]
    }

    fn successors(&self, pegs: &Pegs, mut visit: impl FnMut((), Pegs, u32)) {
        // A bit for each peg that holds a smaller disc.
        let mut covered = 0;
        for (disc, &from) in pegs.iter().enumerate() {
            if covered >> from & 1 == 0 {
                covered |= 1 << from;
                for to in (0..self.0).filter(|to| covered >> to & 1 == 0) {
                    let mut next = *pegs;
                    next[disc] = to;
                    visit((), next, 1);
                }
            }
        }
    }
}

impl Reversible for Hanoi {
    fn goals(&self, mut visit: impl FnMut(Pegs)) {
        visit([0; 12]);
    }

    fn predecessors(&self, pegs: &Pegs, visit: impl FnMut((), Pegs, u32)) {
        self.successors(pegs, visit);
    }
}

/// The start's estimate with the `small` smallest discs put on the goal peg.
fn build(hanoi: &Hanoi, small: usize, limits: Limits) -> Result<u32, BuildError> {
    let builder = Builder::new().limits(limits);
    let projection = builder.projection(hanoi, |&(mut pegs)| {
        pegs[..small].fill(0);
        pegs
    });
    Ok(builder.pattern_database("", projection?)?.estimate(hanoi, &hanoi.start()))
}

#[track_caller]
fn lost<T: std::fmt::Debug>(built: Result<T, BuildError>) -> LostStep {
    match built {
        Err(BuildError::LostStep(lost)) => lost,
        other => panic!("expected a lost step, but got {other:?}"),
    }
}

#[test]
fn small_discs_on_the_goal_peg_hide_the_moves_of_the_next() {
    for (pegs, small) in [(4, 1), (4, 3), (4, 7), (3, 9)] {
        let hanoi = Hanoi(pegs);
        let lost = lost(build(&hanoi, small, Limits::new()));
        let (from, (), to) = lost.find(&hanoi).unwrap();
        let moved: Vec<_> = (0..12).filter(|&disc| from[disc] != to[disc]).collect();
        assert_eq!(moved, [small]);
        let message = BuildError::LostStep(lost).to_string();
        assert!(message.contains(&format!("{from:?}` to `12 {to:?}")), "{message}");
    }
}

#[test]
fn the_check_makes_no_sound_build_pass_its_limits() {
    let limits = Limits::new().max_expansions(100).memory_limit(50_000);
    let builder = Builder::new().limits(limits.clone());
    let line = Graph::line(20_000, 1_u32);
    let projection = builder.projection(&line, |&node| node.min(50)).unwrap();
    assert_eq!(builder.pattern_database("", projection).unwrap().distance(&999), 50);
    lost(build(&Hanoi(4), 3, limits));
}

#[test]
fn a_step_that_the_projection_makes_costlier_is_lost_unless_it_is_charged_less() {
    // Node 2 is projected to node 1, and the step into it from node 3 to a costlier one.
    let graph = Graph::new(4, [(1, 0, 1_u32), (2, 0, 1), (3, 1, 9), (3, 2, 4)]);
    let builder = Builder::new();
    let projection = || builder.projection(&graph, |&node| [0, 1, 1, 3][node]).unwrap();
    assert_eq!(lost(builder.pattern_database("", projection())).find(&graph), Some((3, (), 2)));
    let capped = projection().with_costs(|_, _, cost| cost.min(2));
    assert_eq!(builder.pattern_database("", capped).unwrap().distance(&3), 3);
}

proptest! {
    #![proptest_config(crate::common::seeded(256))]

    #[test]
    fn a_small_table_is_built_only_if_it_is_admissible(graph in graphs(), classes in 1..24_usize) {
        let projection = Builder::new().projection(&graph, |node| node % classes).unwrap();
        match Builder::new().pattern_database("", projection) {
            Ok(table) => {
                let costs = graph.distances_to(&graph.goals);
                prop_assert!(costs.iter().enumerate().all(|(node, &cost)| table.distance(&node) <= cost));
            }
            built => {
                let (from, (), to) = lost(built).find(&graph).unwrap();
                prop_assert!(graph.out_of[from].iter().any(|arc| arc.0 == to) && to >= classes);
            }
        }
    }
}
