//! A plan for any solvable board in a few milliseconds, found the way people find one.
//!
//! The last row and the last column are put in place two tiles at a time and never touched again,
//! which leaves a smaller board. Each stage is a small search that sees only those two tiles.

use super::{Answer, Puzzle, Slide, grid::Grid};
use crate::{Limit, Limits, Problem, SearchError, Stats, astar, heuristic, problem::InPlace};

/// The cells of the blank and of a stage's tiles, which are three in the last stage.
type Places = [u8; 4];
const UNUSED: u8 = u8::MAX;

/// The answer has no lower bound. Only a limit on expansions can leave it without a plan.
pub(super) fn plan<const WORDS: usize>(
    puzzle: &Puzzle<WORDS>,
    expansions: Option<u64>,
) -> Result<Answer, SearchError> {
    let (mut state, mut locked) = (puzzle.start(), 0);
    let (mut slides, mut stats) = (Vec::<Slide>::new(), Stats::default());
    for tiles in stages(puzzle.grid.side) {
        let mut start = [UNUSED; 4];
        start.iter_mut().zip([0].iter().chain(&tiles)).for_each(|(at, &t)| *at = state.cell(t));
        let stage = Stage { grid: &puzzle.grid, tiles: &tiles, locked, start };
        let left = expansions.map(|limit| limit.saturating_sub(stats.expanded));
        let limits = left.into_iter().fold(Limits::new(), Limits::max_expansions);
        let guess = heuristic::from_fn(|places: &Places| stage.guess(places));
        let report = astar(&stage, guess).limits(limits).run()?;
        stats = stats.then(report.stats());
        let Some(solution) = report.solution() else {
            let limit = report.limit().unwrap_or(Limit::Expansions);
            return Ok(Answer::stopped(limit, 0).with_stats(stats));
        };
        for &from in solution.actions() {
            let slide = Slide { tile: state.tile(from), from, to: state.blank() };
            puzzle.apply(&mut state, slide);
            // A stage may begin by taking back the last moves of the one before.
            if slides.pop_if(|last| last.tile == slide.tile).is_none() {
                slides.push(slide);
            }
        }
        locked = tiles.iter().fold(locked, |locked, tile| locked | 1 << tile);
    }
    let moves = slides.iter().map(|&slide| puzzle.direction(slide)).collect();
    Ok(Answer::solved(moves, slides.len() as u32, 0).with_stats(stats))
}

/// The last two tiles of a line always go together: the very last could not get in alone.
fn stages(side: u8) -> Vec<Vec<u8>> {
    let mut stages = Vec::new();
    for last in (2..side).rev() {
        let row: Vec<_> = (0..=last).map(|column| last * side + column).collect();
        let column: Vec<_> = (0..last).map(|row| row * side + last).collect();
        stages.extend(row.chunks(2).rev().chain(column.chunks(2).rev()).map(<[u8]>::to_vec));
    }
    stages.push(vec![1, side, side + 1]);
    stages
}

/// Bring `tiles` home without entering the `locked` cells. An action is the blank's next cell.
struct Stage<'a> {
    grid: &'a Grid,
    tiles: &'a [u8],
    locked: u64,
    start: Places,
}

impl Stage<'_> {
    /// Not a bound: the blank must reach a tile, and then takes about four moves for each step.
    fn guess(&self, [blank, cells @ ..]: &Places) -> u32 {
        let astray = cells.iter().zip(self.tiles).filter(|(cell, home)| cell != home);
        let approach = astray.clone().map(|(&cell, _)| self.grid.distance(*blank, cell)).min();
        let steps: u32 = astray.map(|(&cell, &home)| self.grid.distance(cell, home)).sum();
        approach.unwrap_or(0) + 4 * steps
    }
}

impl Problem for Stage<'_> {
    type State = Places;
    type Action = u8;
    type Cost = u32;

    fn start(&self) -> Places {
        self.start
    }

    fn is_goal(&self, places: &Places) -> bool {
        places[1..].starts_with(self.tiles)
    }

    fn successors(&self, places: &Places, mut visit: impl FnMut(u8, Places, u32)) {
        let blank = places[0];
        for &cell in self.grid.neighbours(blank).iter().filter(|&cell| self.locked >> cell & 1 == 0)
        {
            let mut next = places.map(|place| if place == cell { blank } else { place });
            next[0] = cell;
            visit(cell, next, 1);
        }
    }
}
