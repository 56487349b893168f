//! What one search over macro actions is given: its successors, dominance and heuristic.

use std::{cell::RefCell, cmp::Reverse};

use super::{
    bounds::{Bounds, Unavoidable},
    estimate::Estimate,
    grid::Grid,
    lazy_kills::LazyKills,
    macro_actions::{Expansion, MacroAction, SuccessorModel},
    node::{Commitments, Node, Slack},
    rules::{Clock, PlanCost, State},
    sets::Agents,
    strategy::Model,
};
use crate::{Cost, Problem, problem::Dominance, search::Budget};

/// The kills of a cost bound that does not limit them.
pub(super) const ANY_KILLS: u32 = u32::MAX;
/// The actions that a wound counts for, in the order of a search that spares Neo's health.
const ACTIONS_PER_WOUND: u32 = 3;

/// A cost, and then a number that only heuristics set, to break ties. It is zero for every step.
pub(super) type RankedCost = (PlanCost, u32);

/// An algorithm with its heuristic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Method {
    BreadthFirst,
    DepthFirst,
    IterativeDeepening,
    UniformCost,
    Greedy(Estimate),
    AStar(Estimate),
    /// Bounded-cost search, greedy among the nodes that the bounds do not prune. It commits to
    /// exactly these deaths, and allows at most these kills. That covers the plans with fewer
    /// deaths too, since a hostage who is charged as collected may survive.
    Bounded(PlanCost),
}

impl Method {
    pub fn is_optimal(self) -> bool {
        matches!(self, Self::UniformCost | Self::AStar(_))
    }
}

/// The tables and caches that all the searches on one grid share.
#[derive(Debug)]
pub(super) struct Shared<'a> {
    pub grid: &'a Grid,
    /// Whether the searches may use macro actions.
    pub model: Model,
    pub bounds: RefCell<Bounds<'a>>,
    lazy_kills: LazyKills<'a>,
}

impl<'a> Shared<'a> {
    /// Reserves the memory of the caches in `budget`.
    pub fn new(grid: &'a Grid, model: Model, budget: &mut Budget) -> Self {
        let bounds = Bounds::new(grid, budget).into();
        Self { grid, model, bounds, lazy_kills: LazyKills::new(grid) }
    }

    /// Whether the searches may use `successors`.
    pub fn allows(&self, successors: SuccessorModel) -> bool {
        self.model == Model::Macro || successors == SuccessorModel::SingleActions
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Subproblem<'s, 'a> {
    pub shared: &'s Shared<'a>,
    pub method: Method,
    pub model: SuccessorModel,
}

impl Subproblem<'_, '_> {
    /// The heuristic of the method. It is infinite for a node that is pruned.
    pub fn estimate(&self, node: &Node) -> RankedCost {
        let Node { state, commitments, .. } = node;
        let estimate =
            |by: Estimate| by.of(&mut self.shared.bounds.borrow_mut(), state, commitments);
        let (h, rank) = match self.method {
            Method::BreadthFirst
            | Method::DepthFirst
            | Method::IterativeDeepening
            | Method::UniformCost => (PlanCost::ZERO, 0),
            Method::Greedy(by) => (estimate(by), 0),
            Method::AStar(by) => {
                let h = estimate(by);
                (h, self.distance_to_go(node, h.1))
            }
            Method::Bounded(bound) => {
                let Some(ahead) = self.within(bound, node) else { return Cost::INFINITY };
                // Where any plan will do, it pays to spare Neo's health. The search with lazy kills
                // does not, so that the two are seldom stuck on the same commitments.
                let spares_health = bound == (self.shared.grid.hostages.len() as u32, ANY_KILLS)
                    && self.model != SuccessorModel::LazyKills;
                let wounds =
                    if spares_health { self.health_used(state) + ahead.kill_actions } else { 0 };
                (
                    PlanCost::ZERO,
                    self.distance_to_go(node, ahead.agent_kills + ACTIONS_PER_WOUND * wounds),
                )
            }
        };
        if h < PlanCost::INFINITY { (h, rank) } else { Cost::INFINITY }
    }

    /// What every plan through `node` must still do, or `None` if none of them is within `bound`.
    fn within(&self, bound: PlanCost, node: &Node) -> Option<Unavoidable> {
        let Node { state, commitments, g, .. } = node;
        let bounds = &mut self.shared.bounds.borrow_mut();
        let deaths =
            bound.0.checked_sub(g.0).filter(|&left| left <= node.undecided().count_ones())?;
        let kills = bound.1.checked_sub(g.1)?;
        // Without a bound on kills, routing needs nothing else and is the cheaper test.
        let kills_are_free = bound.1 == ANY_KILLS;
        if kills_are_free && !bounds.can_route(state, commitments, 0, kills) {
            return None;
        }
        let ahead = bounds.unavoidable(state, commitments);
        let spare =
            kills.checked_sub(ahead.hostage_kills).filter(|&spare| spare >= ahead.agent_kills)?;
        // A relaxed kill may be made from a side that the bounds on health do not allow for.
        let is_relaxed = self.model.relaxes_kills();
        let actions = if is_relaxed { ahead.actions_on_hostages } else { ahead.kill_actions };
        let is_possible = ahead.doomed.count_ones() <= deaths
            && actions <= state.kill_actions_left()
            && (kills_are_free || bounds.can_route(state, commitments, 0, spare))
            && (is_relaxed || bounds.can_survive(state, commitments, &ahead));
        is_possible.then_some(ahead)
    }

    /// Ranks nodes by the actions that are left, with `extra` more. Ties go to the node that has
    /// used less time and health, and has fewer hostages to collect.
    fn distance_to_go(&self, node: &Node, extra: u32) -> u32 {
        let (grid, state) = (self.shared.grid, &node.state);
        if grid.is_goal(state) {
            return 0;
        }
        let actions =
            1 + 2 * node.undecided().count_ones() + state.tasks_left() + extra.min(1 << 10);
        let pills = grid.listing.pills.len() as u32 - state.pills.count_ones();
        let ticks = (10 * pills).saturating_add_signed(state.clock.elapsed.into());
        let to_collect = node.commitments.collect.count_ones();
        actions << 12 | (ticks + 10 * self.health_used(state) + 20 * to_collect)
    }

    /// The kill actions that Neo has made, or has forgone by taking a pill in full health.
    fn health_used(&self, state: &State) -> u32 {
        self.shared.grid.start().kill_actions_left() - state.kill_actions_left()
    }

    /// Whether the search begins by branching on the [`Commitments`].
    fn commits(&self) -> bool {
        match self.method {
            Method::AStar(_) => self.shared.model == Model::Macro,
            Method::Bounded(_) => true,
            _ => false,
        }
    }

    /// It is not generic, so that it is compiled once and not with each search.
    fn expand(&self, node: &Node, visit: &mut dyn FnMut(MacroAction, Node)) {
        let (Shared { grid, lazy_kills, bounds, .. }, model) = (self.shared, self.model);
        match self.method {
            _ if self.commits() && node.undecided() != 0 => {
                node.commit().into_iter().for_each(|child| visit(None, child));
            }
            // Depth-first search takes the last successor first, so those with the least left to do
            // go last. It would otherwise spend Neo's health on every agent in sight.
            Method::DepthFirst => {
                let mut children = Vec::new();
                let mut keep = |action, child: Node| {
                    let Node { state, commitments, g, .. } = &child;
                    if let Some(ahead) = bounds.borrow_mut().if_survivable(state, commitments) {
                        let order = (state.tasks_left() + ahead.agent_kills, state.wounds, *g);
                        children.push((Reverse(order), action, child));
                    }
                };
                Expansion { grid, lazy_kills, model, node, visit: &mut keep }.run();
                children.sort_by_key(|&(order, ..)| order);
                children.into_iter().for_each(|(_, action, child)| visit(action, child));
            }
            _ => Expansion { grid, lazy_kills, model, node, visit }.run(),
        }
    }
}

impl Problem for Subproblem<'_, '_> {
    type State = Node;
    type Action = MacroAction;
    type Cost = RankedCost;

    fn start(&self) -> Node {
        let (state, commitments) = (self.shared.grid.start(), Commitments::default());
        Node { state, commitments, g: PlanCost::ZERO, slack: Slack::default() }
    }

    fn is_goal(&self, node: &Node) -> bool {
        self.shared.grid.is_goal(&node.state)
    }

    fn successors(&self, node: &Node, mut visit: impl FnMut(MacroAction, Node, RankedCost)) {
        self.expand(node, &mut |action, child| visit(action, child, (child.g.minus(node.g), 0)));
    }
}

/// Where Neo may stand still, the earlier of two like states can wait and then copy the later. The
/// restrictions use the same relation, since they need not keep every plan.
impl Dominance for Subproblem<'_, '_> {
    type Key = (State, Commitments);

    fn key(&self, Node { state, commitments, .. }: &Node) -> Self::Key {
        // Of the carried hostages who must live, only the weakest, which is the first, matters.
        let must_live = state.carried & commitments.rescue;
        let ignored = must_live & must_live.wrapping_sub(1);
        let cannot_wait = self.model == SuccessorModel::SingleActions && state.living() != 0;
        let clock = if cannot_wait { state.clock } else { Clock::START };
        let killed = if self.model.kills_lazily() { Agents::default() } else { state.killed };
        let state = State { wounds: 0, clock, carried: state.carried ^ ignored, killed, ..*state };
        (state, Commitments { rescue: commitments.rescue ^ ignored, ..*commitments })
    }

    fn dominates(&self, better: &Node, worse: &Node) -> bool {
        let (own, others) = (&better.state, &worse.state);
        own.wounds <= others.wounds
            && (own.living() == 0 || own.clock.is_no_later_than(others.clock))
            && match self.model {
                SuccessorModel::RelaxedLazyKills { counts_kills } => {
                    self.shared.lazy_kills.can_catch_up(better, worse, counts_kills)
                }
                _ => true,
            }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Limits, verify::Verifier};

    #[test]
    fn earlier_is_better_where_neo_may_stand_still() {
        for text in [
            "1,7;1;0,3;0,2;0,5;0,1;;0,0,92,0,6,4",
            "3,3;1;0,0;2,2;1,1;0,1,2,0;;0,2,95,1,0,90,2,1,7",
            "3,4;2;1,0;0,3;1,2,2,2;0,0;0,1,2,1,2,1,0,1;2,3,88,1,1,97,0,2,60",
        ] {
            let grid = text.parse().unwrap();
            let shared = &Shared::new(&grid, Model::Macro, &mut Budget::start(Limits::new()));
            // A* begins with commitments, and greedy search makes none.
            for method in [Method::Greedy(Estimate::Workload), Method::AStar(Estimate::Routes)] {
                let problem = Subproblem { shared, method, model: SuccessorModel::Standing };
                Verifier::new(&problem).dominance().assert_proven();
            }
        }
    }
}
