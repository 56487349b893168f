//! Killing an agent only just before stepping on its cell.
//!
//! Most of the states of an exact search differ in kills that were made in case they help later.
//! Here a kill is put off until it is needed, and a state is dropped if another could still make
//! its extra kills. Done by the rules, that misses some plans, and finds the others quickly.
//!
//! It becomes a relaxation, fit for proofs, once a late kill gets all that an early one could have
//! had: it is made from any side of the agent, and is paid for with [`Credit`] if there is some.

use super::{
    Action, Grid, State,
    errands::{Errand, Errands, Gait, Node},
    grid::{Access, Cell, Tile},
    rules::MOST_WOUNDS,
    sets::{Agents, has, members},
};

/// What went to waste, and could have paid for kills that were put off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Credit {
    /// Ticks spent standing.
    pub ticks: i16,
    /// Pills taken in full health.
    pub wounds: i16,
}

/// The agents that one kill hits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Volley {
    pub victims: Agents,
    /// With the agent on whose cell Neo stood, if any: it cannot have lived either.
    pub implied: Agents,
}

#[derive(Debug)]
pub(super) struct Breaches<'a> {
    grid: &'a Grid,
    /// For each agent, the kills that hit it.
    volleys: Vec<Vec<Volley>>,
    /// For each agent, the steps to each cell if no other were in the way.
    onwards: Vec<Vec<u16>>,
}

impl<'a> Breaches<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let agent_in = |cell| grid.agent_in(cell);
        let volley_from = |site| {
            let victims = grid.neighbours(site).filter_map(agent_in);
            let implied = victims.clone().chain(agent_in(site)).collect();
            Volley { victims: victims.collect(), implied }
        };
        let agents = grid.listing.agents.iter();
        let volleys = agents.clone().map(|&cell| grid.neighbours(cell).map(volley_from).collect());
        let onwards = agents.map(|&cell| grid.flood(cell, |_, _| Access::Open));
        Self { grid, volleys: volleys.collect(), onwards: onwards.collect() }
    }

    pub fn volleys(&self, agent: usize) -> &[Volley] {
        &self.volleys[agent]
    }

    /// Each living agent whose cell may be on a quicker way to some errand than `walks` knows, with
    /// the ticks it takes to get beside it.
    pub fn shortcuts(&self, node: &Node, walks: &[u16]) -> impl Iterator<Item = (usize, u16)> {
        let (grid, state) = (self.grid, &node.state);
        let beside = move |cell| grid.neighbours(cell).map(|side| walks[usize::from(side)]).min();
        let beside = move |cell| beside(cell).unwrap_or(u16::MAX);
        let arrival = |cell: Cell| match grid.tile(cell) {
            Tile::Agent(_) if state.has_agent(grid, cell) => beside(cell).saturating_add(1),
            _ => walks[usize::from(cell)],
        };
        let mut targets: Vec<_> = self.targets(node).map(|cell| (cell, arrival(cell))).collect();
        let is_timed = state.living() != 0;
        if !is_timed {
            targets.retain(|&(cell, _)| walks[usize::from(cell)] == u16::MAX);
        }
        let living = (0..self.volleys.len()).filter(|&agent| !state.killed.contains(agent));
        living.filter_map(move |agent| {
            let cell = grid.listing.agents[agent];
            let walk = Some(beside(cell)).filter(|&walk| walk < u16::MAX)?;
            let helps = |&(target, known): &(Cell, u16)| {
                let through = walk + 1 + self.onwards[agent][usize::from(target)];
                target == cell || known == u16::MAX || is_timed && through < known
            };
            targets.iter().any(helps).then_some((agent, walk))
        })
    }

    /// The cells in which the next errand can be.
    fn targets(&self, Node { state, fates, .. }: &Node) -> impl Iterator<Item = Cell> {
        let (grid, listing) = (self.grid, &self.grid.listing);
        let cell_of = move |hostage: usize| grid.hostages[hostage].cell;
        let has_room = usize::from(state.load) < grid.capacity();
        let pickups =
            members(if has_room { state.waiting & !fates.abandon } else { 0 }).map(cell_of);
        let doomed = (state.waiting | state.turned) & !(fates.rescue | fates.collect);
        let sites = members(doomed).flat_map(move |hostage| grid.neighbours(cell_of(hostage)));
        let is_turned = |&cell: &Cell| matches!(grid.tile(cell), Tile::Hostage(it) if has(state.turned, it.into()));
        let pills = members(state.pills).map(|pill| listing.pills[pill]);
        let booth = (state.load > 0 || state.is_cleared()).then_some(listing.booth);
        pickups.chain(sites.filter(move |cell| !is_turned(cell))).chain(pills).chain(booth)
    }

    /// Whether `better` has the time and health to make the kills that only `worse` has made.
    ///
    /// If kills are `counted`, it must not end up with any that `worse` has not.
    pub fn can_catch_up(&self, better: &Node, worse: &Node, counted: bool) -> bool {
        let debts = |Node { state, credit, .. }: &Node| {
            (state.clock.elapsed - credit.ticks, i16::from(state.wounds) - credit.wounds)
        };
        let (own, others) = (debts(better), debts(worse));
        let (State { killed: done, .. }, State { killed: wanted, .. }) =
            (&better.state, &worse.state);
        let time = if better.state.living() == 0 { i16::MAX } else { others.0 - own.0 };
        let lead = time.min(others.1 - own.1);
        if lead < 0 || counted && !done.is_subset(wanted) {
            return false;
        }
        let mut missing = wanted.without(done);
        for _ in 0..lead {
            let Some(agent) = missing.first() else { break };
            let usable =
                self.volleys[agent].iter().filter(|it| !counted || it.implied.is_subset(wanted));
            match usable.map(|volley| missing.without(&volley.victims)).min_by_key(Agents::len) {
                Some(rest) => missing = rest,
                None => break,
            }
        }
        missing.first().is_none()
    }
}

impl Errands<'_> {
    /// Calls `offer` with each way to kill `agent` by the rules and step on its cell.
    pub fn breach(
        &self,
        node: &Node,
        agent: usize,
        walks: &[u16],
        offer: &mut impl FnMut(Errand, Node),
    ) {
        let (grid, cell) = (self.grid, self.grid.listing.agents[agent]);
        for site in grid.neighbours(cell).filter(|&site| walks[usize::from(site)] < u16::MAX) {
            let ready = self.walked(node, site, walks[usize::from(site)]);
            let next = ready.after(grid, Action::Kill).and_then(|(mut state, (_, kills))| {
                state.advance(grid, state.clock.after(1));
                self.settle(node, &ready, Action::Kill, State { neo: cell, ..state }, kills)
            });
            next.into_iter().for_each(|next| offer(Some((Action::Kill, site)), next));
        }
    }

    /// Calls `offer` with each way to step on the cell of `agent` as if it had been killed earlier.
    pub fn breach_late(
        &self,
        node: &Node,
        agent: usize,
        walk: u16,
        offer: &mut impl FnMut(Errand, Node),
    ) {
        let cell = self.grid.listing.agents[agent];
        let (mut ready, mut credit) = (self.walked(node, cell, walk + 1), node.credit);
        match credit.ticks {
            0 => _ = ready.advance(self.grid, ready.clock.after_idling(1)),
            _ => credit.ticks -= 1,
        }
        match credit.wounds {
            0 if ready.wounds == MOST_WOUNDS => return,
            0 => ready.wounds += 1,
            _ => credit.wounds -= 1,
        }
        let counts_kills = self.gait == Gait::Deferring { counts_kills: true };
        for volley in self.breaches.volleys(agent) {
            let killed =
                ready.killed.with(if counts_kills { &volley.implied } else { &volley.victims });
            let kills = if counts_kills { killed.len() - ready.killed.len() } else { 0 };
            if let Some(next) =
                self.settle(node, &ready, Action::Kill, State { killed, ..ready }, kills)
            {
                offer(Some((Action::Kill, cell)), Node { credit, ..next });
            }
        }
    }
}
