//! Nine little soldiers: the answers, the heuristics, the parser and the example.

#![cfg(feature = "soldiers")]

mod answers;
#[path = "../common/mod.rs"]
mod common;
mod example;
mod parsing;

/// Plays moves written as `FROM-TO` on thirteen digits, by rules that share no code with the
/// library's, and tells whether they are all allowed and end at the goal.
fn solves(start: &str, plan: impl IntoIterator<Item: ToString>, may_slide: bool) -> bool {
    // The way from a cell to cell 1, which gives the one way between any two cells.
    let way_out = |cell: usize| -> Vec<usize> {
        let mouth = if cell > 10 { [4, 6, 8][cell - 11] } else { cell - 1 };
        (1..=mouth).chain([cell]).collect()
    };
    let mut cells = format!(" {}", start.replace(' ', "")).into_bytes();
    for action in plan.into_iter().map(|action| action.to_string()) {
        let (from, to) = action.split_once('-').unwrap();
        let (from, to) = (from.parse().unwrap(), to.parse().unwrap());
        let (here, there) = (way_out(from), way_out(to));
        let fork = here.iter().zip(&there).take_while(|(a, b)| a == b).count();
        let passed: Vec<_> =
            here[fork - 1..].iter().chain(&there[fork..]).filter(|&&cell| cell != from).collect();
        let is_clear = passed.iter().all(|&&cell| cells[cell] == b'0');
        if cells[from] == b'0' || !is_clear || (passed.len() != 1 && !may_slide) {
            return false;
        }
        cells.swap(from, to);
    }
    cells == b" 1234567890000"
}
