//! Dominance pruning and the reversed problem.

use heurist::{
    problem::{Dominance, Reversed},
    *,
};
use proptest::prelude::*;

use crate::{
    common::seeded,
    graph::{Place, graphs},
    grid::{Cell, Grid, noise},
};

/// A trip over a grid in which each cell also burns fuel.
struct Trip(Grid<u32>, u32);

impl Problem for Trip {
    type State = (Cell, u32);
    type Action = ();
    type Cost = u32;

    fn start(&self) -> (Cell, u32) {
        ((0, 0), self.1)
    }

    fn is_goal(&self, (cell, _): &(Cell, u32)) -> bool {
        self.0.is_goal(cell)
    }

    fn successors(&self, (cell, fuel): &(Cell, u32), mut visit: impl FnMut((), (Cell, u32), u32)) {
        self.0.successors(cell, |_, (x, y), cost| {
            if let Some(left) = fuel.checked_sub(noise((y + 99, x)) % 8) {
                visit((), ((x, y), left), cost);
            }
        });
    }
}

impl Dominance for Trip {
    type Key = Cell;

    fn key(&self, state: &(Cell, u32)) -> Cell {
        state.0
    }

    fn dominates(&self, better: &(Cell, u32), worse: &(Cell, u32)) -> bool {
        better.1 >= worse.1
    }
}

#[test]
fn dominance_keeps_the_optimum_and_saves_work() {
    let (mut plain_work, mut pruned_work, mut solved) = (0, 0, 0);
    for (side, fuel) in (2..22).flat_map(|side| (2..9).map(move |share| (side, side * share))) {
        let trip = Trip(Grid::hilly(side), fuel as u32);
        let (plain, pruned) = (ucs(&trip).run().unwrap(), ucs(&trip).dominance().run().unwrap());
        assert_eq!((pruned.cost(), pruned.outcome()), (plain.cost(), plain.outcome()));
        // Here newer states often dominate older ones, which the order of `ucs` makes rare.
        let diving = dfs(&trip)
            .dominance()
            .max_cost(plain.cost().unwrap_or(u32::MAX))
            .max_expansions(10_000)
            .run()
            .unwrap();
        assert!(diving.limit() == Some(Limit::Expansions) || diving.cost() == plain.cost());
        plain_work += plain.stats().expanded;
        pruned_work += pruned.stats().expanded;
        solved += usize::from(plain.is_optimal());
    }
    assert!(solved > 40 && pruned_work * 2 < plain_work, "{solved} {pruned_work} {plain_work}");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn distances_in_the_reversed_problem_are_the_remaining_costs(graph in graphs(12, 9)) {
        let reversed = Reversed::new(&graph);
        let map = ucs(&reversed).distances().unwrap();
        for (place, cost) in graph.costs_to_goal().into_iter().enumerate() {
            prop_assert_eq!(map.cost(&Place(place)).unwrap_or(u32::MAX), cost);
        }
        prop_assert_eq!(ucs(&reversed).run().unwrap().cost(), graph.optimum());
    }
}
