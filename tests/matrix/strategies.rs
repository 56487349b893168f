//! What each strategy promises, and how it ends at a limit.

use heurist::{
    CancelToken, Limit, Limits, Outcome,
    domains::matrix::{Estimate, Grid, Model, SolveError, Strategy, answer_line, gen_grid, solve},
};

use crate::{HARD_SEED, SAMPLE, UNSOLVABLE, effort, grids, parse::crowded, reference};

#[test]
fn on_both_models_all_strategies_are_complete_and_four_are_optimal() {
    use Strategy::{AStar1, AStar2, Anytime, BreadthFirst, IterativeDeepening, UniformCost};
    for grid in (0..30 * effort()).map(|seed| grids::small(seed, 9)) {
        let best = heurist::ucs(&grid).run().unwrap().cost();
        for (&model, &strategy) in
            Model::ALL.iter().flat_map(|model| Strategy::ALL.iter().map(move |it| (model, it)))
        {
            let case = format!("{strategy} with {model} on {grid}");
            let answer = grid.solve_on(model, strategy, &Limits::new()).unwrap();
            assert_eq!((answer.cost().is_some(), answer.limit()), (best.is_some(), None), "{case}");
            if let Some(cost) = answer.cost() {
                assert_eq!(reference::cost_of(&grid, answer.actions()), cost, "{case}");
                assert!(Some(answer.lower_bound()) <= best, "{case}");
                let is_exact = matches!(strategy, UniformCost | AStar1 | AStar2 | Anytime);
                assert!(!is_exact || answer.is_optimal(), "{case}");
            }
        }
        let steps = |strategy| grid.solve(strategy, &Limits::new()).unwrap().actions().len();
        assert_eq!(steps(BreadthFirst), steps(IterativeDeepening));
    }
}

#[test]
fn a_node_is_an_action_or_a_macro_action() {
    // The only plan without a detour has 14 actions, of which two are not moves.
    let corridor: Grid = "1,13;1;0,0;0,12;;;;0,6,10".parse().unwrap();
    for &strategy in Strategy::ALL {
        let nodes =
            |model| corridor.solve_on(model, strategy, &Limits::new()).unwrap().stats().expanded;
        assert!(nodes(Model::Actions) >= 14 && nodes(Model::Macro) < 14, "{strategy}");
    }
}

#[test]
fn the_assignments_interface_gives_its_strings() {
    for strategy in ["BF", "DF", "ID", "UC", "GR1", "GR2", "AS1", "as2"] {
        assert_eq!(solve(SAMPLE, strategy, false).unwrap().split(';').count(), 4);
        assert_eq!(solve(UNSOLVABLE, strategy, false).unwrap(), "No Solution");
    }
    assert!(matches!(solve(SAMPLE, "A*", false), Err(SolveError::Parse(_))));
    assert!(matches!(solve("5,5", "BF", false), Err(SolveError::Parse(_))));
}

#[test]
fn depth_first_and_greedy_search_find_plans_on_full_size_grids() {
    for grid in (0..15).map(gen_grid) {
        for strategy in [Strategy::DepthFirst, Strategy::Greedy1, Strategy::Greedy2] {
            let answer = grid.solve(strategy, &Limits::new().max_expansions(20_000)).unwrap();
            assert_eq!(answer.limit(), None, "{strategy} on {grid}");
            assert!(
                answer
                    .cost()
                    .is_none_or(|cost| cost == reference::cost_of(&grid, answer.actions()))
            );
        }
    }
}

#[test]
fn running_out_of_memory_is_not_no_solution() {
    let limits = Limits::new().memory_limit(4 << 20);
    let answer = gen_grid(HARD_SEED).solve(Strategy::BreadthFirst, &limits).unwrap();
    assert!(matches!(answer_line(&answer), Err(SolveError::Stopped(Limit::Memory))));
}

#[test]
fn the_anytime_solver_improves_and_keeps_its_best_plan_at_a_limit() {
    let (grid, mut costs) = (gen_grid(HARD_SEED), Vec::new());
    let limits = Limits::new().max_expansions(1000);
    let answer =
        grid.solve_anytime(&limits, |plan| costs.push(reference::cost_of(&grid, plan.actions())));
    let answer = answer.unwrap();
    assert!(costs.is_sorted_by(|earlier, later| earlier > later), "{costs:?}");
    assert_eq!((answer.cost(), answer.limit()), (costs.pop(), Some(Limit::Expansions)));
    assert!(!answer.is_optimal() && answer.lower_bound() > (0, 0));
    assert_eq!(answer.stats().expanded, 1000);
}

#[test]
fn a_cancelled_solver_claims_nothing() {
    let token = CancelToken::new();
    token.cancel();
    for &strategy in Strategy::ALL {
        let answer =
            gen_grid(HARD_SEED).solve(strategy, &Limits::new().cancel_token(token.clone()));
        assert_eq!(answer.unwrap().outcome(), Outcome::Stopped(Limit::Cancelled), "{strategy}");
    }
}

#[test]
fn an_inadmissible_estimate_proves_no_optimum() {
    let grid: Grid = "1,4;1;0,0;0,3;0,1;;;0,2,50".parse().unwrap();
    let by = |estimate| {
        grid.solve_by(heurist::search::Strategy::AStar, estimate, &Limits::new()).unwrap()
    };
    assert!(by(Estimate::Routes).is_optimal() && !by(Estimate::Workload).is_optimal());
}

#[test]
fn the_largest_grids_can_be_searched() {
    let limits = Limits::new().max_expansions(10);
    let sparse: Grid = crowded(Grid::MAX_AGENTS, 1, 1).parse().unwrap();
    let answer = sparse.solve(Strategy::Anytime, &limits).unwrap();
    assert_eq!(answer.cost(), Some(reference::cost_of(&sparse, answer.actions())));
    let full: Grid = crowded(0, Grid::MAX_PILLS, Grid::MAX_HOSTAGES).parse().unwrap();
    assert_eq!(
        full.solve(Strategy::AStar1, &limits.max_expansions(2)).unwrap().limit(),
        Some(Limit::Expansions)
    );
}
