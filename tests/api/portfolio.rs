//! Several searches under one set of limits.

use heurist::{
    CancelToken, Cost, Limit, Limits, Outcome, Problem, problem,
    search::{Budget, Portfolio},
    ucs,
};

/// The numbers up to 100 in a row.
fn line(goal: u32) -> impl Problem<State = u32, Action = (), Cost = u32> {
    problem::from_fn(0, |&n| (n < 100).then_some((n + 1, 1)), move |&n| n == goal)
}

#[test]
fn a_budget_counts_each_expansion_of_a_resumed_search_once() {
    let (line, turn) = (line(100), Limits::new().max_expansions(20));
    let (mut search, mut budget) = (ucs(&line), Budget::start(Limits::new().max_expansions(50)));
    for spent in [20, 40, 50] {
        assert_eq!(budget.exhausted(), None);
        assert_eq!(budget.run(&mut search, &turn).unwrap().stats().expanded, spent);
        assert_eq!(budget.spent().expanded, spent);
    }
    assert_eq!((budget.exhausted(), budget.interrupted()), (Some(Limit::Expansions), None));
}

#[test]
fn a_budget_hands_out_what_is_left() {
    let token = CancelToken::new();
    let mut budget = Budget::start(Limits::new().memory_limit(1000).cancel_token(token.clone()));
    budget.reserve(300);
    budget.spend(ucs(&line(5)).run().unwrap().stats());
    assert_eq!((budget.left().memory(), budget.spent().expanded), (Some(700), 5));
    assert_eq!(budget.at_most(&Limits::new().memory_limit(800)).memory(), Some(700));
    assert_eq!(budget.at_most(&Limits::new().memory_limit(600)).memory(), Some(600));
    token.cancel();
    assert_eq!(budget.interrupted(), Some(Limit::Cancelled));
    assert_eq!(
        Budget::start(Limits::new().time_limit(std::time::Duration::ZERO)).interrupted(),
        Some(Limit::Time)
    );
}

#[test]
fn a_portfolio_claims_only_what_is_proven() {
    let (line, turn) = (line(30), Limits::new().max_expansions(10));
    let (mut search, mut portfolio) = (ucs(&line), Portfolio::start(Limits::new()));
    assert_eq!(portfolio.outcome(), Outcome::Stopped(Limit::NotRun));
    portfolio.note_limit(Limit::Memory);
    assert_eq!(portfolio.outcome(), Outcome::Stopped(Limit::Memory));

    portfolio.offer(vec![(); 40], 40);
    assert_eq!(portfolio.run(&mut search, &turn).unwrap(), Some(Limit::Expansions));
    assert_eq!((portfolio.outcome(), portfolio.cost()), (Outcome::Solved, Some(40)));
    assert!((10..30).contains(&portfolio.lower_bound()) && !portfolio.is_done());

    assert_eq!(portfolio.run(&mut search, &Limits::new()).unwrap(), None);
    portfolio.offer(vec![(); 35], 35);
    assert!(portfolio.is_optimal() && portfolio.is_done() && portfolio.limit().is_none());
    assert_eq!(portfolio.budget().spent().expanded, 30);
    assert_eq!(portfolio.into_actions(), Some(vec![(); 30]));
}

#[test]
fn a_plan_refutes_a_bound_above_its_cost() {
    let mut portfolio = Portfolio::start(Limits::new());
    portfolio.budget_mut().reserve(1);
    assert_eq!(portfolio.record(ucs(&line(200)).run().unwrap()), None);
    assert_eq!(
        (portfolio.outcome(), portfolio.lower_bound()),
        (Outcome::Unsolvable, u32::INFINITY)
    );
    portfolio.offer(vec![()], 7);
    portfolio.raise_lower_bound(8);
    assert_eq!((portfolio.lower_bound(), portfolio.is_optimal()), (0, false));

    let mut rounded = Portfolio::start(Limits::new());
    rounded.offer(vec![(); 2], 0.3);
    rounded.raise_lower_bound(0.1 + 0.2);
    assert_eq!((rounded.lower_bound(), rounded.is_optimal()), (0.3, true));
}
