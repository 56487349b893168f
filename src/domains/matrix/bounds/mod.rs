//! Lower bounds on what remains from a state. They hold even if Neo may stand still.
//!
//! [`routing`] asks whether the hostages can be fetched in time, [`landmarks`] counts the kills
//! that cannot be avoided, and [`health`] asks whether Neo can survive them. Each ignores most of
//! what the others look at, so its "no" is a proof and its "yes" is not.

mod cuts;
mod distances;
mod health;
mod landmarks;
mod memo;
mod regions;
mod routing;
mod tours;

use std::rc::Rc;

use distances::{Distances, Metric};
use health::Health;
use landmarks::Landmarks;
pub(super) use landmarks::Unavoidable;
use regions::Regions;
use routing::Router;
use tours::Job;

use super::{
    grid::Grid,
    node::Commitments,
    rules::{PlanCost, State},
    sets::{Agents, Set, has, members},
};
use crate::{Cost, search::Budget};

/// The most memory that the caches take together.
const CACHE_BYTES: usize = 640 << 20;
/// With more kills than this still allowed, it hardly matters to distances who is dead already.
/// Routing also raises an estimate of the kills only until it passes this number.
const MOST_SPARE_KILLS: u32 = 2;
/// With more kills than this in all, distances are hardly longer than without agents.
const MOST_AGENTS_CROSSED: u32 = 9;
/// With this many kill actions to spare, not counting pills that are walled in, a closer look at
/// Neo's health hardly ever refutes a state.
const AMPLE_KILL_ACTIONS: u32 = 3;
/// With more pills than this, routing each hostage alone in each state takes too long to pay.
const MOST_PILLS: u32 = 12;

#[derive(Debug)]
pub(super) struct Bounds<'a> {
    grid: &'a Grid,
    distances: Distances<'a>,
    without_agents: Rc<Metric>,
    router: Router<'a>,
    landmarks: Landmarks<'a>,
    health: Health<'a>,
    /// One bound can take long, so the slow ones give up once this is interrupted.
    budget: Budget,
}

impl<'a> Bounds<'a> {
    /// Reserves up to a third of the memory of `budget` for the caches.
    pub fn new(grid: &'a Grid, budget: &mut Budget) -> Self {
        let memory = budget.left().memory().map_or(CACHE_BYTES, |bytes| CACHE_BYTES.min(bytes / 3));
        budget.reserve(memory);
        let mut distances = Distances::new(grid, memory / 4);
        let everyone = (0..grid.listing.agents.len()).collect();
        let without_agents = distances.metric(&everyone, &Agents::default(), 0);
        let router = Router::new(grid, Rc::clone(&without_agents.legs), memory / 2, budget.clone());
        let regions = Rc::new(Regions::new(grid));
        let landmarks = Landmarks::new(grid, Rc::clone(&regions), memory / 8);
        let health = Health::new(grid, regions, memory / 8);
        Self { grid, distances, without_agents, router, landmarks, health, budget: budget.clone() }
    }

    /// What is [unavoidable](Self::unavoidable), or `None` if Neo would not survive it.
    pub fn if_survivable(
        &mut self,
        state: &State,
        commitments: &Commitments,
    ) -> Option<Unavoidable> {
        Some(self.unavoidable(state, commitments))
            .filter(|it| it.kill_actions <= state.kill_actions_left())
    }

    /// What every plan from `state` must still do or suffer. Each undecided hostage is judged
    /// alone, with the agents removed and every pill at its service.
    pub fn unavoidable(&mut self, state: &State, commitments: &Commitments) -> Unavoidable {
        let (mut doomed, mut must_kill) = (0, state.turned | commitments.abandon);
        let undecided = state.living() & !commitments.decided();
        if undecided != 0 && state.pills.count_ones() <= MOST_PILLS {
            let from = self.distances.row(&self.without_agents, state.neo);
            let mut fails =
                |job| !self.router.allows(job, state.clock, &self.without_agents.legs, &from);
            let alone = Job { pills: state.pills, load: state.load, ..Job::default() };
            for hostage in members(undecided) {
                let one = 1 << hostage;
                if has(state.carried, hostage) {
                    let least_carried_life = self.grid.life(hostage) as u8;
                    doomed |= if fails(Job { least_carried_life, ..alone }) { one } else { 0 };
                } else if fails(Job { rescue: one, ..alone }) {
                    doomed |= one;
                    must_kill |= if fails(Job { collect: one, ..alone }) { one } else { 0 };
                }
            }
        }
        let hostage_kills = (must_kill & !commitments.abandon).count_ones();
        Unavoidable { doomed, hostage_kills, ..self.landmarks.kills(state, must_kill) }
    }

    /// Whether there may be time to keep the commitments and to rescue `also`, if at most `spare`
    /// more agents are killed.
    pub fn can_route(
        &mut self,
        state: &State,
        commitments: &Commitments,
        also: Set,
        spare: u32,
    ) -> bool {
        if commitments.must_not_turn() | also == 0 || self.budget.interrupted().is_some() {
            return true;
        }
        // The tests go from weak to strong. Many states share the weak ones, so the router has
        // often cached their answers.
        let (job, without_agents) =
            (self.job(state, commitments, also), Rc::clone(&self.without_agents));
        if job.collect != 0 && !self.allows(&without_agents, state, Job { collect: 0, ..job }) {
            return false;
        }
        let total = state.killed.len().saturating_add(spare);
        let ignores_agents = total > MOST_AGENTS_CROSSED;
        // Commitments are made at Neo's start, where searches with different bounds on the kills
        // share the cached answers without agents.
        if ignores_agents || state.neo == self.grid.listing.neo {
            let is_allowed = self.allows(&without_agents, state, job);
            if ignores_agents || !is_allowed {
                return is_allowed;
            }
        }
        // No walk crosses more agents than the whole plan kills, whichever those are.
        let killable = self.landmarks.killable(state.turned | commitments.abandon, total);
        let any_victims = self.distances.metric(&Agents::default(), &killable, total);
        // Until an agent is dead, the next test would only repeat this one.
        let nobody_is_dead = total == spare;
        self.allows(&any_victims, state, job)
            && (nobody_is_dead || spare > MOST_SPARE_KILLS || {
                let these_victims = self.distances.metric(&state.killed, &killable, spare);
                self.allows(&these_victims, state, job)
            })
    }

    /// Whether Neo's health may suffice for what lies `ahead`, if he kills by the rules.
    pub fn can_survive(
        &mut self,
        state: &State,
        commitments: &Commitments,
        ahead: &Unavoidable,
    ) -> bool {
        let Some(spare) = state.kill_actions_left().checked_sub(ahead.kill_actions) else {
            return false;
        };
        let walled_pills = (state.pills & ahead.walled_pills).count_ones();
        if spare >= AMPLE_KILL_ACTIONS + walled_pills || self.budget.interrupted().is_some() {
            return true;
        }
        // If every kill action must hit a hostage, the only agents that can still die, and so be
        // walked over, are those that such an action hits too.
        if ahead.actions_on_hostages == state.kill_actions_left()
            && commitments.must_not_turn() != 0
        {
            let grid = self.grid;
            let sites = grid.cells_of(ahead.must_kill).flat_map(|cell| grid.neighbours(cell));
            let bystanders = sites.flat_map(|site| grid.agents_beside(site)).collect();
            let metric =
                self.distances.metric(&state.killed.with(&bystanders), &Agents::default(), 0);
            if !self.allows(&metric, state, self.job(state, commitments, 0)) {
                return false;
            }
        }
        self.health.allows(state, ahead.must_kill)
    }

    fn job(&self, state: &State, commitments: &Commitments, also: Set) -> Job {
        let rescue = commitments.rescue | also;
        let weakest = members(rescue & state.carried).next();
        Job {
            rescue: rescue & state.waiting,
            collect: commitments.collect,
            pills: state.pills,
            load: state.load,
            least_carried_life: weakest.map_or(0, |hostage| self.grid.life(hostage) as u8),
        }
    }

    fn allows(&mut self, metric: &Metric, state: &State, job: Job) -> bool {
        let from = self.distances.row(metric, state.neo);
        self.router.allows(job, state.clock, &metric.legs, &from)
    }

    /// A measure of the time spent that is the same on every run.
    pub fn work(&self) -> u64 {
        // The weights are roughly what a step of each costs, in steps of the router.
        self.router.work + 8 * self.health.work + 24 * self.landmarks.work
    }

    /// The bound of [`Deadlines`](super::Estimate::Deadlines), or with `routes` that of
    /// [`Routes`](super::Estimate::Routes).
    pub fn cost_to_go(
        &mut self,
        state: &State,
        commitments: &Commitments,
        routes: bool,
    ) -> PlanCost {
        let ahead = self.if_survivable(state, commitments);
        let Some(ahead) = ahead.filter(|_| self.can_route(state, commitments, 0, u32::MAX)) else {
            return PlanCost::INFINITY;
        };
        let (mut deaths, mut agents) = (ahead.doomed.count_ones(), ahead.agent_kills);
        let others = state.living() & !commitments.decided() & !ahead.doomed;
        if routes && others != 0 && !self.can_route(state, commitments, others, u32::MAX) {
            deaths += 1;
        } else if routes {
            while agents <= MOST_SPARE_KILLS && !self.can_route(state, commitments, others, agents)
            {
                agents += 1;
            }
        }
        (deaths, ahead.hostage_kills + agents)
    }

    /// The steps to the nearest place where there is something to do, if agents are ignored.
    pub fn steps_to_next_task(&self, state: &State) -> u32 {
        let from = self.distances.row(&self.without_agents, state.neo);
        let hostages =
            members(state.turned | if state.has_room(self.grid) { state.waiting } else { 0 });
        let booth = state.needs_booth().then_some(self.without_agents.legs.booth());
        hostages.chain(booth).map(|point| from[point].into()).min().unwrap_or(0)
    }
}
