//! How far the points of a grid are from any cell, when only so many agents may be killed.

use std::{collections::HashMap, rc::Rc};

use super::{
    super::{
        Grid,
        grid::{Access, Cell, Tile},
        sets::Agents,
    },
    Memo,
};

/// A distance to each point: the hostages, then the pills, then the booth. They stop at 255.
pub(super) type Row = [u8; 64];

const FAR: Row = [u8::MAX; 64];

/// The distances between all points. Equal ones share an `id`, and so all that is known of them.
#[derive(Debug)]
pub(super) struct Legs {
    pub id: u32,
    pub rows: Vec<Row>,
}

impl Legs {
    pub fn never_exceed(&self, other: &Self) -> bool {
        let pairs = self.rows.as_flattened().iter().zip(other.rows.as_flattened());
        self.id == other.id || pairs.fold(true, |all, (own, others)| all & (own <= others))
    }
}

/// Distances along walks that cross dead agents at will, and at most so many living ones.
///
/// They bound every walk of a plan that kills no more agents than that.
#[derive(Debug)]
pub(super) struct Reach {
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
    known: Memo<(Agents, Agents, u32), Rc<Reach>>,
    legs: HashMap<Vec<Row>, Rc<Legs>>,
    next_id: u32,
}

impl<'a> Distances<'a> {
    pub fn new(grid: &'a Grid, memory: usize) -> Self {
        let hostages = grid.hostages.iter().map(|hostage| hostage.cell);
        let points = hostages.chain(grid.listing.pills.iter().copied());
        let points: Vec<_> = points.chain([grid.listing.booth]).collect();
        let agents = &grid.listing.agents;
        let steps_to = |target| {
            let steps = grid.flood(target, |cell, _| match grid.tile(cell) {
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
        let (known, legs) = (Memo::new(memory / entry_bytes), HashMap::new());
        Self { grid, points, direct, to_agents, known, legs, next_id: 0 }
    }

    /// The distances when every agent is out of the way.
    pub fn without_agents(&mut self) -> Rc<Reach> {
        self.reach(&(0..self.grid.listing.agents.len()).collect(), &Agents::default(), 0)
    }

    /// The distances when `killed` are dead and `spare` more, out of `expendable`, may be.
    pub fn reach(&mut self, killed: &Agents, expendable: &Agents, spare: u32) -> Rc<Reach> {
        let key = (*killed, if spare == 0 { Agents::default() } else { *expendable }, spare);
        if let Some(reach) = self.known.get(&key) {
            return reach;
        }
        let agents = &self.grid.listing.agents;
        let (dead, living): (Vec<_>, Vec<_>) =
            (0..agents.len()).partition(|&it| killed.contains(it));
        let mut onwards: Vec<_> = dead.iter().map(|&agent| (agent, FAR)).collect();
        if let Some(fewer) = spare.checked_sub(1) {
            let fewer = self.reach(killed, expendable, fewer);
            let crossable = living.into_iter().filter(|&agent| expendable.contains(agent));
            onwards.extend(crossable.map(|it| (it, self.row(&fewer, agents[it]))));
        }
        // Dead agents lead on to each other, so their rows are improved until they settle.
        let mut settled = false;
        while !settled {
            settled = true;
            for (place, &agent) in dead.iter().enumerate() {
                let row = self.via(&onwards, agents[agent]);
                settled &= row == onwards[place].1;
                onwards[place].1 = row;
            }
        }
        let rows = self.points.iter().map(|&cell| self.via(&onwards, cell)).collect();
        let reach = Rc::new(Reach { onwards, legs: self.share(rows) });
        self.known.insert(key, Rc::clone(&reach));
        reach
    }

    /// The distances from `cell`.
    pub fn row(&self, reach: &Reach, cell: Cell) -> Row {
        self.via(&reach.onwards, cell)
    }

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

    fn share(&mut self, rows: Vec<Row>) -> Rc<Legs> {
        if self.legs.len() > self.known.capacity {
            self.legs.clear();
        }
        let legs = self.legs.entry(rows).or_insert_with_key(|rows| {
            self.next_id += 1;
            Rc::new(Legs { id: self.next_id, rows: rows.clone() })
        });
        Rc::clone(legs)
    }
}
