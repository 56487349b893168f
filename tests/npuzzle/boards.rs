//! Reading, printing and generating boards.

use std::collections::HashSet;

use heurist::domains::{
    ParseErrorKind,
    npuzzle::{Board, Direction, Goal},
};
use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;

use crate::{
    board,
    common::{damaged, saved_otherwise, seeded},
    scrambled,
};

fn any_board() -> impl Strategy<Value = Board> {
    let tiles =
        |side: usize| Just((0..=u8::MAX).take(side * side).collect::<Vec<_>>()).prop_shuffle();
    prop_oneof![9 => 2..=8_usize, 1 => 9..=16_usize]
        .prop_flat_map(tiles)
        .prop_map(|tiles| Board::new(tiles).unwrap())
}

fn written(board: &Board, separator: &str, cell: impl Fn(String) -> String) -> Vec<String> {
    let cell = |&tile: &u8| cell(if tile == 0 { String::new() } else { tile.to_string() });
    let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(separator);
    board.tiles().chunks(board.side()).map(row).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn printing_and_parsing_round_trips(board in any_board()) {
        let plain = board.to_string();
        let one_line = [" ", " / "].map(|between| plain.replace('\n', between));
        for text in one_line.into_iter().chain([format!("{board:#}"), plain]) {
            prop_assert_eq!(&text.parse::<Board>().unwrap(), &board);
        }
    }

    #[test]
    fn a_gap_is_found_wherever_it_falls(board in any_board()) {
        let exact = [" ", "\t", ",", "; "].map(|between| written(&board, between, |cell| cell));
        let width = if board.side() > 10 { 3 } else { 2 };
        let aligned = [
            written(&board, "  ", |cell| format!("{cell:>width$}")),
            written(&board, " ", |cell| format!("{cell:<width$} ")),
            written(&board, "\t", |cell| cell),
        ];
        for rows in exact.iter().chain(&aligned) {
            for end in ["", ",", ";", " ;"] {
                let text: String = rows.iter().flat_map(|row| [row, end, "\n"]).collect();
                prop_assert_eq!(text.parse(), Ok(board.clone()), "{:?}", text);
            }
        }
        for rows in aligned {
            let trimmed: Vec<_> = rows.iter().map(|row| row.trim_end()).collect();
            prop_assert_eq!(trimmed.join("\r\n").parse(), Ok(board.clone()), "{:?}", trimmed);
        }
    }

    #[test]
    fn no_input_panics(
        rows in damaged(" 8   6   7\n 2   5   4\n 3       1"),
        sized in damaged("# A comment\n3\n8 6 7\n2 5 4\n3 0 1"),
        table in damaged("id\ttiles\n1\t1 2 3 0\n2\t3 2 / 1 _"),
    ) {
        for bytes in [rows, sized, table] {
            let boards = Board::parse_batch(&bytes).unwrap_or_default();
            for board in boards.into_iter().chain(Board::parse(&bytes)) {
                prop_assert_eq!(Board::new(board.tiles()), Ok(board));
            }
        }
    }

    #[test]
    fn random_boards_are_solvable_and_repeatable(side in Board::SIDES, seed: u64) {
        for &goal in Goal::ALL {
            let board = Board::generate(side, goal, seed).unwrap();
            prop_assert!(board.is_solvable(goal) && scrambled(side, goal, 99, seed).is_solvable(goal));
            prop_assert_eq!(Board::generate(side, goal, seed), Ok(board));
        }
    }
}

#[test]
fn a_file_saved_otherwise_gives_the_same_boards() {
    let expected = board("8 6 7 / 2 5 4 / 3 0 1");
    for clean in [
        "8\t6\t7\n2\t5\t4\n3\t0\t1",
        " 8   6   7\n 2   5   4\n 3       1",
        "3\n8 6 7\n2 5 4\n3 _ 1",
        "# This puzzle is solvable\n3 # the size\n8 6 7\n2 5 4 # a row\n3 0 1",
        "3 3\n8 6 7\n2 5 4\n3 0 1",
        "3 x 3\n8 6 7\n2 5 4\n3 0 1",
        "3.0\n8 6 7 2 5 4 3 0 1",
        "3\n8\n6\n7\n2\n5\n4\n3\n0\n1",
    ] {
        for (how, bytes) in saved_otherwise(clean) {
            assert_eq!(Board::parse(bytes), Ok(expected.clone()), "{how}");
        }
    }
    for clean in ["8 6 7 2 5 4 3 0 1\n1,2,3,0", "id\ttiles\n7\t8 6 7 2 5 4 3 0 1\n9\t1 2 3 0"] {
        for (how, bytes) in saved_otherwise(clean) {
            let both = vec![expected.clone(), board("1 2 3 0")];
            assert_eq!(Board::parse_batch(bytes), Ok(both), "{how}");
        }
    }
}

#[test]
fn faults_are_named_and_placed() {
    use ParseErrorKind::*;
    for (text, kind, message) in [
        (
            "1 2 3\n4 5 3\n7 8 0",
            Duplicate,
            "line 2, column 5: expected tile 6, which is missing, found tile 3 again",
        ),
        (
            "1 2 3\n4 5 6\n7 8 9",
            OutOfRange,
            "line 3, column 5: expected the blank, which is missing",
        ),
        ("1 2 3\n4 5\n7 8 0", Inconsistent, "line 2, column 1: expected 3 cells"),
        ("1 2 3\n4 x 6\n7 8 0", Unexpected, "line 2, column 3: expected a tile"),
        ("NaN 2 3\n4 5 6\n7 8 0", Unexpected, "line 1, column 1: expected a tile"),
        ("1 2 3 4 0", Inconsistent, "found 5"),
        ("1,2,3\n4,5\n7,8,6", Ambiguous, "line 2"),
        ("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15", Ambiguous, "line 4"),
        ("", Missing, "a row of tiles"),
        ("# 15\n4\n1 2 3\n4 5 6\n7 8 0", Inconsistent, "line 2, column 1: expected 4 rows"),
        ("2\n1 2 3 4 5 6 7 8 0", Inconsistent, "expected 4 cells below this size line, found 9"),
        ("3 4\n1 2 3 4\n5 6 7 8\n9 10 11 0", Inconsistent, "column 3: expected 3 again, since a"),
        ("17\n1 2\n3 0", OutOfRange, "line 1, column 1: expected the side"),
        (&"1 2\n".repeat(20), TooLarge, "line 17"),
        (&"1 ".repeat(289), TooLarge, "256 cells"),
        (&" ".repeat(Board::MAX_BYTES + 1), TooLarge, "bytes"),
    ] {
        let error = Board::parse(text).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(message), "{error}");
    }
    assert_eq!(Board::parse_batch("1 2 3 0\n1 2 3").unwrap_err().line(), Some(2));
    assert!(Board::new([1, 1, 2, 3]).is_err() && Board::generate(17, Goal::BlankLast, 0).is_err());
}

#[test]
fn parity_agrees_with_reachability() {
    for (side, goal) in
        [(2, Goal::BlankFirst), (2, Goal::BlankLast), (2, Goal::Spiral), (3, Goal::Spiral)]
    {
        let solved = scrambled(side, goal, 0, 0);
        assert!(solved.is_solved(goal));
        let next = |board: &Board| {
            Direction::ALL.iter().filter_map(|&way| board.after(way)).collect::<Vec<_>>()
        };
        let reachable: HashSet<_> = bfs_reach(solved, next).collect();
        for board in &reachable {
            let twin = board
                .tiles()
                .iter()
                .map(|&tile| [0, 2, 1].get(usize::from(tile)).map_or(tile, |&t| t));
            let twin = Board::new(twin.collect::<Vec<_>>()).unwrap();
            assert!(
                board.is_solvable(goal) && !twin.is_solvable(goal) && !reachable.contains(&twin)
            );
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn loading_with_serde_validates() {
    let json = serde_json::to_string(&board("1 2 3 0")).unwrap();
    assert_eq!(serde_json::from_str::<Board>(&json).unwrap(), board("1 2 3 0"));
    assert!(serde_json::from_str::<Board>(r#""1 1 3 0""#).is_err());
}

#[cfg(feature = "serde")]
#[test]
fn a_state_keeps_its_stored_form() {
    use heurist::domains::npuzzle::{Manhattan, Puzzle, State};
    use heurist::{Heuristic, Problem};

    let puzzle = Puzzle::<1>::new(&"1 0 / 2 3".parse().unwrap(), Goal::BlankFirst).unwrap();
    assert_eq!(serde_json::to_string(&puzzle.start()).unwrap(), "[12801]");
    assert_eq!(serde_json::from_str::<State<1>>("[12801]").unwrap(), puzzle.start());
    assert!(serde_json::from_str::<State<4>>("[12801]").is_err());

    // Words that are no board give no panic.
    let nonsense: State<1> = serde_json::from_str(&format!("[{}]", u64::MAX)).unwrap();
    puzzle.successors(&nonsense, |_, next, _| assert!(Manhattan.estimate(&puzzle, &next) < 1000));
    assert_eq!(puzzle.board(&nonsense).side(), 2);
}
