//! Whether Neo has the health for the kills ahead, if time does not count.
//!
//! Here a hostage who is still waiting bars no way and may be hit at once, and each pill that Neo
//! ever gets to pays for one kill, earlier or later. All of that can only help him. A kill then only
//! opens the grid up, and all that matters of a plan is its set of *sites*: the cells it kills from.
//!
//! The search grows such a set. While the set falls short, it finds a *landmark*, a list of other
//! sites of which every plan that uses the set must use one, and tries each. So it misses no plan,
//! and a "no" is a proof.
//!
//! [`Barriers`](super::barriers::Barriers) adds up only landmarks that share no site, and so takes
//! it that one kill can serve them all. This finds out whether it can.

use std::{cmp::Reverse, mem, rc::Rc};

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
/// Room enough for the lists of one landmark on a generated grid, where growing them is what costs.
const USUAL_LENGTH: usize = 128;

#[derive(Debug)]
pub(super) struct Survival<'a> {
    grid: &'a Grid,
    areas: Rc<Areas>,
    /// For each cell, the hostages beside it.
    beside: Vec<Set>,
    /// For each hostage, those that the same kill can hit, itself included.
    companions: Vec<Set>,
    known: Memo<(Agents, Area, [Set; 4], u8), bool>,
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
        let start = self.areas.of(state.neo);
        let sets = [state.waiting, state.turned, doomed, state.pills];
        let key = (state.killed, start, sets, state.wounds);
        if let Some(verdict) = self.known.get(&key) {
            return verdict;
        }
        let mut areas = vec![Status::CutOff; self.areas.count()];
        for (area, &post) in areas.iter_mut().zip(self.areas.posts()) {
            if state.has_agent(self.grid, post) {
                *area = Status::Barred;
            }
        }
        let mut campaign = Campaign { strikes: 0, doomed, areas, pending: Vec::new() };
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    /// By an agent or a turned hostage.
    Barred,
    CutOff,
    Reached,
}

/// A set of sites, and how far it gets Neo.
#[derive(Clone, Debug)]
struct Campaign {
    /// The number of sites.
    strikes: u32,
    /// Those to be killed who are beside none of the sites.
    doomed: Set,
    areas: Vec<Status>,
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
        sites.sort_by_cached_key(|&site| {
            let victims = self.victims(campaign, site).count();
            (self.strikes_with(campaign, site), !self.has_reached(campaign, site), Reverse(victims))
        });
        let base = self.ruled_out.len();
        let verdict = sites.into_iter().any(|site| {
            let is_needless =
                self.ruled_out[base..].iter().any(|&tried| self.can_replace(campaign, tried, site));
            self.ruled_out.push(site);
            !is_needless && self.can_complete(&self.with_site(campaign, site))
        });
        self.ruled_out.truncate(base);
        verdict
    }

    /// Whether a plan that adds `site` to `campaign` would do as well with `other` in its place.
    fn can_replace(&self, campaign: &Campaign, other: Cell, site: Cell) -> bool {
        let Survival { grid, beside, .. } = self.survival;
        self.has_reached(campaign, other)
            && campaign.doomed & beside[usize::from(site)] & !beside[usize::from(other)] == 0
            && self.victims(campaign, site).all(|cell| grid.neighbours(other).any(|it| it == cell))
    }

    /// The barred cells that a kill from `site` would clear.
    fn victims(&self, campaign: &Campaign, site: Cell) -> impl Iterator<Item = Cell> {
        let Survival { grid, areas, .. } = self.survival;
        grid.neighbours(site).filter(|&cell| campaign.areas[areas.of(cell)] == Status::Barred)
    }

    /// The shortest landmark that `campaign` does not meet, or `None` if it is a whole plan. An
    /// empty one means that it cannot be completed.
    ///
    /// Ways in come first: they are what fails, while most hostages can be hit from any side.
    fn landmark(&self, campaign: &Campaign) -> Option<Vec<Cell>> {
        let (grid, state) = (self.survival.grid, self.state);
        let is_cut_off = |&cell: &Cell| !self.has_reached(campaign, cell);
        let cell_of = |hostage: usize| grid.hostages[hostage].cell;
        let places = [grid.listing.booth].into_iter().chain(campaign.pending.iter().copied());
        let ways_to_places = places.filter(is_cut_off).map(|cell| self.ways_in(campaign, [cell]));

        // Whether to pick a hostage up or to kill it, Neo must first get beside it.
        let hostages = members(state.waiting | state.turned).map(cell_of).filter(is_cut_off);
        let ways_to_hostages = hostages
            .map(|cell| grid.neighbours(cell))
            .filter(|sides| sides.clone().all(|side| is_cut_off(&side)))
            .map(|sides| self.ways_in(campaign, sides));

        let pills = members(state.pills).map(|pill| grid.listing.pills[pill]).filter(is_cut_off);
        let strikes = campaign.strikes + self.survival.strikes_to_hit(campaign.doomed);
        let needs_pill = strikes + pills.clone().count() as u32 > state.stamina();
        let ways_to_pills = needs_pill.then(|| self.ways_in(campaign, pills));

        let mut landmarks = Vec::new();
        for sites in ways_to_places.chain(ways_to_hostages).chain(ways_to_pills) {
            if sites.len() <= 1 {
                return Some(sites);
            }
            landmarks.push(sites);
        }
        landmarks.sort_by_key(Vec::len);
        if strikes + self.strikes_to_meet(campaign, &landmarks) > state.stamina() {
            return Some(Vec::new());
        }
        landmarks.into_iter().next().or_else(|| {
            let around =
                |hostage| self.usable(campaign, grid.neighbours(cell_of(hostage)).collect());
            members(campaign.doomed).map(around).min_by_key(Vec::len)
        })
    }

    /// A lower bound on the kills that meet `landmarks` and hit nobody who is still doomed.
    fn strikes_to_meet(&self, campaign: &Campaign, landmarks: &[Vec<Cell>]) -> u32 {
        let (mut taken, mut strikes) = (Vec::new(), 0);
        for sites in landmarks {
            let serves_another = |site: &Cell| {
                self.survival.beside[usize::from(*site)] & campaign.doomed != 0
                    || taken.contains(site)
            };
            if !sites.iter().any(serves_another) {
                taken.extend_from_slice(sites);
                strikes += 1;
            }
        }
        strikes
    }

    /// The landmark of getting to any of `targets`, which are all cut off.
    ///
    /// Take the areas around them, up to and with the barred ones. The first of these areas that
    /// Neo steps on is a barred one, so he has cleared it from outside. A pending site that would
    /// do so is made a target too, which leaves only new sites.
    fn ways_in(&self, campaign: &Campaign, targets: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let Survival { grid, areas, .. } = self.survival;
        let mut inside = vec![false; areas.count()];
        let (mut edge, mut sites) =
            (Vec::with_capacity(USUAL_LENGTH), Vec::with_capacity(USUAL_LENGTH));
        edge.extend(targets.into_iter().map(|cell| areas.of(cell)));
        while let Some(area) = edge.pop() {
            if mem::replace(&mut inside[area], true) {
                continue;
            }
            if campaign.areas[area] != Status::Barred {
                edge.extend(areas.borders(area));
                continue;
            }
            for site in grid.neighbours(areas.posts()[area]) {
                if campaign.pending.contains(&site) {
                    edge.push(areas.of(site));
                } else {
                    sites.push(site);
                }
            }
        }
        sites.retain(|&site| !inside[areas.of(site)]);
        self.usable(campaign, sites)
    }

    /// Those of `sites` that are not ruled out and that Neo may have the health for, each once.
    fn usable(&self, campaign: &Campaign, mut sites: Vec<Cell>) -> Vec<Cell> {
        let Survival { beside, .. } = self.survival;
        let stamina = self.state.stamina();
        let can_spare_one =
            campaign.strikes + self.survival.strikes_to_hit(campaign.doomed) < stamina;
        sites.retain(|&site| {
            let is_affordable = match beside[usize::from(site)] & campaign.doomed {
                0 => can_spare_one,
                _ => self.strikes_with(campaign, site) <= stamina,
            };
            is_affordable && !self.ruled_out.contains(&site)
        });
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
        let Survival { grid, areas, .. } = self.survival;
        let mut next = campaign.clone();
        next.strikes += 1;
        next.doomed &= !self.survival.beside[usize::from(site)];
        next.pending.push(site);
        while let Some(ready) = next.pending.iter().position(|&it| self.has_reached(&next, it)) {
            let site = next.pending.swap_remove(ready);
            for area in grid.neighbours(site).map(|cell| areas.of(cell)) {
                if next.areas[area] == Status::Barred {
                    next.areas[area] = Status::CutOff;
                    self.enter(&mut next, area);
                }
            }
        }
        next
    }

    /// Marks all that Neo can reach from `area`.
    fn enter(&self, campaign: &mut Campaign, area: Area) {
        if campaign.areas[area] == Status::CutOff {
            campaign.areas[area] = Status::Reached;
            self.survival.areas.borders(area).iter().for_each(|&next| self.enter(campaign, next));
        }
    }

    fn has_reached(&self, campaign: &Campaign, cell: Cell) -> bool {
        campaign.areas[self.survival.areas.of(cell)] == Status::Reached
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::super::{Action, Strategy, gen_grid, rules::MOST_WOUNDS},
        *,
    };
    use crate::{Limits, Problem};

    fn survival(grid: &Grid) -> Survival<'_> {
        Survival::new(grid, Rc::new(Areas::new(grid)), 0)
    }

    #[test]
    fn the_health_that_a_legal_plan_takes_is_enough() {
        for grid in (0..150).map(gen_grid) {
            let answer = grid.solve(Strategy::Greedy1, &Limits::new().max_expansions(100)).unwrap();
            let Ok(replay) = grid.replay(answer.actions()) else { continue };
            let (mut survival, mut doomed, mut strikes) = (survival(&grid), 0, 0);
            for frame in replay.frames.iter().rev() {
                doomed |= frame.state.turned;
                assert!(survival.allows(&frame.state, doomed), "{grid}");
                if let Some(wounds) = MOST_WOUNDS.checked_sub(strikes) {
                    let just_enough = State { wounds, pills: 0, ..frame.state };
                    assert!(survival.allows(&just_enough, doomed), "{grid}");
                }
                strikes += u8::from(frame.action == Some(Action::Kill));
            }
        }
    }

    #[test]
    fn a_pill_counts_only_if_the_way_to_it_is_paid_for() {
        for (pill, allowed) in [("0,1", true), ("0,9", false)] {
            let text = format!("1,10;1;0,0;0,2;0,3,0,4,0,5,0,6,0,8;{pill};;0,7,50");
            let grid: Grid = text.parse().unwrap();
            let wounded = State { wounds: 1, ..grid.start() };
            assert_eq!(survival(&grid).allows(&wounded, 0), allowed);
        }
    }
}
