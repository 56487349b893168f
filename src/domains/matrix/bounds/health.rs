//! Whether Neo has the health for the kills ahead, if time does not count.
//!
//! Here a waiting hostage blocks no way and may be hit at once, and each pill that Neo ever gets to
//! pays for one kill action, earlier or later. All of that can only help him. A kill then only opens
//! the grid up, so all that matters of a plan is its set of *sites*: the cells that it kills from.
//!
//! A backtracking search grows such a set. While the set falls short, it finds a landmark, a list of
//! other sites of which every plan that uses the set must use one, and branches on those. So it
//! misses no plan. A set is given up when its disjoint [`cuts`](super::cuts) outnumber the kill
//! actions that are left. That refutes more than [`landmarks`](super::landmarks), which takes every
//! pill as within reach, and assumes that one kill action can serve all landmarks that overlap.

use std::{cmp::Reverse, rc::Rc};

use super::{
    cuts::{CutGraph, Price, Zone},
    memo::Memo,
    regions::{Region, Regions, Status},
};
use crate::domains::matrix::{
    grid::{Cell, Grid},
    rules::State,
    sets::{Agents, Set, members},
};

/// The sets of sites after which one query is given up, and answered with a yes.
const WORK_PER_QUERY: u32 = 2000;

#[derive(Debug)]
pub(super) struct Health<'a> {
    grid: &'a Grid,
    regions: Rc<Regions>,
    /// For each cell, the hostages beside it.
    beside: Vec<Set>,
    /// For each hostage, those that the same kill can hit, itself included.
    companions: Vec<Set>,
    known: Memo<(Agents, Region, [Set; 4], u8), bool>,
    /// The sites of the latest set that sufficed. Queries in a row are alike, so these are tried first.
    latest: Vec<Cell>,
    /// The sets of sites that have been tried.
    pub work: u64,
}

impl<'a> Health<'a> {
    pub fn new(grid: &'a Grid, regions: Rc<Regions>, memory: usize) -> Self {
        let sites = || grid.hostages.iter().map(|hostage| grid.neighbours(hostage.cell));
        let mut beside = vec![0; grid.cell_count()];
        for (hostage, sites) in sites().enumerate() {
            sites.for_each(|site| beside[usize::from(site)] |= 1 << hostage);
        }
        let companions =
            sites().map(|sites| sites.fold(0, |all, site| all | beside[usize::from(site)]));
        let companions = companions.collect();
        let known = Memo::new(memory / 256);
        Self { grid, regions, beside, companions, known, latest: Vec::new(), work: 0 }
    }

    /// Whether Neo may live to kill `must_kill`, and to reach the other hostages and the booth.
    pub fn allows(&mut self, state: &State, must_kill: Set) -> bool {
        let start = self.regions.of(state.neo);
        let sets = [state.waiting, state.turned, must_kill, state.pills];
        let key = (state.killed, start, sets, state.wounds);
        if let Some(verdict) = self.known.get(&key) {
            return verdict;
        }
        let regions = self.regions.statuses(state.neo, |cell| state.has_agent(self.grid, cell));
        let set = SiteSet { actions: 0, must_kill, regions, pending: Vec::new() };
        let (ruled_out, found) = Default::default();
        let mut query = Query { health: self, state, ruled_out, found, work_left: WORK_PER_QUERY };
        let verdict = query.can_complete(&set);
        let Query { found, work_left, .. } = query;
        self.work += u64::from(WORK_PER_QUERY - work_left);
        if verdict && work_left > 0 {
            self.latest = found;
        }
        self.known.insert(key, verdict)
    }

    /// A lower bound on the kill actions that hit all of `must_kill`: it counts hostages of whom no
    /// two have a site in common.
    fn actions_to_hit(&self, mut must_kill: Set) -> u32 {
        let mut actions = 0;
        while let Some(hostage) = members(must_kill).next() {
            must_kill &= !(self.companions[hostage] | 1 << hostage);
            actions += 1;
        }
        actions
    }
}

/// A set of sites, and how far it gets Neo.
#[derive(Clone, Debug)]
struct SiteSet {
    /// The number of sites.
    actions: u32,
    /// Those to be killed who are beside none of the sites.
    must_kill: Set,
    regions: Vec<Status>,
    /// The sites that Neo cannot get to yet, and that have therefore killed nobody.
    pending: Vec<Cell>,
}

struct Query<'a> {
    health: &'a Health<'a>,
    state: &'a State,
    /// Sites that have failed with a subset of the present set, and so would fail again.
    ruled_out: Vec<Cell>,
    /// The sites of the set that has sufficed.
    found: Vec<Cell>,
    work_left: u32,
}

impl Query<'_> {
    /// Whether more sites may turn `set` into a whole plan.
    fn can_complete(&mut self, set: &SiteSet) -> bool {
        let Some(left) = self.work_left.checked_sub(1) else { return true };
        self.work_left = left;
        let Some(mut sites) = self.landmark(set) else { return true };
        sites.sort_by_cached_key(|&site| {
            let victims = self.victims(set, site).count();
            let is_new = !self.health.latest.contains(&site);
            (is_new, self.actions_with(set, site), !self.has_reached(set, site), Reverse(victims))
        });
        let base = self.ruled_out.len();
        let found = sites.into_iter().find(|&site| {
            let is_needless =
                self.ruled_out[base..].iter().any(|&tried| self.can_replace(set, tried, site));
            self.ruled_out.push(site);
            !is_needless && self.can_complete(&self.with_site(set, site))
        });
        self.ruled_out.truncate(base);
        self.found.extend(found);
        found.is_some()
    }

    /// Whether a plan that adds `site` to `set` would do as well with `other` in its place.
    fn can_replace(&self, set: &SiteSet, other: Cell, site: Cell) -> bool {
        let Health { grid, beside, .. } = self.health;
        self.has_reached(set, other)
            && set.must_kill & beside[usize::from(site)] & !beside[usize::from(other)] == 0
            && self.victims(set, site).all(|cell| grid.neighbours(other).any(|it| it == cell))
    }

    /// The blocked cells that a kill from `site` would clear.
    fn victims(&self, set: &SiteSet, site: Cell) -> impl Iterator<Item = Cell> {
        let Health { grid, regions, .. } = self.health;
        grid.neighbours(site).filter(|&cell| set.regions[regions.of(cell)] == Status::Blocked)
    }

    /// The shortest landmark that `set` does not meet, or `None` if it is a whole plan. An
    /// empty one means that it cannot be completed.
    ///
    /// Landmarks for reaching something come first, because they are the ones that fail. Most
    /// hostages can be hit from any side.
    fn landmark(&self, set: &SiteSet) -> Option<Vec<Cell>> {
        let (grid, state, mut graph) = (self.health.grid, self.state, self.graph(set));
        let most = state.kill_actions_left();
        let is_cut_off = |&cell: &Cell| !self.has_reached(set, cell);
        let places = [grid.listing.booth].into_iter().chain(set.pending.iter().copied());
        let mut zones: Vec<_> = places.filter_map(|cell| graph.zone([cell])).collect();
        // Whether to pick a hostage up or to kill it, Neo must first get beside it.
        let hostages = grid.cells_of(state.waiting | state.turned).filter(is_cut_off);
        zones.extend(hostages.filter_map(|cell| graph.zone(grid.neighbours(cell))));

        let pills = members(state.pills).map(|pill| grid.listing.pills[pill]).filter(is_cut_off);
        let actions = set.actions + self.health.actions_to_hit(set.must_kill);
        let needs_pill = actions + pills.clone().count() as u32 > most;
        let to_any_pill = needs_pill.then(|| graph.zone(pills.clone())).flatten();
        let cuts = zones.iter().chain(&to_any_pill).map(|zone| &zone.cut);
        let shortest = cuts.min_by_key(|cut| cut.len()).cloned().or_else(|| {
            let is_usable = |&site: &Cell| graph.prices[usize::from(site)] == Price::OneAction;
            let around = |cell| grid.neighbours(cell).filter(is_usable).collect();
            grid.cells_of(set.must_kill).map(around).min_by_key(Vec::len)
        })?;

        // A pill that Neo does not get to costs him one kill action, as a cut on the way would.
        zones.extend(pills.filter_map(|pill| graph.zone([pill])).map(Zone::optional));
        // The kills of hostages are counted in `actions` already, and may open ways as well.
        for site in grid.cells_of(set.must_kill).flat_map(|cell| grid.neighbours(cell)) {
            let price = &mut graph.prices[usize::from(site)];
            if *price == Price::OneAction {
                *price = Price::Free;
            }
        }
        let is_possible = actions <= most && graph.may_suffice(zones, most - actions);
        Some(if is_possible { shortest } else { Vec::new() })
    }

    /// The graph in which the pending sites are paid for.
    fn graph<'a>(&'a self, set: &'a SiteSet) -> CutGraph<'a> {
        let (Health { grid, regions, .. }, most) = (self.health, self.state.kill_actions_left());
        let price = |is_affordable| if is_affordable { Price::OneAction } else { Price::Forbidden };
        let can_spare_one = set.actions + self.health.actions_to_hit(set.must_kill) < most;
        let mut prices = vec![price(can_spare_one); grid.cell_count()];
        for site in grid.cells_of(set.must_kill).flat_map(|cell| grid.neighbours(cell)) {
            prices[usize::from(site)] = price(self.actions_with(set, site) <= most);
        }
        self.ruled_out.iter().for_each(|&site| prices[usize::from(site)] = Price::Forbidden);
        set.pending.iter().for_each(|&site| prices[usize::from(site)] = Price::Free);
        CutGraph { grid, regions, statuses: &set.regions, prices }
    }

    /// A lower bound on the kill actions of a plan that uses `set` and `site`.
    fn actions_with(&self, set: &SiteSet, site: Cell) -> u32 {
        let must_kill = set.must_kill & !self.health.beside[usize::from(site)];
        set.actions + 1 + self.health.actions_to_hit(must_kill)
    }

    /// Adds `site`, and makes the kill from each pending site that Neo can then get to.
    fn with_site(&self, set: &SiteSet, site: Cell) -> SiteSet {
        let Health { grid, regions, .. } = self.health;
        let mut next = set.clone();
        next.actions += 1;
        next.must_kill &= !self.health.beside[usize::from(site)];
        next.pending.push(site);
        while let Some(ready) = next.pending.iter().position(|&it| self.has_reached(&next, it)) {
            let site = next.pending.swap_remove(ready);
            for region in grid.neighbours(site).map(|cell| regions.of(cell)) {
                if next.regions[region] == Status::Blocked {
                    regions.enter(&mut next.regions, region);
                }
            }
        }
        next
    }

    fn has_reached(&self, set: &SiteSet, cell: Cell) -> bool {
        set.regions[self.health.regions.of(cell)] == Status::Reached
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domains::matrix::{Action, Strategy, gen_grid, rules::MOST_WOUNDS};
    use crate::{Limits, Problem};

    fn health(grid: &Grid) -> Health<'_> {
        Health::new(grid, Rc::new(Regions::new(grid)), 0)
    }

    #[test]
    fn the_health_that_a_legal_plan_takes_is_enough() {
        for grid in (0..150).map(gen_grid) {
            let answer = grid.solve(Strategy::Greedy1, &Limits::new().max_expansions(100)).unwrap();
            let Ok(replay) = grid.replay(answer.actions()) else { continue };
            let (mut health, mut must_kill, mut actions) = (health(&grid), 0, 0);
            for frame in replay.frames.iter().rev() {
                must_kill |= frame.state.turned;
                assert!(health.allows(&frame.state, must_kill), "{grid}");
                if let Some(wounds) = MOST_WOUNDS.checked_sub(actions) {
                    let just_enough = State { wounds, pills: 0, ..frame.state };
                    assert!(health.allows(&just_enough, must_kill), "{grid}");
                }
                actions += u8::from(frame.action == Some(Action::Kill));
            }
        }
    }

    #[test]
    fn a_pill_counts_only_if_the_way_to_it_is_paid_for() {
        for (pill, allowed) in [("0,1", true), ("0,9", false)] {
            let text = format!("1,10;1;0,0;0,2;0,3,0,4,0,5,0,6,0,8;{pill};;0,7,50");
            let grid: Grid = text.parse().unwrap();
            let wounded = State { wounds: 1, ..grid.start() };
            assert_eq!(health(&grid).allows(&wounded, 0), allowed);
        }
    }
}
