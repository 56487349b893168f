//! Turning a list of errands into single actions, with the pacing that the rules ask for.

use super::{
    Action, Grid, State,
    errands::{Errand, Node},
    grid::{Access, Cell},
    sets::Set,
};
use crate::{Limits, Problem, SearchError, greedy, heuristic};

/// The expansions after which errands count as impossible to walk.
const EFFORT: u64 = 100_000;
/// The same for a plan that would only be shorter.
const EFFORT_TO_SHORTEN: u64 = 1000;

/// An action that is not a move, and the states just before and after it.
#[derive(Clone, Copy, Debug)]
struct Milestone {
    action: Action,
    before: State,
    after: State,
}

impl Milestone {
    fn is_met_by(&self, next: &State) -> bool {
        let at_large = |state: &State| (state.killed, state.waiting | state.turned);
        let too_soon = self.action == Action::TakePill && self.after.turned & !next.turned != 0;
        next.neo == self.after.neo && at_large(next) == at_large(&self.after) && !too_soon
    }
}

/// The problem of passing the milestones in order. It has the toll of the plan they came from, or
/// less: the same agents are killed, and everyone who was saved is saved.
struct Footwork<'a> {
    grid: &'a Grid,
    milestones: &'a [Milestone],
    saved: Set,
}

impl Problem for Footwork<'_> {
    /// With the number of milestones passed.
    type State = (State, usize);
    type Action = Action;
    type Cost = u32;

    fn start(&self) -> Self::State {
        (self.grid.start(), 0)
    }

    fn is_goal(&self, (state, _): &Self::State) -> bool {
        self.grid.is_goal(state)
    }

    fn successors(
        &self,
        &(state, passed): &Self::State,
        mut visit: impl FnMut(Action, Self::State, u32),
    ) {
        let due = self.milestones.get(passed);
        for &action in Action::ALL {
            let due = due.filter(|due| due.action == action);
            if (action.is_move() || due.is_some())
                && let Some((next, _)) = state.after(self.grid, action)
                && (action == Action::Drop
                    && next.waiting & self.saved == state.waiting & self.saved
                    || next.living() & self.saved == state.living() & self.saved)
                && due.is_none_or(|due| due.is_met_by(&next))
            {
                visit(action, (next, passed + usize::from(due.is_some())), 1);
            }
        }
    }
}

/// Legal actions for a path of errands, if they can be found.
pub(super) fn walk(
    grid: &Grid,
    nodes: &[Node],
    errands: &[Errand],
    limits: &Limits,
) -> Result<Option<Vec<Action>>, SearchError> {
    let steps = errands.iter().zip(nodes.windows(2));
    let milestones = steps.filter_map(|(&errand, pair)| {
        let (action, neo) = errand?;
        // Those who die on the way to the booth are not saved.
        let deaths = pair[1].spent.0 - pair[0].spent.0;
        let (mut before, after) = (pair[0].state, State { neo, ..pair[1].state });
        let turned = (before.waiting & !after.waiting & !pair[0].fates.decided()).count_ones();
        (turned..deaths).for_each(|_| before.carried &= before.carried.wrapping_sub(1));
        Some(Milestone { action, before, after })
    });
    follow(grid, &milestones.collect::<Vec<_>>(), &limits.clone().max_expansions(EFFORT))
}

/// `plan` without the pills that it can easily do without.
pub(super) fn shorten(
    grid: &Grid,
    mut plan: Vec<Action>,
    limits: &Limits,
) -> Result<Vec<Action>, SearchError> {
    let Ok(replay) = grid.replay(&plan) else { return Ok(plan) };
    let milestones = replay.frames.windows(2).filter_map(|pair| {
        let action = pair[1].action.filter(|action| !action.is_move())?;
        Some(Milestone { action, before: pair[0].state, after: pair[1].state })
    });
    let mut milestones: Vec<_> = milestones.collect();
    let limits = limits.clone().max_expansions(EFFORT_TO_SHORTEN);
    for index in (0..milestones.len()).rev() {
        if milestones[index].action == Action::TakePill {
            let fewer = [&milestones[..index], &milestones[index + 1..]].concat();
            if let Some(shorter) = follow(grid, &fewer, &limits)?.filter(|it| it.len() < plan.len())
            {
                (plan, milestones) = (shorter, fewer);
            }
        }
    }
    Ok(plan)
}

fn follow(
    grid: &Grid,
    milestones: &[Milestone],
    limits: &Limits,
) -> Result<Option<Vec<Action>>, SearchError> {
    let drops = milestones.iter().filter(|milestone| milestone.action == Action::Drop);
    let saved = drops.fold(0, |saved, drop| saved | drop.before.carried);

    // The way to each milestone, around the agents that stand there when Neo sets out.
    let way_to = |target: Cell, state: &State| {
        grid.flood(
            target,
            |cell, _| if state.has_agent(grid, cell) { Access::Closed } else { Access::Open },
        )
    };
    let last = milestones.last().map_or_else(|| grid.start(), |last| last.after);
    let ways = milestones.iter().map(|it| way_to(it.after.neo, &it.before));
    let ways: Vec<_> = ways.chain([way_to(grid.listing.booth, &last)]).collect();
    let progress = heuristic::from_fn(|&(state, passed): &(State, usize)| {
        ((milestones.len() - passed) as u32) << u16::BITS
            | u32::from(ways[passed][usize::from(state.neo)])
    });
    let report =
        greedy(&Footwork { grid, milestones, saved }, progress).limits(limits.clone()).run()?;
    Ok(report.into_solution().map(|solution| solution.into_parts().1))
}
