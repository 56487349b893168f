//! Lower bounds on what remains from a state. They hold even if Neo may stand still.

mod areas;
mod barriers;
mod distances;
mod router;
mod survival;
mod tours;

use std::{collections::HashMap, hash::Hash, rc::Rc, time::Instant};

use areas::Areas;
use barriers::{Barriers, Unavoidable};
use distances::{Distances, Reach};
use router::{Job, Router};
use survival::Survival;

use super::{
    Grid, State, Toll,
    errands::Fates,
    sets::{Agents, Set, has, members},
};
use crate::{Cost, Limit, Limits, store::Mixed};

/// The most memory that the memos take together.
const MEMO_BYTES: usize = 640 << 20;
/// With more kills to spare than this, it hardly matters who is dead already.
const MOST_SPARE: u32 = 2;
/// With more kills than this, distances are hardly longer than without agents.
const MOST_CROSSED: u32 = 9;
/// With this many kill actions to spare, a closer look at Neo's health hardly ever refutes a state.
const AMPLE_STAMINA: u32 = 3;

/// With more pills than this, routing each hostage alone in each state takes too long to pay.
const MOST_PILLS: u32 = 12;

/// A map that forgets everything when it is full.
#[derive(Debug)]
struct Memo<K, V> {
    map: HashMap<K, V, Mixed>,
    capacity: usize,
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    fn new(capacity: usize) -> Self {
        Self { map: HashMap::default(), capacity: capacity.max(16) }
    }

    fn get(&self, key: &K) -> Option<V> {
        self.map.get(key).cloned()
    }

    fn clear(&mut self) {
        self.map.clear();
    }

    fn insert(&mut self, key: K, value: V) {
        if self.map.len() == self.capacity {
            self.map.clear();
        }
        self.map.insert(key, value);
    }
}

/// Limits that have begun to run. One bound can take long, so the bounds look at them too.
#[derive(Clone, Debug)]
pub(super) struct Watch {
    pub limits: Limits,
    began: Instant,
}

impl Watch {
    pub fn start(limits: &Limits) -> Self {
        Self { limits: limits.clone(), began: Instant::now() }
    }

    pub fn passed(&self) -> Option<Limit> {
        if self.limits.token().is_some_and(|token| token.is_cancelled()) {
            return Some(Limit::Cancelled);
        }
        self.limits.time().filter(|&time| self.began.elapsed() >= time).map(|_| Limit::Time)
    }

    fn has_run_out(&self) -> bool {
        self.passed().is_some()
    }

    /// What is left for a search, after the memos and so many expansions.
    pub fn for_search(&self, expanded: u64) -> Limits {
        let limits = self.limits.after(self.began.elapsed(), expanded);
        let memory = limits.memory().map(|bytes| bytes - self.memo_bytes());
        memory.into_iter().fold(limits, Limits::memory_limit)
    }

    /// The part of the memory limit that goes to the memos.
    fn memo_bytes(&self) -> usize {
        self.limits.memory().map_or(MEMO_BYTES, |bytes| MEMO_BYTES.min(bytes / 3))
    }
}

/// What is bound to happen from a state on, and is not yet paid for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    /// The hostages who cannot be saved, even if they alone were cared for.
    pub lost: Set,
    /// The hostages who must be killed: those that have turned, and any that will.
    pub doomed: Set,
    /// The kills of hostages who have turned, or cannot be reached before they do.
    pub turned: u32,
    /// The kills of other agents.
    pub agents: u32,
    /// The kill actions.
    pub strikes: u32,
    /// Those of them that hit hostages.
    pub strikes_on_hostages: u32,
}

impl Outlook {
    pub fn toll(self) -> Toll {
        (self.lost.count_ones(), self.turned + self.agents)
    }
}

#[derive(Debug)]
pub(super) struct Bounds<'a> {
    grid: &'a Grid,
    distances: Distances<'a>,
    without_agents: Rc<Reach>,
    router: Router<'a>,
    barriers: Barriers<'a>,
    survival: Survival<'a>,
    watch: Watch,
}

impl<'a> Bounds<'a> {
    pub fn new(grid: &'a Grid, watch: Watch) -> Self {
        let memory = watch.memo_bytes();
        let mut distances = Distances::new(grid, memory / 4);
        let without_agents = distances.without_agents();
        let router = Router::new(grid, Rc::clone(&without_agents.legs), memory / 2, watch.clone());
        let areas = Rc::new(Areas::new(grid));
        let barriers = Barriers::new(grid, Rc::clone(&areas), memory / 8);
        let survival = Survival::new(grid, areas, memory / 8);
        Self { grid, distances, without_agents, router, barriers, survival, watch }
    }

    /// What is bound to happen, or `None` if Neo would not survive it.
    pub fn outlook(&mut self, state: &State, fates: &Fates) -> Option<Outlook> {
        Some(self.foresee(state, fates)).filter(|outlook| outlook.strikes <= state.stamina())
    }

    /// What is bound to happen.
    pub fn foresee(&mut self, state: &State, fates: &Fates) -> Outlook {
        let (mut lost, mut doomed) = (0, state.turned | fates.abandon);
        let open = state.living() & !fates.decided();
        if open != 0 && state.pills.count_ones() <= MOST_PILLS {
            let from = self.distances.row(&self.without_agents, state.neo);
            let legs = &self.without_agents.legs;
            for hostage in members(open) {
                let alone = Job { pills: state.pills, load: state.load, ..Job::default() };
                let mut allows = |job| self.router.allows(job, state.clock, legs, &from);
                let one = 1 << hostage;
                if has(state.carried, hostage) {
                    let carried = self.grid.life(hostage) as u8;
                    lost |= if allows(Job { carried, ..alone }) { 0 } else { one };
                } else if !allows(Job { rescue: one, ..alone }) {
                    lost |= one;
                    doomed |= if allows(Job { collect: one, ..alone }) { 0 } else { one };
                }
            }
        }
        let Unavoidable { agents, strikes, strikes_on_hostages } =
            self.barriers.unavoidable(state, doomed);
        let turned = (doomed & !fates.abandon).count_ones();
        Outlook { lost, doomed, turned, agents, strikes, strikes_on_hostages }
    }

    /// Whether the fates may be met, and `also` saved, with at most `spare` more agents killed.
    pub fn allows(&mut self, state: &State, fates: &Fates, also: Set, spare: u32) -> bool {
        let job = self.job(state, fates, also);
        if fates.rescue | also | fates.collect == 0 || self.watch.has_run_out() {
            return true;
        }
        // The jobs and distances that many states share come first, as more is known of them.
        let (killed, fullest) = (state.killed.len(), Rc::clone(&self.without_agents));
        let total = killed.saturating_add(spare);
        if job.collect != 0 && !self.allows_with(&fullest, state, Job { collect: 0, ..job }) {
            return false;
        }
        let is_at_start = state.neo == self.grid.listing.neo;
        if (is_at_start || total > MOST_CROSSED) && !self.allows_with(&fullest, state, job) {
            return false;
        }
        if total > MOST_CROSSED {
            return true;
        }
        let expendable = self.barriers.expendable(state.turned | fates.abandon, total);
        let shared = self.distances.reach(&Agents::default(), &expendable, total);
        self.allows_with(&shared, state, job)
            && (killed == 0 || spare > MOST_SPARE || {
                let own = self.distances.reach(&state.killed, &expendable, spare);
                self.allows_with(&own, state, job)
            })
    }

    /// Whether Neo's health may suffice for `outlook` and the fates, if he kills by the rules.
    pub fn survives(&mut self, state: &State, fates: &Fates, outlook: &Outlook) -> bool {
        let Some(spare) = state.stamina().checked_sub(outlook.strikes) else { return false };
        if spare >= AMPLE_STAMINA || self.watch.has_run_out() {
            return true;
        }
        let is_spent = outlook.strikes_on_hostages == state.stamina();
        (!is_spent || self.allows_without_breaches(state, fates, outlook.doomed))
            && self.survival.allows(state, outlook.doomed)
    }

    /// Whether the fates may be met in time if every kill must hit one of `doomed`.
    ///
    /// No agent can then die, and so be walked over, unless it is beside the site of such a kill.
    fn allows_without_breaches(&mut self, state: &State, fates: &Fates, doomed: Set) -> bool {
        if fates.rescue | fates.collect == 0 {
            return true;
        }
        let grid = self.grid;
        let sites = members(doomed).flat_map(|it| grid.neighbours(grid.hostages[it].cell));
        let bystanders = sites.flat_map(|site| grid.neighbours(site));
        let bystanders = bystanders.filter_map(|cell| grid.agent_in(cell)).collect();
        let reach = self.distances.reach(&state.killed.with(&bystanders), &Agents::default(), 0);
        self.allows_with(&reach, state, self.job(state, fates, 0))
    }

    fn job(&self, state: &State, fates: &Fates, also: Set) -> Job {
        let rescue = fates.rescue | also;
        let weakest = members(rescue & state.carried).next();
        Job {
            rescue: rescue & state.waiting,
            collect: fates.collect,
            pills: state.pills,
            load: state.load,
            carried: weakest.map_or(0, |hostage| self.grid.life(hostage) as u8),
        }
    }

    fn allows_with(&mut self, reach: &Reach, state: &State, job: Job) -> bool {
        let from = self.distances.row(reach, state.neo);
        self.router.allows(job, state.clock, &reach.legs, &from)
    }

    /// A measure of the time spent that is the same on every run.
    pub fn work(&self) -> u64 {
        // The weights are roughly what a step of each costs, in steps of the router.
        self.router.work + 8 * self.survival.work + 24 * self.barriers.work
    }

    /// The bound of [`Estimate::Deadlines`](super::Estimate::Deadlines).
    pub fn by_deadlines(&mut self, state: &State, fates: &Fates) -> Toll {
        let outlook = self.outlook(state, fates).filter(|_| self.allows(state, fates, 0, u32::MAX));
        outlook.map_or(Toll::INFINITY, Outlook::toll)
    }

    /// The bound of [`Estimate::Routes`](super::Estimate::Routes).
    pub fn by_routes(&mut self, state: &State, fates: &Fates) -> Toll {
        let outlook = self.outlook(state, fates).filter(|_| self.allows(state, fates, 0, u32::MAX));
        let Some(outlook) = outlook else { return Toll::INFINITY };
        let (deaths, kills) = outlook.toll();
        let others = state.living() & !fates.decided() & !outlook.lost;
        if others != 0 && !self.allows(state, fates, others, u32::MAX) {
            return (deaths + 1, kills);
        }
        let mut agents = outlook.agents;
        while agents <= MOST_SPARE && !self.allows(state, fates, others, agents) {
            agents += 1;
        }
        (deaths, outlook.turned + agents)
    }

    /// The steps to the nearest place where there is something to do, if agents are ignored.
    pub fn steps_to_work(&self, state: &State) -> u32 {
        let from = self.distances.row(&self.without_agents, state.neo);
        let has_room = usize::from(state.load) < self.grid.capacity();
        let hostages = members(state.turned | if has_room { state.waiting } else { 0 });
        let booth = self.without_agents.legs.rows.len() - 1;
        let booth = (state.load > 0 || state.is_cleared()).then_some(booth);
        hostages.chain(booth).map(|point| from[point].into()).min().unwrap_or(0)
    }
}
