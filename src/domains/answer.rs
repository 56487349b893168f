//! What a domain's solver returns.

use crate::{Cost, Limit, Outcome, Report, Stats};

/// What a solver found and proved, in actions `A` and costs `C`.
///
/// It is a [`Report`] without the states, whose form a solver keeps to itself. A solver may have
/// run one search, several, or none.
///
/// ```
/// use heurist::{Outcome, domains::Answer, problem, ucs};
///
/// let stairs = problem::from_fn(0, |&n| [("step", n + 1, 2), ("leap", n + 2, 3)], |&n| n == 4);
/// let answer = Answer::from(ucs(&stairs).run()?);
/// assert_eq!(answer.outcome(), Outcome::Solved);
/// assert_eq!(answer.actions(), ["leap", "leap"]);
/// assert_eq!((answer.cost(), answer.is_optimal()), (Some(6), true));
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[must_use]
pub struct Answer<A, C> {
    actions: Vec<A>,
    cost: Option<C>,
    #[cfg_attr(feature = "serde", serde(serialize_with = "stored::finite"))]
    #[cfg_attr(feature = "serde", serde(bound(serialize = "C: Cost + serde::Serialize")))]
    lower_bound: C,
    limit: Option<Limit>,
    stats: Stats,
}

#[cfg(feature = "serde")]
mod stored {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use crate::{Cost, Limit, Stats};

    /// Stores an infinite cost as none, since JSON and other formats have no infinite float.
    pub fn finite<C: Cost + Serialize, S: Serializer>(cost: &C, to: S) -> Result<S::Ok, S::Error> {
        (*cost < C::INFINITY).then_some(cost).serialize(to)
    }

    #[derive(Deserialize)]
    #[serde(bound = "A: Deserialize<'de>, C: Deserialize<'de>")]
    struct Answer<A, C> {
        actions: Vec<A>,
        cost: Option<C>,
        // With this attribute, a missing field is an error and not `None`.
        #[serde(deserialize_with = "Option::deserialize")]
        lower_bound: Option<C>,
        limit: Option<Limit>,
        stats: Stats,
    }

    /// Refuses fields that contradict each other.
    impl<'de, A: Deserialize<'de>, C: Cost + Deserialize<'de>> Deserialize<'de>
        for super::Answer<A, C>
    {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            let Answer { actions, cost, lower_bound, limit, stats } =
                Answer::<A, C>::deserialize(from)?;
            let lower_bound = lower_bound.unwrap_or(C::INFINITY);
            // A format may round the last digit of a float.
            let is_below_bound =
                |cost: C| lower_bound > cost && lower_bound > cost.scale(1.0 + 4.0 * C::ROUNDING);
            Err(D::Error::custom(match cost {
                _ if !lower_bound.is_valid() => "an answer's lower bound is negative or NaN",
                None if !actions.is_empty() => "an answer without a cost has actions",
                Some(cost) if !cost.is_valid() || cost >= C::INFINITY => {
                    "an answer's cost is negative, infinite or NaN"
                }
                Some(cost) if is_below_bound(cost) => "an answer's lower bound is above its cost",
                Some(cost) if actions.is_empty() && cost != C::ZERO => {
                    "an answer without actions has a cost above zero"
                }
                _ => return Ok(Self { actions, cost, lower_bound, limit, stats }),
            }))
        }
    }
}

impl<A, C: Cost> Answer<A, C> {
    /// How the work ended. With a plan it is solved, even if a limit cut the proof short.
    pub fn outcome(&self) -> Outcome {
        match (self.cost, self.limit) {
            (Some(_), _) => Outcome::Solved,
            (None, Some(limit)) => Outcome::Stopped(limit),
            (None, None) => Outcome::Unsolvable,
        }
    }

    /// The actions of the best plan that was found; none if there is no plan.
    pub fn actions(&self) -> &[A] {
        &self.actions
    }

    /// The same actions, by value.
    pub fn into_actions(self) -> Vec<A> {
        self.actions
    }

    /// The cost of the best plan that was found.
    pub fn cost(&self) -> Option<C> {
        self.cost
    }

    /// Whether there is a plan and it is proven that none is cheaper.
    pub fn is_optimal(&self) -> bool {
        self.cost.is_some_and(|cost| cost <= self.lower_bound)
    }

    /// A cost that no plan goes below; [`Cost::INFINITY`] if the instance is unsolvable.
    pub fn lower_bound(&self) -> C {
        self.lower_bound
    }

    /// The limit that stopped the work, with or without a plan.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// The work done by all the searches behind this answer.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// A plan, which is optimal if `lower_bound` reaches `cost`.
    pub(super) fn solved(actions: Vec<A>, cost: C, lower_bound: C) -> Self {
        Self { actions, cost: Some(cost), ..Self::unsolvable() }.with_lower_bound(lower_bound)
    }

    /// It is proven that there is no plan.
    pub(super) fn unsolvable() -> Self {
        let stats = Stats::default();
        Self { actions: Vec::new(), cost: None, lower_bound: C::INFINITY, limit: None, stats }
    }

    /// `limit` was reached without a plan.
    pub(super) fn stopped(limit: Limit, lower_bound: C) -> Self {
        Self { limit: Some(limit), lower_bound, ..Self::unsolvable() }
    }

    pub(super) fn with_stats(self, stats: Stats) -> Self {
        Self { stats, ..self }
    }

    /// Notes the limit, if any, that cut the work short.
    pub(super) fn with_limit(self, limit: Option<Limit>) -> Self {
        Self { limit: limit.or(self.limit), ..self }
    }

    /// Replaces the lower bound by one that the caller has proven.
    pub(super) fn with_lower_bound(self, proven: C) -> Self {
        Self { lower_bound: self.cost.filter(|&cost| cost < proven).unwrap_or(proven), ..self }
    }

    /// Rewrites the plan as a whole, so that one action may become several.
    pub(super) fn map_actions<B>(self, rewrite: impl FnOnce(Vec<A>) -> Vec<B>) -> Answer<B, C> {
        let Self { actions, cost, lower_bound, limit, stats } = self;
        Answer { actions: rewrite(actions), cost, lower_bound, limit, stats }
    }

    /// Changes the unit of the cost and the bound. `convert` must keep their order.
    pub(super) fn map_cost<D: Cost>(self, convert: impl Fn(C) -> D) -> Answer<A, D> {
        let Self { actions, cost, lower_bound, limit, stats } = self;
        let lower_bound =
            if lower_bound < C::INFINITY { convert(lower_bound) } else { D::INFINITY };
        Answer { actions, cost: cost.map(convert), lower_bound, limit, stats }
    }
}

impl<S, A, C: Cost> From<Report<S, A, C>> for Answer<A, C> {
    fn from(report: Report<S, A, C>) -> Self {
        let (cost, lower_bound) = (report.cost(), report.lower_bound());
        let (limit, stats) = (report.limit(), report.stats());
        let actions = report.into_solution().map_or_else(Vec::new, |plan| plan.into_parts().1);
        Self { actions, cost, lower_bound, limit, stats }
    }
}
