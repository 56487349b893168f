//! The game in larger steps: a walk, and then one action that changes something.

use super::{
    Action, Grid, State, Toll,
    breaches::{Breaches, Credit},
    grid::{Access, Cell, Tile},
    rules::Clock,
    sets::{Agents, Set, has, members},
};
use crate::{Cost, Problem, problem::Dominance};

/// A toll, and room for an estimate to break ties. No step costs anything in the second part.
pub(super) type Score = (Toll, u32);

/// How Neo gets from one errand to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Gait {
    /// By a quickest walk, and he may stand still until a hostage turns. Every legal plan has a
    /// counterpart that costs no more, so finding none is a proof; but not every plan is legal.
    ///
    /// Standing is of use only just before a kill or a pill.
    Standing,
    /// By a quickest walk, and he waits by stepping to and fro. This misses some legal plans.
    Pacing,
    /// One action at a time: exactly the rules.
    Stepping,
    /// Like `Pacing`, but an agent is killed only to step on its cell. This misses some plans.
    Hasty,
    /// Like `Hasty`, with standing and the other allowances that give every legal plan a counterpart: see [`Breaches`].
    /// Unless kills are counted, the counterpart may have more of them.
    Deferring { counts_kills: bool },
}

impl Gait {
    /// The gaits that together settle any question, the quickest first.
    pub const EXACT: [Self; 3] = [Self::Standing, Self::Pacing, Self::Stepping];

    /// Whether to find no plan in this gait proves that there is none.
    pub fn is_complete(self) -> bool {
        !matches!(self, Self::Pacing | Self::Hasty)
    }

    pub fn is_deferring(self) -> bool {
        matches!(self, Self::Deferring { .. })
    }

    fn kills_on_demand(self) -> bool {
        self == Self::Hasty || self.is_deferring()
    }
}

/// An action and the cell it is taken in; `None` for a decision, and for the last walk to the booth.
pub(super) type Errand = Option<(Action, Cell)>;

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
    pub credit: Credit,
}

impl Node {
    pub fn undecided(&self) -> Set {
        self.state.waiting & !self.fates.decided()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Errands<'a> {
    pub grid: &'a Grid,
    pub breaches: &'a Breaches<'a>,
    pub gait: Gait,
    /// Whether a plan begins by deciding each hostage's fate, the weakest first.
    pub with_fates: bool,
}

impl Errands<'_> {
    fn decide(node: &Node, mut visit: impl FnMut(Errand, Node, Score)) {
        let (one, fates) = (1 << node.undecided().trailing_zeros(), node.fates);
        for (fates, toll) in [
            (Fates { abandon: fates.abandon | one, ..fates }, (1, 1)),
            (Fates { collect: fates.collect | one, ..fates }, (1, 0)),
            (Fates { rescue: fates.rescue | one, ..fates }, (0, 0)),
        ] {
            visit(None, Node { fates, spent: node.spent.plus(toll), ..*node }, (toll, 0));
        }
    }

    /// The node after `action` from `ready`, which is `node` after a walk and `idled` ticks more.
    fn act(&self, node: &Node, ready: State, idled: i16, action: Action) -> Option<Node> {
        let (state, (_, kills)) = ready.after(self.grid, action)?;
        let mut next = self.settle(node, &ready, action, state, kills)?;
        if self.gait.is_deferring() {
            next.credit.ticks += idled;
            next.credit.wounds += i16::from(action == Action::TakePill && ready.wounds == 0);
        }
        Some(next)
    }

    /// Charges `node` for what it took to get to `state`, unless that goes against the fates.
    pub fn settle(
        &self,
        node: &Node,
        ready: &State,
        action: Action,
        mut state: State,
        kills: u32,
    ) -> Option<Node> {
        let (before, fates) = (&node.state, &node.fates);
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
        Some(Node { state, fates, spent: node.spent.plus(toll), credit: node.credit })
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

    pub fn walked(&self, node: &Node, cell: Cell, ticks: u16) -> State {
        let mut state = State { neo: cell, ..node.state };
        state.advance(self.grid, state.clock.after(ticks as i16));
        state
    }

    /// The state once Neo has waited for `hostage` to turn, if he can, and the ticks that took.
    fn outwait(&self, mut state: State, hostage: usize) -> Option<(State, i16)> {
        let (life, now) = (self.grid.life(hostage), state.clock);
        let is_pacing = matches!(self.gait, Gait::Pacing | Gait::Hasty);
        let later = if is_pacing {
            now.after(now.left(life) + now.left(life) % 2)
        } else {
            now.after_idling(life - now.elapsed)
        };
        state.advance(self.grid, later);
        let is_free = |cell| !state.has_agent(self.grid, cell);
        let can_wait = !is_pacing || self.grid.neighbours(state.neo).any(is_free);
        (can_wait && is_free(state.neo)).then_some((state, later.elapsed - now.elapsed))
    }

    /// Calls `offer` with each action that is worth a walk to `cell`, and the node after it.
    fn errands_at(&self, node: &Node, cell: Cell, walk: u16, offer: &mut impl FnMut(Errand, Node)) {
        let (grid, state) = (self.grid, self.walked(node, cell, walk));
        // In a hurry, letting a hostage turn would look like the quickest way to be rid of it.
        let Fates { rescue, collect, abandon } = node.fates;
        let may_turn = if self.gait == Gait::Hasty { abandon } else { !(rescue | collect) };
        let mut with_waits = |action, awaited: Set| {
            let at_once = action != Action::Kill
                || !self.gait.kills_on_demand()
                || awaited & state.turned != 0;
            let awaited = awaited & state.waiting & may_turn;
            let later = members(awaited).filter_map(|hostage| self.outwait(state, hostage));
            for (ready, idled) in at_once.then_some((state, 0)).into_iter().chain(later) {
                if let Some(next) = self.act(node, ready, idled, action) {
                    offer(Some((action, cell)), next);
                }
            }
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
    type Action = Errand;
    type Cost = Score;

    fn start(&self) -> Node {
        Node {
            state: self.grid.start(),
            fates: Fates::default(),
            spent: Toll::ZERO,
            credit: Credit::default(),
        }
    }

    fn is_goal(&self, node: &Node) -> bool {
        self.grid.is_goal(&node.state)
    }

    fn successors(&self, node: &Node, mut visit: impl FnMut(Errand, Node, Score)) {
        if self.with_fates && node.undecided() != 0 {
            return Self::decide(node, visit);
        }
        let mut offer = |errand, next: Node| visit(errand, next, (next.spent.minus(node.spent), 0));
        if self.gait == Gait::Stepping {
            for &action in Action::ALL {
                if let Some(next) = self.act(node, node.state, 0, action) {
                    offer(Some((action, node.state.neo)), next);
                }
            }
            return;
        }
        let (walks, booth) = (self.walks(node), self.grid.listing.booth);
        if node.state.is_cleared() && walks[usize::from(booth)] < u16::MAX {
            let home = Node { state: State { neo: booth, ..node.state }, ..*node };
            return offer(None, home);
        }
        for (cell, &walk) in (0..).zip(&walks) {
            if walk < u16::MAX && self.grid.is_busy(cell) {
                self.errands_at(node, cell, walk, &mut offer);
            }
        }
        if self.gait.kills_on_demand() {
            for (agent, walk) in self.breaches.shortcuts(node, &walks) {
                if self.gait.is_deferring() {
                    self.breach_late(node, agent, walk, &mut offer);
                } else {
                    self.breach(node, agent, &walks, &mut offer);
                }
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
        let killed = if self.gait.kills_on_demand() { Agents::default() } else { state.killed };
        let state = State { wounds: 0, clock, carried: state.carried ^ ignored, killed, ..*state };
        (state, Fates { rescue: fates.rescue ^ ignored, ..*fates })
    }

    fn dominates(&self, better: &Node, worse: &Node) -> bool {
        let (own, others) = (&better.state, &worse.state);
        own.wounds <= others.wounds
            && (own.living() == 0 || own.clock.is_no_later_than(others.clock))
            && match self.gait {
                Gait::Deferring { counts_kills } => {
                    self.breaches.can_catch_up(better, worse, counts_kills)
                }
                _ => true,
            }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verify::Verifier;

    #[test]
    fn earlier_is_better_where_neo_may_stand_still() {
        for text in [
            "1,7;1;0,3;0,2;0,5;0,1;;0,0,92,0,6,4",
            "3,3;1;0,0;2,2;1,1;0,1,2,0;;0,2,95,1,0,90,2,1,7",
            "3,4;2;1,0;0,3;1,2,2,2;0,0;0,1,2,1,2,1,0,1;2,3,88,1,1,97,0,2,60",
        ] {
            let grid = &text.parse().unwrap();
            for with_fates in [false, true] {
                let breaches = &Breaches::new(grid);
                let errands = Errands { grid, breaches, gait: Gait::Standing, with_fates };
                Verifier::new(&errands).dominance().assert_proven();
            }
        }
    }
}
