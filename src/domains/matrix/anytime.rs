//! The default solver: a plan at once, better ones as it goes, and then the proof.
//!
//! It asks questions, each a search under a cost bound. A plan lowers the upper bound, and a search
//! that runs dry raises the lower one. Nobody knows which question is the easy one, so they take
//! turns.

use std::collections::{HashMap, HashSet};

use super::{
    Action, Estimate, SolveError, Toll,
    errands::Gait,
    planner::{ANY_KILLS, Attempt, Finding, Method, Planner},
};
use crate::{Cost, Limit, Problem, domains::Answer};

type Question = (Method, Gait);

/// Why a question is asked. The work is shared out among these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Purpose {
    FirstPlan(Estimate),
    /// To find any plan at all, where greedy search runs out of health.
    AnyPlan,
    /// To settle whether there is one.
    Solvability,
    /// To settle the one question that stands between the best plan and its proof.
    Decide,
    /// To settle it without the relaxation, which is too loose where Neo's health is short.
    DecideExactly,
    /// To find a plan that answers that question.
    Improve,
    RaiseDeaths,
    RaiseKills,
    /// To find a plan with this many deaths above the lower bound.
    LowerDeaths(u32),
    LowerKills,
}

impl Purpose {
    /// The fewest expansions in a turn. The first plan should not have to wait for any proof.
    fn shortest_turn(self) -> u64 {
        if matches!(self, Self::FirstPlan(_)) { 256 } else { 64 }
    }

    fn share(self) -> u64 {
        match self {
            Self::AnyPlan | Self::Solvability | Self::Decide => 12,
            Self::DecideExactly | Self::Improve => 6,
            Self::RaiseDeaths => 4,
            Self::FirstPlan(_) | Self::RaiseKills | Self::LowerDeaths(_) | Self::LowerKills => 2,
        }
    }
}

struct Inquiry<'p, 'a> {
    planner: &'p Planner<'a>,
    lower: Toll,
    upper: Toll,
    open: HashMap<Question, Attempt<'p>>,
    work: HashMap<Purpose, u64>,
    inconclusive: HashSet<Question>,
    refuted: HashSet<Method>,
}

pub(super) fn solve(
    planner: &Planner<'_>,
    on_plan: &mut dyn FnMut(&Answer<Action, Toll>),
) -> Result<Answer<Action, Toll>, SolveError> {
    let mut inquiry = Inquiry::new(planner);
    let (mut best, mut limit) = (None, None);
    while limit.is_none()
        && let Some((purpose, question)) = inquiry.next_question()
    {
        match inquiry.ask(purpose, question)? {
            Finding::Plan(plan, toll) => {
                on_plan(
                    &Answer::solved(plan.clone(), toll, inquiry.lower).with_stats(planner.stats()),
                );
                best = Some(plan);
            }
            Finding::Stopped(Limit::Expansions) => limit = planner.exhausted(),
            Finding::Stopped(reached) => limit = Some(reached),
            Finding::Nothing | Finding::Inconclusive => {}
        }
    }
    let lower = inquiry.lower;
    drop(inquiry);
    let answer = match (best, limit) {
        (Some(plan), _) => planner.finish(plan, lower)?.with_limit(limit),
        (None, Some(limit)) => Answer::stopped(limit, lower),
        (None, None) => Answer::unsolvable(),
    };
    Ok(answer.with_stats(planner.stats()))
}

impl<'p, 'a> Inquiry<'p, 'a> {
    fn new(planner: &'p Planner<'a>) -> Self {
        let (open, work, inconclusive, refuted) = Default::default();
        Self {
            planner,
            lower: Toll::ZERO,
            upper: Toll::INFINITY,
            open,
            work,
            inconclusive,
            refuted,
        }
    }

    fn hostages(&self) -> u32 {
        self.planner.grid.hostages.len() as u32
    }

    /// Whether the best plan can be had with a kill less.
    fn fewer_kills(&self) -> Option<Method> {
        let (deaths, kills) = Some(self.upper).filter(|&upper| upper < Toll::INFINITY)?;
        Some(Method::Within((deaths, kills.checked_sub(1)?)))
    }

    /// The question that is furthest behind its share, unless the bounds have met.
    fn next_question(&mut self) -> Option<(Purpose, Question)> {
        let questions = if self.lower < self.upper { self.questions() } else { Vec::new() };
        self.open.retain(|open, _| questions.iter().any(|(_, question)| question == open));
        let work =
            |purpose: Purpose| self.work.get(&purpose).map_or(0, |work| work / purpose.share());
        questions.into_iter().min_by_key(|&(purpose, _)| work(purpose))
    }

    /// What is worth asking between the bounds.
    fn questions(&self) -> Vec<(Purpose, Question)> {
        let (lower, upper) = (self.lower, self.upper);
        let any_kills = |deaths| Method::Within((deaths, ANY_KILLS));
        let mut questions = Vec::new();
        let mut add =
            |purpose, question: Option<_>| questions.extend(question.map(|it| (purpose, it)));
        // Until there is a plan its cost does not matter, so nobody need be rescued. Such grids are
        // short of health, where putting kills off proves little.
        if upper == Toll::INFINITY {
            for estimate in [Estimate::Strain, Estimate::Workload] {
                add(Purpose::FirstPlan(estimate), self.to_seek(Method::Greedy(estimate)));
            }
            add(Purpose::AnyPlan, self.to_seek(any_kills(self.hostages())));
            add(Purpose::Solvability, self.to_settle_exactly(any_kills(self.hostages())));
            return questions;
        }
        let decisive = if lower.0 < upper.0 {
            let one_less = upper.0 - 1;
            add(Purpose::RaiseDeaths, self.to_settle(any_kills(lower.0)));
            for deaths in lower.0..one_less.min(lower.0 + 3) {
                add(Purpose::LowerDeaths(deaths - lower.0), self.to_seek(any_kills(deaths)));
            }
            add(Purpose::LowerKills, self.fewer_kills().and_then(|it| self.to_seek(it)));
            Some(any_kills(one_less))
        } else {
            let halfway = Method::Within((lower.0, lower.1.midpoint(upper.1)));
            add(Purpose::LowerKills, self.to_seek(halfway));
            self.fewer_kills()
        };
        // No plan has more kills than four an action.
        if lower.1 <= 4 * self.planner.grid.start().stamina() {
            add(Purpose::RaiseKills, self.to_settle(Method::Within(lower)));
        }
        add(Purpose::Improve, decisive.and_then(|it| self.to_seek(it)));
        add(Purpose::Decide, decisive.and_then(|it| self.to_settle(it)));
        add(Purpose::DecideExactly, decisive.and_then(|it| self.to_settle_exactly(it)));
        questions
    }

    /// The quickest way that is left to find a plan.
    fn to_seek(&self, method: Method) -> Option<Question> {
        Some((method, Gait::Hasty)).filter(|question| self.is_unanswered(question))
    }

    /// The quickest way that is left to decide the matter.
    fn to_settle(&self, method: Method) -> Option<Question> {
        let counts_kills = !matches!(method, Method::Within((_, ANY_KILLS)));
        let relaxed = Some((method, Gait::Deferring { counts_kills }));
        relaxed.filter(|it| self.is_unanswered(it)).or_else(|| self.to_settle_exactly(method))
    }

    /// The last of these gaits always decides it.
    fn to_settle_exactly(&self, method: Method) -> Option<Question> {
        Gait::EXACT.map(|gait| (method, gait)).into_iter().find(|it| self.is_unanswered(it))
    }

    fn is_unanswered(&self, question: &Question) -> bool {
        !self.inconclusive.contains(question) && !self.refuted.contains(&question.0)
    }

    /// Gives `question` a turn.
    fn ask(&mut self, purpose: Purpose, question: Question) -> Result<Finding, SolveError> {
        let (planner, (method, gait)) = (self.planner, question);
        let mut attempt =
            self.open.remove(&question).unwrap_or_else(|| planner.begin(method, gait));
        let bytes_held = self.open.values().map(|other| other.stats.peak_bytes).sum();
        let (turn, before) =
            (purpose.shortest_turn().max(attempt.stats.expanded / 4), planner.work());
        let finding = planner.pursue(&mut attempt, turn, bytes_held)?;
        *self.work.entry(purpose).or_default() += planner.work() - before + 1;
        match finding {
            Finding::Plan(_, toll) => self.upper = toll,
            Finding::Nothing => self.refute(method),
            Finding::Inconclusive => _ = self.inconclusive.insert(question),
            Finding::Stopped(_) => _ = self.open.insert(question, attempt),
        }
        if self.lower.0 == self.upper.0
            && self.fewer_kills().is_some_and(|it| self.refuted.contains(&it))
        {
            self.lower = self.upper;
        }
        Ok(finding)
    }

    fn refute(&mut self, method: Method) {
        self.refuted.insert(method);
        self.lower = match method {
            Method::Within((deaths, ANY_KILLS)) if deaths < self.hostages() => (deaths + 1, 0),
            Method::Within((deaths, kills)) if kills != ANY_KILLS && deaths == self.lower.0 => {
                (deaths, kills + 1)
            }
            Method::Within((_, kills)) if kills != ANY_KILLS => self.lower,
            _ => Toll::INFINITY,
        };
    }
}
