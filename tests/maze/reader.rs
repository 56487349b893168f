//! The reader that all parsers share, seen through the maze formats.

use heurist::domains::{
    ParseErrorKind,
    maze::{GameMap, Maze},
};

use crate::formats::MAP;

fn complaint(input: impl AsRef<[u8]>) -> String {
    Maze::parse(input).unwrap_err().to_string()
}

#[test]
fn lines_are_counted_under_any_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(
            complaint(["// note", "", "0 1", "0\u{A0}x"].join(end)),
            "line 4, column 3: expected `0` (clear) or `1` (blocked), found `x`"
        );
    }
}

#[test]
fn a_title_is_skipped_but_a_slip_in_the_first_row_is_not() {
    for title in ["Maze", "Maze 2 2", "2x2 maze", "Exported 2024-01-05 10:00", "c0,c1", "迷路"] {
        assert_eq!(Maze::parse(format!("{title}\n0 1\n0 0")), Maze::parse("01\n00"), "{title}");
    }
    for first in ["O 1 0", "0 l 0", "O10", "0 1 no", "0 l l", "0ll", "0 x x", "1x1", "start 0 1 0"]
    {
        assert!(complaint(format!("{first}\n0 0 0")).starts_with("line 1,"), "{first}");
    }
    assert!(complaint("One title\nAnother title\n0 1").starts_with("line 2,"));
    assert!(complaint("Only a title").starts_with("line 1,"));
}

#[test]
fn broken_encodings_are_refused() {
    let unmarked_utf16 = &b"0\x00 \x001\x00"[..];
    for bytes in [unmarked_utf16, b"\xFF\xFE0\x001", b"\xFF\xFE\x00\xD80\x00"] {
        assert_eq!(Maze::parse(bytes).unwrap_err().kind(), ParseErrorKind::Encoding);
    }
}

#[test]
fn quotations_are_short_and_harmless_on_a_terminal() {
    assert!(complaint("0 \x1b").ends_with("found `\\u{1b}`"));
    let long = GameMap::parse("x".repeat(10_000)).unwrap_err();
    assert!(long.found().len() < 50 && long.found().ends_with("...`"));
}

#[test]
fn whole_numbers_are_read_only_where_there_is_no_doubt() {
    let with_height = |height: &str| GameMap::parse(MAP.replace('3', height));
    assert_eq!(with_height("3.0"), with_height("3"));
    assert_eq!(with_height("3.000").unwrap_err().kind(), ParseErrorKind::Unexpected);
    assert_eq!(with_height("-3").unwrap_err().kind(), ParseErrorKind::OutOfRange);
    assert_eq!(with_height(&"9".repeat(30)).unwrap_err().kind(), ParseErrorKind::OutOfRange);
}
