//! Solves the integer program that [`Estimate::Exact`](super::Estimate::Exact) defines.
//!
//! A table over amounts would grow with the capacities, and trying one pitcher's loads after
//! another is hopeless when they are large or close. So this is branch and bound after Lenstra. The
//! fractional solutions within a cost form a convex region. Reducing the [lattice] in a norm of
//! that region's shape shows the direction in which the fewest hyperplanes of integer solutions cut
//! it. Each such hyperplane is the same problem with one dimension fewer.

mod lattice;
mod relaxation;
mod term;

pub use lattice::Lattice;
use lattice::{Loads, ReducedBasis, shift, to_float};
use relaxation::{Relaxation, relax};
use term::Term;

use super::{Pitchers, Water};

/// Below this cost, rounding in the relaxations is far less than one step.
pub const MAX_COST: u64 = 10_000_000_000;
/// Each partly full pitcher doubles the work, since its content may be kept or not.
const MAX_PARTLY_FULL: usize = 8;

/// What is known about the minimum.
pub struct Minimum {
    pub lower_bound: u64,
    /// The loads of a solution whose cost is `lower_bound`, if one was found.
    pub loads: Option<Loads>,
    pub branchings: u64,
}

/// Looks for the cheapest solution below the cost `cap`, in an instance that is solvable.
/// `give_up` is asked at each branching, with their number so far.
pub fn minimize(
    pitchers: &Pitchers,
    water: &Water,
    cap: u64,
    give_up: &mut dyn FnMut(u64) -> bool,
) -> Minimum {
    let (cases, basis) = (cases(pitchers, water), pitchers.lattice.basis());
    let root_bounds: Vec<u64> = cases.iter().map(|case| case.root_bound(basis)).collect();
    let Some(root_bound) = root_bounds.iter().min().map(|&bound| bound.min(cap)) else {
        return Minimum { lower_bound: 0, loads: None, branchings: 0 };
    };
    let mut search =
        BranchAndBound { lower_bound: root_bound, cutoff: 0, best: None, branchings: 0, give_up };

    // A low cutoff makes a small region, so it is raised only as far as it must be.
    while search.lower_bound < cap && search.best.is_none() {
        search.cutoff = (search.lower_bound + (search.lower_bound - root_bound) / 2 + 1).min(cap);
        for (case, &bound) in cases.iter().zip(&root_bounds) {
            if bound < search.cutoff && search.branch(case, case.origin.clone(), basis).is_err() {
                let BranchAndBound { lower_bound, branchings, .. } = search;
                return Minimum { lower_bound, loads: None, branchings };
            }
        }
        search.lower_bound = search.cutoff;
    }
    Minimum { lower_bound: search.lower_bound, loads: search.best, branchings: search.branchings }
}

/// One choice of the contents to keep.
struct Case {
    terms: Vec<Term>,
    /// 1 if the tank is emptied.
    tank_cost: u8,
    /// Some loads that make up the rest of the target.
    origin: Loads,
}

/// Every choice of the contents to keep; none if they are too many or `water` does not fit.
fn cases(pitchers: &Pitchers, water: &Water) -> Vec<Case> {
    if pitchers.partly_full(water) > MAX_PARTLY_FULL || !pitchers.could_hold(water) {
        return Vec::new();
    }
    let target = i128::from(pitchers.target());
    let mut choices = vec![(Vec::new(), 0, target - water.tank() as i128)];
    choices.extend((water.tank() > 0).then(|| (Vec::new(), 1, target)));
    for (&content, &capacity) in water.pitchers().iter().zip(pitchers.capacities()) {
        let options: &[(Term, u64)] = match content {
            0 => &[(Term::EMPTY, 0)],
            _ if content == capacity => &[(Term::FULL, 0)],
            _ => &[(Term::KEPT, content), (Term::DISCARDED, 0)],
        };
        let extended = choices.iter().flat_map(|(terms, tank_cost, rest)| {
            options.iter().map(move |&(term, kept)| {
                ([terms, &[term][..]].concat(), *tank_cost, rest - i128::from(kept))
            })
        });
        choices = extended.collect();
    }
    let origins = pitchers.lattice.solutions(choices.iter().map(|&(_, _, rest)| rest));
    let cases = choices.into_iter().zip(origins);
    cases.map(|((terms, tank_cost, _), origin)| Case { terms, tank_cost, origin }).collect()
}

impl Case {
    fn cost(&self, loads: &[i128]) -> u64 {
        let costs = self.terms.iter().zip(loads).map(|(term, &loads)| term.at(loads));
        costs.fold(self.tank_cost.into(), i128::saturating_add).try_into().unwrap_or(u64::MAX)
    }

    /// The relaxation, with its cost lowered by many times what rounding can have added to it.
    fn relax(&self, origin: &[i128], basis: &[Loads]) -> Relaxation {
        let mut relaxation = relax(&self.terms, origin, basis);
        let size: f64 = origin.iter().map(|&loads| to_float(loads).abs()).sum();
        relaxation.cost += f64::from(self.tank_cost) - 0.125 - 1e-11 * size.max(relaxation.cost);
        relaxation
    }

    fn root_bound(&self, basis: &[Loads]) -> u64 {
        self.relax(&self.origin, basis).cost.ceil() as u64
    }
}

struct BranchAndBound<'a> {
    /// No solution is cheaper than this.
    lower_bound: u64,
    /// Only solutions cheaper than this are wanted. It is the cost of `best`, once there is one.
    cutoff: u64,
    best: Option<Loads>,
    branchings: u64,
    give_up: &'a mut dyn FnMut(u64) -> bool,
}

struct GaveUp;

impl BranchAndBound<'_> {
    /// Searches `origin` plus whole multiples of `basis`. Tells whether that hyperplane met the
    /// region below the cutoff: if not, then by convexity no hyperplane beyond it does.
    fn branch(&mut self, case: &Case, mut origin: Loads, basis: &[Loads]) -> Result<bool, GaveUp> {
        if basis.is_empty() {
            return Ok(self.offer(case, &origin));
        }
        if self.cutoff <= self.lower_bound {
            return Ok(false);
        }
        let Relaxation { point, cost, duals } = case.relax(&origin, basis);
        let gap = (self.cutoff - 1) as f64 - cost;
        if gap < 0.0 {
            return Ok(false);
        }
        self.branchings += 1;
        if (self.give_up)(self.branchings) {
            return Err(GaveUp);
        }

        let weights: Vec<f64> = duals.iter().map(|&dual| 1.0 / self.width(dual, gap)).collect();
        let reduced = ReducedBasis::reduce(basis.to_vec(), &weights);
        reduced.nearest_plane(&mut origin, &point);
        self.offer(case, &origin);
        let Some((across, within)) = reduced.basis.split_last() else { return Ok(true) };

        // The hyperplanes on the two sides of the cheapest point take turns, the nearest first.
        let onward = if reduced.is_ahead(&origin, &point) { 1 } else { -1 };
        let mut sides = vec![(0, -onward), (onward, onward)];
        while !sides.is_empty() {
            let (hyperplane, step) = sides.remove(0);
            let mut start = origin.clone();
            if shift(&mut start, across, hyperplane) && self.branch(case, start, within)? {
                sides.push((hyperplane + step, step));
            }
        }
        Ok(true)
    }

    /// About how many loads of one pitcher the region spans. One more load has the reduced cost
    /// of the term's slope less `dual`, and all reduced costs together must fit the `gap`.
    fn width(&self, dual: f64, gap: f64) -> f64 {
        let reach = |reduced_cost: f64| (gap / reduced_cost.abs()).min(self.cutoff as f64);
        0.5 + reach(Term::STEEPEST - dual) + reach(Term::STEEPEST + dual)
    }

    fn offer(&mut self, case: &Case, loads: &[i128]) -> bool {
        let cost = case.cost(loads);
        let is_better = cost < self.cutoff;
        if is_better {
            (self.cutoff, self.best) = (cost, Some(loads.to_vec()));
        }
        is_better
    }
}
