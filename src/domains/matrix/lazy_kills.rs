//! Lazy kills: an agent is killed only when Neo is about to step on its cell.
//!
//! Most states of an exact search differ only in kills that were made in case they help later. Here
//! a kill is put off until it is needed. As a restriction, dominance ignores which agents are dead,
//! which misses some plans and finds others quickly. In the relaxation, a node dominates another
//! only if it has the time and the health to make the kills that only the other has made.
//!
//! It becomes a relaxation, fit for proofs, when a late kill has every advantage that an early one
//! could have had. Take a legal plan, and put off each kill action that hits no hostage until Neo
//! first steps on the cell of one of its victims, or drop it if he never does. His walks stay open,
//! and the same agents die if the late kill may be made from any side. Its tick and its wound come
//! later than they did, which harms only where the early ones were free: during a wait, or before a
//! pill that would have been taken in full health. The path's [`Slack`](super::node::Slack) counts
//! those chances, and pays for the late kill. So every legal plan has a counterpart here.

use super::{
    grid::{Access, Cell, Grid, Tile},
    node::Node,
    sets::{Agents, members},
};

/// The effect of a kill action from one cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kill {
    pub victims: Agents,
    /// The victims and the agent, if any, on whose cell Neo stands, which must be dead as well.
    pub implied: Agents,
}

#[derive(Debug)]
pub(super) struct LazyKills<'a> {
    grid: &'a Grid,
    /// For each agent, the kills that hit it.
    kills: Vec<Vec<Kill>>,
    /// For each agent, the steps from its cell to each other cell, ignoring all agents.
    steps: Vec<Vec<u16>>,
}

impl<'a> LazyKills<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let kill_from = |site| {
            let victims = grid.agents_beside(site);
            let implied = victims.clone().chain(grid.agent_in(site)).collect();
            Kill { victims: victims.collect(), implied }
        };
        let agents = grid.listing.agents.iter();
        let kills = agents.clone().map(|&cell| grid.neighbours(cell).map(kill_from).collect());
        let steps = agents.map(|&cell| grid.steps_from(cell, |_, _| Access::Open));
        Self { grid, kills: kills.collect(), steps: steps.collect() }
    }

    pub fn that_hit(&self, agent: usize) -> &[Kill] {
        &self.kills[agent]
    }

    /// Each living agent whose cell may lie on a shorter way to a [target](Self::targets) than
    /// `walks` has, with the ticks that it takes to get beside that agent.
    pub fn worth_killing(&self, node: &Node, walks: &[u16]) -> impl Iterator<Item = (usize, u16)> {
        let (grid, state) = (self.grid, &node.state);
        let walk_to = move |cell: Cell| walks[usize::from(cell)];
        let walk_beside = move |cell| grid.neighbours(cell).map(walk_to).min().unwrap_or(u16::MAX);
        let arrival = |cell: Cell| match grid.tile(cell) {
            Tile::Agent(_) if state.has_agent(grid, cell) => walk_beside(cell).saturating_add(1),
            _ => walk_to(cell),
        };
        // Once no hostage lives, a shorter way is worth nothing; only a way at all is.
        let time_matters = state.living() != 0;
        let targets = self.targets(node).filter(|&cell| time_matters || walk_to(cell) == u16::MAX);
        let targets: Vec<_> = targets.map(|cell| (cell, arrival(cell))).collect();
        let living = (0..self.kills.len()).filter(|&agent| !state.killed.contains(agent));
        living.filter_map(move |agent| {
            let cell = grid.listing.agents[agent];
            let walk = Some(walk_beside(cell)).filter(|&walk| walk < u16::MAX)?;
            let helps = |&(target, known): &(Cell, u16)| {
                let through = walk + 1 + self.steps[agent][usize::from(target)];
                target == cell || known == u16::MAX || time_matters && through < known
            };
            targets.iter().any(helps).then_some((agent, walk))
        })
    }

    /// The cells in which Neo may next pick up or kill a hostage, take a pill, unload or finish.
    fn targets(&self, Node { state, commitments, .. }: &Node) -> impl Iterator<Item = Cell> {
        let (grid, listing) = (self.grid, &self.grid.listing);
        let to_carry = if state.has_room(grid) { state.waiting & !commitments.abandon } else { 0 };
        let to_kill = (state.waiting | state.turned) & !commitments.must_not_turn();
        let sites = grid.cells_of(to_kill).flat_map(|cell| grid.neighbours(cell));
        let sites = sites.filter(move |&site| grid.hostage_in(site) & state.turned == 0);
        let pills = members(state.pills).map(|pill| listing.pills[pill]);
        let booth = state.needs_booth().then_some(listing.booth);
        grid.cells_of(to_carry).chain(sites).chain(pills).chain(booth)
    }

    /// Whether `better` has the time and health to make the kills that only `worse` has made.
    ///
    /// If kills are `counted`, it must not end up with any that `worse` has not made.
    pub fn can_catch_up(&self, better: &Node, worse: &Node, counted: bool) -> bool {
        let ticks = |node: &Node| node.state.clock.elapsed - node.slack.ticks;
        let wounds = |node: &Node| i16::from(node.state.wounds) - node.slack.wounds;
        let time = if better.state.living() == 0 { i16::MAX } else { ticks(worse) - ticks(better) };
        // Each kill action takes a tick and a wound.
        let spare_actions = time.min(wounds(worse) - wounds(better));
        let (done, wanted) = (&better.state.killed, &worse.state.killed);
        if spare_actions < 0 || counted && !done.is_subset(wanted) {
            return false;
        }
        // This is a greedy set cover. If it misses a cover, a dominated node is merely kept.
        let mut missing = wanted.without(done);
        for _ in 0..spare_actions {
            let Some(agent) = missing.first() else { break };
            let usable =
                self.kills[agent].iter().filter(|it| !counted || it.implied.is_subset(wanted));
            let rest = usable.map(|kill| missing.without(&kill.victims)).min_by_key(Agents::len);
            let Some(rest) = rest else { break };
            missing = rest;
        }
        missing.first().is_none()
    }
}
