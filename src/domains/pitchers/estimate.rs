//! The heuristics, and why they are admissible.

use super::{Pitchers, Water, program};
use crate::{Cost, Heuristic, domains::names::named};

/// How many branchings one estimate may take, so that a search stays able to watch its limits.
const MAX_BRANCHINGS: u64 = 2000;

/// The heuristics for [`Pitchers`]. All are admissible.
///
/// ```
/// use heurist::{astar, domains::pitchers::{Estimate, Pitchers}};
///
/// let report = astar(&Pitchers::new([24, 23, 23], 11)?, Estimate::Exact).run()?;
/// assert_eq!((report.cost(), report.stats().expanded), (Some(42), 42));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Estimate {
    /// No estimate.
    Zero,
    /// The steps that the missing volume takes if the largest pitcher carries all of it.
    ///
    /// A pour changes the tank by at most the largest capacity, and only a fill adds to the water
    /// in all vessels together, by no more than that. So the water missing from the tank bounds
    /// the pours, and the water missing altogether bounds the fills. A tank that holds too much
    /// must be poured out in the same portions, or be emptied and begun again.
    Volume,
    /// The optimum of an integer program, which is the true cost.
    ///
    /// Each vessel's present content `w` is kept (`k` = 1) or not (`k` = 0), and each pitcher of
    /// capacity `c` carries a whole number `x` of loads, negative for loads taken back. The sum of
    /// all `k·w` and all `x·c` must be the target. The cost to minimise is the sum of `|2x + k|`
    /// over the pitchers, plus 1 if the tank's content is not kept.
    ///
    /// It is consistent, and so admissible: it is 0 at a goal, and a solution for the state after a
    /// step gives one for the state before it by changing one vessel's term by at most 1. It is
    /// exact, because a pitcher can carry its loads in `|2x + k|` steps. The manual's page on the
    /// pitchers has both proofs in full.
    ///
    /// Where branch and bound takes over 2,000 branchings, over eight pitchers are partly full, or
    /// the cost passes 10¹⁰, the estimate is the lower bound that has been proven until then.
    #[default]
    Exact,
}

named!(Estimate { Zero => "zero", Volume => "volume", Exact => "exact" });

impl Heuristic<Pitchers> for Estimate {
    fn estimate(&self, pitchers: &Pitchers, water: &Water) -> u64 {
        match self {
            Self::Zero => 0,
            _ if !pitchers.is_solvable() => u64::INFINITY,
            Self::Volume => volume(pitchers, water),
            Self::Exact => {
                let give_up = &mut |branchings| branchings > MAX_BRANCHINGS;
                let minimum = program::minimize(pitchers, water, program::MAX_COST, give_up);
                minimum.lower_bound.max(volume(pitchers, water))
            }
        }
    }
}

fn volume(pitchers: &Pitchers, water: &Water) -> u64 {
    let largest = u128::from(pitchers.capacities().iter().copied().max().unwrap_or(1));
    let at_hand: u128 = water.pitchers().iter().copied().map(u128::from).sum();
    let to_add = |missing: u128| {
        missing.div_ceil(largest) + missing.saturating_sub(at_hand).div_ceil(largest)
    };
    let target = u128::from(pitchers.target());
    let steps = match target.checked_sub(water.tank()) {
        Some(missing) => to_add(missing),
        None => (water.tank() - target).div_ceil(largest).min(1 + target.div_ceil(largest)),
    };
    steps as u64
}
