//! How much of what the generator makes is settled within two seconds.
//!
//! `cargo bench --bench matrix` tries seeds 0 to 299; `-- FIRST COUNT` tries others. With `crowded`
//! after those, it takes the grids with sides of 10 or more and puts agents on 50 to 95% of their free
//! cells. With `strategies`, it counts the answers of each strategy on both models, or on the one
//! that is named.

use std::{
    env,
    error::Error,
    time::{Duration, Instant},
};

use heurist::{
    CancelToken, Limits, Outcome,
    domains::matrix::{Grid, Model, Strategy, gen_grid, gen_grid_with_density},
};

const LIMIT: Duration = Duration::from_secs(2);
const STRATEGY_LIMIT: Duration = Duration::from_secs(10);

fn is_given(word: &str) -> bool {
    env::args().any(|argument| argument == word)
}

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --benches` passes no `--bench`, and only wants to see that this runs.
    let usual_count = if is_given("--bench") { 300 } else { 3 };
    let mut numbers = env::args().skip(1).filter_map(|argument| argument.parse::<u64>().ok());
    let (first, count) =
        (numbers.next().unwrap_or(0), numbers.next().unwrap_or(usual_count).max(1));
    if is_given("crowded") {
        settle_crowded(first, count)
    } else if is_given("strategies") {
        compare_strategies(first, count)
    } else {
        prove_optima(first, count)
    }
}

fn settle_crowded(first: u64, count: u64) -> Result<(), Box<dyn Error>> {
    let is_large = |grid: Grid| grid.rows().min(grid.columns()) >= 10;
    let (mut plans, mut unsolvable) = (0, 0);
    for seed in (first..).filter(|&seed| is_large(gen_grid(seed))).take(count as usize) {
        let (density, token) = (0.5 + 0.05 * (seed % 10) as f64, CancelToken::new());
        let limits = Limits::new().time_limit(LIMIT).cancel_token(token.clone());
        let grid = gen_grid_with_density(seed, density)?;
        match grid.solve_anytime(&limits, |_| token.cancel())?.outcome() {
            Outcome::Solved => plans += 1,
            Outcome::Unsolvable => unsolvable += 1,
            _ => println!("seed {seed}, density {density:.2}: neither a plan nor a proof"),
        }
    }
    println!("of {count} within {LIMIT:?}: {plans} have a plan, {unsolvable} are unsolvable");
    Ok(())
}

fn compare_strategies(first: u64, count: u64) -> Result<(), Box<dyn Error>> {
    let limits = Limits::new().time_limit(STRATEGY_LIMIT);
    let named = Model::ALL.iter().find(|model| is_given(model.name()));
    for &model in named.map_or(Model::ALL, std::slice::from_ref) {
        for &strategy in Strategy::ALL.iter().filter(|&&it| it != Strategy::Anytime) {
            let mut answered = 0;
            for grid in (first..first + count).map(gen_grid) {
                answered += u32::from(grid.solve_on(model, strategy, &limits)?.limit().is_none());
            }
            println!("{strategy} on {model}: {answered} of {count} within {STRATEGY_LIMIT:?}");
        }
    }
    Ok(())
}

fn prove_optima(first: u64, count: u64) -> Result<(), Box<dyn Error>> {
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
