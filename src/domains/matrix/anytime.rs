//! The default solver: a plan at once, better ones as it goes, and then the proof.
//!
//! It is a portfolio of bounded-cost searches. One that finds a plan lowers the upper bound, and a
//! complete one that finds none raises the lower bound. Nothing tells beforehand which search will
//! end soon, so they run in time slices until the bounds meet.

use std::collections::{HashMap, HashSet};

use super::{
    error::SolveError,
    estimate::Estimate,
    macro_actions::SuccessorModel,
    planner::{Answer, Planner, Subsearch, Verdict},
    rules::PlanCost,
    subproblem::{ANY_KILLS, Method},
};
use crate::{Cost, Limit, Problem};

/// What identifies a search.
type Task = (Method, SuccessorModel);

/// What a search is run for. Each role has a fixed share of the work, whichever search fills it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Role {
    /// To find the first plan by greedy search.
    FirstPlan(Estimate),
    /// To find any plan at all, where greedy search runs out of health.
    AnyPlan,
    /// To decide whether there is a plan.
    Solvability,
    /// To find a plan that is one death better than the best, or one kill if the deaths are proven.
    FindBetter,
    /// To prove that there is no such plan.
    RefuteBetter,
    /// The same, with kills made by the rules. Relaxed kills skip the health test, so they seldom
    /// give a proof when Neo is short of health.
    RefuteWithLegalKills,
    /// To refute the lower bound's deaths.
    RaiseDeaths,
    /// To refute the lower bound's kills.
    RaiseKills,
    /// To find a plan with this many deaths above the lower bound.
    LowerDeaths(u32),
    /// To find a plan with the best plan's deaths and fewer kills.
    LowerKills,
}

impl Role {
    /// The fewest expansions in a time slice. The first plan should not have to wait for any proof.
    fn shortest_slice(self) -> u64 {
        if matches!(self, Self::FirstPlan(_)) { 256 } else { 64 }
    }

    fn share(self) -> u64 {
        match self {
            Self::AnyPlan | Self::Solvability | Self::RefuteBetter => 12,
            Self::RefuteWithLegalKills | Self::FindBetter => 6,
            Self::RaiseDeaths => 4,
            Self::FirstPlan(_) | Self::RaiseKills | Self::LowerDeaths(_) | Self::LowerKills => 2,
        }
    }
}

#[inline]
pub(super) fn solve(
    planner: Planner<'_, '_>,
    on_plan: &mut dyn FnMut(&Answer),
) -> Result<Answer, SolveError> {
    let (work, inconclusive, refuted) = Default::default();
    let mut schedule = Schedule { planner, work, inconclusive, refuted };
    let mut paused: HashMap<Task, Subsearch<'_>> = HashMap::new();
    let mut limit = None;
    while limit.is_none() {
        let tasks = schedule.tasks();
        paused.retain(|task, _| tasks.iter().any(|(_, wanted)| wanted == task));
        let next = tasks.into_iter().min_by_key(|&(role, _)| schedule.share_used(role));
        let Some((role, task @ (method, model))) = next else { break };

        let mut search =
            paused.remove(&task).unwrap_or_else(|| schedule.planner.subsearch(method, model));
        let bytes_held = paused.values().map(|other| other.stats.peak_bytes).sum();
        // Slices grow with the search, so that the cost of switching stays small.
        let slice = role.shortest_slice().max(search.stats.expanded / 4);
        let work_before = schedule.total_work();
        let verdict = schedule.planner.resume(&mut search, slice, bytes_held)?;
        *schedule.work.entry(role).or_default() += schedule.total_work() - work_before + 1;

        let portfolio = &schedule.planner.portfolio;
        match verdict {
            Verdict::Plan(plan, cost) => {
                let answer = Answer::solved(plan, cost, portfolio.lower_bound());
                on_plan(&answer.with_stats(portfolio.budget().spent()));
            }
            Verdict::Refuted => _ = schedule.refuted.insert(method),
            Verdict::Inconclusive => _ = schedule.inconclusive.insert(task),
            Verdict::Paused(Limit::Expansions) => {
                limit = portfolio.budget().exhausted();
                paused.insert(task, search);
            }
            Verdict::Paused(reached) => limit = Some(reached),
        }
        schedule.raise_lower_bound(method);
    }
    drop(paused);
    schedule.planner.finish(limit)
}

/// What the searches have shown so far, from which follows which to run next.
struct Schedule<'s, 'a> {
    planner: Planner<'s, 'a>,
    work: HashMap<Role, u64>,
    inconclusive: HashSet<Task>,
    refuted: HashSet<Method>,
}

impl Schedule<'_, '_> {
    /// The searches that could narrow the gap between the bounds; none once they have met.
    fn tasks(&self) -> Vec<(Role, Task)> {
        let (grid, lower) = (self.planner.shared.grid, self.planner.portfolio.lower_bound());
        let any_kills = |deaths| Method::Bounded((deaths, ANY_KILLS));
        let mut tasks = Vec::new();
        let mut add = |role, task: Option<Task>| tasks.extend(task.map(|task| (role, task)));
        match self.planner.portfolio.cost() {
            upper if upper.unwrap_or(PlanCost::INFINITY) <= lower => {}
            // Until there is a plan its cost does not matter, so nobody need be rescued. Grids on
            // which that is hard are short of health, where relaxing kills proves little.
            None => {
                for estimate in [Estimate::Strain, Estimate::Workload] {
                    add(Role::FirstPlan(estimate), self.to_find(Method::Greedy(estimate)));
                }
                let any_plan = any_kills(grid.hostages.len() as u32);
                add(Role::AnyPlan, self.to_find(any_plan));
                add(Role::Solvability, self.to_decide_with_legal_kills(any_plan));
            }
            Some(upper) => {
                let fewer_kills = Method::Bounded((upper.0, upper.1.saturating_sub(1)));
                let next_better =
                    if lower.0 < upper.0 { any_kills(upper.0 - 1) } else { fewer_kills };
                if lower.0 < upper.0 {
                    add(Role::RaiseDeaths, self.to_decide(any_kills(lower.0)));
                    for deaths in lower.0..(upper.0 - 1).min(lower.0 + 3) {
                        add(Role::LowerDeaths(deaths - lower.0), self.to_find(any_kills(deaths)));
                    }
                    add(Role::LowerKills, self.to_find(fewer_kills).filter(|_| upper.1 > 0));
                } else {
                    let halfway = Method::Bounded((lower.0, lower.1.midpoint(upper.1)));
                    add(Role::LowerKills, self.to_find(halfway));
                }
                // A kill action hits at most four agents, so a higher bound would prune nothing.
                if lower.1 <= 4 * grid.start().kill_actions_left() {
                    add(Role::RaiseKills, self.to_decide(Method::Bounded(lower)));
                }
                add(Role::FindBetter, self.to_find(next_better));
                add(Role::RefuteBetter, self.to_decide(next_better));
                add(Role::RefuteWithLegalKills, self.to_decide_with_legal_kills(next_better));
            }
        }
        tasks
    }

    /// The search that is quickest to find a plan, unless it has been tried.
    fn to_find(&self, method: Method) -> Option<Task> {
        self.first_untried(method, &[SuccessorModel::LazyKills])
    }

    /// The quickest search that has not been tried and may prove that there is no plan.
    fn to_decide(&self, method: Method) -> Option<Task> {
        let counts_kills = !matches!(method, Method::Bounded((_, ANY_KILLS)));
        self.first_untried(method, &[SuccessorModel::RelaxedLazyKills { counts_kills }])
            .or_else(|| self.to_decide_with_legal_kills(method))
    }

    fn to_decide_with_legal_kills(&self, method: Method) -> Option<Task> {
        self.first_untried(method, &SuccessorModel::FALLBACKS)
    }

    fn first_untried(&self, method: Method, models: &[SuccessorModel]) -> Option<Task> {
        let allowed = models.iter().filter(|&&model| self.planner.shared.allows(model));
        let mut tasks = allowed.map(|&model| (method, model));
        tasks.find(|task| !self.inconclusive.contains(task) && !self.refuted.contains(&method))
    }

    /// Draws the conclusions from the time slice that `method` has just had.
    fn raise_lower_bound(&mut self, method: Method) {
        if self.refuted.contains(&method)
            && let Some(bound) = self.bound_if_refuted(method)
        {
            self.planner.portfolio.raise_lower_bound(bound);
        }
    }

    /// The lower bound that follows, if any does yet, when `method` has no plan to find.
    fn bound_if_refuted(&self, method: Method) -> Option<PlanCost> {
        let hostages = self.planner.shared.grid.hostages.len() as u32;
        match method {
            Method::Bounded((deaths, ANY_KILLS)) if deaths < hostages => Some((deaths + 1, 0)),
            // A plan with fewer deaths and more kills may exist until those deaths are refuted.
            Method::Bounded((deaths, kills)) if kills != ANY_KILLS => {
                (deaths == self.planner.portfolio.lower_bound().0).then_some((deaths, kills + 1))
            }
            // Every other search would have accepted any plan, so there is none.
            _ => Some(PlanCost::INFINITY),
        }
    }

    fn share_used(&self, role: Role) -> u64 {
        self.work.get(&role).map_or(0, |work| work / role.share())
    }

    /// A measure of the time spent that is the same on every run.
    fn total_work(&self) -> u64 {
        let generated = self.planner.portfolio.budget().spent().generated;
        generated + self.planner.shared.bounds.borrow().work()
    }
}
