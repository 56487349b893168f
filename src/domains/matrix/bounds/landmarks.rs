//! Kills that cannot be avoided: of agents who wall something in, or stand beside a turned hostage.
//!
//! A *site* is a cell from which Neo kills. A *landmark* is a set of sites of which every plan uses
//! one: a disjunctive action landmark. Their costs add up by cost partitioning. Each agent is
//! charged to one landmark at most, and only disjoint landmarks count as separate kill actions.

use std::{mem, rc::Rc};

use super::{
    memo::Memo,
    regions::{Region, Regions, Status},
};
use crate::{
    Problem,
    domains::matrix::{
        grid::{Cell, Grid},
        rules::State,
        sets::{Agents, Set},
    },
};

/// The least that every plan from a state must still do or suffer.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::domains::matrix) struct Unavoidable {
    /// The undecided hostages who cannot be saved.
    pub doomed: Set,
    /// The hostages who have turned, or are bound to.
    pub must_kill: Set,
    /// The kills of those hostages, less the ones that a commitment has paid for.
    pub hostage_kills: u32,
    /// The kills of other agents.
    pub agent_kills: u32,
    /// The kill actions.
    pub kill_actions: u32,
    /// The kill actions that hit hostages.
    pub actions_on_hostages: u32,
    /// The pills, taken or not, that Neo cannot get to without a kill.
    pub walled_pills: Set,
}

#[derive(Debug)]
pub(super) struct Landmarks<'a> {
    grid: &'a Grid,
    regions: Rc<Regions>,
    known: Memo<(Agents, Region, Set, Set), Unavoidable>,
    killable: Memo<(Set, u32), Agents>,
    /// How many bounds have been computed and not found in the cache.
    pub work: u64,
}

impl<'a> Landmarks<'a> {
    pub fn new(grid: &'a Grid, regions: Rc<Regions>, memory: usize) -> Self {
        let (known, killable) = (Memo::new(memory / 512), Memo::new(memory / 512));
        Self { grid, regions, known, killable, work: 0 }
    }

    /// The agents that a plan may kill if it kills `must_kill`, and at most `most` other agents.
    pub fn killable(&mut self, must_kill: Set, most: u32) -> Agents {
        if let Some(agents) = self.killable.get(&(must_kill, most)) {
            return agents;
        }
        let (grid, mut agents) = (self.grid, Agents::default());
        for site in (0..).take(grid.cell_count()) {
            let killed: Agents = grid.agents_beside(site).chain(grid.agent_in(site)).collect();
            if killed.len() <= most && !killed.is_subset(&agents) {
                let rest = self.kills(&State { killed, ..grid.start() }, must_kill);
                if killed.len() + rest.agent_kills <= most {
                    agents = agents.with(&killed);
                }
            }
        }
        self.killable.insert((must_kill, most), agents)
    }

    /// The kill actions, and the kills of agents, that it takes to kill `must_kill` and to reach
    /// the other hostages and the booth.
    pub fn kills(&mut self, state: &State, must_kill: Set) -> Unavoidable {
        let (grid, regions, targets) = (self.grid, &*self.regions, state.waiting | state.turned);
        let key = (state.killed, regions.of(state.neo), targets, must_kill);
        if let Some(known) = self.known.get(&key) {
            return known;
        }
        let (owners, is_counted) = (vec![0; grid.cell_count()], vec![false; grid.cell_count()]);
        let total = Unavoidable { must_kill, ..Unavoidable::default() };
        let mut sum =
            CostPartition { grid, killed: &state.killed, owners, is_counted, id: 0, total };
        for cell in grid.cells_of(must_kill) {
            sum.id += 1;
            sum.add(&grid.neighbours(cell).collect::<Vec<_>>(), true);
        }
        let actions_on_hostages = sum.total.kill_actions.max(must_kill.count_ones().div_ceil(4));
        // Hostages block nothing here, so getting beside one is the same as getting to its cell.
        let statuses = regions.statuses(state.neo, |cell| is_alive(grid, &state.killed, cell));
        let is_reached = |cell| statuses[regions.of(cell)] == Status::Reached;
        for target in grid.cells_of(targets).chain([grid.listing.booth]) {
            if !is_reached(target) {
                sum.add_rings(target, is_reached);
            }
        }
        self.work += 1;
        let kill_actions = sum.total.kill_actions.max(actions_on_hostages);
        let pills = grid.listing.pills.iter().enumerate();
        let walled_pills = pills.map(|(pill, &cell)| Set::from(!is_reached(cell)) << pill).sum();
        let total = Unavoidable { kill_actions, actions_on_hostages, walled_pills, ..sum.total };
        self.known.insert(key, total)
    }
}

/// Whether `cell` holds one of the grid's own agents, and it is not among the `killed`.
fn is_alive(grid: &Grid, killed: &Agents, cell: Cell) -> bool {
    grid.agent_in(cell).is_some_and(|agent| !killed.contains(agent))
}

/// A sum of landmarks in which nothing is counted twice.
struct CostPartition<'a> {
    grid: &'a Grid,
    killed: &'a Agents,
    /// For each agent's cell, the landmark that the agent is charged to, or 0.
    owners: Vec<u16>,
    /// For each site, whether it is in a landmark that was counted as a kill action.
    is_counted: Vec<bool>,
    /// The number of the landmark that is being added, from 1.
    id: u16,
    total: Unavoidable,
}

impl CostPartition<'_> {
    /// Adds a landmark for each ring of agents around `target`, outwards until Neo is inside one.
    fn add_rings(&mut self, target: Cell, is_reached: impl Fn(Cell) -> bool) {
        let grid = self.grid;
        let mut inside = vec![false; grid.cell_count()];
        inside[usize::from(target)] = true;
        let mut open = vec![target];
        while !open.is_empty() {
            let mut ring = Vec::new();
            while let Some(cell) = open.pop() {
                if is_reached(cell) {
                    return;
                }
                for next in grid.links(cell) {
                    if !mem::replace(&mut inside[usize::from(next)], true) {
                        if is_alive(grid, self.killed, next) { &mut ring } else { &mut open }
                            .push(next);
                    }
                }
            }
            // The first agent of the ring that Neo steps on must be killed from outside it.
            let beside = ring.iter().flat_map(|&agent| grid.neighbours(agent));
            let sites: Vec<_> = beside.filter(|&site| !inside[usize::from(site)]).collect();
            self.id += 1;
            // This landmark claims a ring that no other has touched. `add` then charges the ring's
            // own agents first, which leaves those further out for the next ring.
            if ring.iter().all(|&agent| self.owners[usize::from(agent)] == 0) {
                ring.iter().for_each(|&agent| self.owners[usize::from(agent)] = self.id);
            }
            self.add(&sites, false);
            open = ring;
        }
    }

    /// Adds the landmark `sites`. Its cost is the fewest agents that a kill from one of them hits
    /// and that no other landmark owns. It then takes that many around each site for itself.
    /// With `counts_site`, an agent on the site counts too, since Neo must have killed it before.
    fn add(&mut self, sites: &[Cell], counts_site: bool) {
        let Self { grid, killed, owners, is_counted, id, total } = self;
        if sites.iter().all(|&site| !is_counted[usize::from(site)]) {
            sites.iter().for_each(|&site| is_counted[usize::from(site)] = true);
            total.kill_actions += 1;
        }
        let victims = |site| {
            let cells = counts_site.then_some(site).into_iter().chain(grid.neighbours(site));
            cells.filter(|&cell| is_alive(grid, killed, cell)).map(usize::from)
        };
        let available = |&site| victims(site).filter(|&it| [0, *id].contains(&owners[it])).count();
        let Some(cost @ 1..) = sites.iter().map(available).min() else { return };
        for &site in sites {
            let mut owned = victims(site).filter(|&cell| owners[cell] == *id).count();
            for cell in victims(site) {
                if owned < cost && owners[cell] == 0 {
                    owners[cell] = *id;
                    owned += 1;
                }
            }
        }
        total.agent_kills += cost as u32;
    }
}
