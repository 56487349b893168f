//! What every parser does with the line above its data, and with bytes of a legacy code page.

use std::fmt::Debug;

use heurist::domains::{
    ParseError, Title,
    matrix::Grid,
    maze::{GameMap, Maze, Scenarios, WindyMaze},
    npuzzle::Board,
    pitchers::Pitchers,
    soldiers::Shelter,
};

type Parser<T> = fn(String) -> Result<(T, Option<Title>), ParseError>;

/// Above `data`, each of `titles` is skipped and returned, and each of `rows` is refused.
#[track_caller]
fn check<T: Debug + PartialEq>(parse: Parser<T>, data: &str, titles: &[&str], rows: &[&str]) {
    let (clean, title) = parse(data.into()).unwrap();
    assert_eq!(title, None);
    for text in ["My own", "Small one", "1st try", "4x4", "迷路"].iter().chain(titles) {
        let (instance, title) = parse(format!("// note\n{text}\n{data}")).expect(text);
        let title = title.expect(text);
        assert_eq!((&instance, title.line(), title.text()), (&clean, 2, *text));
    }
    for row in rows {
        let error = parse(format!("{row}\n{data}")).expect_err(row);
        assert_eq!(error.line(), Some(1), "{row}: {error}");
    }
}

#[test]
fn a_title_is_returned_and_a_row_with_a_remark_is_refused() {
    let rows = ["111 top", "111top", "1 1 top row", "\"1\",first row", "1.0 is the top"];
    check(Maze::parse_with_title, "000\n000", &["10x10 maze", "12 rooms"], &rows);
    let rows = ["### the top wall", "..#northern", "# . the top row", "S is the start"];
    check(WindyMaze::parse_with_title, "O..G", &["# Windy maze", "GOOD maze here"], &rows);
    let map = "type octile\nheight 1\nwidth 2\nmap\n..";
    check(GameMap::parse_with_title, map, &["The arena"], &["..", "@T top", "TT"]);
    let row = "0 arena.map 2 1 0 0 1 0 1";
    let scenarios = format!("version 1\n{row}");
    check(Scenarios::parse_with_title, &scenarios, &[], &[row]);
    let for_map = |text| Scenarios::parse_for_with_title(text, Maze::parse("00").unwrap().grid());
    check(for_map, &scenarios, &[], &[row]);

    let rows = ["1 2 3 0 the solved one", "_ 1 2 3 blank first"];
    check(Board::parse_with_title, "1 2\n3 0", &["8-puzzle", "2024 contest"], &rows);
    check(Board::parse_batch_with_title, "1 2 0 3", &[], &rows);
    check(Board::parse_batch_with_title, "id,tiles\n7,1 2 0 3", &[], &rows);
    check(Pitchers::parse_with_title, "3,5\n4", &[], &["2,7 litres each", "-2 litres"]);
    check(Shelter::parse_with_title, "0000235689147", &[], &["1 4 7 in the recesses"]);
    check(Grid::parse_with_title, "1,4;1;0,0;0,3;0,1;;;0,2,50", &[], &["5,5 is the size"]);
}

#[test]
fn of_a_legacy_code_page_only_the_non_breaking_space_may_stand_in_data() {
    let saved = b"Probl\xE8me\xA0\xEF\xBF\xBD\n3,\xA05\xA0\xA0// \xBD\n\xA04";
    assert_eq!(Pitchers::parse(saved), Pitchers::new([3, 5], 4));
    for (target, meaning) in [(b"2\xBD", "two and a half"), (b"\x964", "minus four")] {
        let error = Pitchers::parse([b"3,\xA05\n", &target[..]].concat()).expect_err(meaning);
        assert_eq!(error.line(), Some(2));
    }
}

#[test]
fn a_program_names_the_title_that_it_skips() {
    let run = crate::common::example("pitchers").arg("-").stdin("Two jugs\n3,5\n4").run().success();
    assert!(run.stderr.contains("line 1, `Two jugs`, was read as a title"), "{}", run.stderr);
}
