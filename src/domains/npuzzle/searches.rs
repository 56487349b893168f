//! The engine's searches, set up for a puzzle.

use std::time::Duration;

use super::{
    Answer, Direction, LinearConflict, Manhattan, Method, Misplaced, Puzzle, State, Tables,
    guide::{Guided, MOVE, Score},
    ledger::{Ledger, within},
};
use crate::{
    Heuristic, Limit, Limits, Problem, Search, SearchError, Stats, anytime_beam,
    heuristic::{self, Incremental},
    idastar,
    search::{Algorithm, Strategy},
};

/// An [`Estimate`](super::Estimate) that is ready to use.
#[derive(Clone, Copy)]
pub(super) enum Ready<'a> {
    Misplaced,
    Manhattan,
    LinearConflict,
    Tables(&'a Tables),
}

/// A search that goes on where it stopped each time it is called.
type Resumable<'a> = Box<dyn FnMut(Limits) -> Result<Answer, SearchError> + 'a>;

fn resumable<'a, P, A>(search: Search<&'a P, A>) -> Resumable<'a>
where
    P: Problem<Action = Direction, Cost = u32>,
    A: Algorithm<P> + 'a,
{
    let mut slot = Some(search);
    Box::new(move |limits| {
        let search = slot.take().expect("every call puts the search back");
        Ok(slot.insert(search.limits(limits)).run()?.into())
    })
}

pub(super) fn run<const WORDS: usize>(
    method: Method,
    puzzle: &Puzzle<WORDS>,
    estimate: Ready<'_>,
    limits: Limits,
) -> Result<Answer, SearchError> {
    if method == Strategy::IdaStar.into() {
        return deepening(puzzle, estimate, false)(limits);
    }
    let heuristic: &dyn Heuristic<Puzzle<WORDS>> = match estimate {
        Ready::Misplaced => &Misplaced,
        Ready::Manhattan => &Manhattan,
        Ready::LinearConflict => &LinearConflict,
        Ready::Tables(tables) => tables,
    };
    let start = puzzle.start();
    let from_start = heuristic::from_fn(|state: &State<WORDS>| {
        let tiles = 1..puzzle.grid.cell_count();
        tiles.map(|tile| puzzle.grid.distance(start.cell(tile), state.cell(tile))).sum::<u32>()
    });
    Ok(method.run(puzzle, heuristic, from_start, limits)?.into())
}

/// IDA* in place. The two weak heuristics are there for comparison, and get no threads.
pub(super) fn deepening<'a, const WORDS: usize>(
    puzzle: &'a Puzzle<WORDS>,
    estimate: Ready<'a>,
    parallel: bool,
) -> Resumable<'a> {
    match estimate {
        Ready::Misplaced => resumable(idastar(puzzle, Misplaced).in_place()),
        Ready::Manhattan => resumable(idastar(puzzle, Manhattan).in_place()),
        Ready::LinearConflict => deepening_with(puzzle, LinearConflict, parallel),
        Ready::Tables(tables) => deepening_with(puzzle, tables, parallel),
    }
}

#[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
fn deepening_with<'a, const WORDS: usize>(
    puzzle: &'a Puzzle<WORDS>,
    heuristic: impl Incremental<Puzzle<WORDS>, Memo: Send> + Sync + 'a,
    parallel: bool,
) -> Resumable<'a> {
    let search = idastar(puzzle, heuristic).in_place();
    #[cfg(feature = "parallel")]
    if parallel {
        return resumable(search.parallel());
    }
    resumable(search)
}

/// Narrower beams seldom find a plan at all.
const FIRST_WIDTH: usize = 100;

/// Ever wider beams, for plans of fewer than `moves` moves.
#[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
fn widening<'a, const WORDS: usize>(
    guided: &'a Guided<'a, WORDS>,
    moves: u32,
    parallel: bool,
) -> Resumable<'a> {
    let search = anytime_beam(guided, Score, FIRST_WIDTH)
        .max_cost(moves.saturating_sub(1).saturating_mul(MOVE));
    #[cfg(feature = "parallel")]
    if parallel {
        return resumable(search.parallel());
    }
    resumable(search)
}

/// A round of [`squeeze`] is ten slices, each a hundredth of the time but no longer than this.
const LONGEST_SLICE: Duration = Duration::from_millis(100);
/// With a gap this small, the proof needs at most two more passes.
const WITHIN_REACH: u32 = 4;

/// Closes in on the optimum from both sides: IDA* raises the bound and beams shorten the plan, in
/// turns. Most of the time goes to the beams, unless a proof is `needed` or within reach.
pub(super) fn squeeze<const WORDS: usize>(
    puzzle: &Puzzle<WORDS>,
    estimate: Ready<'_>,
    ledger: &mut Ledger,
    needed: bool,
    parallel: bool,
) -> Result<(), SearchError> {
    let tables = if let Ready::Tables(tables) = estimate { Some(tables) } else { None };
    let guided = Guided { puzzle, tables };
    let mut beams = Some(widening(&guided, ledger.cost().unwrap_or(u32::MAX), parallel));
    let mut proof = deepening(puzzle, estimate, parallel);
    let (mut beam_stats, mut proof_stats) = (Stats::default(), Stats::default());
    let slice = ledger.left().time().map_or(LONGEST_SLICE, |time| LONGEST_SLICE.min(time / 100));

    while !ledger.is_closed() {
        let proving = needed || ledger.gap().is_some_and(|gap| gap <= WITHIN_REACH);
        let proof_slices = if proving { 9 } else { 1 };
        let answer = proof(within(ledger.left(), slice * proof_slices))?;
        let stuck = answer.limit() == Some(Limit::Memory);
        ledger.record(answer.clone(), std::mem::replace(&mut proof_stats, answer.stats()));
        if stuck || ledger.is_closed() {
            break;
        }
        if let Some(widen) = &mut beams {
            let answer = widen(within(ledger.left(), slice * (10 - proof_slices)))?;
            let earlier = std::mem::replace(&mut beam_stats, answer.stats());
            if answer.limit() != Some(Limit::Time) {
                beams = None;
            }
            // The beams leave moves out, so only IDA* is trusted with the bound.
            ledger.record(answer.map_cost(|cost| cost / MOVE).with_lower_bound(0), earlier);
        }
    }
    Ok(())
}
