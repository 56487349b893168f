//! Road networks: many shortest paths on one graph, by a contraction hierarchy.

#[path = "../common/mod.rs"]
mod common;
mod dimacs;
mod methods;
mod network;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Parser;
use common::{CacheOptions, Error, Options, Result, Session, Timed, note, one_of};
use heurist::Outcome;
use methods::{Method, Solver};
use network::{Leg, Network};
use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};
use serde_json::json;

const SAMPLE_SIDE: u32 = 150;
/// A file takes up to this many times its size in memory while it is read.
const GROWTH: usize = 6;

/// Prints `FROM TO LENGTH` for the shortest path between each pair of nodes, or `FROM TO no path`
#[derive(Debug, Parser)]
struct Args {
    /// A DIMACS graph, with a line `a FROM TO LENGTH` for each arc; `-` is standard input
    file: Option<PathBuf>,

    /// Pairs of nodes, numbered as in the file
    #[arg(value_name = "FROM TO", allow_negative_numbers = true)]
    nodes: Vec<u32>,

    /// Read the pairs from a file, one to a line
    #[arg(long, value_name = "FILE", conflicts_with = "nodes")]
    pairs: Option<PathBuf>,

    /// Draw this many pairs at random [default: 5, or 1 with --compare]
    #[arg(long, value_name = "COUNT", conflicts_with_all = ["nodes", "pairs"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    random: Option<u32>,

    /// The seed of the random pairs and of the sample
    #[arg(long, default_value = "1")]
    seed: u64,

    /// The hierarchy, or a search
    #[arg(long, default_value = "hierarchy", ignore_case = true, value_parser = one_of(Method::all()))]
    strategy: Method,

    /// The lower bound that guides an informed search
    #[arg(long, default_value = "landmarks", ignore_case = true, value_parser = one_of(["landmarks", "zero"]))]
    heuristic: &'static str,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    cache: CacheOptions,
}

fn main() -> ExitCode {
    let args = Args::parse();
    common::run(&args.options, |session| answer(&args, session))
}

fn answer(args: &Args, session: &Session) -> Result {
    let mut generator = SplitMix64::seed_from_u64(args.seed);
    let mut random = |bound: u32| (generator.next_u64() % u64::from(bound)) as u32;
    let network = read_network(args.file.as_deref(), &mut random, session)?;
    let pairs = choose_pairs(args, &network, random, session)?;

    let methods = if args.options.compare { Method::all() } else { vec![args.strategy] };
    let (wants_landmarks, builder) = (args.heuristic == "landmarks", args.cache.builder());
    let mut solver = Solver::prepare(&network, &methods, wants_landmarks, &builder, session)?;
    for [from, to] in pairs {
        let (trip, ends) = (network.trip([from, to]), json!({ "from": from, "to": to }));
        if args.options.compare {
            note(format!("from {from} to {to}"));
            let solve = |method, limits: &_| solver.solve(method, &trip, limits);
            session.compare_with(methods.iter().copied(), solve, |_, _| ends.clone(), None)?;
            continue;
        }
        let answer =
            session.solve("routing", |limits| solver.solve(args.strategy, &trip, limits))?;
        if args.options.json {
            session.json(&answer, ends)?;
        } else {
            print([from, to], &answer, args, session)?;
        }
    }
    Ok(())
}

fn read_network(
    file: Option<&Path>,
    random: impl FnMut(u32) -> u32,
    session: &Session,
) -> Result<Network> {
    let graph = if let Some(path) = file {
        let parse = |bytes: Vec<u8>| dimacs::parse_graph(&bytes).map(|graph| (graph, None));
        let graph = session.load(path, dimacs::MAX_BYTES, GROWTH, parse)?;
        graph.title.iter().for_each(|title| note(format!("{}: {title}", path.display())));
        graph
    } else {
        note(format!(
            "no input given; routing in a sample town of {SAMPLE_SIDE} by {SAMPLE_SIDE} crossings"
        ));
        network::sample(SAMPLE_SIDE, random)
    };
    if Network::bytes(&graph) > session.free_memory() {
        return Err(Error::NoRoom("the road network".into()));
    }
    session.reserve(Network::bytes(&graph));
    Ok(Network::new(graph))
}

fn choose_pairs(
    args: &Args,
    Network { nodes, .. }: &Network,
    mut random: impl FnMut(u32) -> u32,
    session: &Session,
) -> Result<Vec<[u32; 2]>> {
    let (first, last) = (*nodes.start(), *nodes.end());
    if let Some(path) = &args.pairs {
        let parse = |bytes: Vec<u8>| dimacs::parse_pairs(&bytes, nodes).map(|pairs| (pairs, None));
        let (pairs, title) = session.load(path, dimacs::MAX_BYTES, GROWTH, parse)?;
        title.iter().for_each(|title| note(format!("{}: {title}", path.display())));
        return Ok(pairs);
    }
    if let Some(node) = args.nodes.iter().find(|node| !nodes.contains(node)) {
        return Err(Error::usage(format!("expected a node from {first} to {last}, found {node}")));
    }
    match args.nodes.as_chunks() {
        (_, [odd]) => {
            Err(Error::usage(format!("expected pairs of nodes, but {odd} has no partner")))
        }
        ([], _) => {
            let count = args.random.unwrap_or(if args.options.compare { 1 } else { 5 });
            Ok((0..count).map(|_| [(); 2].map(|()| first + random(last - first + 1))).collect())
        }
        (pairs, _) => Ok(pairs.to_vec()),
    }
}

fn print([from, to]: [u32; 2], answer: &Timed<Leg, u64>, args: &Args, session: &Session) -> Result {
    match answer.cost() {
        Some(length) => writeln!(session, "{from} {to} {length}")?,
        None if answer.outcome() == Outcome::Unsolvable => {
            writeln!(session, "{from} {to} no path")?
        }
        None => writeln!(session, "{from} {to} stopped")?,
    }
    if answer.cost().is_some() && !answer.is_optimal() && answer.limit().is_none() {
        note(format!("{} does not prove that no path is shorter", args.strategy));
    }
    let mut total = 0;
    for Leg { from, to, length } in answer.actions().iter().filter(|_| args.options.visualize) {
        total += u64::from(*length);
        writeln!(session, "{from:>10} -> {to:<10} {length:>10} {total:>12}")?;
    }
    Ok(())
}
