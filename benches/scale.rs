//! Time and memory for each state of a breadth-first search of the 15-puzzle, as it grows.

mod common;

use common::puzzle::{GOAL, Puzzle};
use cpu_time::ProcessTime;
use heurist::{Event, bfs};

fn main() {
    let Some(job) = common::job() else {
        println!("| States | ns per expansion | Bytes per state |\n|--:|--:|--:|");
        for states in ["1000000", "10000000", "100000000"] {
            println!("{}", common::in_fresh_process(states));
        }
        return;
    };
    let wanted: u64 = job.parse().expect("the job is a number of states");
    // No board has sixteen blanks, so the search goes on until it is stopped.
    let endless = Puzzle { goal: 0_u64, ..Puzzle::new(GOAL) };
    let states = std::cell::Cell::new(0);
    let mut search = bfs(&endless).max_expansions(wanted / 500).on_event(|event| {
        states.set(states.get() + u64::from(matches!(event, Event::Reached { .. })));
    });
    let began = ProcessTime::now();
    let (expanded, peak) = common::resident_peak(|| {
        loop {
            let expanded = search.run().expect("the puzzle is sound").stats().expanded;
            if states.get() >= wanted {
                break expanded;
            }
        }
    });
    let nanoseconds = began.elapsed().as_nanos() as f64 / expanded as f64;
    let bytes = peak.map_or("unknown".into(), |peak| format!("{:.1}", peak / states.get() as f64));
    println!("| {wanted} | {nanoseconds:.0} | {bytes} |");
}
