//! An instance: the grid and what stands on it.

use std::fmt;

use super::sets::{self, Agents, Set};
use crate::domains::text::text_form;

/// A cell, numbered row by row.
pub(super) type Cell = u16;

/// The ticks that a hostage without damage lives for.
pub(super) const FULL_LIFE: i16 = 50;

/// What a cell holds at the start. Things of one kind are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tile {
    Empty,
    Booth,
    Pad,
    Agent(u16),
    Pill(u8),
    Hostage(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Hostage {
    pub cell: Cell,
    pub damage: u8,
}

/// The eight fields of a grid string. No two things may share a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Listing {
    pub rows: u16,
    pub columns: u16,
    pub capacity: u16,
    pub neo: Cell,
    pub booth: Cell,
    pub agents: Vec<Cell>,
    pub pills: Vec<Cell>,
    /// Both directions of each pair.
    pub pads: Vec<(Cell, Cell)>,
    pub hostages: Vec<Hostage>,
}

/// A Matrix instance. It is also a [`Problem`](crate::Problem), one [`Action`](super::Action) a step.
///
/// ```
/// use heurist::{domains::matrix::Grid, ucs};
///
/// let grid: Grid = "1,4;1;0,0;0,3;0,1;;;0,2,50".parse()?;
/// assert_eq!((grid.rows(), grid.columns()), (1, 4));
/// assert_eq!(ucs(&grid).run()?.cost(), Some((0, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(super) listing: Listing,
    /// The most damaged first, which is the order in which they die.
    pub(super) hostages: Vec<Hostage>,
    tiles: Vec<Tile>,
    links: Vec<[Cell; 5]>,
    /// For each time, the hostages whose life is no longer.
    expired: Vec<Set>,
}

impl Grid {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 64;
    /// The most agents.
    pub const MAX_AGENTS: usize = Agents::CAPACITY;
    /// The most pills.
    pub const MAX_PILLS: usize = 30;
    /// The most hostages.
    pub const MAX_HOSTAGES: usize = 30;
    /// The longest input that [`parse`](Self::parse) reads.
    pub const MAX_BYTES: usize = 1 << 20;

    pub(super) fn new(listing: Listing) -> Self {
        let mut hostages = listing.hostages.clone();
        hostages.sort_by_key(|hostage| std::cmp::Reverse(hostage.damage));

        let (columns, cells) = (listing.columns, listing.rows * listing.columns);
        let links_of = |cell: Cell| {
            let up = cell.checked_sub(columns);
            let down = Some(cell + columns).filter(|&below| below < cells);
            let left = (!cell.is_multiple_of(columns)).then(|| cell - 1);
            let right = Some(cell + 1).filter(|next| !next.is_multiple_of(columns));
            [up, down, left, right, None].map(|link| link.unwrap_or(cell))
        };
        let mut links: Vec<_> = (0..cells).map(links_of).collect();
        let mut tiles = vec![Tile::Empty; cells.into()];
        let mut put = |cell: Cell, tile| tiles[usize::from(cell)] = tile;
        put(listing.booth, Tile::Booth);
        (0..).zip(&listing.agents).for_each(|(agent, &cell)| put(cell, Tile::Agent(agent)));
        (0..).zip(&listing.pills).for_each(|(pill, &cell)| put(cell, Tile::Pill(pill)));
        (0..).zip(&hostages).for_each(|(number, it)| put(it.cell, Tile::Hostage(number)));
        for &(pad, partner) in &listing.pads {
            put(pad, Tile::Pad);
            links[usize::from(pad)][4] = partner;
        }

        let expired_at = |time| sets::first(hostages.partition_point(|&it| life(it) <= time));
        let expired = (0..=FULL_LIFE).map(expired_at).collect();
        Self { listing, hostages, tiles, links, expired }
    }

    /// The number of rows: M, which bounds X.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.listing.rows.into()
    }

    /// The number of columns: N, which bounds Y.
    #[must_use]
    pub fn columns(&self) -> usize {
        self.listing.columns.into()
    }

    /// How many hostages Neo can carry.
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.listing.capacity.into()
    }

    /// The row and column where Neo starts.
    #[must_use]
    pub fn neo(&self) -> (usize, usize) {
        self.place(self.listing.neo)
    }

    /// The row and column of the telephone booth.
    #[must_use]
    pub fn booth(&self) -> (usize, usize) {
        self.place(self.listing.booth)
    }

    /// The row and column of each agent.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = (usize, usize)> {
        self.listing.agents.iter().map(|&cell| self.place(cell))
    }

    /// The row and column of each pill.
    pub fn pills(&self) -> impl ExactSizeIterator<Item = (usize, usize)> {
        self.listing.pills.iter().map(|&cell| self.place(cell))
    }

    /// The place of each pad and of its partner, so that each pair comes twice.
    pub fn pads(&self) -> impl ExactSizeIterator<Item = ((usize, usize), (usize, usize))> {
        self.listing.pads.iter().map(|&(pad, partner)| (self.place(pad), self.place(partner)))
    }

    /// The place and the damage of each hostage.
    pub fn hostages(&self) -> impl ExactSizeIterator<Item = ((usize, usize), u8)> {
        self.listing.hostages.iter().map(|hostage| (self.place(hostage.cell), hostage.damage))
    }

    pub(super) fn place(&self, cell: Cell) -> (usize, usize) {
        (usize::from(cell) / self.columns(), usize::from(cell) % self.columns())
    }

    pub(super) fn cell_count(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn tile(&self, cell: Cell) -> Tile {
        self.tiles[usize::from(cell)]
    }

    /// The number, from 1, of the pair that the pad in `cell` belongs to.
    pub(super) fn pad_number(&self, cell: Cell) -> usize {
        let pairs = self.listing.pads.iter().filter(|(pad, partner)| pad < partner);
        1 + pairs.take_while(|&&(pad, partner)| pad != cell && partner != cell).count()
    }

    /// The agent that starts in `cell`.
    pub(super) fn agent_in(&self, cell: Cell) -> Option<usize> {
        if let Tile::Agent(agent) = self.tile(cell) { Some(agent.into()) } else { None }
    }

    /// The agents that start beside `cell`.
    pub(super) fn agents_beside(&self, cell: Cell) -> impl Iterator<Item = usize> + Clone {
        self.neighbours(cell).filter_map(|cell| self.agent_in(cell))
    }

    /// The hostage that starts in `cell`, as a set of one or none.
    pub(super) fn hostage_in(&self, cell: Cell) -> Set {
        if let Tile::Hostage(hostage) = self.tile(cell) { 1 << hostage } else { 0 }
    }

    pub(super) fn cells_of(&self, hostages: Set) -> impl Iterator<Item = Cell> {
        sets::members(hostages).map(|hostage| self.hostages[hostage].cell)
    }

    /// Where up, down, left, right and fly lead; to `cell` itself where they lead nowhere.
    pub(super) fn links(&self, cell: Cell) -> [Cell; 5] {
        self.links[usize::from(cell)]
    }

    /// The cells that a kill from `cell` hits.
    pub(super) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.links(cell).into_iter().take(4).filter(move |&other| other != cell)
    }

    /// Whether any action but a move can ever be legal in `cell`.
    pub(super) fn has_use(&self, cell: Cell) -> bool {
        let is_target = |cell| matches!(self.tile(cell), Tile::Agent(_) | Tile::Hostage(_));
        matches!(self.tile(cell), Tile::Booth | Tile::Pill(_) | Tile::Hostage(_))
            || self.neighbours(cell).any(is_target)
    }

    /// The ticks that a hostage lives for without pills.
    pub(super) fn life(&self, hostage: usize) -> i16 {
        life(self.hostages[hostage])
    }

    /// The hostages whose [`life`](Self::life) is at most `time`.
    pub(super) fn expired(&self, time: i16) -> Set {
        self.expired[time.clamp(0, FULL_LIFE) as usize]
    }

    /// The number of steps from `source` to each cell, or `u16::MAX`, by breadth-first search.
    ///
    /// `access` says what becomes of a step into a cell, given that step's number from 1.
    pub(super) fn steps_from(
        &self,
        source: Cell,
        access: impl Fn(Cell, u16) -> Access,
    ) -> Vec<u16> {
        let mut steps = vec![u16::MAX; self.cell_count()];
        steps[usize::from(source)] = 0;
        let mut queue = Vec::with_capacity(self.cell_count());
        queue.push(source);
        let mut done = 0;
        while let Some(&cell) = queue.get(done) {
            done += 1;
            let step = steps[usize::from(cell)] + 1;
            for next in self.links(cell) {
                if steps[usize::from(next)] == u16::MAX {
                    match access(next, step) {
                        Access::Closed => continue,
                        Access::DeadEnd => {}
                        Access::Open => queue.push(next),
                    }
                    steps[usize::from(next)] = step;
                }
            }
        }
        steps
    }
}

/// Whether a [walk](Grid::steps_from) may enter a cell, and leave it again.
#[derive(Clone, Copy, Debug)]
pub(super) enum Access {
    Open,
    DeadEnd,
    Closed,
}

impl Access {
    pub fn unless(is_blocked: bool) -> Self {
        if is_blocked { Self::Closed } else { Self::Open }
    }
}

fn life(hostage: Hostage) -> i16 {
    FULL_LIFE - i16::from(hostage.damage / 2)
}

/// The grid string.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn list(items: impl Iterator<Item = String>) -> String {
            items.collect::<Vec<_>>().join(",")
        }
        let pair = |(x, y): (usize, usize)| format!("{x},{y}");
        let fields = [
            pair((self.rows(), self.columns())),
            self.capacity().to_string(),
            pair(self.neo()),
            pair(self.booth()),
            list(self.agents().map(pair)),
            list(self.pills().map(pair)),
            list(self.pads().flat_map(<[_; 2]>::from).map(pair)),
            list(self.hostages().map(|(place, damage)| format!("{},{damage}", pair(place)))),
        ];
        f.write_str(&fields.join(";"))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Grid").field(&self.to_string()).finish()
    }
}

text_form!(Grid);
