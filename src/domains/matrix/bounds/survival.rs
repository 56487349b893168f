//! Whether Neo has the health for the kills ahead, if time does not count and hostages bar no way.
//!
//! Then a kill only ever opens the grid up, and all that matters of a plan is its set of *sites*:
//! the cells that it kills from. The search grows such a set. While the set falls short, it finds a
//! *landmark*, a list of other sites of which every plan that uses the set must use one, and tries
//! each. So the sites of any real plan are among those tried, and a "no" is a proof.
//!
//! [`Barriers`](super::barriers::Barriers) adds up only landmarks that share no site, and so takes
//! it that one kill can serve them all. This finds out whether it can.

use std::{mem, rc::Rc};

use super::{
    super::{
        Grid, State,
        grid::Cell,
        sets::{Agents, Set, members},
    },
    Memo,
    areas::{Area, Areas},
};

/// The sets of sites after which one question is given up, and answered with a yes.
const WORK_PER_QUESTION: u32 = 2000;

#[derive(Debug)]
pub(super) struct Survival<'a> {
    grid: &'a Grid,
    areas: Rc<Areas>,
    /// For each cell, the hostages beside it.
    beside: Vec<Set>,
    /// For each hostage, those that the same kill can hit, itself included.
    companions: Vec<Set>,
    known: Memo<(Agents, Area, [Set; 3], u8), bool>,
    /// The sets of sites that have been tried.
    pub work: u64,
}

impl<'a> Survival<'a> {
    pub fn new(grid: &'a Grid, areas: Rc<Areas>, memory: usize) -> Self {
        let sites = || grid.hostages.iter().map(|hostage| grid.neighbours(hostage.cell));
        let mut beside = vec![0; grid.cell_count()];
        for (hostage, sites) in sites().enumerate() {
            sites.for_each(|site| beside[usize::from(site)] |= 1 << hostage);
        }
        let companions =
            sites().map(|sites| sites.fold(0, |all, site| all | beside[usize::from(site)]));
        let companions = companions.collect();
        Self { grid, areas, beside, companions, known: Memo::new(memory / 256), work: 0 }
    }

    /// Whether Neo may live to kill `doomed`, and to reach the other hostages and the booth.
    pub fn allows(&mut self, state: &State, doomed: Set) -> bool {
        let (start, at_large) = (self.areas.of(state.neo), state.waiting | state.turned);
        let key = (state.killed, start, [at_large, doomed, state.pills], state.wounds);
        if let Some(verdict) = self.known.get(&key) {
            return verdict;
        }
        let mut campaign = Campaign {
            strikes: 0,
            doomed,
            killed: state.killed,
            reached: vec![false; self.areas.count()],
            pending: Vec::new(),
        };
        let mut question =
            Question { survival: self, state, ruled_out: Vec::new(), work: WORK_PER_QUESTION };
        question.enter(&mut campaign, start);
        let verdict = question.can_complete(&campaign);
        self.work += u64::from(WORK_PER_QUESTION - question.work);
        self.known.insert(key, verdict);
        verdict
    }

    /// A lower bound on the kills that hit all of `doomed`: so many of them have no site in common.
    fn strikes_to_hit(&self, mut doomed: Set) -> u32 {
        let mut strikes = 0;
        while let Some(hostage) = members(doomed).next() {
            doomed &= !(self.companions[hostage] | 1 << hostage);
            strikes += 1;
        }
        strikes
    }
}

/// A set of sites, and how far it gets Neo.
#[derive(Clone, Debug)]
struct Campaign {
    /// The number of sites.
    strikes: u32,
    /// Those to be killed who are beside none of the sites.
    doomed: Set,
    killed: Agents,
    /// By area.
    reached: Vec<bool>,
    /// The sites that Neo cannot get to yet, and that have therefore killed nobody.
    pending: Vec<Cell>,
}

struct Question<'a> {
    survival: &'a Survival<'a>,
    state: &'a State,
    /// Sites that have been tried with a part of the present set, and so need not be again.
    ruled_out: Vec<Cell>,
    work: u32,
}

impl Question<'_> {
    fn can_complete(&mut self, campaign: &Campaign) -> bool {
        let Some(work) = self.work.checked_sub(1) else { return true };
        self.work = work;
        let Some(mut sites) = self.landmark(campaign) else { return true };
        sites.sort_by_key(|&site| {
            (self.strikes_with(campaign, site), !self.has_reached(campaign, site))
        });
        let base = self.ruled_out.len();
        let verdict = sites.into_iter().any(|site| {
            self.ruled_out.push(site);
            self.can_complete(&self.with_site(campaign, site))
        });
        self.ruled_out.truncate(base);
        verdict
    }

    /// The shortest landmark that `campaign` does not meet, or `None` if it is a whole plan.
    ///
    /// Ways in come first: they are what fails, while most hostages can be hit from any side.
    fn landmark(&self, campaign: &Campaign) -> Option<Vec<Cell>> {
        let (grid, state) = (self.survival.grid, self.state);
        let is_cut_off = |&cell: &Cell| !self.has_reached(campaign, cell);
        let cell_of = |hostage: usize| grid.hostages[hostage].cell;
        // To be beside a hostage is as good as to be on it, as hostages bar no way.
        let targets = members(state.waiting | state.turned).map(cell_of);
        let targets = targets.chain([grid.listing.booth]).chain(campaign.pending.iter().copied());
        let ways_in = targets.filter(is_cut_off).map(|target| self.ways_in(campaign, [target]));

        let pills = members(state.pills).map(|pill| grid.listing.pills[pill]).filter(is_cut_off);
        let strikes = campaign.strikes + self.survival.strikes_to_hit(campaign.doomed);
        let needs_pill = strikes + pills.clone().count() as u32 > state.stamina();
        let ways_to_pills = needs_pill.then(|| self.ways_in(campaign, pills));

        ways_in.chain(ways_to_pills).min_by_key(Vec::len).or_else(|| {
            let around = |hostage| self.usable(campaign, grid.neighbours(cell_of(hostage)));
            members(campaign.doomed).map(around).min_by_key(Vec::len)
        })
    }

    /// The landmark of getting to any of `targets`, which are all cut off.
    ///
    /// Take the areas around them, up to and with the living agents. The first of these areas that
    /// Neo steps on is such an agent's, so he has killed it from outside. A pending site that would
    /// do so is made a target too, which leaves only new sites.
    fn ways_in(&self, campaign: &Campaign, targets: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let Survival { grid, areas, .. } = self.survival;
        let mut inside = vec![false; areas.count()];
        let mut edge: Vec<_> = targets.into_iter().map(|cell| areas.of(cell)).collect();
        let mut sites = Vec::new();
        while let Some(area) = edge.pop() {
            if mem::replace(&mut inside[area], true) {
                continue;
            }
            if !self.is_wall(campaign, area) {
                edge.extend(areas.borders(area));
                continue;
            }
            for site in grid.neighbours(grid.listing.agents[area]) {
                if campaign.pending.contains(&site) {
                    edge.push(areas.of(site));
                } else {
                    sites.push(site);
                }
            }
        }
        self.usable(campaign, sites.into_iter().filter(|&site| !inside[areas.of(site)]))
    }

    /// Those of `sites` that are not ruled out and that Neo may have the health for, each once.
    fn usable(&self, campaign: &Campaign, sites: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let is_usable = |site: &Cell| {
            self.strikes_with(campaign, *site) <= self.state.stamina()
                && !self.ruled_out.contains(site)
        };
        let mut sites: Vec<_> = sites.filter(is_usable).collect();
        sites.sort_unstable();
        sites.dedup();
        sites
    }

    /// A lower bound on the kill actions of a plan that uses `campaign` and `site`.
    fn strikes_with(&self, campaign: &Campaign, site: Cell) -> u32 {
        let doomed = campaign.doomed & !self.survival.beside[usize::from(site)];
        campaign.strikes + 1 + self.survival.strikes_to_hit(doomed)
    }

    fn with_site(&self, campaign: &Campaign, site: Cell) -> Campaign {
        let grid = self.survival.grid;
        let mut next = campaign.clone();
        next.strikes += 1;
        next.doomed &= !self.survival.beside[usize::from(site)];
        next.pending.push(site);
        while let Some(ready) = next.pending.iter().position(|&it| self.has_reached(&next, it)) {
            let site = next.pending.swap_remove(ready);
            for agent in grid.neighbours(site).filter_map(|cell| grid.agent_in(cell)) {
                next.killed.insert(agent);
                self.enter(&mut next, agent);
            }
        }
        next
    }

    /// Marks all that Neo can reach from `area`.
    fn enter(&self, campaign: &mut Campaign, area: Area) {
        if !campaign.reached[area] && !self.is_wall(campaign, area) {
            campaign.reached[area] = true;
            self.survival.areas.borders(area).iter().for_each(|&next| self.enter(campaign, next));
        }
    }

    fn has_reached(&self, campaign: &Campaign, cell: Cell) -> bool {
        campaign.reached[self.survival.areas.of(cell)]
    }

    fn is_wall(&self, campaign: &Campaign, area: Area) -> bool {
        area < self.survival.grid.listing.agents.len() && !campaign.killed.contains(area)
    }
}
