//! Landmarks for getting somewhere: cuts between Neo and a target, in the graph of regions.
//!
//! A target's *zone* is all that it can be reached from without a new kill, up to and including the
//! blocked regions around that. The first region of the zone that Neo steps on is a blocked one, so
//! he must clear it from a site outside. Those sites are the *cut*.
//!
//! If the sites of a cut are then taken as paid for, the zone grows and has a new cut, which shares
//! no site with the first. Each cut that is found in this way takes a kill action of its own. This is
//! Wong's dual ascent for Steiner trees, which planners know as LM-cut.

use std::mem;

use super::regions::{Region, Regions, Status};
use crate::domains::matrix::grid::{Cell, Grid};

/// What it costs to kill from a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Price {
    Free,
    OneAction,
    Forbidden,
}

/// The grid with the status of each region and the price of each cell as a site.
#[derive(Debug)]
pub(super) struct CutGraph<'a> {
    pub grid: &'a Grid,
    pub regions: &'a Regions,
    pub statuses: &'a [Status],
    pub prices: Vec<Price>,
}

#[derive(Debug)]
pub(super) struct Zone {
    inside: Vec<bool>,
    pub cut: Vec<Cell>,
    is_optional: bool,
}

impl Zone {
    /// Lets the target be given up at the price of one action, so that it adds at most one cut.
    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }
}

impl CutGraph<'_> {
    /// The zone of getting to any of `targets`, or `None` if that takes no new kill.
    pub fn zone(&self, targets: impl IntoIterator<Item = Cell>) -> Option<Zone> {
        let open: Vec<_> = targets.into_iter().map(|cell| self.regions.of(cell)).collect();
        if open.iter().any(|&region| self.statuses[region] == Status::Reached) {
            return None;
        }
        let inside = vec![false; self.statuses.len()];
        self.extend(Zone { inside, cut: Vec::with_capacity(32), is_optional: false }, open)
    }

    /// Adds `open` to `zone`, and all that leads there for free. It gives `None` if Neo is inside.
    fn extend(&self, mut zone: Zone, mut open: Vec<Region>) -> Option<Zone> {
        let Self { grid, regions, statuses, prices } = self;
        while let Some(region) = open.pop() {
            if mem::replace(&mut zone.inside[region], true) {
                continue;
            }
            let is_new = |&region: &Region| !zone.inside[region];
            match statuses[region] {
                Status::Reached => return None,
                Status::CutOff => {
                    open.extend(regions.adjacent[region].iter().copied().filter(is_new))
                }
                Status::Blocked => {
                    let sites = grid.neighbours(regions.occupied[region]);
                    for site in sites.filter(|&site| is_new(&regions.of(site))) {
                        match prices[usize::from(site)] {
                            Price::Free => open.push(regions.of(site)),
                            Price::OneAction if !zone.cut.contains(&site) => zone.cut.push(site),
                            _ => {}
                        }
                    }
                }
            }
        }
        zone.cut.retain(|&site| !zone.inside[regions.of(site)]);
        Some(zone)
    }

    /// Whether reaching the targets of all `zones` may take no more than so many kill `actions`.
    pub fn may_suffice(mut self, mut zones: Vec<Zone>, mut actions: u32) -> bool {
        // Small cuts go first, because they leave the most sites for other cuts.
        while let Some(smallest) = (0..zones.len()).min_by_key(|&it| zones[it].cut.len()) {
            let zone = zones.swap_remove(smallest);
            let is_free = |&&site: &&Cell| self.prices[usize::from(site)] == Price::Free;
            let freed: Vec<_> =
                zone.cut.iter().filter(is_free).map(|&it| self.regions.of(it)).collect();
            // Another zone has paid for some of this cut, which must be found anew.
            if !freed.is_empty() {
                zones.extend(self.extend(zone, freed));
                continue;
            }
            if actions == 0 || zone.cut.is_empty() && !zone.is_optional {
                return false;
            }
            actions -= 1;
            zone.cut.iter().for_each(|&site| self.prices[usize::from(site)] = Price::Free);
            if !zone.is_optional {
                zones.push(zone);
            }
        }
        true
    }
}
