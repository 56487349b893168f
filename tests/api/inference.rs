//! Released programs that an addition to the crate can break, although it removes nothing.

use std::cell::Cell;

use heurist::{
    Cost, Search, SearchError, Workspace, all_optimal, heuristic::Zero, k_shortest, problem, ucs,
};

use crate::engine::Stairs;

#[test]
fn a_question_mark_infers_the_error_of_a_closure() -> Result<(), SearchError> {
    // Only the outer `?` constrains the closure's error type. That is enough as long as a
    // `SearchError` converts from nothing but itself.
    let cost = || Ok(ucs(&Stairs).run()?.cost());
    assert_eq!(cost()?, Some(10));
    Ok(())
}

#[test]
fn methods_can_be_called_by_their_paths() -> Result<(), SearchError> {
    let mut workspace = Workspace::new();
    assert_eq!(Search::reuse(ucs(&Stairs), &mut workspace).run()?.cost(), Some(10));
    assert_eq!(Search::dense(ucs(&Stairs)).run()?.cost(), Some(10));
    assert_eq!(Search::dominance(ucs(&Stairs)).run()?.cost(), Some(10));
    let line = problem::from_fn(0, |&at| (at < 3).then_some((at + 1, 2)), |_| false);
    assert_eq!(Search::distances(ucs(&line))?.cost(&3), Some(6));
    Ok(())
}

#[test]
fn k_shortest_is_send_without_sync_states() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Unshared(u8, std::marker::PhantomData<Cell<u8>>);

    let next = |at: &Unshared| (at.0 < 2).then(|| (Unshared(at.0 + 1, at.1), 2));
    let line = problem::from_fn(Unshared(0, Default::default()), next, |at| at.0 == 2);
    let mut search = k_shortest(Box::new(line), Zero, 2);
    let cost = std::thread::spawn(move || search.run().unwrap().cost()).join().unwrap();
    assert_eq!(cost, Some(4));
}

#[test]
fn mazes_and_tables_can_both_be_imported_by_glob() {
    use heurist::{domains::maze::*, precomputed::*};

    let maze = Maze::parse("000").unwrap();
    let route = Route::new(maze.grid(), Point::new(0, 0), Point::new(0, 2)).unwrap();
    let landmarks = Builder::new().landmarks("hall", &route, 1).unwrap();
    let report = heurist::astar(&route, landmarks.towards([Point::new(0, 2)])).run().unwrap();
    assert_eq!(report.cost(), Some(2));
}

/// A lexicographic cost with only the methods that were first released.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct TimeThenToll(f64, u32);

impl Cost for TimeThenToll {
    const ZERO: Self = Self(0.0, 0);
    const INFINITY: Self = Self(f64::INFINITY, u32::MAX);
    const ROUNDING: f64 = f64::EPSILON;

    fn try_add(self, other: Self) -> Option<Self> {
        Some(Self(self.0.try_add(other.0)?, self.1.try_add(other.1)?))
    }

    fn minus(self, other: Self) -> Self {
        let (time, toll) = (self.0, self.1).minus((other.0, other.1));
        Self(time, toll)
    }

    fn scale(self, factor: f64) -> Self {
        Self(self.0.scale(factor), self.1.scale(factor))
    }

    fn to_f64(self) -> f64 {
        self.0
    }
}

#[test]
fn plans_that_differ_in_the_second_part_of_a_cost_do_not_tie() {
    let roads: [&[(usize, u32)]; 4] = [&[(1, 5), (2, 0)], &[(3, 0)], &[(3, 0)], &[]];
    let steps = |&at: &usize| roads[at].iter().map(|&(to, toll)| (to, TimeThenToll(1.0, toll)));
    let trip = problem::from_fn(0, steps, |&at| at == 3);
    let mut search = all_optimal(&trip, Zero);
    assert_eq!(search.run().unwrap().cost(), Some(TimeThenToll(2.0, 0)));
    let plans: Vec<_> = search.solutions().map(|plan| plan.into_parts().0).collect();
    assert_eq!(plans, [[0, 2, 3]]);
}
