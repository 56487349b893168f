//! Steering a search: budgets, resuming, cancelling, failing and observing.

use std::{
    cell::Cell,
    error::Error,
    hash::RandomState,
    io,
    rc::Rc,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    thread,
    time::Duration,
};

use heurist::{heuristic::Zero, search::AStar, search::Strategy, *};

use crate::{
    catalogue::{Promise, complete},
    graph::{Graph, TO_GOAL},
    grid::{Grid, Manhattan},
};

#[test]
fn a_search_stopped_for_memory_resumes_with_more() {
    let grid = Grid::hilly(40);
    let optimum = ucs(&grid).run().unwrap().cost();
    let mut all = complete(&grid);
    all.retain(|entry| entry.promise == Promise::Optimal && !entry.name.contains("table"));
    for mut entry in all {
        let mut bytes = 1000;
        while entry.within(Limits::new().memory_limit(bytes)).unwrap().limit().is_some() {
            bytes += bytes / 4;
        }
        assert!(bytes > 1000, "{}", entry.name);
        assert_eq!(entry.run().cost(), optimum, "{}", entry.name);
    }
}

#[test]
fn a_stopped_search_offers_the_path_to_its_lowest_estimate() {
    let grid = Grid::open((500, 500), (499, 499));
    for strategy in Strategy::ALL.iter().filter(|strategy| strategy.is_informed()) {
        let limits = Limits::new().max_expansions(100);
        let report = strategy.run(&grid, Manhattan(grid.goal), &limits).unwrap();
        let path = report.partial().unwrap();
        let &(x, y) = path.states().last().unwrap();
        assert_eq!((path.states()[0], path.cost()), ((0, 0), (x + y) as u32), "{strategy}");
        assert!(path.cost() >= 12, "{strategy}: {path:?}");
        assert_eq!(report.lower_bound(), 998, "{strategy}");
    }
}

#[test]
fn an_unsolvable_search_offers_the_nearest_state() {
    let grid = Grid::open((4, 4), (9, 3));
    let manhattan = Manhattan(grid.goal);
    for report in [astar(&grid, manhattan).run(), idastar(&grid, manhattan).run()] {
        assert_eq!(report.unwrap().partial().unwrap().states().last(), Some(&(3, 3)));
    }
}

#[test]
fn a_search_that_owns_its_problem_runs_frame_by_frame() {
    struct Unit(Search<Rc<Grid<u32>>, AStar<Grid<u32>, Manhattan>>);

    let grid = Rc::new(Grid::hilly(60));
    let mut unit = Unit(astar(grid.clone(), Manhattan(grid.goal)).time_limit(Duration::ZERO));
    let whole = astar(&*grid, Manhattan(grid.goal)).run().unwrap();
    let frames = (1..).find(|_| unit.0.run().unwrap().outcome() == Outcome::Solved);
    assert_eq!(frames, Some(whole.stats().expanded));
    assert_eq!(unit.0.run().unwrap().solution(), whole.solution());
}

#[test]
fn the_clock_is_read_often_when_expansions_are_slow() {
    let slow = |&n: &u32| {
        thread::sleep(Duration::from_millis(5));
        [(n + 1, 1_u32)]
    };
    let problem = problem::from_fn(0, slow, |_| false);
    let report = ucs(&problem).time_limit(Duration::from_millis(20)).run().unwrap();
    // A sleep lasts at least as long as asked, so a busy machine only lowers the count.
    assert!(report.stats().expanded <= 4);
}

#[test]
fn another_thread_watches_and_cancels() {
    let grid = Grid::endless();
    for mut entry in complete(&grid) {
        let token = CancelToken::new();
        let report = thread::scope(|scope| {
            scope.spawn(|| {
                while token.expanded() < 1000 {
                    thread::yield_now();
                }
                token.cancel();
            });
            entry.within(Limits::new().cancel_token(token.clone())).unwrap()
        });
        assert_eq!(report.outcome(), Outcome::Stopped(Limit::Cancelled), "{}", entry.name);
        assert_eq!(report.stats().expanded, token.expanded(), "{}", entry.name);
    }
}

#[test]
fn a_failing_successor_function_ends_the_search_with_its_error() {
    let broken = Cell::new(true);
    let steps = |&n: &u32| match n {
        5 if broken.get() => Err(io::Error::from(io::ErrorKind::NotFound)),
        _ => Ok([(n + 1, 1_u32)]),
    };
    let problem = problem::try_from_fn(0, steps, |&n| n == 9);
    let errors = Strategy::ALL.iter().map(|strategy| strategy.run(&problem, Zero, &Limits::new()));
    for error in errors.chain([k_shortest(&problem, Zero, 2).run()]).map(Result::unwrap_err) {
        assert!(error.source().is_some());
        assert_eq!(error.downcast::<io::Error>().unwrap().kind(), io::ErrorKind::NotFound);
    }

    let mut search = bfs(&problem);
    assert!(search.run().is_err());
    assert_eq!(search.report().unwrap().outcome(), Outcome::Stopped(Limit::NotRun));
    broken.set(false);
    assert_eq!(search.run().unwrap().cost(), Some(9));
}

#[test]
#[should_panic = "try_successors"]
fn a_failure_never_passes_for_a_state_without_successors() {
    let unreadable = |_: &u32| Err::<[(u32, u32); 0], _>(io::Error::other("unreadable"));
    problem::try_from_fn(0, unreadable, |_| false).successors(&0, |(), _, _| {});
}

#[test]
fn successors_that_change_are_an_error_and_no_panic() {
    let calls = AtomicU32::new(0);
    let fickle = |_: &u32| [(calls.fetch_add(1, Relaxed) + 1, 1_u32)];
    let result = bfs(&problem::from_fn(0, fickle, |&n| n == 3)).run();
    assert!(matches!(result, Err(SearchError::MissingStep)));
}

#[test]
fn an_index_out_of_range_is_an_error_and_no_panic() {
    let mut graph = Graph::lettered(&[("SZ", 1_u32), ("ZG", 1)]);
    let mut workspace = Workspace::dense();
    assert_eq!(ucs(&graph).reuse(&mut workspace).run().unwrap().cost(), Some(2));
    graph.estimates.truncate(b'T'.into());
    for result in [ucs(&graph).dense().run(), ucs(&graph).reuse(&mut workspace).run()] {
        assert!(matches!(result, Err(SearchError::IndexOutOfRange)));
    }
}

#[test]
fn an_array_that_cannot_be_had_is_a_memory_limit() {
    let report = ucs(&Grid::endless()).dense().run().unwrap();
    assert_eq!(report.outcome(), Outcome::Stopped(Limit::Memory));
}

#[test]
fn the_observer_hears_what_the_statistics_count() {
    let edges = [("SA", 2_u32), ("AB", 2), ("SB", 5), ("BG", 6)];
    let graph = Graph::lettered(&edges).with_estimate('A', 7);
    let mut heard = Vec::new();
    let mut search = astar(&graph, TO_GOAL).on_event(|event| {
        let (verb, state, cost) = match event {
            Event::Reached { state, cost, .. } => ("reach", state, cost),
            Event::Improved { state, cost, .. } => ("improve", state, cost),
            Event::Expanded { state, cost, .. } => ("expand", state, cost),
            Event::Solved { state, cost, .. } => ("solve", state, cost),
            _ => return,
        };
        heard.push(format!("{verb} {}{cost}", char::from(state.0 as u8)));
    });
    let stats = search.run().unwrap().stats();
    assert_eq!((stats.expanded, stats.generated, stats.peak_frontier), (4, 5, 2));
    assert_eq!(
        heard.join(", "),
        "reach S0, expand S0, reach A2, reach B5, expand B5, reach G11, expand A2, improve B4, \
         expand B4, improve G10, solve G10"
    );
}

#[test]
fn anytime_searches_yield_ever_better_plans_and_then_the_proof() {
    let grid = Grid::hilly(12);
    let (manhattan, optimum) = (Manhattan(grid.goal), ucs(&grid).run().unwrap().cost().unwrap());
    let histories: [Vec<_>; 3] = [
        anytime_astar(&grid, manhattan, 50.0).plans().collect(),
        anytime_beam(&grid, manhattan, 1).plans().collect(),
        branch_and_bound(&grid, manhattan).transposition_table(999).plans().collect(),
    ];
    for history in histories {
        let reports: Vec<_> = history.into_iter().map(Result::unwrap).collect();
        let (last, earlier) = reports.split_last().unwrap();
        assert_eq!((last.cost(), last.is_optimal()), (Some(optimum), true));
        assert!(earlier[0].cost() > Some(optimum));
        assert!(earlier.is_sorted_by(|a, b| a.cost() > b.cost()));
        assert!(earlier.iter().all(|report| !report.is_optimal()));
        assert!(reports.is_sorted_by_key(Report::lower_bound));
    }
}

#[test]
fn any_hasher_and_any_boxed_heuristic_will_do() {
    let grid = Grid::hilly(30);
    let boxed: Box<dyn Heuristic<Grid<u32>>> = Box::new(Manhattan(grid.goal));
    let report = astar(&grid, &boxed).hasher(RandomState::new()).run().unwrap();
    assert_eq!(report.solution(), astar(&grid, Manhattan(grid.goal)).run().unwrap().solution());
}

#[test]
fn strategies_are_found_by_name() {
    for &strategy in Strategy::ALL {
        assert_eq!(strategy.to_string().to_uppercase().parse(), Ok(strategy));
    }
    assert!("dijkstra".parse::<Strategy>().unwrap_err().to_string().contains("dijkstra"));
}

#[test]
fn a_search_knows_when_running_again_is_no_use_and_can_be_restarted() {
    let toll = Cell::new(9);
    let problem = problem::from_fn(0, |&n| [(n + 1, toll.get())], |&n| n == 3);
    let mut search =
        ucs(&problem).max_cost(20).max_expansions(1).limits(Limits::new().memory_limit(1 << 20));
    assert_eq!(search.report().unwrap().outcome(), Outcome::Stopped(Limit::NotRun));
    let runs = [(); 3].map(|()| (search.advance().unwrap(), search.is_done()));
    let paused = (Some(Limit::Expansions), false);
    assert_eq!(runs, [paused, paused, (None, true)]);
    assert_eq!(search.report().unwrap().outcome(), Outcome::Stopped(Limit::Cost));
    assert_eq!(search.stats().expanded, 3);

    toll.set(2);
    search.restart();
    search.set_limits(Limits::new());
    assert_eq!(search.run().unwrap().cost(), Some(6));
}

#[test]
fn what_a_workspace_kept_does_not_count_against_the_next_query() {
    let (endless, small) = (Grid::endless(), Grid::hilly(5));
    let mut workspace = Workspace::new();
    for limit in [1 << 24, 1 << 20, 100_000, 100_000] {
        for (grid, outcome) in
            [(&small, Outcome::Solved), (&endless, Outcome::Stopped(Limit::Memory))]
        {
            let report = ucs(grid).reuse(&mut workspace).memory_limit(limit).run().unwrap();
            assert_eq!(report.outcome(), outcome, "within {limit}");
        }
    }
}

#[test]
fn a_cost_limit_of_nan_is_an_error() {
    let graph = Graph::lettered(&[("SG", 1.0)]);
    assert!(matches!(iddfs(&graph).max_cost(f64::NAN).run(), Err(SearchError::InvalidCost)));
}
