//! How much of what the generator makes is settled within two seconds.
//!
//! `cargo bench --bench matrix` tries seeds 0 to 299; `-- FIRST COUNT` tries others.

use std::{
    env,
    error::Error,
    time::{Duration, Instant},
};

use heurist::{Limits, domains::matrix::gen_grid};

const LIMIT: Duration = Duration::from_secs(2);

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --benches` passes no `--bench`, and only wants to see that this runs.
    let usual_count = if env::args().any(|argument| argument == "--bench") { 300 } else { 3 };
    let mut numbers = env::args().skip(1).filter_map(|argument| argument.parse::<u64>().ok());
    let (first, count) =
        (numbers.next().unwrap_or(0), numbers.next().unwrap_or(usual_count).max(1));

    let (mut times, mut first_plans) = (Vec::new(), Vec::new());
    let (mut settled, mut unsolvable, mut empty_handed) = (0, 0, 0);
    for seed in first..first + count {
        let (grid, began, mut first_plan) = (gen_grid(seed), Instant::now(), None);
        let answer = grid.solve_anytime(&Limits::new().time_limit(LIMIT), |_| {
            first_plan.get_or_insert_with(|| began.elapsed());
        })?;
        times.push(began.elapsed());
        first_plans.extend(first_plan);
        if answer.limit().is_none() {
            settled += 1;
            unsolvable += u32::from(answer.cost().is_none());
        } else {
            empty_handed += u32::from(answer.cost().is_none());
            println!("seed {seed}: best {:?}, at least {:?}", answer.cost(), answer.lower_bound());
        }
    }

    let share = 100.0 * f64::from(settled) / count as f64;
    println!(
        "proven within {LIMIT:?}: {settled} of {count} ({share:.1}%), {unsolvable} unsolvable"
    );
    println!("neither a plan nor a proof: {empty_handed}");
    print_spread("time to the proof", times);
    print_spread("time to the first plan", first_plans);
    Ok(())
}

fn print_spread(name: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    if let Some(longest) = times.last() {
        let (median, high) = (times[times.len() / 2], times[times.len() * 9 / 10]);
        println!("{name}: median {median:.1?}, 90th percentile {high:.1?}, longest {longest:.1?}");
    }
}
