//! A quick lower bound on the time that a set of hostages takes, pills included.
//!
//! A *tour* fetches the hostages and ends at the booth; a *leg* leads from one pick-up or drop to
//! the next. That each pill can be taken only once is what makes routing hard, so this is a
//! Lagrangian relaxation of that constraint. A tour earns a pill's *multiplier* on every leg that
//! passes it, and is granted the rest of the pill's ten ticks wherever it goes. Any multipliers give
//! a bound, and subgradient steps tune them so that the quickest tour passes each pill about once.

use std::rc::Rc;

use super::distances::Legs;
use crate::domains::matrix::{
    grid::Grid,
    rules::PILL_TICKS,
    sets::{self, Set, has, members},
};

/// What a route still has to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Job {
    /// Those to be brought to the booth alive.
    pub rescue: Set,
    /// Those to be picked up alive.
    pub collect: Set,
    pub pills: Set,
    pub load: u8,
    /// The least life among those carried who must arrive alive, or 0 if there are none.
    pub least_carried_life: u8,
}

impl Job {
    pub fn carried_life(&self) -> Option<i16> {
        (self.least_carried_life > 0).then_some(self.least_carried_life.into())
    }

    /// The least life among those who must still live, if anyone must.
    #[inline]
    pub fn least_life(&self, grid: &Grid) -> Option<i16> {
        let waiting = members(self.rescue | self.collect).next().map(|weakest| grid.life(weakest));
        waiting.into_iter().chain(self.carried_life()).min()
    }
}

/// How many hostages, the weakest, are in the table; and how many pills have a multiplier.
const TRACKED: usize = 10;
/// Times are kept in quarters of a tick, so that multipliers can be tuned finely.
const TICK: i16 = 4;
const PILL: i16 = PILL_TICKS * TICK;
const NEVER: i16 = i16::MAX / 2;

/// The time of a leg less the multipliers that it earns. The low bits hold the set of those pills,
/// so that one `min` picks the quicker leg and keeps its pills.
type PackedLeg = i32;
/// The best leg to each tracked hostage, and last to the booth.
type BestLegs = [PackedLeg; TRACKED + 1];

fn pack(time: i16) -> PackedLeg {
    PackedLeg::from(time) << TRACKED
}

fn time_of(pack: PackedLeg) -> i16 {
    (pack >> TRACKED) as i16
}

#[derive(Clone, Debug)]
pub(super) struct Tours<'a> {
    grid: &'a Grid,
    pub legs: Rc<Legs>,
    /// The pills that have a multiplier, each with its value.
    multipliers: Vec<(usize, i16)>,
    /// For each byte of a set of pills and each value of it, what those pills grant to every tour.
    grants: Box<[[i16; 256]; 4]>,
    /// The best legs from each point.
    best_legs: Vec<BestLegs>,
    /// By set, load and point: the time until the set is at the booth, less the multipliers earned.
    times: Vec<i16>,
    capacity: usize,
}

impl<'a> Tours<'a> {
    /// The table without multipliers.
    pub fn new(grid: &'a Grid, legs: Rc<Legs>) -> Self {
        let mut tours = Self::blank(grid, legs);
        tours.fill(tours.tracked());
        tours
    }

    /// The table whose multipliers suit `job` from the point `from`. It bounds any other job too.
    pub fn tuned(grid: &'a Grid, legs: Rc<Legs>, job: &Job, from: usize) -> Self {
        const STEP_SIZES: [i16; 14] = [6, 6, 5, 4, 4, 3, 3, 2, 2, 2, 1, 1, 1, 1];
        let mut tours = Self::blank(grid, legs);
        let wanted = (job.rescue | job.collect) & tours.tracked();
        let load = usize::from(job.load);
        tours.multipliers = members(job.pills).take(TRACKED).map(|pill| (pill, 2 * TICK)).collect();
        let mut best = (i16::MIN, Vec::new());
        for step_size in STEP_SIZES {
            tours.fill(wanted);
            let lateness = |last: usize| {
                let set = wanted & sets::first(last + 1);
                (tours.time(set, load, from) - TICK * grid.life(last), set)
            };
            let Some((late, set)) = members(wanted).map(lateness).max() else { break };
            best = best.max((late - tours.grant(job.pills), tours.multipliers.clone()));
            let passes = tours.passes(set, load, from);
            for ((_, multiplier), passes) in tours.multipliers.iter_mut().zip(passes) {
                *multiplier = (*multiplier + step_size * (1 - passes.min(3))).clamp(0, PILL);
            }
        }
        tours.multipliers = best.1;
        tours.fill(tours.tracked());
        tours
    }

    fn blank(grid: &'a Grid, legs: Rc<Legs>) -> Self {
        let capacity = grid.capacity().min(grid.hostages.len());
        let size = (legs.rows.len() * (capacity + 1)) << grid.hostages.len().min(TRACKED);
        let (times, grants) = (vec![NEVER; size], Box::new([[0; 256]; 4]));
        Self { grid, legs, multipliers: Vec::new(), grants, best_legs: Vec::new(), times, capacity }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.times.as_slice())
    }

    /// Calls `visit` with the life of each hostage of `job`, and a lower bound on the ticks, net of
    /// pills, until it and all weaker ones are done with. Neo is at the point `at`.
    #[inline]
    pub fn deadlines(&self, job: &Job, at: usize, mut visit: impl FnMut(i16, i16)) {
        let (load, grant) = (usize::from(job.load), self.grant(job.pills));
        let ticks = |set| (self.time(set, load, at) - grant + TICK - 1) >> TICK.ilog2();
        if let Some(life) = job.carried_life() {
            visit(life, ticks(0));
        }
        let (mut rescue, mut both, mut way_back) = (0, 0, 0);
        for hostage in members((job.rescue | job.collect) & self.tracked()) {
            both |= 1 << hostage;
            if has(job.rescue, hostage) {
                rescue |= 1 << hostage;
                visit(self.grid.life(hostage), ticks(rescue));
            } else {
                // One who is only collected may die on the way back, so that way is not counted.
                way_back = way_back.max(1 + i16::from(self.legs.rows[hostage][self.legs.booth()]));
            }
            if both != rescue {
                visit(self.grid.life(hostage), ticks(both) - way_back);
            }
        }
    }

    fn tracked(&self) -> Set {
        sets::first(self.grid.hostages.len().min(TRACKED))
    }

    /// The time that `pills` grant to every tour.
    #[inline]
    fn grant(&self, pills: Set) -> i16 {
        let bytes = pills.to_le_bytes().map(usize::from);
        self.grants.iter().zip(bytes).map(|(grants, byte)| grants[byte]).sum()
    }

    fn fill_grants(&mut self) {
        let mut single = [PILL; Set::BITS as usize];
        self.multipliers.iter().for_each(|&(pill, multiplier)| single[pill] -= multiplier);
        for (grants, single) in self.grants.iter_mut().zip(single.chunks(8)) {
            for byte in 1..grants.len() {
                grants[byte] = grants[byte & (byte - 1)] + single[byte.trailing_zeros() as usize];
            }
        }
    }

    #[inline]
    fn offset(&self, set: Set, load: usize) -> usize {
        (set as usize * (self.capacity + 1) + load) * self.legs.rows.len()
    }

    #[inline]
    fn time(&self, set: Set, load: usize, from: usize) -> i16 {
        self.times[self.offset(set, load) + from]
    }

    /// Calls `visit` with each next stop, the time from there on, and the set and load after it.
    #[inline]
    fn stops(&self, set: Set, load: usize, mut visit: impl FnMut(usize, i16, Set, usize)) {
        if load > 0 {
            let rest = if set == 0 { 0 } else { TICK + self.time(set, 0, self.legs.booth()) };
            visit(TRACKED, rest, set, 0);
        }
        for hostage in members(if load < self.capacity { set } else { 0 }) {
            let others = set ^ 1 << hostage;
            visit(hostage, TICK + self.time(others, load + 1, hostage), others, load + 1);
        }
    }

    /// Works out the times of all subsets of `wanted`.
    fn fill(&mut self, wanted: Set) {
        self.fill_grants();
        self.best_legs = self.find_best_legs();
        let column = |stop: usize| self.best_legs.iter().map(|from| time_of(from[stop])).collect();
        let columns: Vec<Vec<i16>> = (0..=TRACKED).map(column).collect();
        let mut best = vec![NEVER; self.legs.rows.len()];
        for set in (0..=wanted).filter(|set| set & !wanted == 0) {
            for load in 0..=self.capacity {
                best.fill(NEVER);
                self.stops(set, load, |stop, rest, _, _| {
                    for (best, leg) in best.iter_mut().zip(&columns[stop]) {
                        *best = rest.saturating_add(*leg).min(*best);
                    }
                });
                let offset = self.offset(set, load);
                self.times[offset..][..best.len()].copy_from_slice(&best);
            }
        }
    }

    /// The best leg from each point to each stop, by way of any pills that have a multiplier.
    /// It is a dynamic program over the subsets of those pills.
    fn find_best_legs(&self) -> Vec<BestLegs> {
        let rows = &self.legs.rows;
        let leg = |from: usize, to: usize| pack(TICK * i16::from(rows[from][to]));
        let point = |stop| if stop == TRACKED { self.legs.booth() } else { stop };
        let direct = |from| -> BestLegs { std::array::from_fn(|stop| leg(from, point(stop))) };
        let improve = |best: &mut BestLegs, rest: &BestLegs, leg: PackedLeg| {
            best.iter_mut().zip(rest).for_each(|(best, rest)| *best = (rest + leg).min(*best));
        };
        let count = self.multipliers.len();
        let pill = |index: usize| self.grid.hostages.len() + self.multipliers[index].0;
        let bonus = |index: usize| (1 << index) - pack(self.multipliers[index].1);

        // `through[set * count + head]` leaves the pill `head` and passes no pills but `set`.
        let mut through = vec![[0; TRACKED + 1]; count << count];
        for set in 0..1 << count {
            for head in members(sets::first(count) & !(set as Set)) {
                let mut best = direct(pill(head));
                for next in members(set as Set) {
                    let rest = &through[(set ^ 1 << next) * count + next];
                    improve(&mut best, rest, leg(pill(head), pill(next)) + bonus(next));
                }
                through[set * count + head] = best;
            }
        }
        let leaving = |head: usize| &through[(((1 << count) - 1) ^ 1 << head) * count + head];
        let from_point = |from| {
            if let Some(head) = (0..count).find(|&head| pill(head) == from) {
                return *leaving(head);
            }
            let mut best = direct(from);
            for head in 0..count {
                improve(&mut best, leaving(head), leg(from, pill(head)) + bonus(head));
            }
            best
        };
        (0..rows.len()).map(from_point).collect()
    }

    /// How often the quickest tour of `set` passes each pill that has a multiplier.
    fn passes(&self, mut set: Set, mut load: usize, mut from: usize) -> [i16; TRACKED] {
        let mut passes = [0; TRACKED];
        loop {
            let mut best = None;
            self.stops(set, load, |stop, rest, set, load| {
                let time = rest.saturating_add(time_of(self.best_legs[from][stop]));
                let option = (time, stop, set, load);
                best = Some(best.map_or(option, |best| option.min(best)));
            });
            let Some((_, stop, next_set, next_load)) = best else { return passes };
            let pills = self.best_legs[from][stop] as Set & sets::first(TRACKED);
            members(pills).for_each(|index| passes[index] += 1);
            (set, load) = (next_set, next_load);
            from = if stop == TRACKED { self.legs.booth() } else { stop };
        }
    }
}
