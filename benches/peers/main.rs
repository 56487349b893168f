//! `heurist` beside its peers, on the same domain code in the same run.
//!
//! Each sample runs every entrant of a contest once, in turn, so that a noisy machine slows all
//! alike. Criterion follows the second entrant; the table at the end gives the ratios to the first.

#[path = "../common/mod.rs"]
mod common;

mod contest;
#[cfg(feature = "maze")]
mod games;
mod grids;
mod hanoi;
#[cfg(feature = "maze")]
mod maps;
#[cfg(feature = "petgraph")]
mod models;
mod outside;
#[cfg(feature = "petgraph")]
mod roads;
#[cfg(feature = "parallel")]
mod threads;
mod tiles;
mod words;

use std::time::Duration;

use contest::Contest;
use criterion::{Criterion, SamplingMode};

type Setup = Box<dyn Fn() -> Contest>;

fn contests() -> Vec<(String, Setup)> {
    let mut all = Vec::new();
    let mut add = |name: &str, setup: Setup| all.push((name.to_owned(), setup));
    tiles::add_contests(&mut add);
    grids::add_contests(&mut add);
    add("words-bfs-string", Box::new(words::ladders));
    add("hanoi-3-pegs-10-discs", Box::new(hanoi::towers::<3, 10>));
    add("hanoi-3-pegs-14-discs", Box::new(hanoi::towers::<3, 14>));
    add("hanoi-4-pegs-12-discs", Box::new(hanoi::towers::<4, 12>));
    #[cfg(feature = "petgraph")]
    {
        roads::add_contests(&mut add);
        add("negative-random", Box::new(|| models::negative_steps(&models::random_arcs(200_000))));
        add(
            "negative-sorted",
            Box::new(|| {
                let mut arcs = models::random_arcs(200_000);
                arcs.sort_unstable();
                models::negative_steps(&arcs)
            }),
        );
        add("negative-town", Box::new(|| models::negative_steps(&roads::town(200))));
        add(
            "negative-million",
            Box::new(|| models::negative_steps(&models::random_arcs(1_000_000))),
        );
        if let Some(bremen) = roads::data_file("bremen_dist") {
            add("negative-bremen", Box::new(|| models::negative_steps(&roads::read(bremen))));
        }
        if let Some(rome) = roads::data_file("rome99") {
            add("pareto-rome99", Box::new(|| models::trade_offs(&roads::read(rome))));
        }
    }
    #[cfg(feature = "maze")]
    maps::add_contests(&mut add);
    #[cfg(feature = "maze")]
    games::add_contests(&mut add);
    all
}

fn main() {
    if let Some(job) = common::job() {
        let (name, entrant) = job.split_once(' ').expect("a job names a contest and an entrant");
        let (_, setup) = contests().into_iter().find(|row| row.0 == name).expect("a known contest");
        return setup().print_peak(entrant);
    }

    let once = Duration::from_nanos(1);
    let mut criterion =
        Criterion::default().sample_size(10).warm_up_time(once).measurement_time(once);
    criterion = criterion.configure_from_args();
    let mut table = String::from(contest::HEADING);
    for (name, setup) in contests() {
        let mut contest = None;
        let mut group = criterion.benchmark_group("peers");
        group.sampling_mode(SamplingMode::Flat).bench_function(&name, |bencher| {
            let contest = contest.get_or_insert_with(&setup);
            bencher.iter_custom(|rounds| (0..rounds).map(|_| contest.round()).sum());
        });
        table.extend(contest.map(|contest| contest.rows(&name)));
    }
    println!("\n{table}");
}
