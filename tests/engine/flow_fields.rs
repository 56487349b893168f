//! Flow fields against Bellman-Ford.

use heurist::{Limit, SearchError, flow_field};
use proptest::prelude::*;

use crate::{
    common::seeded,
    graph::{Graph, Place, graphs},
};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn each_state_has_its_cost_and_a_way_to_a_goal(graph in graphs(14, 9)) {
        let mut in_frames = flow_field(&graph).max_expansions(2);
        while in_frames.advance()?.is_some() {}
        let (field, dense) = (in_frames.field()?, flow_field(&graph).dense().field()?);
        prop_assert_eq!((field.limit(), dense.limit(), dense.cost(99)), (None, None, None));
        for (place, exact) in graph.costs_to_goal().into_iter().enumerate() {
            let exact = (exact < u32::MAX).then_some(exact);
            prop_assert_eq!((field.cost(&Place(place)), dense.cost(place)), (exact, exact));
            prop_assert_eq!(field.step(&Place(place)), dense.step(place));
            let (mut here, mut paid) = (place, 0);
            // Free cycles must not trap a unit.
            for _ in 0..graph.estimates.len() {
                let Some((&edge, next)) = field.step(&Place(here)) else { break };
                prop_assert_eq!((graph.edges[edge].0, graph.edges[edge].1), (here, next.0));
                (here, paid) = (next.0, paid + graph.edges[edge].2);
            }
            prop_assert_eq!(graph.goals.contains(&here).then_some(paid), exact);
        }
    }

    #[test]
    fn a_limited_field_is_exact_as_far_as_it_goes(graph in graphs(14, 9), most in 0..12_u32) {
        let exact = graph.costs_to_goal();
        let reaching = exact.iter().filter(|&&cost| cost < u32::MAX).count();
        let by_cost = flow_field(&graph).max_cost(most).field()?;
        prop_assert_eq!(by_cost.iter().count(), exact.iter().filter(|&&cost| cost <= most).count());
        let by_work = flow_field(&graph).max_expansions(most.into()).field()?;
        for (field, limit) in [(by_cost, Limit::Cost), (by_work, Limit::Expansions)] {
            prop_assert!(field.iter().all(|(place, cost, _)| cost == exact[place.0]));
            prop_assert!(field.iter().count() == reaching || field.limit() == Some(limit));
        }
    }
}

#[test]
fn a_state_is_not_left_out_in_silence_because_its_cost_overflows() {
    let there_and_back = Graph::lettered(&[("SG", 200_u8), ("GS", 200)]);
    assert_eq!(flow_field(&there_and_back).field().unwrap().iter().count(), 2);
    let too_far = Graph::lettered(&[("SG", 200_u8), ("AS", 200)]);
    assert!(matches!(flow_field(&too_far).field(), Err(SearchError::Overflow)));
}
