//! Kills that cannot be avoided: agents who wall something in, or stand beside a turned hostage.
//!
//! Each such fact is a *landmark*: a set of cells, from one of which Neo must kill. Landmarks are
//! charged to different agents, and to different cells, so that their costs add up.

use std::rc::Rc;

use super::{
    super::{
        Grid, State,
        grid::{Cell, Tile},
        sets::{Agents, Set, members},
    },
    Memo,
    areas::{Area, Areas},
};
use crate::Problem;

/// The least that every plan must still do.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Unavoidable {
    /// Kills of agents who were never hostages.
    pub agents: u32,
    /// Kill actions.
    pub strikes: u32,
    /// Those of them that hit hostages.
    pub strikes_on_hostages: u32,
}

#[derive(Debug)]
pub(super) struct Barriers<'a> {
    grid: &'a Grid,
    areas: Rc<Areas>,
    known: Memo<(Agents, Area, Set, Set), Unavoidable>,
    expendable: Memo<(Set, u32), Agents>,
    /// The sums of landmarks that have been worked out.
    pub work: u64,
}

impl<'a> Barriers<'a> {
    pub fn new(grid: &'a Grid, areas: Rc<Areas>, memory: usize) -> Self {
        Self {
            grid,
            areas,
            known: Memo::new(memory / 512),
            expendable: Memo::new(memory / 512),
            work: 0,
        }
    }

    /// The agents that may be killed by a plan that kills `doomed`, and at most `most` other agents.
    pub fn expendable(&mut self, doomed: Set, most: u32) -> Agents {
        if let Some(agents) = self.expendable.get(&(doomed, most)) {
            return agents;
        }
        let (grid, mut agents) = (self.grid, Agents::default());
        for site in (0..).take(grid.cell_count()) {
            let killed: Agents = grid
                .neighbours(site)
                .chain([site])
                .filter_map(|cell| grid.agent_in(cell))
                .collect();
            if killed.len() <= most && !killed.is_subset(&agents) {
                let rest = self.unavoidable(&State { killed, ..grid.start() }, doomed);
                if killed.len() + rest.agents <= most {
                    agents = agents.with(&killed);
                }
            }
        }
        self.expendable.insert((doomed, most), agents);
        agents
    }

    /// `doomed` are the hostages who must be killed: those that have turned, and any that will.
    pub fn unavoidable(&mut self, state: &State, doomed: Set) -> Unavoidable {
        let targets = state.waiting | state.turned;
        let key = (state.killed, self.areas.of(state.neo), targets, doomed);
        self.known.get(&key).unwrap_or_else(|| {
            let found = Landmarks::new(self.grid, &self.areas, state).sum(targets, doomed);
            self.known.insert(key, found);
            self.work += 1;
            found
        })
    }
}

struct Landmarks<'a> {
    grid: &'a Grid,
    areas: &'a Areas,
    state: &'a State,
    /// For each agent's cell, the landmark that it is charged to, from 1; or 0.
    charged: Vec<u16>,
    count: u16,
    /// The cells that belong to a landmark which was counted as a strike.
    struck_from: Vec<bool>,
    total: Unavoidable,
}

impl<'a> Landmarks<'a> {
    fn new(grid: &'a Grid, areas: &'a Areas, state: &'a State) -> Self {
        let (charged, struck_from) = (vec![0; grid.cell_count()], vec![false; grid.cell_count()]);
        Self { grid, areas, state, charged, count: 0, struck_from, total: Unavoidable::default() }
    }

    /// The living agents that a kill from `site` hits, after the one who stands there if `with_site`.
    fn hit_from(&self, site: Cell, with_site: bool) -> impl Iterator<Item = Cell> + Clone + use<> {
        let [up, down, left, right, _] = self.grid.links(site);
        let (mut hit, mut count) = ([site; 5], usize::from(with_site && self.is_wall(site)));
        for cell in [up, down, left, right] {
            hit[count] = cell;
            count += usize::from(cell != site && self.is_wall(cell));
        }
        hit.into_iter().take(count)
    }

    fn is_wall(&self, cell: Cell) -> bool {
        matches!(self.grid.tile(cell), Tile::Agent(it) if !self.state.killed.contains(it.into()))
    }

    fn sum(mut self, targets: Set, doomed: Set) -> Unavoidable {
        let grid = self.grid;
        let cell_of = |hostage: usize| grid.hostages[hostage].cell;
        for hostage in members(doomed) {
            let sites: Vec<_> = grid.neighbours(cell_of(hostage)).collect();
            self.count += 1;
            self.charge(&sites, true);
        }
        self.total.strikes_on_hostages = self.total.strikes.max(doomed.count_ones().div_ceil(4));
        let from_neo = self.areas.reached(self.state.neo, |post| self.is_wall(post));
        // To be beside a hostage is as good as to be on it, as hostages are not walls here.
        for target in members(targets).map(cell_of).chain([grid.listing.booth]) {
            if !from_neo[self.areas.of(target)] {
                self.break_in(target, &from_neo);
            }
        }
        self.total.strikes = self.total.strikes.max(self.total.strikes_on_hostages);
        self.total
    }

    /// Adds a landmark for each ring of agents around `target`, until the rings reach Neo.
    fn break_in(&mut self, target: Cell, from_neo: &[bool]) {
        let mut inside = vec![false; self.grid.cell_count()];
        inside[usize::from(target)] = true;
        let mut edge = vec![target];
        while !edge.is_empty() {
            let mut ring = Vec::new();
            while let Some(cell) = edge.pop() {
                if from_neo[self.areas.of(cell)] {
                    return;
                }
                for next in self.grid.links(cell) {
                    if !std::mem::replace(&mut inside[usize::from(next)], true) {
                        if self.is_wall(next) { &mut ring } else { &mut edge }.push(next);
                    }
                }
            }
            // The first agent of the ring that Neo steps on must be killed from outside it.
            let beside = ring.iter().flat_map(|&agent| self.grid.neighbours(agent));
            let sites: Vec<_> = beside.filter(|&site| !inside[usize::from(site)]).collect();
            self.count += 1;
            let is_free = |agent: &Cell| self.charged[usize::from(*agent)] == 0;
            if ring.iter().all(is_free) {
                ring.iter().for_each(|&agent| self.charged[usize::from(agent)] = self.count);
            }
            self.charge(&sites, false);
            edge = ring;
        }
    }

    /// Adds the cost of the cheapest of `sites`, and charges that many agents around each of them.
    fn charge(&mut self, sites: &[Cell], with_site: bool) {
        if sites.iter().all(|&site| !self.struck_from[usize::from(site)]) {
            sites.iter().for_each(|&site| self.struck_from[usize::from(site)] = true);
            self.total.strikes += 1;
        }
        let own = self.count;
        let available = |&site: &Cell| {
            let charges =
                self.hit_from(site, with_site).map(|cell| self.charged[usize::from(cell)]);
            charges.filter(|&charge| charge == 0 || charge == own).count()
        };
        let cost = sites.iter().map(available).min().unwrap_or(0);
        if cost == 0 {
            return;
        }
        for &site in sites {
            let hit = self.hit_from(site, with_site);
            let paid = hit.clone().filter(|&cell| self.charged[usize::from(cell)] == own).count();
            let mut lacking = cost.saturating_sub(paid);
            for cell in hit {
                if lacking > 0 && self.charged[usize::from(cell)] == 0 {
                    self.charged[usize::from(cell)] = own;
                    lacking -= 1;
                }
            }
        }
        self.total.agents += cost as u32;
    }
}
