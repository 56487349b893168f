//! Grids on which Neo's health decides whether there is a plan at all.

use heurist::{
    CancelToken, Limits, Outcome,
    domains::matrix::{Grid, Strategy, gen_grid, gen_grid_with_density},
    ucs,
};

use crate::{effort, grids, reference};

#[test]
fn grids_that_need_too_many_kills_are_proven_unsolvable() {
    for seed in [12088, 13809, 1019, 2929].into_iter().take(effort() as usize) {
        let answer = gen_grid(seed).solve(Strategy::Anytime, &Limits::new().max_expansions(6000));
        assert_eq!(answer.unwrap().outcome(), Outcome::Unsolvable, "seed {seed}");
    }
}

#[test]
fn grids_that_leave_no_health_to_spare_get_a_plan() {
    for seed in [13070, 3344, 4457, 14210, 124_915, 127_801].into_iter().take(effort() as usize) {
        let (grid, token) = (gen_grid(seed), CancelToken::new());
        let limits = Limits::new().max_expansions(6000).cancel_token(token.clone());
        let answer = grid.solve_anytime(&limits, |_| token.cancel()).unwrap();
        assert_eq!(answer.cost(), Some(reference::cost_of(&grid, answer.actions())), "seed {seed}");
    }
}

#[test]
fn answers_on_small_crowded_grids_equal_those_of_uniform_cost_search() {
    let (mut solvable, mut unsolvable) = (0, 0);
    let crowded = |seed| gen_grid_with_density(seed, 0.9 + 0.1 * (seed % 2) as f64).unwrap();
    let is_small = |grid: &Grid| {
        grid.rows() * grid.columns() <= 100 && grid.hostages().len() <= 4 && grid.pills().len() <= 2
    };
    for grid in (0..1000 * effort()).map(crowded).filter(is_small) {
        let plain = ucs(&grid).dominance().max_expansions(30_000).run().unwrap();
        if plain.limit().is_none() {
            let answer = grid.solve(Strategy::Anytime, &Limits::new()).unwrap();
            assert_eq!((answer.cost(), answer.limit()), (plain.cost(), None), "{grid}");
            *if plain.cost().is_some() { &mut solvable } else { &mut unsolvable } += 1;
        }
    }
    assert!(solvable > 5 && unsolvable > 5, "{solvable} solvable and {unsolvable} not");
}

#[test]
fn a_density_changes_only_the_agents() {
    for seed in 0..50 {
        let [none, half, all] = [0.0, 0.5, 1.0].map(|it| gen_grid_with_density(seed, it).unwrap());
        let others = 2 + all.hostages().len() + all.pills().len() + all.pads().len();
        let free = all.rows() * all.columns() - others;
        assert_eq!([&none, &half, &all].map(|it| it.agents().len()), [0, free.div_ceil(2), free]);
        assert!(all.agents().take(gen_grid(seed).agents().len()).eq(gen_grid(seed).agents()));
        assert!(all.hostages().eq(gen_grid(seed).hostages()) && all.pads().eq(none.pads()));
        assert_eq!(all.to_string().parse(), Ok(all));
    }
    for density in [-0.1, 90.0, f64::NAN] {
        let complaint = gen_grid_with_density(0, density).unwrap_err().to_string();
        assert!(complaint.contains("a density from 0 to 1"), "{complaint}");
    }
}

#[test]
fn answers_on_walled_grids_equal_those_of_uniform_cost_search() {
    let (mut solvable, mut unsolvable) = (0, 0);
    for grid in (0..150 * effort()).map(grids::walled) {
        let plain = ucs(&grid).max_expansions(5000).run().unwrap();
        if plain.limit().is_none() {
            let answer = grid.solve(Strategy::Anytime, &Limits::new()).unwrap();
            assert_eq!((answer.cost(), answer.limit()), (plain.cost(), None), "{grid}");
            *if plain.cost().is_some() { &mut solvable } else { &mut unsolvable } += 1;
        }
    }
    assert!(solvable > 40 && unsolvable > 2, "{solvable} solvable and {unsolvable} not");
}
