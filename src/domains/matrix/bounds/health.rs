//! Whether Neo has the health for the kills ahead, if time does not count.
//!
//! Here a waiting hostage blocks no way and may be hit at once, and each pill that Neo ever gets to
//! pays for one kill action, earlier or later. All of that can only help him. A kill then only opens
//! the grid up, so all that matters of a plan is its set of *sites*: the cells that it kills from.
//!
//! A backtracking search grows such a set. While the set falls short, it finds a landmark, a list of
//! other sites of which every plan that uses the set must use one, and branches on those. So it
//! misses no plan. It refutes more than [`landmarks`](super::landmarks), which assumes that one
//! kill action can serve all landmarks that overlap.

use std::{cmp::Reverse, mem, rc::Rc};

use super::{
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
/// The initial capacity of a landmark's lists. On a generated grid, it saves them from growing.
const USUAL_LENGTH: usize = 128;

#[derive(Debug)]
pub(super) struct Health<'a> {
    grid: &'a Grid,
    regions: Rc<Regions>,
    /// For each cell, the hostages beside it.
    beside: Vec<Set>,
    /// For each hostage, those that the same kill can hit, itself included.
    companions: Vec<Set>,
    known: Memo<(Agents, Region, [Set; 4], u8), bool>,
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
        Self { grid, regions, beside, companions, known: Memo::new(memory / 256), work: 0 }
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
        let mut query = Query { health: self, state, ruled_out: Vec::new(), work: WORK_PER_QUERY };
        let verdict = query.can_complete(&set);
        self.work += u64::from(WORK_PER_QUERY - query.work);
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
    work: u32,
}

impl Query<'_> {
    /// Whether more sites may turn `set` into a whole plan.
    fn can_complete(&mut self, set: &SiteSet) -> bool {
        let Some(work) = self.work.checked_sub(1) else { return true };
        self.work = work;
        let Some(mut sites) = self.landmark(set) else { return true };
        sites.sort_by_cached_key(|&site| {
            let victims = self.victims(set, site).count();
            (self.actions_with(set, site), !self.has_reached(set, site), Reverse(victims))
        });
        let base = self.ruled_out.len();
        let verdict = sites.into_iter().any(|site| {
            let is_needless =
                self.ruled_out[base..].iter().any(|&tried| self.can_replace(set, tried, site));
            self.ruled_out.push(site);
            !is_needless && self.can_complete(&self.with_site(set, site))
        });
        self.ruled_out.truncate(base);
        verdict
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
        let (grid, state) = (self.health.grid, self.state);
        let is_cut_off = |&cell: &Cell| !self.has_reached(set, cell);
        let places = [grid.listing.booth].into_iter().chain(set.pending.iter().copied());
        let ways_to_places =
            places.filter(is_cut_off).map(|cell| self.landmark_to_reach(set, [cell]));

        // Whether to pick a hostage up or to kill it, Neo must first get beside it.
        let hostages = grid.cells_of(state.waiting | state.turned).filter(is_cut_off);
        let ways_to_hostages = hostages
            .map(|cell| grid.neighbours(cell))
            .filter(|sides| sides.clone().all(|side| is_cut_off(&side)))
            .map(|sides| self.landmark_to_reach(set, sides));

        let pills = members(state.pills).map(|pill| grid.listing.pills[pill]).filter(is_cut_off);
        let actions = set.actions + self.health.actions_to_hit(set.must_kill);
        let needs_pill = actions + pills.clone().count() as u32 > state.kill_actions_left();
        let ways_to_pills = needs_pill.then(|| self.landmark_to_reach(set, pills));

        let mut landmarks = Vec::new();
        for sites in ways_to_places.chain(ways_to_hostages).chain(ways_to_pills) {
            if sites.len() <= 1 {
                return Some(sites);
            }
            landmarks.push(sites);
        }
        landmarks.sort_by_key(Vec::len);
        if actions + self.actions_to_meet(set, &landmarks) > state.kill_actions_left() {
            return Some(Vec::new());
        }
        landmarks.into_iter().next().or_else(|| {
            let around = |cell| self.usable(set, grid.neighbours(cell).collect());
            grid.cells_of(set.must_kill).map(around).min_by_key(Vec::len)
        })
    }

    /// A lower bound on the kill actions that meet `landmarks` and hit no hostage who must be killed.
    fn actions_to_meet(&self, set: &SiteSet, landmarks: &[Vec<Cell>]) -> u32 {
        let (mut taken, mut actions) = (Vec::new(), 0);
        for sites in landmarks {
            let serves_another = |site: &Cell| {
                self.health.beside[usize::from(*site)] & set.must_kill != 0 || taken.contains(site)
            };
            if !sites.iter().any(serves_another) {
                taken.extend_from_slice(sites);
                actions += 1;
            }
        }
        actions
    }

    /// The landmark of getting to any of `targets`, which are all cut off.
    ///
    /// Take the regions around them, up to and including the blocked ones. The first of these that
    /// Neo steps on is a blocked one, so he must clear it from a site outside. A pending site that
    /// would do so is made a target too, so that the landmark holds only new sites.
    fn landmark_to_reach(
        &self,
        set: &SiteSet,
        targets: impl IntoIterator<Item = Cell>,
    ) -> Vec<Cell> {
        let Health { grid, regions, .. } = self.health;
        let mut inside = vec![false; regions.adjacent.len()];
        let (mut open, mut sites) =
            (Vec::with_capacity(USUAL_LENGTH), Vec::with_capacity(USUAL_LENGTH));
        open.extend(targets.into_iter().map(|cell| regions.of(cell)));
        while let Some(region) = open.pop() {
            if mem::replace(&mut inside[region], true) {
                continue;
            }
            if set.regions[region] != Status::Blocked {
                open.extend(&regions.adjacent[region]);
                continue;
            }
            for site in grid.neighbours(regions.occupied[region]) {
                if set.pending.contains(&site) {
                    open.push(regions.of(site));
                } else {
                    sites.push(site);
                }
            }
        }
        sites.retain(|&site| !inside[regions.of(site)]);
        self.usable(set, sites)
    }

    /// Those of `sites` that are not ruled out and that Neo may have the health for, each once.
    fn usable(&self, set: &SiteSet, mut sites: Vec<Cell>) -> Vec<Cell> {
        let Health { beside, .. } = self.health;
        let most = self.state.kill_actions_left();
        let can_spare_one = set.actions + self.health.actions_to_hit(set.must_kill) < most;
        sites.retain(|&site| {
            let is_affordable = match beside[usize::from(site)] & set.must_kill {
                0 => can_spare_one,
                _ => self.actions_with(set, site) <= most,
            };
            is_affordable && !self.ruled_out.contains(&site)
        });
        sites.sort_unstable();
        sites.dedup();
        sites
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
