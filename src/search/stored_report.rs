//! The `serde` form of a report.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Limit, Report, Solution, Stats};
use crate::cost::{self, Cost};

/// `P` is a solution, or a reference to one.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Report", bound(deserialize = "P: Deserialize<'de>, C: Deserialize<'de>"))]
struct Stored<P, C> {
    // With this attribute, a missing field is an error and not `None`.
    #[serde(deserialize_with = "Option::deserialize")]
    solution: Option<P>,
    partial: Option<P>,
    #[serde(deserialize_with = "Option::deserialize")]
    limit: Option<Limit>,
    lower_bound: Bound<C>,
    stats: Stats,
}

/// JSON and other formats have no infinite float.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Bound<C> {
    Lowest,
    Finite(C),
    Infinite,
}

impl<S: Serialize, A: Serialize, C: Cost + Serialize> Serialize for Report<S, A, C> {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        let &Self { ref solution, ref partial, limit, lower_bound, stats } = self;
        let lower_bound = match lower_bound {
            bound if bound == C::INFINITY => Bound::Infinite,
            bound if bound == C::LOWEST && bound != C::ZERO => Bound::Lowest,
            bound => Bound::Finite(bound),
        };
        let (solution, partial) = (solution.as_ref(), partial.as_ref());
        Stored { solution, partial, limit, lower_bound, stats }.serialize(serializer)
    }
}

impl<'de, S, A, C> Deserialize<'de> for Report<S, A, C>
where
    S: Deserialize<'de>,
    A: Deserialize<'de>,
    C: Cost + Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { solution, partial, limit, lower_bound, stats } =
            Stored::deserialize(deserializer)?;
        let lower_bound = match lower_bound {
            Bound::Lowest => C::LOWEST,
            Bound::Finite(bound) => bound,
            Bound::Infinite => C::INFINITY,
        };
        let report = Self { solution, partial, limit, lower_bound, stats };
        contradiction(&report).map_or(Ok(report), |fault| Err(D::Error::custom(fault)))
    }
}

/// Why no search could have made `report`, if none could.
fn contradiction<S, A, C: Cost>(report: &Report<S, A, C>) -> Option<&'static str> {
    let Report { solution, partial, limit, lower_bound, .. } = report;
    let any_path =
        |is_wrong: fn(&Solution<S, A, C>) -> bool| solution.iter().chain(partial).any(is_wrong);
    Some(match solution {
        _ if lower_bound.partial_cmp(lower_bound).is_none() => "a report's lower bound is NaN",
        _ if any_path(|path| !cost::fits(path.cost())) => "a path's cost is infinite or NaN",
        _ if any_path(|path| path.actions().is_empty() && path.cost() != C::ZERO) => {
            "a path without actions has a cost"
        }
        Some(_) if partial.is_some() => "a report has both a plan and a partial path",
        Some(_) if *limit == Some(Limit::NotRun) => "a search that has not run has a plan",
        Some(plan) if *lower_bound > plan.cost() => "a report's lower bound is above its cost",
        None if limit.is_none() && *lower_bound != C::INFINITY => {
            "an unsolvable report's lower bound is not infinite"
        }
        _ => return None,
    })
}
