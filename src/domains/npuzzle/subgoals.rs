//! A first plan for any solvable board, by a sequence of subgoals.
//!
//! The last row and the last column are put in place two tiles at a time and never touched again,
//! which leaves a smaller board. Each subgoal is a small search that sees only those two tiles.

use super::{AnyPuzzle, Slide, grid::Grid, searches::Portfolio};
use crate::{
    Problem, SearchError, astar, heuristic,
    problem::{self, InPlace},
};

/// The cells of the blank and of a subgoal's tiles, which are three in the last subgoal.
type Places = [u8; 4];
const UNUSED: u8 = u8::MAX;

/// Offers a plan to `portfolio`. Of its limits, only that on expansions can prevent this.
#[inline]
pub(super) fn plan(puzzle: &AnyPuzzle, portfolio: &mut Portfolio) -> Result<(), SearchError> {
    let (grid, mut state) = (&puzzle.grid, puzzle.start());
    let (mut slides, mut locked) = (Vec::<Slide>::new(), vec![false; grid.cell_count()]);
    for tiles in subgoals(grid.side) {
        let mut start = [UNUSED; 4];
        start.iter_mut().zip([0].iter().chain(&tiles)).for_each(|(at, &t)| *at = state.cell(t));
        let successors = |&places: &Places| {
            let cells = grid.neighbours(places[0]).iter();
            let free = cells.filter(|&&cell| !locked[usize::from(cell)]);
            free.map(move |&cell| (cell, move_blank(places, cell), 1))
        };
        let subgoal = problem::from_fn(start, successors, |places| places[1..].starts_with(&tiles));
        let estimate = heuristic::from_fn(|places: &Places| estimate(grid, &tiles, places));
        let expansions = portfolio.budget().left().expansions().unwrap_or(u64::MAX);
        let report = astar(&subgoal, estimate).max_expansions(expansions).run()?;
        portfolio.budget_mut().spend(report.stats());
        let Some(solution) = report.solution() else { return Ok(()) };
        for &from in solution.actions() {
            let slide = Slide { tile: state.tile(from), from, to: state.blank() };
            puzzle.apply(&mut state, slide);
            // A subgoal's plan may begin by taking back the last moves of the one before.
            if slides.pop_if(|last| last.tile == slide.tile).is_none() {
                slides.push(slide);
            }
        }
        tiles.iter().for_each(|&tile| locked[usize::from(tile)] = true);
    }
    let moves = slides.iter().map(|&slide| puzzle.direction(slide)).collect();
    portfolio.offer(moves, slides.len() as u32);
    Ok(())
}

/// The last two tiles of a line always go together: the very last could not get in alone.
fn subgoals(side: u8) -> Vec<Vec<u8>> {
    let mut subgoals = Vec::new();
    for last in (2..side).rev() {
        let row: Vec<_> = (0..=last).map(|column| last * side + column).collect();
        let column: Vec<_> = (0..last).map(|row| row * side + last).collect();
        subgoals.extend(row.chunks(2).rev().chain(column.chunks(2).rev()).map(<[u8]>::to_vec));
    }
    subgoals.push(vec![1, side, side + 1]);
    subgoals
}

fn move_blank(places: Places, cell: u8) -> Places {
    let mut next = places.map(|place| if place == cell { places[0] } else { place });
    next[0] = cell;
    next
}

/// An inadmissible estimate: the blank must reach a tile, and then takes about four moves for each
/// step of that tile.
fn estimate(grid: &Grid, tiles: &[u8], [blank, cells @ ..]: &Places) -> u32 {
    let misplaced = cells.iter().zip(tiles).filter(|(cell, home)| cell != home);
    let approach = misplaced.clone().map(|(&cell, _)| grid.distance(*blank, cell)).min();
    let steps: u32 = misplaced.map(|(&cell, &home)| grid.distance(cell, home)).sum();
    approach.unwrap_or(0) + 4 * steps
}
