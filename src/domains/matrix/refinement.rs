//! Refinement: finding legal single actions, with any pacing that they need, for macro actions.

use super::{
    grid::{Access, Cell, Grid},
    macro_actions::MacroAction,
    node::Node,
    replay::Replay,
    rules::{Action, State},
    sets::Set,
    subproblem::RankedCost,
};
use crate::{Limits, Problem, SearchError, Solution, greedy, heuristic, search::Budget};

/// The expansions after which a refinement is given up.
const EXPANSIONS_TO_REFINE: u64 = 100_000;
/// The same for one that would only make a plan shorter.
const EXPANSIONS_TO_SHORTEN: u64 = 1000;

/// An action that is not a move, with the states before the walk to it and after it.
#[derive(Clone, Copy, Debug)]
struct Subgoal {
    action: Action,
    before: State,
    after: State,
}

impl Subgoal {
    fn is_met_by(&self, next: &State) -> bool {
        let on_the_grid = |state: &State| (state.killed, state.waiting | state.turned);
        // A pill that was to be taken after a hostage's turning would now delay it.
        let too_soon = self.action == Action::TakePill && self.after.turned & !next.turned != 0;
        next.neo == self.after.neo && on_the_grid(next) == on_the_grid(&self.after) && !too_soon
    }
}

/// The problem of meeting the subgoals in order. A solution costs no more than the path that they
/// came from: the same agents are killed, and everyone who was saved is saved.
struct Refinement<'a> {
    grid: &'a Grid,
    subgoals: &'a [Subgoal],
    saved: Set,
}

impl Problem for Refinement<'_> {
    /// The state of the game, and the number of subgoals that have been met.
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
        &(state, met): &Self::State,
        mut visit: impl FnMut(Action, Self::State, u32),
    ) {
        for &action in Action::ALL {
            let subgoal = self.subgoals.get(met).filter(|subgoal| subgoal.action == action);
            let must_live = if action == Action::Drop { state.waiting } else { state.living() };
            if (action.is_move() || subgoal.is_some())
                && let Some((next, _)) = state.after(self.grid, action)
                && must_live & self.saved & !next.living() == 0
                && subgoal.is_none_or(|subgoal| subgoal.is_met_by(&next))
            {
                visit(action, (next, met + usize::from(subgoal.is_some())), 1);
            }
        }
    }
}

/// Legal actions for a path of macro actions, if they can be found.
#[inline]
pub(super) fn refine(
    grid: &Grid,
    path: &Solution<Node, MacroAction, RankedCost>,
    budget: &Budget,
) -> Result<Option<Vec<Action>>, SearchError> {
    let steps = path.actions().iter().zip(path.states().windows(2));
    let subgoals = steps.filter_map(|(&macro_action, pair)| {
        let ((action, neo), parent, child) = (macro_action?, &pair[0], &pair[1]);
        let (mut before, after) = (parent.state, State { neo, ..child.state });
        // Any other deaths of this step are of the weakest who were carried. They are not saved.
        let turned = (parent.undecided() & !after.waiting).count_ones();
        for _ in turned..child.g.0 - parent.g.0 {
            before.carried &= before.carried.wrapping_sub(1);
        }
        Some(Subgoal { action, before, after })
    });
    search(grid, &subgoals.collect::<Vec<_>>(), budget.left().max_expansions(EXPANSIONS_TO_REFINE))
}

/// The replayed plan, without the pills that it can easily do without.
#[inline]
pub(super) fn shorten(replay: &Replay<'_>, budget: &Budget) -> Result<Vec<Action>, SearchError> {
    let mut plan: Vec<_> = replay.frames.iter().filter_map(|frame| frame.action).collect();
    let subgoals = replay.frames.windows(2).filter_map(|pair| {
        let action = pair[1].action.filter(|action| !action.is_move())?;
        Some(Subgoal { action, before: pair[0].state, after: pair[1].state })
    });
    let mut subgoals: Vec<_> = subgoals.collect();
    for index in (0..subgoals.len()).rev() {
        if subgoals[index].action == Action::TakePill {
            let fewer = [&subgoals[..index], &subgoals[index + 1..]].concat();
            let found =
                search(replay.grid, &fewer, budget.left().max_expansions(EXPANSIONS_TO_SHORTEN))?;
            if let Some(shorter) = found.filter(|found| found.len() < plan.len()) {
                (plan, subgoals) = (shorter, fewer);
            }
        }
    }
    Ok(plan)
}

/// Greedy search, by the number of subgoals that are left and then by the steps to the next.
#[inline]
fn search(
    grid: &Grid,
    subgoals: &[Subgoal],
    limits: Limits,
) -> Result<Option<Vec<Action>>, SearchError> {
    let drops = subgoals.iter().filter(|subgoal| subgoal.action == Action::Drop);
    let saved = drops.fold(0, |saved, drop| saved | drop.before.carried);
    let steps_to = |target: Cell, state: &State| {
        grid.steps_from(target, |cell, _| Access::unless(state.has_agent(grid, cell)))
    };
    let last = subgoals.last().map_or_else(|| grid.start(), |last| last.after);
    let steps = subgoals.iter().map(|subgoal| steps_to(subgoal.after.neo, &subgoal.before));
    let steps: Vec<_> = steps.chain([steps_to(grid.listing.booth, &last)]).collect();
    let h = heuristic::from_fn(|&(state, met): &(State, usize)| {
        ((subgoals.len() - met) as u32) << u16::BITS | u32::from(steps[met][usize::from(state.neo)])
    });
    let report = greedy(&Refinement { grid, subgoals, saved }, h).limits(limits).run()?;
    Ok(report.into_solution().map(|solution| solution.into_parts().1))
}
