//! A first plan for any solvable board, by a sequence of subgoals.
//!
//! The last row and the last column are put in place two tiles at a time and never touched again,
//! which leaves a smaller board. Each subgoal is a small search that sees only those two tiles.

use super::{AnyPuzzle, Direction, Portfolio, Slide, grid::Grid};
use crate::{
    Problem, SearchError, astar, heuristic,
    problem::{self, InPlace},
};

type AnyState = <AnyPuzzle as Problem>::State;
/// The cells of the blank and of a subgoal's tiles. A subgoal of fewer than three repeats its last.
type Places = [u8; 4];

/// Offers `portfolio` a plan that begins with `prefix`. Of its limits, only that on expansions can
/// prevent this.
#[inline]
pub(super) fn plan(
    puzzle: &AnyPuzzle,
    prefix: &[Direction],
    portfolio: &mut Portfolio,
) -> Result<(), SearchError> {
    let (grid, mut state) = (&puzzle.grid, puzzle.start());
    let (target, ending) = with_blank_first(puzzle);
    let (mut slides, mut locked) = (Vec::new(), vec![false; grid.cell_count()]);
    for &direction in prefix {
        let to = state.cell(grid.blank);
        let is_meant =
            |&&from: &&u8| puzzle.direction(puzzle.slide_into(&state, from)) == direction;
        let cell = grid.neighbours(to).iter().find(is_meant).copied();
        extend(puzzle, &mut state, &mut slides, cell.as_slice());
    }
    for homes in subgoals(grid.side) {
        let tile = |index: usize| target.tile(homes[index.min(homes.len() - 1)]);
        let start = [grid.blank, tile(0), tile(1), tile(2)].map(|tile| state.cell(tile));
        let successors = |&places: &Places| {
            let cells = grid.neighbours(places[0]).iter();
            let free = cells.filter(|&&cell| !locked[usize::from(cell)]);
            free.map(move |&cell| (cell, move_blank(places, cell), 1))
        };
        let subgoal = problem::from_fn(start, successors, |places| places[1..].starts_with(&homes));
        let estimate = heuristic::from_fn(|places: &Places| estimate(grid, &homes, places));
        let expansions = portfolio.budget().left().expansions().unwrap_or(u64::MAX);
        let report = astar(&subgoal, estimate).max_expansions(expansions).run()?;
        portfolio.budget_mut().spend(report.stats());
        let Some(solution) = report.solution() else { return Ok(()) };
        extend(puzzle, &mut state, &mut slides, solution.actions());
        homes.iter().for_each(|&home| locked[usize::from(home)] = true);
    }
    extend(puzzle, &mut state, &mut slides, &ending);
    let moves = slides.iter().map(|&slide| puzzle.direction(slide)).collect();
    portfolio.offer(moves, slides.len() as u32);
    Ok(())
}

/// The goal after its blank has gone to the first cell, where the subgoals leave it, and the cells
/// through which the blank goes back.
fn with_blank_first(puzzle: &AnyPuzzle) -> (AnyState, Vec<u8>) {
    let (mut state, mut blank, mut way_back) = (puzzle.goal, puzzle.grid.blank, Vec::new());
    while blank > 0 {
        way_back.insert(0, blank);
        blank = blank.checked_sub(puzzle.grid.side).unwrap_or(blank - 1);
        let slide = puzzle.slide_into(&state, blank);
        puzzle.apply(&mut state, slide);
    }
    (state, way_back)
}

/// Moves the blank through `cells`. They may begin by taking back the last of `slides`.
fn extend(puzzle: &AnyPuzzle, state: &mut AnyState, slides: &mut Vec<Slide>, cells: &[u8]) {
    for &cell in cells {
        let slide = puzzle.slide_into(state, cell);
        puzzle.apply(state, slide);
        if slides.pop_if(|last| last.tile == slide.tile).is_none() {
            slides.push(slide);
        }
    }
}

/// The cells that each subgoal fills. The last two of a line always go together, since the very
/// last tile could not get in alone.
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

/// An inadmissible estimate: the blank must reach a tile, and then takes three to five moves for
/// each step of that tile. Distances on a large board are long, and only the overestimate of six
/// keeps the search narrow there.
fn estimate(grid: &Grid, homes: &[u8], [blank, cells @ ..]: &Places) -> u32 {
    let misplaced = cells.iter().zip(homes).filter(|(cell, home)| cell != home);
    let approach = misplaced.clone().map(|(&cell, _)| grid.distance(*blank, cell)).min();
    let steps: u32 = misplaced.map(|(&cell, &home)| grid.distance(cell, home)).sum();
    approach.unwrap_or(0) + if grid.side <= 8 { 4 } else { 6 } * steps
}
