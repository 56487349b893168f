//! Each check passes what is right, catches what is wrong, and never passes on nothing.

#![cfg(feature = "std")]

mod capabilities;
#[path = "../common/mod.rs"]
mod common;
mod estimates;
mod pancakes;
mod plain;
mod quality;
#[cfg(feature = "proptest")]
mod reachable;
mod scaling;

use std::fmt::Debug;

use heurist::{
    Cost, Problem, problem,
    verify::{Counterexample, Verdict},
};

/// The problem of getting from node 0 to `goal` along `edges`, whose actions are their numbers.
fn graph<C: Cost>(
    edges: &[(u8, u8, C)],
    goal: u8,
) -> impl Problem<State = u8, Action = usize, Cost = C> {
    let steps = move |&node: &u8| {
        let leaving = edges.iter().enumerate().filter(move |(_, edge)| edge.0 == node);
        leaving.map(|(number, &(_, to, cost))| (number, to, cost))
    };
    problem::from_fn(0, steps, move |&node| node == goal)
}

/// An endless grid with unit steps, from the origin to `goal`.
fn plane(goal: (i32, i32)) -> impl Problem<State = (i32, i32), Action = (), Cost = u32> {
    let steps =
        |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|to| (to, 1));
    problem::from_fn((0, 0), steps, move |&at| at == goal)
}

#[track_caller]
fn refuted<S: Debug, A: Debug, C: Cost>(verdict: Verdict<S, A, C>) -> Counterexample<S, A, C> {
    match verdict {
        Verdict::Refuted { counterexample, .. } => *counterexample,
        other => panic!("expected a counterexample, but: {other}"),
    }
}
