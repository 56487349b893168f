//! Every pruning against plain uniform-cost search.

use heurist::{
    Limits, Outcome,
    domains::matrix::{Grid, PlanCost, Strategy, gen_grid},
    ucs,
};

use crate::{effort, grids, reference};

fn assert_optimum(grid: &Grid, optimum: Option<PlanCost>) {
    for strategy in [Strategy::Anytime, Strategy::AStar1, Strategy::AStar2] {
        let answer = grid.solve(strategy, &Limits::new()).unwrap();
        assert_eq!((answer.cost(), answer.limit()), (optimum, None), "{strategy} on {grid}");
        if let Some(cost) = optimum {
            assert!(answer.is_optimal(), "{strategy} on {grid}");
            assert_eq!(reference::cost_of(grid, answer.actions()), cost);
        }
    }
}

#[test]
fn optima_equal_those_of_an_independent_search() {
    for grid in (0..60 * effort()).map(|seed| grids::small(seed, 8)) {
        let optimum = reference::optimum(&grid);
        assert_eq!(ucs(&grid).run().unwrap().cost(), optimum, "{grid}");
        assert_optimum(&grid, optimum);
    }
}

#[test]
fn optima_equal_those_of_uniform_cost_search_on_single_actions() {
    let mut compared = 0;
    for grid in (0..300 * effort()).map(|seed| grids::small(seed, 12 + seed as usize % 14)) {
        let plain = ucs(&grid).max_expansions(5000).run().unwrap();
        if plain.limit().is_none() {
            assert_optimum(&grid, plain.cost());
            compared += 1;
        }
    }
    assert!(compared > 200, "only {compared} grids were compared");
}

/// A* uses neither the cost bounds nor the lazy kills that the anytime solver rests on.
#[test]
fn the_anytime_solver_agrees_with_astar_on_full_size_grids() {
    let mut compared = 0;
    for grid in (0..12 * effort()).map(gen_grid) {
        let astar = grid.solve(Strategy::AStar1, &Limits::new().max_expansions(200)).unwrap();
        let anytime = grid.solve(Strategy::Anytime, &Limits::new().max_expansions(500)).unwrap();
        for (one, other) in [(&astar, &anytime), (&anytime, &astar)] {
            assert!(one.cost().is_none_or(|cost| cost >= other.lower_bound()), "{grid}");
        }
        compared += u32::from(astar.outcome() == Outcome::Solved && anytime.is_optimal());
    }
    assert!(compared >= 5, "only {compared} grids were compared");
}

#[test]
fn waiting_for_a_hostage_to_turn_respects_the_parity_of_pacing() {
    for damage in 90..100 {
        let grid = format!("1,4;0;0,0;0,3;0,2;;;0,1,{damage}").parse().unwrap();
        assert_optimum(&grid, reference::optimum(&grid));
    }
}
