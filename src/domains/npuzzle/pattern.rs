//! The puzzle as seen by a few tiles: the abstraction behind the additive tables.
//!
//! Only the pattern's own tiles cost anything to move, so the blank moves for free within the
//! region that they enclose. An abstract state is therefore a *zone*, the set of occupied cells
//! together with that region, and an *order*, which says which tile is on which of them. These
//! zero-aware tables are consistent, and higher than the least over all places of the blank.

use std::{cmp::Reverse, iter, sync::Arc};

use super::grid::Grid;
use crate::{
    domains::orders::{MAX_TOKENS, place, reorderings},
    precomputed::{Abstraction, Placements, Subsets},
};

pub(super) struct Pattern {
    pub tiles: Vec<u8>,
    pub blank: u8,
    pub zones: Arc<Zones>,
}

/// What all patterns of one size share.
pub(super) struct Zones {
    pub tile_count: usize,
    order_count: usize,
    occupancies: Subsets,
    /// For each set of occupied cells, the first of its zones.
    first_zones: Vec<u32>,
    /// For each zone, the cells that the blank can reach.
    reaches: Vec<u64>,
    /// The steps out of zone `z` are `steps[first_steps[z]..first_steps[z + 1]]`.
    first_steps: Vec<u32>,
    steps: Vec<Step>,
    /// The order after a step: see [`reorderings`].
    reorderings: Vec<u16>,
}

struct Step {
    zone: u32,
    /// Where its row of `reorderings` begins.
    reordering: u32,
}

impl Zones {
    /// `None` unless there are fewer tiles than cells, and from 3 to [`MAX_TOKENS`].
    pub fn new(grid: &Grid, tile_count: usize) -> Option<Self> {
        let cell_count = grid.cell_count();
        if !(3..=MAX_TOKENS).contains(&tile_count) || tile_count >= cell_count {
            return None;
        }
        let orders = Placements::new(tile_count, tile_count)?;
        let mut zones = Self {
            tile_count,
            order_count: orders.count(),
            occupancies: Subsets::new(cell_count, tile_count)?,
            first_zones: Vec::new(),
            reaches: Vec::new(),
            first_steps: vec![0],
            steps: Vec::new(),
            reorderings: reorderings(orders, tile_count),
        };
        let neighbours: Vec<u64> =
            (0..cell_count as u8).map(|cell| set(grid.neighbours(cell))).collect();
        let mut occupied_by_zone = Vec::new();
        for rank in 0..zones.occupancies.count() {
            let occupied = zones.occupancies.unrank(rank);
            zones.first_zones.push(zones.reaches.len() as u32);
            zones.reaches.extend(connected_components(
                !occupied & u64::MAX >> (64 - cell_count),
                &neighbours,
            ));
            occupied_by_zone.resize(zones.reaches.len(), occupied);
        }
        for (zone, occupied) in occupied_by_zone.into_iter().enumerate() {
            zones.add_steps(zone, occupied, &neighbours);
        }
        Some(zones)
    }

    fn add_steps(&mut self, zone: usize, occupied: u64, neighbours: &[u64]) {
        for from in members(occupied) {
            for to in members(neighbours[usize::from(from)] & self.reaches[zone]) {
                let after = occupied ^ set(&[from, to]);
                let row = place(occupied, from.into()) * self.tile_count + place(after, to.into());
                let reordering = (row * self.order_count) as u32;
                self.steps.push(Step { zone: self.zone(after, from) as u32, reordering });
            }
        }
        self.first_steps.push(self.steps.len() as u32);
    }

    #[inline]
    fn zone(&self, occupied: u64, blank: u8) -> usize {
        let first = self.first_zones[self.occupancies.rank(occupied)] as usize;
        first + self.reaches[first..].iter().take_while(|&reach| reach >> blank & 1 == 0).count()
    }

    /// About how much memory this takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.steps[..]) + size_of_val(&self.reorderings[..]) + 16 * self.reaches.len()
    }
}

/// The largest comes first, since the blank is most often there.
fn connected_components(mut free: u64, neighbours: &[u64]) -> Vec<u64> {
    let mut components = Vec::new();
    while free != 0 {
        let (mut component, mut edge) = (0, free & free.wrapping_neg());
        while edge != 0 {
            (component, free) = (component | edge, free & !edge);
            edge = free & members(edge).fold(0, |all, cell| all | neighbours[usize::from(cell)]);
        }
        components.push(component);
    }
    components.sort_by_key(|component| Reverse(component.count_ones()));
    components
}

#[inline]
fn set(cells: &[u8]) -> u64 {
    cells.iter().fold(0, |set, cell| set | 1 << cell)
}

fn members(set: u64) -> impl Iterator<Item = u8> {
    let rests = iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as u8)
}

impl Pattern {
    /// The index of the abstract state that has each tile on `cell_of(tile)`.
    #[inline]
    pub fn locate(&self, blank: u8, cell_of: impl Fn(u8) -> u8) -> usize {
        // With the count known at compile time the loops unroll, and the weights are constants.
        let (occupied, order) = match self.tiles.len() {
            3 => arrange::<3>(&self.tiles, cell_of),
            4 => arrange::<4>(&self.tiles, cell_of),
            5 => arrange::<5>(&self.tiles, cell_of),
            6 => arrange::<6>(&self.tiles, cell_of),
            7 => arrange::<7>(&self.tiles, cell_of),
            _ => arrange::<MAX_TOKENS>(&self.tiles, cell_of),
        };
        self.zones.zone(occupied, blank) * self.zones.order_count + order
    }
}

/// The cells that `N` tiles occupy, and the number of their order.
#[inline]
fn arrange<const N: usize>(tiles: &[u8], cell_of: impl Fn(u8) -> u8) -> (u64, usize) {
    let (mut cells, mut order) = ([0; N], 0);
    for (cell, &tile) in cells.iter_mut().zip(&tiles[..N]) {
        *cell = cell_of(tile);
    }
    // The Lehmer code: for each tile, how many later ones precede it.
    for first in 0..N {
        order *= N - first;
        for later in first + 1..N {
            order += usize::from(cells[later] < cells[first]);
        }
    }
    (set(&cells), order)
}

impl Abstraction for Pattern {
    /// The cell of each tile. A set of cells is a `u64` here, so there are at most 64.
    type State = [u8; 64];
    type Cost = u8;

    #[inline]
    fn size(&self) -> usize {
        self.zones.reaches.len().saturating_mul(self.zones.order_count)
    }

    fn index(&self, cells: &Self::State) -> usize {
        self.locate(cells[usize::from(self.blank)], |tile| cells[usize::from(tile)])
    }

    fn goals(&self, mut visit: impl FnMut(usize)) {
        visit(self.locate(self.blank, |tile| tile));
    }

    /// Every step can be taken back, so these are the successors too.
    #[inline]
    fn predecessors(&self, index: usize, mut visit: impl FnMut(usize, u8)) {
        let Zones { order_count, first_steps, steps, reorderings, .. } = &*self.zones;
        let (zone, order) = (index / order_count, index % order_count);
        for step in &steps[first_steps[zone] as usize..first_steps[zone + 1] as usize] {
            let order = reorderings[step.reordering as usize + order];
            visit(step.zone as usize * order_count + usize::from(order), 1);
        }
    }
}
