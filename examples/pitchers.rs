//! Water pitchers: the fewest steps after which an infinite pitcher holds the target.

mod common;

use std::{iter, path::PathBuf, process::ExitCode};

use clap::Parser;
use common::{Colour, DotOptions, Options, Result, Session, note, one_of, paint};
use heurist::{
    Limit, Limits, Outcome, Problem,
    domains::pitchers::{Action, Estimate, Pitchers, Solver},
    search::Strategy,
};
use serde_json::json;

const SAMPLE: &str = "1,4,10,15,22\n181";
/// Where only its length is asked for, a longer plan is not written out.
const LONGEST_LISTED: u64 = 10_000_000;

/// Prints the fewest steps that leave the target in the infinite pitcher, or -1 if none do
#[derive(Debug, Parser)]
struct Args {
    /// Two lines: comma-separated capacities, then the target; `-` is standard input
    file: Option<PathBuf>,

    /// The search algorithm
    #[arg(long, default_value = "astar", ignore_case = true, value_parser = one_of(Strategy::ALL))]
    strategy: Strategy,

    /// The lower bound that guides it
    #[arg(long, default_value = "exact", ignore_case = true, value_parser = one_of(Estimate::ALL))]
    heuristic: Estimate,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    dot: DotOptions,
}

fn main() -> ExitCode {
    let args = Args::parse();
    common::run(&args.options, |session| answer(&args, session))
}

fn answer(args: &Args, session: &Session) -> Result {
    let pitchers = match &args.file {
        Some(path) => common::load(path, Pitchers::MAX_BYTES, Pitchers::parse_with_title)?,
        None => {
            note(format!(
                "no input given; solving the sample {}",
                SAMPLE.replace('\n', " with target ")
            ));
            SAMPLE.parse()?
        }
    };
    let Options { compare, visualize, json, .. } = args.options;
    let solver = |strategy| Solver::new().method(strategy).heuristic(args.heuristic);
    let solve = |strategy, limits: &Limits| solver(strategy).solve(&pitchers, limits);
    if compare {
        return session.compare(Strategy::ALL.iter().copied(), solve);
    }
    let is_default = (args.strategy, args.heuristic) == (Strategy::AStar, Estimate::Exact);
    let dot = args.dot.create()?.zip(args.dot.max_nodes());
    if is_default && dot.is_none() && !json && !visualize && count_only(&pitchers, session)? {
        return Ok(());
    }

    let answer = session.solve("solving", |limits| match dot {
        Some((file, max_nodes)) => {
            let (answer, tree) =
                solver(args.strategy).solve_with_tree(&pitchers, limits, max_nodes)?;
            file.save(tree).map(|()| answer)
        }
        None => Ok(solve(args.strategy, limits)?),
    })?;
    if json {
        return session.json(&answer, json!({}));
    }
    if visualize && answer.outcome() == Outcome::Solved {
        show(&pitchers, answer.actions(), session)?;
    }
    match answer.cost() {
        Some(steps) => writeln!(session, "{steps}")?,
        None if answer.outcome() == Outcome::Unsolvable => writeln!(session, "-1")?,
        None => {}
    }
    if answer.cost().is_some() && !answer.is_optimal() && answer.limit().is_none() {
        note(format!("{} does not prove that no plan is shorter", args.strategy));
    }
    Ok(())
}

/// Answers without a plan if that would be too long to list. Tells whether it has answered.
fn count_only(pitchers: &Pitchers, session: &Session) -> Result<bool> {
    match session.work("counting steps", |limits| pitchers.fewest_steps(limits)) {
        Ok(Some(steps)) if steps > LONGEST_LISTED => writeln!(session, "{steps}")?,
        Ok(_) => return Ok(false),
        Err(limit) => {
            note(match limit {
                Limit::Cost => "stopped: every plan has ten billion steps or more".into(),
                _ => format!("stopped by {}", common::cause(limit)),
            });
            session.mark_stopped();
        }
    }
    Ok(true)
}

/// Lists the steps with each pitcher's content, those that changed in colour.
fn show(pitchers: &Pitchers, plan: &[Action], session: &Session) -> Result {
    let mut headings: Vec<_> = (pitchers.capacities().iter().enumerate())
        .map(|(number, capacity)| format!("{number}:{capacity}"))
        .collect();
    headings.push(format!("inf:{}", pitchers.target()));
    writeln!(session, "{:>7}  {:<12}  {}", "step", "action", headings.join("  "))?;

    let (mut water, mut before) = (pitchers.start(), vec![0; headings.len()]);
    for (step, action) in iter::once(None).chain(plan.iter().map(Some)).enumerate() {
        let label = action.map_or("start".to_owned(), |&action| {
            pitchers.apply(&mut water, action);
            action.to_string()
        });
        let amounts = water.pitchers().iter().map(|&held| held.into()).chain([water.tank()]);
        let cells = amounts.zip(&mut before).zip(&headings).map(|((amount, before), heading)| {
            let cell = format!("{amount:>width$}", width = heading.len());
            if std::mem::replace(before, amount) == amount {
                cell
            } else {
                paint(cell, Colour::Cyan)
            }
        });
        writeln!(session, "{step:>7}  {label:<12}  {}", cells.collect::<Vec<_>>().join("  "))?;
    }
    Ok(())
}
