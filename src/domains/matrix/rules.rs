//! The rules: what each action does to a state.

use super::{
    grid::{Cell, FULL_LIFE, Grid, Tile},
    sets::{self, Agents, Set, has},
};
use crate::{Problem, domains::names::named, problem::Dominance};

/// What a plan costs: its deaths, and then its kills.
pub type PlanCost = (u32, u32);

/// The ticks of life that a pill gives back.
pub(super) const PILL_TICKS: i16 = 10;
/// The kill actions that Neo survives without a pill.
pub(super) const MOST_WOUNDS: u8 = 4;

/// One thing that Neo does. It prints as in a plan: `up`, `takePill`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
pub enum Action {
    /// Goes to the row before.
    Up,
    /// Goes to the next row.
    Down,
    /// Goes to the column before.
    Left,
    /// Goes to the next column.
    Right,
    /// Goes from a pad to its partner.
    Fly,
    /// Kills every agent in the four neighbouring cells, for 20 damage.
    Kill,
    /// Heals Neo and every living hostage by 20. It takes no time.
    TakePill,
    /// Picks up the hostage in this cell.
    Carry,
    /// Sets down everyone at the booth.
    Drop,
}

named!(Action {
    Up => "up",
    Down => "down",
    Left => "left",
    Right => "right",
    Fly => "fly",
    Kill => "kill",
    TakePill => "takePill",
    Carry => "carry",
    Drop => "drop",
});

impl Action {
    pub(super) fn is_move(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right | Self::Fly)
    }
}

/// The damage of all living hostages, in two numbers.
///
/// A hostage has the lesser of `life - elapsed` and `ceiling` ticks left, `life` being its own at
/// the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Clock {
    /// The ticks so far, less ten for each pill.
    pub elapsed: i16,
    /// What a hostage who began unharmed has left. Damage stops at 0, so nobody has more.
    pub ceiling: i16,
}

impl Clock {
    pub const START: Self = Self { elapsed: 0, ceiling: FULL_LIFE };

    pub fn after(self, ticks: i16) -> Self {
        Self { elapsed: self.elapsed + ticks, ceiling: self.ceiling - ticks }
    }

    pub fn after_pill(self) -> Self {
        let Self { elapsed, ceiling } = self.after(-PILL_TICKS);
        Self { elapsed, ceiling: ceiling.min(FULL_LIFE) }
    }

    /// The clock after a relaxation has let Neo stand still. A legal plan might have spent those
    /// ticks before an earlier pill, whose healing was partly lost because damage stops at 0. So the
    /// ceiling falls only as far as it would if no healing had ever been lost.
    pub fn after_standing(self, ticks: i16) -> Self {
        let elapsed = self.elapsed + ticks;
        Self { elapsed, ceiling: self.ceiling.min(FULL_LIFE - elapsed) }
    }

    /// The ticks left to a hostage who began with `life`.
    pub fn left(self, life: i16) -> i16 {
        (life - self.elapsed).min(self.ceiling)
    }

    /// Whether every hostage has at least as long left as under `other`.
    pub fn is_no_later_than(self, other: Self) -> bool {
        self.elapsed <= other.elapsed && self.ceiling >= other.ceiling
    }
}

/// A moment of the game on one [`Grid`], with everything that bears on its future.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) neo: Cell,
    /// Neo's damage, in twenties.
    pub(super) wounds: u8,
    /// How many he carries, the dead included.
    pub(super) load: u8,
    pub(super) clock: Clock,
    pub(super) waiting: Set,
    /// Those that he carries and that live.
    pub(super) carried: Set,
    /// Those that have become agents and are not yet killed.
    pub(super) turned: Set,
    pub(super) pills: Set,
    pub(super) killed: Agents,
}

impl State {
    /// Neo's row and column.
    #[must_use]
    pub fn neo(&self, grid: &Grid) -> (usize, usize) {
        grid.place(self.neo)
    }

    /// The place of each living hostage who is not yet picked up, and the ticks it has left.
    pub fn waiting(&self, grid: &Grid) -> impl Iterator<Item = ((usize, usize), usize)> {
        let left = |hostage| self.clock.left(grid.life(hostage)) as usize;
        sets::members(self.waiting).map(move |it| (grid.place(grid.hostages[it].cell), left(it)))
    }

    pub(super) fn living(&self) -> Set {
        self.waiting | self.carried
    }

    /// The damage of a living hostage.
    pub(super) fn damage(&self, grid: &Grid, hostage: usize) -> i16 {
        let own = i16::from(grid.hostages[hostage].damage) + 2 * self.clock.elapsed;
        own.max(2 * (FULL_LIFE - self.clock.ceiling))
    }

    /// The most kill actions that Neo can still survive, if he wastes no pill.
    pub(super) fn kill_actions_left(&self) -> u32 {
        u32::from(MOST_WOUNDS - self.wounds) + self.pills.count_ones()
    }

    pub(super) fn has_agent(&self, grid: &Grid, cell: Cell) -> bool {
        match grid.tile(cell) {
            Tile::Agent(agent) => !self.killed.contains(agent.into()),
            Tile::Hostage(hostage) => has(self.turned, hostage.into()),
            _ => false,
        }
    }

    /// Whether nothing is left to do but to go to the booth.
    pub(super) fn is_cleared(&self) -> bool {
        self.waiting | self.turned == 0 && self.load == 0
    }

    /// Whether there is a reason to go to the booth now.
    pub(super) fn needs_booth(&self) -> bool {
        self.load > 0 || self.is_cleared()
    }

    pub(super) fn has_room(&self, grid: &Grid) -> bool {
        usize::from(self.load) < grid.capacity()
    }

    /// Roughly the actions left apart from moves: two for each hostage on the grid, one to unload.
    pub(super) fn tasks_left(&self) -> u32 {
        2 * (self.waiting | self.turned).count_ones() + u32::from(self.load > 0)
    }

    /// Moves the clock on, and returns who dies of it.
    pub(super) fn advance(&mut self, grid: &Grid, clock: Clock) -> Set {
        let expired = if clock.ceiling > 0 { grid.expired(clock.elapsed) } else { Set::MAX };
        let dead = self.living() & expired;
        self.turned |= self.waiting & dead;
        self.waiting &= !dead;
        self.carried &= !dead;
        self.set_clock(clock);
        dead
    }

    /// With nobody left to die, time stands still. That keeps the number of states finite.
    fn set_clock(&mut self, clock: Clock) {
        self.clock = if self.living() == 0 { Clock::START } else { clock };
    }

    /// The state after `action`, and its cost, unless it is illegal.
    pub(super) fn after(mut self, grid: &Grid, action: Action) -> Option<(Self, PlanCost)> {
        let mut kills = 0;
        match (action, grid.tile(self.neo)) {
            _ if action.is_move() => {
                let next = grid.links(self.neo)[action as usize];
                self.neo = Some(next).filter(|&next| next != self.neo)?;
            }
            (Action::Kill, _) if self.wounds < MOST_WOUNDS => {
                kills = Some(self.kill(grid)).filter(|&kills| kills > 0)?;
            }
            (Action::TakePill, Tile::Pill(pill)) if has(self.pills, pill.into()) => {
                self.pills ^= 1 << pill;
                self.wounds = self.wounds.saturating_sub(1);
                self.set_clock(self.clock.after_pill());
                return Some((self, (0, 0)));
            }
            (Action::Carry, Tile::Hostage(hostage))
                if has(self.waiting, hostage.into()) && self.has_room(grid) =>
            {
                self.waiting ^= 1 << hostage;
                self.carried |= 1 << hostage;
                self.load += 1;
            }
            (Action::Drop, Tile::Booth) if self.load > 0 => (self.carried, self.load) = (0, 0),
            _ => return None,
        }
        let deaths = self.advance(grid, self.clock.after(1)).count_ones();
        (!self.has_agent(grid, self.neo)).then_some((self, (deaths, kills)))
    }

    /// Removes the agents around Neo, and counts them.
    fn kill(&mut self, grid: &Grid) -> u32 {
        self.wounds += 1;
        let mut kills = 0;
        for cell in grid.neighbours(self.neo) {
            kills += u32::from(self.has_agent(grid, cell));
            match grid.tile(cell) {
                Tile::Agent(agent) => self.killed.insert(agent.into()),
                Tile::Hostage(hostage) => self.turned &= !(1 << hostage),
                _ => {}
            }
        }
        kills
    }

    /// Gives one clock to all states in which each living hostage has the same time left.
    fn normalised(mut self, grid: &Grid) -> Self {
        if let Some(healthiest) = self.living().checked_ilog2() {
            let weakest = grid.life(self.living().trailing_zeros() as usize);
            self.clock = Clock {
                elapsed: weakest - self.clock.left(weakest),
                ceiling: self.clock.left(grid.life(healthiest as usize)),
            };
        }
        self
    }
}

impl Problem for Grid {
    type State = State;
    type Action = Action;
    type Cost = PlanCost;

    fn start(&self) -> State {
        State {
            neo: self.listing.neo,
            wounds: 0,
            load: 0,
            clock: Clock::START,
            waiting: sets::first(self.hostages.len()),
            carried: 0,
            turned: 0,
            pills: sets::first(self.listing.pills.len()),
            killed: Agents::default(),
        }
    }

    fn is_goal(&self, state: &State) -> bool {
        state.is_cleared() && state.neo == self.listing.booth
    }

    fn successors(&self, state: &State, mut visit: impl FnMut(Action, State, PlanCost)) {
        for &action in Action::ALL {
            if let Some((next, cost)) = state.after(self, action) {
                visit(action, next.normalised(self), cost);
            }
        }
    }
}

/// Of two states that differ only in Neo's damage, the healthier can copy any plan of the other.
///
/// Being earlier is no such advantage: Neo may have to see a hostage turn, and he cannot stand still.
impl Dominance for Grid {
    type Key = State;

    fn key(&self, state: &State) -> State {
        State { wounds: 0, ..*state }
    }

    fn dominates(&self, better: &State, worse: &State) -> bool {
        better.wounds <= worse.wounds
    }
}
