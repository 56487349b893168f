//! Successors by macro actions: a shortest walk, and then one `carry`, `drop`, `takePill` or `kill`.

use super::{
    grid::{Access, Cell, Grid, Tile},
    lazy_kills::LazyKills,
    node::Node,
    rules::{Action, MOST_WOUNDS, State},
    sets::{Set, has, members},
};

/// The action that ends a walk, and the cell that it is taken in. It is `None` for a commitment,
/// and for the last walk to the booth.
pub(super) type MacroAction = Option<(Action, Cell)>;

/// Which successors a node has.
///
/// A *relaxation* has a counterpart of every legal plan that costs no more, so finding no plan in
/// it is a proof, but its own plans may be illegal. A *restriction* misses some legal plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum SuccessorModel {
    /// A relaxation: before a kill or a pill, Neo may stand still until a hostage turns.
    ///
    /// No other wait is needed. Time only brings deaths nearer and blocks cells, so a walk, a
    /// `carry` or a `drop` that is legal after a wait is legal before it, and the wait can be put
    /// off. It cannot be put off past a kill, which hits a hostage only once it has turned, nor past
    /// a pill, which would push that turning back.
    Standing,
    /// A restriction: he waits at the same times, but legally, by stepping to and fro.
    Pacing,
    /// Exactly the rules, one action at a time.
    SingleActions,
    /// A restriction of `Pacing`: an agent is killed only just before Neo steps on its cell.
    LazyKills,
    /// A relaxation with [lazy kills](super::lazy_kills), used only for proofs. If it has a plan,
    /// the result is inconclusive. Unless it `counts_kills`, the kills of agents are free.
    RelaxedLazyKills { counts_kills: bool },
}

impl SuccessorModel {
    /// The models to try in turn, the fastest first. The last always gives a plan or a proof.
    pub const FALLBACKS: [Self; 3] = [Self::Standing, Self::Pacing, Self::SingleActions];

    /// Whether finding no plan in this model proves that there is none.
    pub fn is_complete(self) -> bool {
        !matches!(self, Self::Pacing | Self::LazyKills)
    }

    pub fn relaxes_kills(self) -> bool {
        matches!(self, Self::RelaxedLazyKills { .. })
    }

    pub fn kills_lazily(self) -> bool {
        self == Self::LazyKills || self.relaxes_kills()
    }
}

/// The expansion of one node.
pub(super) struct Expansion<'a> {
    pub grid: &'a Grid,
    pub lazy_kills: &'a LazyKills<'a>,
    pub model: SuccessorModel,
    pub node: &'a Node,
    /// Receives each successor.
    pub visit: &'a mut dyn FnMut(MacroAction, Node),
}

impl Expansion<'_> {
    pub fn run(mut self) {
        let (grid, node, booth) = (self.grid, self.node, self.grid.listing.booth);
        if self.model == SuccessorModel::SingleActions {
            return Action::ALL.iter().for_each(|&action| self.act(&node.state, 0, action));
        }
        let walks = self.walks();
        if node.state.is_cleared() && walks[usize::from(booth)] < u16::MAX {
            return (self.visit)(None, Node { state: State { neo: booth, ..node.state }, ..*node });
        }
        for (cell, &walk) in (0..).zip(&walks) {
            if walk < u16::MAX && grid.has_use(cell) {
                self.act_after_walk(&self.after_walk(cell, walk));
            }
        }
        if self.model.kills_lazily() {
            for (agent, walk) in self.lazy_kills.worth_killing(node, &walks) {
                if self.model.relaxes_kills() {
                    self.enter_as_if_killed(agent, walk);
                } else {
                    self.kill_and_enter(agent, &walks);
                }
            }
        }
    }

    /// The fewest ticks to each cell, or `u16::MAX` if Neo cannot get there before a commitment is
    /// broken. A hostage blocks its cell from the time that it turns.
    fn walks(&self) -> Vec<u16> {
        let (grid, Node { state, commitments, .. }) = (self.grid, self.node);
        let left = |hostage| state.clock.left(grid.life(hostage)) as u16;
        let deadline = members(commitments.must_not_turn()).next().map_or(u16::MAX, left);
        grid.steps_from(state.neo, |cell, step| match grid.tile(cell) {
            _ if step >= deadline || state.has_agent(grid, cell) => Access::Closed,
            Tile::Hostage(it) if has(state.waiting, it.into()) && left(it.into()) <= step => {
                Access::Closed
            }
            _ => Access::Open,
        })
    }

    fn after_walk(&self, cell: Cell, ticks: u16) -> State {
        let mut state = State { neo: cell, ..self.node.state };
        state.advance(self.grid, state.clock.after(ticks as i16));
        state
    }

    /// Tries each action but a move from `state`, at once and after each wait that could help.
    fn act_after_walk(&mut self, state: &State) {
        let grid = self.grid;
        let beside: Set = grid.neighbours(state.neo).map(|cell| grid.hostage_in(cell)).sum();
        if !self.model.kills_lazily() || beside & state.turned != 0 {
            self.act(state, 0, Action::Kill);
        }
        self.wait_and_act(state, beside, Action::Kill);
        match grid.tile(state.neo) {
            Tile::Pill(pill) if has(state.pills, pill.into()) => {
                self.act(state, 0, Action::TakePill);
                // The pill would delay the turning of a hostage who is to be killed.
                self.wait_and_act(state, state.waiting, Action::TakePill);
            }
            Tile::Hostage(_) => self.act(state, 0, Action::Carry),
            Tile::Booth => self.act(state, 0, Action::Drop),
            _ => {}
        }
    }

    /// For each of the `awaited` hostages, waits until it has turned and then takes `action`.
    fn wait_and_act(&mut self, state: &State, awaited: Set, action: Action) {
        let (grid, commitments, now) = (self.grid, self.node.commitments, state.clock);
        let must_pace = !self.model.is_complete();
        // With lazy kills Neo waits only for hostages that the search has abandoned. Otherwise greedy
        // search would let them all turn, which looks like the quickest way to be done with them.
        let may_turn = match self.model {
            SuccessorModel::LazyKills => commitments.abandon,
            _ => !commitments.must_not_turn(),
        };
        for life in members(awaited & state.waiting & may_turn).map(|it| grid.life(it)) {
            // Pacing leads back to the same cell only after an even number of ticks.
            let later = if must_pace {
                now.after(now.left(life) + now.left(life) % 2)
            } else {
                now.after_standing(life - now.elapsed)
            };
            let mut ready = *state;
            ready.advance(grid, later);
            let is_free = |cell| !ready.has_agent(grid, cell);
            if is_free(ready.neo) && (!must_pace || grid.neighbours(ready.neo).any(is_free)) {
                self.act(&ready, later.elapsed - now.elapsed, action);
            }
        }
    }

    /// Takes `action`, if it is legal, in the state `ready` that a walk and a wait have led to.
    fn act(&mut self, ready: &State, ticks_waited: i16, action: Action) {
        let Some((state, (_, kills))) = ready.after(self.grid, action) else { return };
        let Some(mut child) = self.node.child(self.grid, ready, action, state, kills) else {
            return;
        };
        if self.model.relaxes_kills() {
            child.slack.ticks += ticks_waited;
            child.slack.wounds += i16::from(action == Action::TakePill && ready.wounds == 0);
        }
        (self.visit)(Some((action, ready.neo)), child);
    }

    /// Kills `agent` from each side that Neo can walk to, and steps on its cell.
    fn kill_and_enter(&mut self, agent: usize, walks: &[u16]) {
        let (grid, neo) = (self.grid, self.grid.listing.agents[agent]);
        for site in grid.neighbours(neo).filter(|&site| walks[usize::from(site)] < u16::MAX) {
            let ready = self.after_walk(site, walks[usize::from(site)]);
            let Some((mut state, (_, kills))) = ready.after(grid, Action::Kill) else { continue };
            state.advance(grid, state.clock.after(1));
            let state = State { neo, ..state };
            if let Some(child) = self.node.child(grid, &ready, Action::Kill, state, kills) {
                (self.visit)(Some((Action::Kill, site)), child);
            }
        }
    }

    /// Steps on the cell of `agent` as if it had been killed earlier, from any side. That kill's
    /// tick and wound are taken from the slack if there is some, and are charged now otherwise.
    fn enter_as_if_killed(&mut self, agent: usize, walk: u16) {
        let (grid, cell) = (self.grid, self.grid.listing.agents[agent]);
        let (mut ready, mut slack) = (self.after_walk(cell, walk + 1), self.node.slack);
        match slack.ticks {
            0 => _ = ready.advance(grid, ready.clock.after_standing(1)),
            _ => slack.ticks -= 1,
        }
        match slack.wounds {
            0 if ready.wounds == MOST_WOUNDS => return,
            0 => ready.wounds += 1,
            _ => slack.wounds -= 1,
        }
        let counts_kills = self.model == SuccessorModel::RelaxedLazyKills { counts_kills: true };
        for kill in self.lazy_kills.that_hit(agent) {
            let killed =
                ready.killed.with(if counts_kills { &kill.implied } else { &kill.victims });
            let kills = if counts_kills { killed.len() - ready.killed.len() } else { 0 };
            let state = State { killed, ..ready };
            if let Some(child) = self.node.child(grid, &ready, Action::Kill, state, kills) {
                (self.visit)(Some((Action::Kill, cell)), Node { slack, ..child });
            }
        }
    }
}
