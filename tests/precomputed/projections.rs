//! Tables of projected states, on a puzzle small enough to solve in full.

use heurist::{Heuristic, Problem, heuristic::sum_of, precomputed::Builder, problem::Reversible};
use pathfinding::prelude::dijkstra_all;

type Row = [u8; 7];
const SORTED: Row = [1, 2, 3, 4, 5, 6, 7];

/// Sort a row by lifting a token out and putting it at the front, which costs the token's number.
struct ToFront;

impl Problem for ToFront {
    type State = Row;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> Row {
        [7, 6, 5, 4, 3, 2, 1]
    }

    fn is_goal(&self, row: &Row) -> bool {
        *row == SORTED
    }

    fn successors(&self, row: &Row, mut visit: impl FnMut(usize, Row, u32)) {
        for place in 1..row.len() {
            let mut next = *row;
            next[..=place].rotate_right(1);
            visit(place, next, row[place].into());
        }
    }
}

impl Reversible for ToFront {
    fn goals(&self, mut visit: impl FnMut(Row)) {
        visit(SORTED);
    }

    fn predecessors(&self, row: &Row, mut visit: impl FnMut(usize, Row, u32)) {
        for place in 1..row.len() {
            let mut earlier = *row;
            earlier[..=place].rotate_left(1);
            visit(place, earlier, row[0].into());
        }
    }
}

fn true_costs() -> Vec<(Row, u32)> {
    let costs = dijkstra_all(&SORTED, |row| {
        let mut steps = Vec::new();
        ToFront.predecessors(row, |_, earlier, cost| steps.push((earlier, cost)));
        steps
    });
    assert_eq!(costs.len(), 5039);
    costs.into_iter().map(|(row, (_, cost))| (row, cost)).collect()
}

#[test]
fn the_identity_gives_the_true_costs() {
    let builder = Builder::new();
    let table = builder.pattern_database("", builder.projection(&ToFront, |&row| row).unwrap());
    let table = table.unwrap();
    assert!(true_costs().iter().all(|(row, cost)| table.estimate(&ToFront, row) == *cost));
    assert_eq!(table.estimate(&ToFront, &[1; 7]), u32::MAX);
}

#[test]
fn tables_that_share_out_the_costs_add_up_admissibly() {
    let builder = Builder::new();
    let tables = [1..=3, 4..=7].map(|own| {
        let project =
            move |row: &Row| row.map(|token| if own.contains(&token) { token } else { 0 });
        let projection = builder.projection(&ToFront, project).unwrap();
        let own_steps =
            projection.with_costs(|row, &place, cost| if row[place] > 0 { cost } else { 0 });
        builder.pattern_database("", own_steps).unwrap()
    });
    assert_eq!(tables.each_ref().map(|table| table.distances().len()), [210 + 1, 840 + 1]);
    let sum = sum_of(&tables);
    assert!(true_costs().iter().all(|(row, cost)| sum.estimate(&ToFront, row) <= *cost));
    // Every token but the last must be lifted, and each table sees that for its own.
    assert_eq!(sum.estimate(&ToFront, &ToFront.start()), 1 + 2 + 3 + 4 + 5 + 6);
}

#[test]
fn a_step_can_be_charged_less_than_it_costs() {
    let builder = Builder::new();
    let lifts = builder.projection(&ToFront, |&row| row).unwrap().with_costs(|_, _, _| 1);
    assert_eq!(builder.pattern_database("", lifts).unwrap().distance(&ToFront.start()), 6);
}
