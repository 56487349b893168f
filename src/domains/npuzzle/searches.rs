//! The engine's searches, set up for a puzzle. Each is compiled for several state sizes, and gets
//! the smallest that holds the board.

use super::{
    AnyPuzzle, Direction, Method, Portfolio, Puzzle, State, Tables,
    beam::{BeamPuzzle, Score},
    heuristics::TableFree,
    subgoals,
};
use crate::{
    Heuristic, Limit, Limits, Problem, Search, SearchError, anytime_beam,
    domains::drawing::Drawing,
    heuristic::{self, Incremental},
    idastar,
    search::{Algorithm, Strategy},
};

/// The first width of the beam search. Narrower beams seldom find a plan at all.
const FIRST_WIDTH: usize = 100;

/// The limit that stopped a search, if one did.
pub(super) type Stopped = Result<Option<Limit>, SearchError>;

/// Runs a search within the given limits and those of the portfolio, which takes in the result.
pub(super) type Runner<'a> = Box<dyn FnMut(&mut Portfolio, &Limits) -> Stopped + 'a>;

/// An [`Estimate`](super::Estimate) that is ready to use.
#[derive(Clone, Copy)]
pub(super) enum Prepared<'a> {
    TableFree(TableFree),
    Tables(&'a Tables),
}

/// One run of a method.
pub(super) struct Job<'a> {
    pub method: Method,
    pub estimate: Prepared<'a>,
    pub limits: Limits,
    pub parallel: bool,
    pub drawing: &'a mut Drawing,
}

/// Runs any method. The portfolio takes in the result, and the limit that stopped it is returned.
#[inline]
pub(super) fn method(puzzle: &AnyPuzzle, job: Job<'_>, portfolio: &mut Portfolio) -> Stopped {
    match puzzle.grid.side {
        ..=4 => sized_method(&puzzle.resized::<1>(), job, portfolio),
        5 | 6 => sized_method(&puzzle.resized::<4>(), job, portfolio),
        7 | 8 => sized_method(&puzzle.resized::<7>(), job, portfolio),
        _ => sized_method(puzzle, job, portfolio),
    }
}

#[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
fn sized_method<const WORDS: usize>(
    puzzle: &Puzzle<WORDS>,
    Job { method, estimate, limits, parallel, drawing }: Job<'_>,
    portfolio: &mut Portfolio,
) -> Stopped {
    let to_goal: &(dyn Heuristic<Puzzle<WORDS>> + Sync) = match &estimate {
        Prepared::TableFree(heuristic) => heuristic,
        Prepared::Tables(tables) => tables,
    };
    #[cfg(feature = "parallel")]
    if let Method::Plain(strategy @ (Strategy::AStar | Strategy::Ucs)) = method
        && const { WORDS <= 4 }
        && parallel
        && !drawing.is_wanted()
    {
        let to_goal = if strategy.is_informed() { to_goal } else { &heuristic::Zero };
        return Ok(portfolio.record(crate::astar(puzzle, to_goal).parallel().limits(limits).run()?));
    }
    let (grid, start) = (&puzzle.grid, puzzle.start());
    let from_start = heuristic::from_fn(|state: &State<WORDS>| {
        grid.tiles().map(|tile| grid.distance(start.cell(tile), state.cell(tile))).sum::<u32>()
    });
    let label = |state: &State<WORDS>| {
        method.label(format_args!("{:#}", puzzle.board(state)), || to_goal.estimate(puzzle, state))
    };
    let report = drawing.record(label, |observer| match method {
        // IDA* comes here only to be drawn, and must match `ida`, which has no transposition table.
        Method::Plain(Strategy::IdaStar) => {
            idastar(puzzle, to_goal).limits(limits).observer(observer).run()
        }
        _ => method.run(puzzle, to_goal, from_start, limits, observer),
    })?;
    Ok(portfolio.record(report))
}

/// IDA* in place. Each call of the runner resumes it.
#[inline]
pub(super) fn ida<'a>(puzzle: &AnyPuzzle, estimate: Prepared<'a>, parallel: bool) -> Runner<'a> {
    match (puzzle.grid.side, estimate) {
        (..=4, Prepared::Tables(tables)) => sized_ida(puzzle.resized::<1>(), tables, parallel),
        (_, Prepared::Tables(tables)) => sized_ida(puzzle.resized::<4>(), tables, parallel),
        (..=4, Prepared::TableFree(h)) => sized_ida(puzzle.resized::<1>(), h, parallel),
        (5 | 6, Prepared::TableFree(h)) => sized_ida(puzzle.resized::<4>(), h, parallel),
        (7 | 8, Prepared::TableFree(h)) => sized_ida(puzzle.resized::<7>(), h, parallel),
        (_, Prepared::TableFree(h)) => sized_ida(puzzle.clone(), h, parallel),
    }
}

#[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
fn sized_ida<'a, const WORDS: usize>(
    puzzle: Puzzle<WORDS>,
    heuristic: impl Incremental<Puzzle<WORDS>, Memo: Send> + Sync + 'a,
    parallel: bool,
) -> Runner<'a> {
    let mut search = idastar(Box::new(puzzle), heuristic).in_place();
    #[cfg(feature = "parallel")]
    if parallel {
        let mut search = search.parallel();
        return Box::new(move |portfolio, turn| portfolio.run(&mut search, turn));
    }
    Box::new(move |portfolio, turn| portfolio.run(&mut search, turn))
}

/// Anytime beam search for plans of fewer than `moves` moves. Each call of the runner resumes it.
#[inline]
pub(super) fn beam<'a>(
    puzzle: &AnyPuzzle,
    tables: Option<&'a Tables>,
    moves: u32,
    parallel: bool,
) -> Runner<'a> {
    match puzzle.grid.side {
        ..=6 => sized_beam(BeamPuzzle { puzzle: puzzle.resized::<4>(), tables }, moves, parallel),
        7 | 8 => sized_beam(BeamPuzzle { puzzle: puzzle.resized::<7>(), tables }, moves, parallel),
        _ => sized_beam(BeamPuzzle { puzzle: puzzle.clone(), tables }, moves, parallel),
    }
}

#[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
fn sized_beam<const WORDS: usize>(
    problem: BeamPuzzle<'_, WORDS>,
    moves: u32,
    parallel: bool,
) -> Runner<'_> {
    let (move_cost, puzzle) = (problem.move_cost(), problem.puzzle.resized());
    let search = anytime_beam(Box::new(problem), Score, FIRST_WIDTH)
        .max_cost(moves.saturating_sub(1).saturating_mul(move_cost));
    #[cfg(feature = "parallel")]
    if parallel {
        return plans_only(search.parallel(), puzzle);
    }
    plans_only(search, puzzle)
}

/// The beam's problem leaves moves out and has other costs, so its lower bound is not used.
fn plans_only<'a, P, A>(mut search: Search<Box<P>, A>, puzzle: AnyPuzzle) -> Runner<'a>
where
    P: Problem<Action = Direction, Cost = u32> + 'a,
    A: Algorithm<P> + 'a,
{
    Box::new(move |portfolio, turn| {
        let report = portfolio.budget_mut().run(&mut search, turn)?;
        if let Some(plan) = report.solution() {
            portfolio.offer(plan.actions().to_vec(), plan.actions().len() as u32);
        } else if let Some(partial) = report.partial().filter(|_| !portfolio.is_done()) {
            // On a large board a beam seldom finishes, but it brings most tiles near their homes.
            subgoals::plan(&puzzle, partial.actions(), portfolio)?;
        }
        Ok(report.limit())
    })
}
