//! Finds the cheapest ledger, as [`Estimate::Exact`](super::Estimate::Exact) defines it.
//!
//! A table over amounts would grow with the capacities, and trying one pitcher's loads after
//! another is hopeless when they are large or close. So this follows Lenstra's method for integer
//! programs in few variables. The fractional ledgers within a price form a convex region. Reducing
//! the [lattice] in a norm of that region's shape shows the direction in which the fewest layers of
//! whole ledgers cut it. Each such layer is the same task with one dimension fewer.

mod lattice;
mod price;
mod relaxation;

pub use lattice::Lattice;
use lattice::{Frame, Loads, shift, to_float};
use price::Price;
use relaxation::{Relaxation, relax};

use super::{Pitchers, Water};

/// Below this price, rounding in the relaxations is far less than one step.
pub const HORIZON: u64 = 10_000_000_000;
/// Each partly full pitcher doubles the work, since its content may be kept or not.
const MAX_PARTLY_FULL: usize = 8;

/// What is known about the cheapest ledger.
pub struct Least {
    pub lower_bound: u64,
    /// The loads of a ledger whose price is `lower_bound`, if one was found.
    pub loads: Option<Loads>,
    pub branchings: u64,
}

/// Looks for the cheapest ledger below the price `cap`, in an instance that is solvable.
/// `give_up` is asked at each branching, with their number so far.
pub fn cheapest(
    pitchers: &Pitchers,
    water: &Water,
    cap: u64,
    give_up: &mut dyn FnMut(u64) -> bool,
) -> Least {
    let (cases, basis) = (cases(pitchers, water), pitchers.lattice.basis());
    let floors: Vec<u64> = cases.iter().map(|case| case.floor(basis)).collect();
    let Some(floor) = floors.iter().min().map(|&floor| floor.min(cap)) else {
        return Least { lower_bound: 0, loads: None, branchings: 0 };
    };
    let mut search = Search { lower_bound: floor, ceiling: 0, best: None, branchings: 0, give_up };

    // A low ceiling makes a small region, so it is raised only as far as it must be.
    while search.lower_bound < cap && search.best.is_none() {
        search.ceiling = (search.lower_bound + (search.lower_bound - floor) / 2 + 1).min(cap);
        for (case, &floor) in cases.iter().zip(&floors) {
            if floor < search.ceiling && search.explore(case, case.origin.clone(), basis).is_err() {
                let Search { lower_bound, branchings, .. } = search;
                return Least { lower_bound, loads: None, branchings };
            }
        }
        search.lower_bound = search.ceiling;
    }
    Least { lower_bound: search.lower_bound, loads: search.best, branchings: search.branchings }
}

/// One choice of the contents to keep.
struct Case {
    prices: Vec<Price>,
    /// 1 if the tank is emptied.
    surcharge: u8,
    /// Some loads that make up the rest of the target.
    origin: Loads,
}

/// Every choice of the contents to keep, or none if they are too many or `water` is foreign.
fn cases(pitchers: &Pitchers, water: &Water) -> Vec<Case> {
    if pitchers.partly_full(water) > MAX_PARTLY_FULL || !pitchers.could_hold(water) {
        return Vec::new();
    }
    let target = i128::from(pitchers.target());
    let mut choices = vec![(Vec::new(), 0, target - water.tank() as i128)];
    choices.extend((water.tank() > 0).then(|| (Vec::new(), 1, target)));
    for (&content, &capacity) in water.pitchers().iter().zip(pitchers.capacities()) {
        let options: &[(Price, u64)] = match content {
            0 => &[(Price::EMPTY, 0)],
            _ if content == capacity => &[(Price::FULL, 0)],
            _ => &[(Price::KEPT, content), (Price::SPILLED, 0)],
        };
        let extended = choices.iter().flat_map(|(prices, surcharge, rest)| {
            options.iter().map(move |&(price, kept)| {
                ([prices, &[price][..]].concat(), *surcharge, rest - i128::from(kept))
            })
        });
        choices = extended.collect();
    }
    let origins = pitchers.lattice.solutions(choices.iter().map(|&(_, _, rest)| rest));
    let cases = choices.into_iter().zip(origins);
    cases.map(|((prices, surcharge, _), origin)| Case { prices, surcharge, origin }).collect()
}

impl Case {
    fn price(&self, loads: &[i128]) -> u64 {
        let prices = self.prices.iter().zip(loads).map(|(price, &loads)| price.of(loads));
        prices.fold(self.surcharge.into(), i128::saturating_add).try_into().unwrap_or(u64::MAX)
    }

    /// The relaxation, with its price lowered by many times what rounding can have added to it.
    fn relax(&self, origin: &[i128], basis: &[Loads]) -> Relaxation {
        let mut relaxation = relax(&self.prices, origin, basis);
        let size: f64 = origin.iter().map(|&loads| to_float(loads).abs()).sum();
        relaxation.price += f64::from(self.surcharge) - 0.125 - 1e-11 * size.max(relaxation.price);
        relaxation
    }

    fn floor(&self, basis: &[Loads]) -> u64 {
        self.relax(&self.origin, basis).price.ceil() as u64
    }
}

struct Search<'a> {
    /// No ledger is cheaper than this.
    lower_bound: u64,
    /// Only ledgers cheaper than this are wanted. It is the price of `best`, once there is one.
    ceiling: u64,
    best: Option<Loads>,
    branchings: u64,
    give_up: &'a mut dyn FnMut(u64) -> bool,
}

struct GaveUp;

impl Search<'_> {
    /// Searches `origin` plus whole multiples of `basis`. Tells whether that layer met the region
    /// below the ceiling: if not, then by convexity no layer beyond it does.
    fn explore(&mut self, case: &Case, mut origin: Loads, basis: &[Loads]) -> Result<bool, GaveUp> {
        if basis.is_empty() {
            return Ok(self.offer(case, &origin));
        }
        if self.ceiling <= self.lower_bound {
            return Ok(false);
        }
        let Relaxation { point, price, worth } = case.relax(&origin, basis);
        let leeway = (self.ceiling - 1) as f64 - price;
        if leeway < 0.0 {
            return Ok(false);
        }
        self.branchings += 1;
        if (self.give_up)(self.branchings) {
            return Err(GaveUp);
        }

        let weights: Vec<f64> =
            worth.iter().map(|&worth| 1.0 / self.width(worth, leeway)).collect();
        let frame = Frame::reduce(basis.to_vec(), &weights);
        frame.approach(&mut origin, &point);
        self.offer(case, &origin);
        let Some((across, within)) = frame.basis.split_last() else { return Ok(true) };

        // The layers on the two sides of the cheapest point take turns, the nearest first.
        let onward = if frame.is_ahead(&origin, &point) { 1 } else { -1 };
        let mut sides = vec![(0, -onward), (onward, onward)];
        while !sides.is_empty() {
            let (layer, step) = sides.remove(0);
            let mut start = origin.clone();
            if shift(&mut start, across, layer) && self.explore(case, start, within)? {
                sides.push((layer + step, step));
            }
        }
        Ok(true)
    }

    /// About how many loads of one pitcher the region spans. Each load more costs what the price
    /// line rises beyond that load's `worth`, and all pitchers share the `leeway`.
    fn width(&self, worth: f64, leeway: f64) -> f64 {
        let reach = |loss: f64| (leeway / loss.abs()).min(self.ceiling as f64);
        0.5 + reach(Price::STEEPEST - worth) + reach(Price::STEEPEST + worth)
    }

    fn offer(&mut self, case: &Case, loads: &[i128]) -> bool {
        let price = case.price(loads);
        let is_better = price < self.ceiling;
        if is_better {
            (self.ceiling, self.best) = (price, Some(loads.to_vec()));
        }
        is_better
    }
}
