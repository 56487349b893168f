//! Grids on which Neo's health decides whether there is a plan at all.

use heurist::{
    CancelToken, Limits, Outcome,
    domains::matrix::{Strategy, gen_grid},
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
