//! The heuristics and capabilities, checked by `verify`.

use heurist::{
    Heuristic, Limits, Problem,
    domains::npuzzle::{Board, Goal, LinearConflict, Manhattan, Misplaced, Puzzle, State, Tables},
    heuristic::{self, Incremental},
    verify::Verifier,
};

use crate::{board, prepared, walked};

fn solved(side: usize, goal: Goal) -> Board {
    Board::solved(side, goal).unwrap()
}

fn tables(side: usize) -> Tables {
    prepared(side).prepare(side, &Limits::new()).unwrap()
}

/// A consistent heuristic is admissible too.
#[test]
fn every_heuristic_is_consistent_on_all_states_of_the_8_puzzle() {
    let puzzle = Puzzle::<1>::new(&board("0 3 8 / 4 1 7 / 2 6 5"), Goal::BlankLast).unwrap();
    for heuristic in [&Misplaced as &dyn Heuristic<_>, &Manhattan, &LinearConflict, &tables(3)] {
        let verdict = Verifier::new(&puzzle).consistent(heuristic);
        assert_eq!(verdict.to_string(), "proven on all 181440 states");
    }
}

/// Checks the capabilities and the heuristics on states near the goal and far from it.
fn check_samples<const WORDS: usize>(goal: &Board, tables: &Tables) {
    fn check<const WORDS: usize>(
        verifier: &Verifier<'_, Puzzle<WORDS>>,
        heuristic: impl Incremental<Puzzle<WORDS>>,
    ) {
        verifier.consistent(&heuristic as &dyn Heuristic<_>).assert_passed();
        verifier.incremental(&heuristic).assert_passed();
    }
    let board = walked(goal, 40, 1);
    let puzzle = Puzzle::<WORDS>::with_goal(&board, goal).unwrap();
    assert_eq!(puzzle.board(&puzzle.start()), board);
    let others = [goal.clone(), goal.shuffled(1)];
    let others = others.map(|board| Puzzle::<WORDS>::with_goal(&board, goal).unwrap().start());
    let verifier = Verifier::new(&puzzle).max_states(1000).samples(300).also_from(others);
    verifier.hashing().assert_passed();
    verifier.steps().assert_passed();
    verifier.reversible().assert_passed();
    verifier.in_place().assert_passed();
    check(&verifier, Misplaced);
    check(&verifier, Manhattan);
    check(&verifier, LinearConflict);
    check(&verifier, tables);
}

#[test]
fn everything_passes_on_samples() {
    check_samples::<1>(&solved(3, Goal::BlankLast), &tables(3));
    check_samples::<1>(&solved(4, Goal::BlankFirst), &tables(4));
    check_samples::<4>(&solved(6, Goal::BlankFirst), &tables(6));
    for goal in ["1 2 3 / 8 0 4 / 7 6 5", "8 7 6 / 5 4 0 / 3 2 1"].map(board) {
        let mut solver = prepared(3).goal_board(goal.clone());
        check_samples::<1>(&goal, &solver.prepare(3, &Limits::new()).unwrap());
    }
    // These check what the tables of another side or goal fall back on.
    check_samples::<1>(&solved(4, Goal::Spiral), &tables(4));
    check_samples::<32>(&solved(16, Goal::Spiral), &tables(6));
    check_samples::<1>(&solved(2, Goal::BlankFirst), &tables(3));
    check_samples::<7>(&solved(8, Goal::BlankLast), &tables(6));
}

#[test]
#[ignore = "builds the tables of the 24-puzzle, as the tests on real data do"]
fn everything_passes_on_samples_of_the_24_puzzle() {
    check_samples::<4>(&solved(5, Goal::BlankLast), &tables(5));
}

/// Two moves for each pair of tiles that are in their own line, in the wrong order.
fn conflicts_by_pairs(board: &Board) -> u32 {
    let tiles = board.tiles().iter().zip(0_u8..).filter(|&(&tile, _)| tile > 0);
    let tiles: Vec<_> = tiles.map(|(&tile, cell)| (cell, tile - 1)).collect();
    let lines: [fn(u8) -> u8; 2] = [|cell| cell / 3, |cell| cell % 3];
    let mut moves = 0;
    for (index, &(cell, home)) in tiles.iter().enumerate() {
        for &(later_cell, later_home) in &tiles[index + 1..] {
            let places = [home, later_cell, later_home];
            let in_line = lines.iter().any(|line| places.map(line) == [line(cell); 3]);
            moves += 2 * u32::from(in_line && later_home < home);
        }
    }
    moves
}

#[test]
fn counting_conflicts_by_pairs_is_caught() {
    let puzzle = Puzzle::<1>::new(&board("7 8 0 / 6 5 4 / 1 2 3"), Goal::BlankLast).unwrap();
    let by_pairs = heuristic::from_fn(|state: &State<1>| {
        Manhattan.estimate(&puzzle, state) + conflicts_by_pairs(&puzzle.board(state))
    });
    assert_eq!(by_pairs.estimate(&puzzle, &puzzle.start()), 28);
    let verdict = Verifier::new(&puzzle).admissible(by_pairs).to_string();
    assert!(verdict.starts_with("refuted on 7 of 181440 states"), "{verdict}");
}

#[test]
fn estimates_have_the_values_worked_out_on_paper() {
    let puzzle = Puzzle::<1>::new(&board("3 2 1 / 4 5 6 / 0 8 7"), Goal::BlankLast).unwrap();
    let heuristics: [&dyn Heuristic<_>; 3] = [&Misplaced, &Manhattan, &LinearConflict];
    // Two tiles must leave the first row, and one the last.
    assert_eq!(heuristics.map(|each| each.estimate(&puzzle, &puzzle.start())), [3, 6, 12]);
}

#[test]
fn a_board_is_refused_by_a_state_that_is_too_small() {
    let of_side = |side| Board::generate(side, Goal::BlankLast, 0).unwrap();
    assert!(Puzzle::<0>::new(&of_side(2), Goal::BlankLast).is_none());
    assert!(Puzzle::<1>::new(&of_side(5), Goal::BlankLast).is_none());
    assert!(Puzzle::<7>::new(&of_side(9), Goal::BlankLast).is_none());
    assert!(Puzzle::<4>::new(&of_side(7), Goal::BlankLast).is_none());
}
