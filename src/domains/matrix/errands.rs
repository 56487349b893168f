//! The game in larger steps: a walk, and then one action that changes something.

use super::{
    Action, Grid, State, Toll,
    grid::{Access, Cell, FULL_LIFE, Tile},
    rules::Clock,
    sets::{Set, has, members},
};
use crate::{Cost, Problem, problem::Dominance};

/// A toll, and room for an estimate to break ties. No step costs anything in the second part.
pub(super) type Score = (Toll, u32);

/// How Neo gets from one errand to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    /// By a quickest walk, and he may stand still until a hostage turns. Every legal plan has a
    /// counterpart that costs no more, so finding none is a proof; but not every plan is legal.
    ///
    /// Standing is of use only just before a kill or a pill. A legal plan could also have spent
    /// that time before an earlier pill and won it back for hostages at the ceiling, so standing
    /// lowers the ceiling only as far as it would be if no pill had ever been cut short.
    Standing,
    /// By a quickest walk, and he waits by stepping to and fro. This misses some legal plans.
    Pacing,
    /// One action at a time: exactly the rules.
    Stepping,
}

/// What has been settled beforehand for each hostage, and paid for.
///
/// Once it is known who is to live, the bounds have a definite task to measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Fates {
    /// To reach the booth alive.
    pub rescue: Set,
    /// To be picked up alive, and counted as dead.
    pub collect: Set,
    /// To turn and be killed.
    pub abandon: Set,
}

impl Fates {
    pub fn decided(&self) -> Set {
        self.rescue | self.collect | self.abandon
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub state: State,
    pub fates: Fates,
    pub spent: Toll,
}

impl Node {
    pub fn undecided(&self) -> Set {
        self.state.waiting & !self.fates.decided()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Errands<'a> {
    pub grid: &'a Grid,
    pub gait: Gait,
    /// Whether a plan begins by deciding each hostage's fate, the weakest first.
    pub with_fates: bool,
}

impl Errands<'_> {
    fn decide(node: &Node, mut visit: impl FnMut(Option<Action>, Node, Score)) {
        let (one, fates) = (1 << node.undecided().trailing_zeros(), node.fates);
        for (fates, toll) in [
            (Fates { abandon: fates.abandon | one, ..fates }, (1, 1)),
            (Fates { collect: fates.collect | one, ..fates }, (1, 0)),
            (Fates { rescue: fates.rescue | one, ..fates }, (0, 0)),
        ] {
            visit(None, Node { fates, spent: node.spent.plus(toll), ..*node }, (toll, 0));
        }
    }

    /// The node after `action` from `ready`, which is `node` after a walk and a wait.
    fn act(&self, node: &Node, ready: State, action: Action) -> Option<(Node, Toll)> {
        let (before, fates) = (&node.state, &node.fates);
        let (mut state, (_, kills)) = ready.after(self.grid, action)?;
        let delivered = if action == Action::Drop { ready.carried } else { 0 };
        let died = before.living() & !state.living() & !delivered;
        let picked_up = match self.grid.tile(state.neo) {
            Tile::Hostage(hostage) if action == Action::Carry => 1 << hostage,
            _ => 0,
        };
        if died & (fates.rescue | fates.collect & !picked_up) | picked_up & fates.abandon != 0 {
            return None;
        }
        // Its death is paid for, so it need not be looked after.
        state.carried &= !fates.collect;
        let abandon = fates.abandon & (state.waiting | state.turned);
        let toll = (
            (died & !fates.decided()).count_ones(),
            kills - (fates.abandon ^ abandon).count_ones(),
        );
        let (rescue, collect) = (fates.rescue & !delivered, fates.collect & !picked_up);
        let fates = Fates { rescue, collect, abandon };
        Some((Node { state, fates, spent: node.spent.plus(toll) }, toll))
    }

    /// The fewest ticks to each cell, short of the death of anyone who must live.
    fn walks(&self, Node { state, fates, .. }: &Node) -> Vec<u16> {
        let left = |hostage| state.clock.left(self.grid.life(hostage)) as u16;
        let deadline = members(fates.rescue | fates.collect).next().map_or(u16::MAX, left);
        self.grid.flood(state.neo, |cell, step| match self.grid.tile(cell) {
            _ if step >= deadline || state.has_agent(self.grid, cell) => Access::Closed,
            Tile::Hostage(it) if has(state.waiting, it.into()) && left(it.into()) <= step => {
                Access::Closed
            }
            _ => Access::Open,
        })
    }

    /// The state once Neo has waited for `hostage` to turn, if he can.
    fn outwait(&self, mut state: State, hostage: usize) -> Option<State> {
        let life = self.grid.life(hostage);
        let clock = if self.gait == Gait::Standing {
            Clock { elapsed: life, ceiling: state.clock.ceiling.min(FULL_LIFE - life) }
        } else {
            let ticks = state.clock.left(life);
            state.clock.after(ticks + ticks % 2)
        };
        state.advance(self.grid, clock);
        let is_free = |cell| !state.has_agent(self.grid, cell);
        let can_wait = self.gait == Gait::Standing || self.grid.neighbours(state.neo).any(is_free);
        (can_wait && is_free(state.neo)).then_some(state)
    }

    /// Calls `offer` with each action that is worth a walk to `cell`, and the state to take it in.
    fn errands_at(&self, node: &Node, cell: Cell, walk: u16, mut offer: impl FnMut(State, Action)) {
        let grid = self.grid;
        let mut state = State { neo: cell, ..node.state };
        state.advance(grid, state.clock.after(walk as i16));
        let mut with_waits = |action, awaited: Set| {
            offer(state, action);
            let awaited = awaited & state.waiting & !(node.fates.rescue | node.fates.collect);
            let later = members(awaited).filter_map(|hostage| self.outwait(state, hostage));
            later.for_each(|later| offer(later, action));
        };
        let hostage_in = |cell| match grid.tile(cell) {
            Tile::Hostage(hostage) => 1 << hostage,
            _ => 0,
        };
        with_waits(Action::Kill, grid.neighbours(cell).map(hostage_in).sum());
        match grid.tile(cell) {
            // A pill would put off the turning of one who is to be killed.
            Tile::Pill(pill) if has(state.pills, pill.into()) => {
                with_waits(Action::TakePill, Set::MAX)
            }
            Tile::Hostage(_) => with_waits(Action::Carry, 0),
            Tile::Booth => with_waits(Action::Drop, 0),
            _ => {}
        }
    }
}

impl Problem for Errands<'_> {
    type State = Node;
    /// `None` for a decision, and for the last walk to the booth.
    type Action = Option<Action>;
    type Cost = Score;

    fn start(&self) -> Node {
        Node { state: self.grid.start(), fates: Fates::default(), spent: Toll::ZERO }
    }

    fn is_goal(&self, node: &Node) -> bool {
        self.grid.is_goal(&node.state)
    }

    fn successors(&self, node: &Node, mut visit: impl FnMut(Option<Action>, Node, Score)) {
        if self.with_fates && node.undecided() != 0 {
            return Self::decide(node, visit);
        }
        let mut offer = |ready, action| {
            if let Some((next, toll)) = self.act(node, ready, action) {
                visit(Some(action), next, (toll, 0));
            }
        };
        if self.gait == Gait::Stepping {
            return Action::ALL.iter().for_each(|&action| offer(node.state, action));
        }
        let (walks, booth) = (self.walks(node), self.grid.listing.booth);
        if node.state.is_cleared() && walks[usize::from(booth)] < u16::MAX {
            let home = Node { state: State { neo: booth, ..node.state }, ..*node };
            return visit(None, home, Score::ZERO);
        }
        for (cell, &walk) in (0..).zip(&walks) {
            if walk < u16::MAX && self.grid.is_busy(cell) {
                self.errands_at(node, cell, walk, &mut offer);
            }
        }
    }
}

/// Where Neo may stand still, the earlier of two like states can wait and then copy the later.
impl Dominance for Errands<'_> {
    type Key = (State, Fates);

    fn key(&self, Node { state, fates, .. }: &Node) -> Self::Key {
        // Of those carried who must live, only the weakest matters.
        let promised = state.carried & fates.rescue;
        let ignored = promised & promised.wrapping_sub(1);
        let is_timed = self.gait == Gait::Stepping && state.living() != 0;
        let clock = if is_timed { state.clock } else { Clock::START };
        let state = State { wounds: 0, clock, carried: state.carried ^ ignored, ..*state };
        (state, Fates { rescue: fates.rescue ^ ignored, ..*fates })
    }

    fn dominates(
        &self,
        Node { state: better, .. }: &Node,
        Node { state: worse, .. }: &Node,
    ) -> bool {
        better.wounds <= worse.wounds
            && (better.living() == 0 || better.clock.is_no_later_than(worse.clock))
    }
}
