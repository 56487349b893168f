//! How good heuristics are, side by side.

use alloc::{string::String, vec::Vec};
use core::fmt;

use super::{Obstacle, Verifier, estimates::is_inadmissible, rounding::exceeds, space::TrueCost};
use crate::{
    cost::Cost,
    heuristic::{Heuristic, max_of},
    problem::Problem,
    search::{Limit, astar},
};

/// The [`Quality`] of several heuristics on the same states. It prints as a table.
///
/// ```
/// use heurist::{heuristic::{self, Zero}, problem, verify::Verifier};
///
/// let ring = problem::from_fn(0_u32, |&x| [((x + 1) % 20, 1), ((x + 19) % 20, 1)], |&x| x == 5);
/// let arc = heuristic::from_fn(|x: &u32| x.abs_diff(5).min(20 - x.abs_diff(5)));
///
/// let comparison = Verifier::new(&ring).compare(&[("zero", &Zero), ("arc", &arc)])?;
/// let [zero, arc] = comparison.heuristics() else { unreachable!() };
/// assert_eq!((zero.mean_share, arc.mean_share), (Some(0.0), Some(1.0)));
/// assert_eq!(arc.dominates, ["zero"]);
/// assert_eq!(arc.expanded, 5);
/// # Ok::<(), heurist::verify::Obstacle>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    heuristics: Vec<Quality>,
    states: usize,
    exhaustive: bool,
}

/// One heuristic's row in a [`Comparison`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quality {
    /// The name that it was given.
    pub name: String,
    /// The mean of the estimate over the true cost, where that is positive: 1 is perfect.
    /// A pair of costs counts by its first part.
    pub mean_share: Option<f64>,
    /// On how many states it is not admissible.
    pub overestimates: usize,
    /// The names of the heuristics that it is never below and sometimes above.
    pub dominates: Vec<String>,
    /// How many states A* expands with it, from the problem's start.
    pub expanded: u64,
    /// The limit that stopped that search, if one did.
    pub limit: Option<Limit>,
}

impl Comparison {
    /// A row for each heuristic, in the order given.
    #[must_use]
    pub fn heuristics(&self) -> &[Quality] {
        &self.heuristics
    }

    /// On how many states the estimates were compared.
    #[must_use]
    pub fn states(&self) -> usize {
        self.states
    }

    /// Whether those are all the reachable states, and not samples.
    #[must_use]
    pub fn is_exhaustive(&self) -> bool {
        self.exhaustive
    }
}

impl<P: Problem> Verifier<'_, P> {
    /// Measures named heuristics against the true costs and against each other.
    ///
    /// Each run of A* has the verifier's [limits](Self::limits), but may expand
    /// [`max_states`](Self::max_states) states.
    ///
    /// # Errors
    ///
    /// If no true costs can be found, or the problem or a heuristic breaks a search.
    pub fn compare(
        &self,
        heuristics: &[(&str, &dyn Heuristic<P>)],
    ) -> Result<Comparison, Obstacle> {
        let truth = self.true_costs(&max_of(heuristics.iter().map(|&(_, heuristic)| heuristic)))?;
        let estimate_all = |&(_, heuristic): &(&str, &dyn Heuristic<P>)| -> Vec<P::Cost> {
            truth.known.iter().map(|known| heuristic.estimate(self.problem, &known.state)).collect()
        };
        let columns: Vec<_> = heuristics.iter().map(estimate_all).collect();

        let mut rows = Vec::new();
        for (&(name, heuristic), column) in heuristics.iter().zip(&columns) {
            let judged = || column.iter().copied().zip(truth.known.iter());
            let beaten = heuristics
                .iter()
                .zip(&columns)
                .filter(|(_, other)| is_ever_above(column, other) && !is_ever_above(other, column));
            let report = astar(self.problem, heuristic).limits(self.whole_limits()).run()?;
            rows.push(Quality {
                name: name.into(),
                mean_share: mean_share(judged()),
                overestimates: judged().filter(|&(h, known)| is_inadmissible(h, known)).count(),
                dominates: beaten.map(|(&(name, _), _)| name.into()).collect(),
                expanded: report.stats().expanded,
                limit: report.limit(),
            });
        }
        let coverage = truth.coverage;
        Ok(Comparison { heuristics: rows, states: coverage.states, exhaustive: coverage.complete })
    }
}

fn is_ever_above<C: Cost>(ones: &[C], others: &[C]) -> bool {
    ones.iter().zip(others).any(|(&one, &other)| exceeds(one, other, 0))
}

fn mean_share<'k, P: Problem + 'k>(
    judged: impl Iterator<Item = (P::Cost, &'k TrueCost<P>)>,
) -> Option<f64> {
    let (sum, count) = judged
        .filter(|(_, known)| known.is_solvable() && known.cost.to_f64() > 0.0)
        .map(|(estimate, known)| estimate.to_f64() / known.cost.to_f64())
        .fold((0.0, 0_u32), |(sum, count), share| (sum + share, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const FIRST_HEADING: &str = "heuristic";
        let names = self.heuristics.iter().map(|row| row.name.chars().count());
        let width = names.fold(FIRST_HEADING.len(), usize::max);
        writeln!(f, "{FIRST_HEADING:width$}   share  too high  A* expands   dominates")?;
        for row in &self.heuristics {
            write!(f, "{:width$}  ", row.name)?;
            match row.mean_share {
                Some(share) => write!(f, "{:5.1}%", share * 100.0)?,
                None => write!(f, "{:>6}", "-")?,
            }
            let unfinished = if row.limit.is_some() { '+' } else { ' ' };
            let beaten =
                if row.dominates.is_empty() { "-".into() } else { row.dominates.join(", ") };
            writeln!(f, "  {:8}  {:10}{unfinished}  {beaten}", row.overestimates, row.expanded)?;
        }
        if self.exhaustive {
            write!(f, "on all {} states", self.states)
        } else {
            write!(f, "on {} samples", self.states)
        }
    }
}
