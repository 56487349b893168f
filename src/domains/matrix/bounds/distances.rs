//! Distances to the *points* that a route can stop at: the hostages, the pills and the booth.

use std::rc::Rc;

use super::memo::Memo;
use crate::domains::matrix::{
    grid::{Access, Cell, Grid, Tile},
    sets::Agents,
};

/// The distance from one cell to each point, in the order above. Distances saturate at 255.
pub(super) type Row = [u8; 64];

const FAR: Row = [u8::MAX; 64];

/// The distances between all points. Equal matrices share an `id`, and so the router's cache.
#[derive(Debug)]
pub(super) struct Legs {
    pub id: u32,
    pub rows: Vec<Row>,
}

impl Legs {
    pub fn booth(&self) -> usize {
        self.rows.len() - 1
    }

    pub fn never_exceed(&self, other: &Self) -> bool {
        let pairs = self.rows.as_flattened().iter().zip(other.rows.as_flattened());
        self.id == other.id || pairs.fold(true, |all, (own, others)| all & (own <= others))
    }
}

/// Distances along walks that cross dead agents at will, and at most so many living ones.
///
/// They are lower bounds on every walk of a plan that kills no more agents than that.
#[derive(Debug)]
pub(super) struct Metric {
    /// For each agent that can be crossed, the distances onwards from its cell.
    onwards: Vec<(usize, Row)>,
    pub legs: Rc<Legs>,
}

#[derive(Debug)]
pub(super) struct Distances<'a> {
    grid: &'a Grid,
    points: Vec<Cell>,
    /// From each cell to the points, crossing no agent.
    direct: Vec<Row>,
    /// From each cell to each agent, crossing no other.
    to_agents: Vec<u8>,
    known: Memo<(Agents, Agents, u32), Rc<Metric>>,
    legs: Memo<Vec<Row>, Rc<Legs>>,
    next_id: u32,
}

impl<'a> Distances<'a> {
    pub fn new(grid: &'a Grid, memory: usize) -> Self {
        let hostages = grid.hostages.iter().map(|hostage| hostage.cell);
        let points = hostages.chain(grid.listing.pills.iter().copied());
        let points: Vec<_> = points.chain([grid.listing.booth]).collect();
        let agents = &grid.listing.agents;
        let steps_to = |target| {
            let steps = grid.steps_from(target, |cell, _| match grid.tile(cell) {
                Tile::Agent(_) => Access::DeadEnd,
                _ => Access::Open,
            });
            steps.into_iter().map(|steps| u8::try_from(steps).unwrap_or(u8::MAX)).enumerate()
        };
        let mut direct = vec![FAR; grid.cell_count()];
        for (point, &target) in points.iter().enumerate() {
            steps_to(target).for_each(|(cell, steps)| direct[cell][point] = steps);
        }
        let mut to_agents = vec![0; grid.cell_count() * agents.len()];
        for (agent, &target) in agents.iter().enumerate() {
            steps_to(target)
                .for_each(|(cell, steps)| to_agents[cell * agents.len() + agent] = steps);
        }
        let entry_bytes = size_of::<(usize, Row)>() * (agents.len() + 2 * points.len() + 4);
        let (known, legs) = (Memo::new(memory / entry_bytes), Memo::new(memory / entry_bytes));
        Self { grid, points, direct, to_agents, known, legs, next_id: 0 }
    }

    /// The distances when `killed` are dead and `spare` more, out of `killable`, may be.
    pub fn metric(&mut self, killed: &Agents, killable: &Agents, spare: u32) -> Rc<Metric> {
        let key = (*killed, if spare == 0 { Agents::default() } else { *killable }, spare);
        if let Some(metric) = self.known.get(&key) {
            return metric;
        }
        let agents = &self.grid.listing.agents;
        let (dead, living): (Vec<_>, Vec<_>) =
            (0..agents.len()).partition(|&it| killed.contains(it));
        let mut onwards: Vec<_> = dead.iter().map(|&agent| (agent, FAR)).collect();
        // Beyond a living agent, a walk may cross one fewer.
        if let Some(fewer) = spare.checked_sub(1) {
            let fewer = self.metric(killed, killable, fewer);
            let crossable = living.into_iter().filter(|&agent| killable.contains(agent));
            onwards.extend(crossable.map(|it| (it, self.row(&fewer, agents[it]))));
        }
        // A walk may cross many dead agents, so their rows are relaxed to a fixed point.
        let mut settled = false;
        while !settled {
            settled = true;
            for (place, &agent) in dead.iter().enumerate() {
                let row = self.via(&onwards, agents[agent]);
                settled &= row == onwards[place].1;
                onwards[place].1 = row;
            }
        }
        let rows: Vec<_> = self.points.iter().map(|&cell| self.via(&onwards, cell)).collect();
        let legs = self.legs.get(&rows).unwrap_or_else(|| {
            self.next_id += 1;
            self.legs.insert(rows.clone(), Rc::new(Legs { id: self.next_id, rows }))
        });
        self.known.insert(key, Rc::new(Metric { onwards, legs }))
    }

    /// The distances from `cell`.
    pub fn row(&self, metric: &Metric, cell: Cell) -> Row {
        self.via(&metric.onwards, cell)
    }

    /// The distances from `cell`, directly or through one of the agents in `onwards`.
    fn via(&self, onwards: &[(usize, Row)], cell: Cell) -> Row {
        let mut best = self.direct[usize::from(cell)];
        let to_agents = &self.to_agents[usize::from(cell) * self.grid.listing.agents.len()..];
        for (agent, row) in onwards {
            let there = to_agents[*agent];
            if there < u8::MAX {
                for (best, &rest) in best.iter_mut().zip(row) {
                    *best = rest.saturating_add(there).min(*best);
                }
            }
        }
        best
    }
}
