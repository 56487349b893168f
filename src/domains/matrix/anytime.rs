//! The default solver: a plan at once, better ones as it goes, and then the proof.
//!
//! It asks a series of questions, each a search under a cost bound. A plan lowers the upper bound,
//! and a search that runs dry raises the lower one. Nobody knows which question is the easy one,
//! so all get the same effort, which grows whenever none is answered.

use std::collections::HashMap;

use super::{
    Action, Estimate, SolveError, Toll,
    planner::{Finding, Method, Planner},
};
use crate::{Cost, Limit, domains::Answer};

const FIRST_EFFORT: u64 = 200;
const GROWTH: u64 = 3;
const ANY_KILLS: u32 = u32::MAX;

pub(super) fn solve(
    mut planner: Planner<'_>,
    on_plan: &mut dyn FnMut(&Answer<Action, Toll>),
) -> Result<Answer<Action, Toll>, SolveError> {
    let hostages = planner.grid.hostages.len() as u32;
    let (mut lower, mut upper, mut best) = (Toll::ZERO, Toll::INFINITY, None);
    let (mut effort, mut tried) = (FIRST_EFFORT, HashMap::new());
    let mut limit = None;
    while lower < upper && lower.0 <= hostages && limit.is_none() {
        let open = questions(lower, upper, hostages, effort);
        let is_new =
            |(method, effort): &(Method, u64)| tried.get(method).is_none_or(|it| it < effort);
        let Some((method, allowed)) = open.into_iter().find(is_new) else {
            effort = effort.saturating_mul(GROWTH);
            continue;
        };
        tried.insert(method, allowed);
        let finding = planner.find(method, allowed)?;
        match (finding, method) {
            (Finding::Plan(plan, toll, _), _) => {
                upper = toll;
                on_plan(&Answer::solved(plan.clone(), toll, lower).with_stats(planner.stats));
                best = Some(plan);
            }
            (Finding::Nothing, Method::Within((deaths, ANY_KILLS))) => lower = (deaths + 1, 0),
            (Finding::Nothing, Method::Within((deaths, kills))) if deaths == lower.0 => {
                lower = (deaths, kills + 1);
            }
            // This says nothing yet of plans with fewer deaths and more kills.
            (Finding::Nothing, Method::Within(_)) => _ = tried.insert(method, u64::MAX),
            (Finding::Nothing, _) => lower = Toll::INFINITY,
            (Finding::Stopped(Limit::Expansions, _), _) => limit = planner.exhausted(),
            (Finding::Stopped(reached, _), _) => limit = Some(reached),
        }
        if lower.0 == upper.0 && tried.get(&fewer_kills(upper)) == Some(&u64::MAX) {
            lower = upper;
        }
    }
    let answer = match (best, limit) {
        (Some(plan), _) => planner.finish(plan, lower)?.with_limit(limit),
        (None, Some(limit)) => Answer::stopped(limit, lower),
        (None, None) => Answer::unsolvable(),
    };
    Ok(answer.with_stats(planner.stats))
}

fn fewer_kills((deaths, kills): Toll) -> Method {
    Method::Within((deaths, kills.saturating_sub(1)))
}

/// What is worth asking between the bounds, and with what effort.
fn questions(lower: Toll, upper: Toll, hostages: u32, effort: u64) -> Vec<(Method, u64)> {
    let mut open = Vec::new();
    let (has_plan, side_effort) = (upper < Toll::INFINITY, FIRST_EFFORT.max(effort / GROWTH));
    if !has_plan {
        open.extend([Estimate::Strain, Estimate::Workload].map(|it| (Method::Greedy(it), effort)));
    }
    if lower.0 < upper.0 {
        open.push((Method::Within((lower.0, ANY_KILLS)), effort));
        let more_deaths = lower.0 + 1..upper.0.min(hostages + 1);
        open.extend(more_deaths.map(|deaths| (Method::Within((deaths, ANY_KILLS)), side_effort)));
        open.push((Method::Within(lower), side_effort));
    } else {
        open.push((Method::Within(lower), effort));
    }
    if has_plan && upper.1 > 0 {
        open.push((fewer_kills(upper), side_effort));
    }
    open
}
