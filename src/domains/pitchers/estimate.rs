//! The heuristics, with their proofs.

use super::{Pitchers, Water, ledger};
use crate::{Cost, Heuristic, domains::names::named};

/// How many branchings one estimate may take, so that a search stays able to watch its limits.
const PATIENCE: u64 = 2000;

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
    /// The price of the cheapest *ledger*, which is the true cost.
    ///
    /// A ledger says of each vessel whether its present content `w` is kept (`k` = 1) or not
    /// (`k` = 0), and gives each pitcher of capacity `c` a whole number `x` of loads, negative for
    /// loads taken back. It must add up: the sum of all `k·w` and all `x·c` is the target. Its
    /// price is the sum of `|2x + k|` over the pitchers, plus 1 if the tank's content is not kept.
    ///
    /// # It is a lower bound
    ///
    /// At a goal, keeping the tank alone is free. And a ledger for the state after a step gives one
    /// for the state before it that costs at most 1 more. A prime marks the later ledger:
    ///
    /// | Step | The earlier ledger differs by | The one price that changes |
    /// |---|---|---|
    /// | Empty `a` | `k(a) = 0` | `a`'s, by at most 1 |
    /// | Fill `b` | `k(b) = 0`, `x(b) = x'(b) + k'(b)` | `b`'s, by at most 1 |
    /// | Pour all of `a` into `b` | `k(a) = k'(b)` | `a`'s, by at most 1 |
    /// | Pour `a` until `b` is full | `k(b) = k'(a)`, `x(b) = x'(b) + k'(b) - k'(a)` | `b`'s, by at most 1 |
    ///
    /// In each row the sum stays the same. So the least price falls by at most 1 a step and ends at
    /// 0: it is consistent, and hence admissible.
    ///
    /// # It is reached
    ///
    /// Empty the tank unless it is kept. A pitcher with a positive `2x + k` then takes that many
    /// steps, filling and pouring into the tank by turns; one with a negative `2x + k` does too,
    /// drawing from the tank and emptying by turns. With the positive ones first, the tank never
    /// runs short.
    ///
    /// # Computing it
    ///
    /// This is an integer program, solved by branch and bound without any table. Where that takes
    /// over 2,000 branchings, over eight pitchers are partly full, or the price passes 10¹⁰, the
    /// estimate is the lower bound that has been proven until then.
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
                let least =
                    ledger::cheapest(pitchers, water, ledger::HORIZON, &mut |done| done > PATIENCE);
                least.lower_bound.max(volume(pitchers, water))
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
