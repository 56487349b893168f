//! The answer of a solver that runs several searches.

use super::Answer;
use crate::{Cost, Outcome, search::Portfolio};

impl<A, C: Cost> From<Portfolio<A, C>> for Answer<A, C> {
    fn from(portfolio: Portfolio<A, C>) -> Self {
        let (bound, limit) = (portfolio.lower_bound(), portfolio.limit());
        let stats = portfolio.budget().spent();
        let answer = match (portfolio.outcome(), portfolio.cost().zip(portfolio.into_actions())) {
            (_, Some((cost, actions))) => Self::solved(actions, cost, bound).with_limit(limit),
            (Outcome::Stopped(limit), None) => Self::stopped(limit, bound),
            (_, None) => Self::unsolvable(),
        };
        answer.with_stats(stats)
    }
}
