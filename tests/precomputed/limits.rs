//! Stopping a build, and watching it.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use heurist::{
    CancelToken, Limit, Limits,
    precomputed::{Abstraction, BuildError, BuildEvent, Builder},
};

use crate::graph::Graph;

/// A binary tree of this many nodes, with the goal at its root.
struct Tree(usize);

impl Abstraction for Tree {
    type State = usize;
    type Cost = u8;

    fn size(&self) -> usize {
        self.0
    }

    fn index(&self, &node: &usize) -> usize {
        node
    }

    fn goals(&self, mut visit: impl FnMut(usize)) {
        visit(0);
    }

    fn predecessors(&self, node: usize, mut visit: impl FnMut(usize, u8)) {
        (2 * node + 1..self.0).take(2).for_each(|child| visit(child, 1));
    }
}

fn limit_of<T>(result: Result<T, BuildError>) -> Option<Limit> {
    match result {
        Err(BuildError::Stopped(limit)) => Some(limit),
        _ => None,
    }
}

#[test]
fn every_limit_stops_every_kind_of_build() {
    let cancelled = CancelToken::new();
    cancelled.cancel();
    let line = Graph::line(10_000, 1_u32);
    for (limits, limit) in [
        (Limits::new().time_limit(Duration::ZERO), Limit::Time),
        (Limits::new().max_expansions(1000), Limit::Expansions),
        (Limits::new().memory_limit(5000), Limit::Memory),
        (Limits::new().cancel_token(cancelled), Limit::Cancelled),
    ] {
        let builder = Builder::new().limits(limits);
        assert_eq!(limit_of(builder.pattern_database("", Tree(10_000))), Some(limit));
        assert_eq!(limit_of(builder.projection(&line, |&node| node)), Some(limit));
        assert_eq!(limit_of(builder.landmarks("", &line, 2)), Some(limit));
    }
}

#[test]
fn a_table_beyond_any_memory_is_an_error() {
    let result = Builder::new().pattern_database("", Tree(usize::MAX));
    assert_eq!(limit_of(result), Some(Limit::Memory));
}

#[test]
fn cancelling_halfway_stops_the_build_soon() {
    let token = CancelToken::new();
    let remote = token.clone();
    let builder = Builder::new().limits(Limits::new().cancel_token(token.clone()));
    let builder = builder.on_event(move |event| {
        if matches!(event, BuildEvent::Progress { done: 1_000_000.., .. }) {
            remote.cancel();
        }
    });
    #[cfg(feature = "parallel")]
    let builder = builder.parallel();
    assert_eq!(limit_of(builder.pattern_database("", Tree(4_000_000))), Some(Limit::Cancelled));
    assert!((1_000_000..1_200_000).contains(&token.expanded()), "{}", token.expanded());
}

#[test]
fn progress_rises_from_nothing_to_everything_even_with_dead_ends() {
    let lines = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&lines);
    let builder = Builder::new().on_event(move |event| log.lock().unwrap().push(event.to_string()));
    builder.pattern_database("fork", Graph::new(4, [(1, 0, 1_u8)])).unwrap();
    let expected = [0, 25, 50, 100].map(|percent| format!("building table fork: {percent}%"));
    assert_eq!(*lines.lock().unwrap(), expected);
}
