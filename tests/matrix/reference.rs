//! The rules written out plainly, with each hostage's own damage, to check the library against.

use std::collections::{BTreeMap, BTreeSet};

use heurist::domains::matrix::{Action, Grid, PlanCost};

type Place = (usize, usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct World {
    neo: Place,
    damage: u8,
    agents: BTreeSet<Place>,
    turned: BTreeSet<Place>,
    pills: BTreeSet<Place>,
    waiting: BTreeMap<Place, u8>,
    carried: Vec<u8>,
}

impl World {
    pub fn new(grid: &Grid) -> Self {
        Self {
            neo: grid.neo(),
            damage: 0,
            agents: grid.agents().collect(),
            turned: BTreeSet::new(),
            pills: grid.pills().collect(),
            waiting: grid.hostages().collect(),
            carried: Vec::new(),
        }
    }

    pub fn is_goal(&self, grid: &Grid) -> bool {
        let is_done = self.waiting.is_empty() && self.turned.is_empty() && self.carried.is_empty();
        is_done && self.neo == grid.booth()
    }

    pub fn after(&self, grid: &Grid, action: Action) -> Option<(Self, PlanCost)> {
        let (mut next, mut kills) = (self.clone(), 0);
        let (x, y) = self.neo;
        let around = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        match action {
            Action::Up => next.neo = around[0],
            Action::Down => next.neo = around[1],
            Action::Left => next.neo = around[2],
            Action::Right => next.neo = around[3],
            Action::Fly => next.neo = grid.pads().find(|&(pad, _)| pad == self.neo)?.1,
            Action::Carry => next.carried.push(next.waiting.remove(&self.neo)?),
            Action::Drop if self.neo == grid.booth() && !self.carried.is_empty() => {
                next.carried.clear()
            }
            Action::Drop => return None,
            Action::Kill => {
                let hit =
                    around.iter().filter(|it| next.agents.remove(it) || next.turned.remove(it));
                kills = Some(hit.count() as u32).filter(|&kills| kills > 0)?;
                next.damage += 20;
            }
            Action::TakePill => {
                next.pills.take(&self.neo)?;
                let living =
                    next.waiting.values_mut().chain(&mut next.carried).filter(|it| **it < 100);
                living
                    .chain([&mut next.damage])
                    .for_each(|damage| *damage = damage.saturating_sub(20));
                return Some((next, (0, 0)));
            }
        }
        let deaths = next.tick();
        let is_legal = next.neo.0 < grid.rows()
            && next.neo.1 < grid.columns()
            && next.damage < 100
            && next.carried.len() <= grid.capacity()
            && !next.agents.contains(&next.neo)
            && !next.turned.contains(&next.neo);
        is_legal.then_some((next, (deaths, kills)))
    }

    fn tick(&mut self) -> u32 {
        let mut deaths = 0;
        for damage in self.waiting.values_mut().chain(&mut self.carried).filter(|it| **it < 100) {
            *damage = (*damage + 2).min(100);
            deaths += u32::from(*damage == 100);
        }
        self.turned.extend(self.waiting.iter().filter(|it| *it.1 == 100).map(|it| *it.0));
        self.waiting.retain(|_, damage| *damage < 100);
        self.carried.sort_unstable();
        deaths
    }
}

/// The cost of `plan`, which must be legal and reach a goal.
#[track_caller]
pub fn cost_of(grid: &Grid, plan: &[Action]) -> PlanCost {
    let (mut world, mut total) = (World::new(grid), (0, 0));
    for &action in plan {
        let (next, cost) =
            world.after(grid, action).unwrap_or_else(|| panic!("{plan:?} on {grid}"));
        (world, total) = (next, (total.0 + cost.0, total.1 + cost.1));
    }
    assert!(world.is_goal(grid), "{plan:?} on {grid}");
    total
}

/// The optimum, by another crate's uniform-cost search.
pub fn optimum(grid: &Grid) -> Option<PlanCost> {
    const DEATH: u32 = 1000;
    let steps = |world: &World| {
        let steps = Action::ALL.iter().filter_map(|&action| world.after(grid, action));
        steps.map(|(next, (deaths, kills))| (next, deaths * DEATH + kills)).collect::<Vec<_>>()
    };
    let found = pathfinding::prelude::dijkstra(&World::new(grid), steps, |it| it.is_goal(grid));
    found.map(|(_, cost)| (cost / DEATH, cost % DEATH))
}
