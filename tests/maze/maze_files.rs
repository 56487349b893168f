//! Drawn mazes, and the lines above a 0/1 maze.

use heurist::domains::{
    ParseErrorKind::*,
    maze::{Maze, Point},
};
use proptest::{collection::vec, prelude::*};

use crate::{
    common::{damaged, example, saved_otherwise, seeded},
    formats::assert_refused,
};

const DRAWN: &str = "#####\n#S  #\n# #E#\n#####";
const OPEN: &str = "  #B\n    \nA#  ";
const HEADED: &str = "3 4\n0 0\n2 3\n0 0 1 0\n1 0 1 1\n0 0 0 0";

/// Asserts that `text` is the maze of these rows, which are joined by slashes.
#[track_caller]
fn assert_reads(text: &str, rows: &str) {
    let read = Maze::parse(text).map(|maze| maze.to_string().replace(' ', "").replace('\n', "/"));
    assert_eq!(read.as_deref(), Ok(rows), "{text:?}");
}

fn ends(text: impl AsRef<[u8]>) -> [(u32, u32); 2] {
    Maze::parse_ends(text).unwrap().map(|point| (point.row(), point.column()))
}

#[test]
fn the_program_answers_for_the_ends_in_the_file_unless_points_are_typed() {
    let run = |file: &str, words: &str| {
        example("maze").args(["-", "--json"]).args(words.split_whitespace()).stdin(file).run()
    };
    let cost = |file, words| run(file, words).success().json()[0]["cost"].clone();
    assert_eq!([cost(DRAWN, ""), cost(DRAWN, "2,1 2,3"), cost(OPEN, "")], [3, 4, 5]);
    assert_eq!([cost(HEADED, ""), cost(HEADED, "0,0 0,1"), cost("E S.E", "0,0 0,4")], [5, 1, 4]);
    assert_eq!([cost("O.G", ""), cost("O.G", "--windy")], [2, 4]);
    run("E S.E", "").refused("line 1, column 5: expected one goal");
    run("O.G\nwind east", "").refused("only a windy maze has a wind");
}

#[test]
fn any_start_goes_with_any_goal() {
    for (start, goal) in "SOA".chars().flat_map(|start| "GEB".chars().map(move |it| (start, it))) {
        assert_eq!(ends(format!("#{goal}#\n.. \n {start}#")), [(2, 1), (0, 1)]);
    }
    assert_refused(Maze::parse_ends("#S#\n# #"), Missing, [3, 1]);
    assert_refused(Maze::parse_ends("SEA"), Duplicate, [1, 3]);
    assert_refused(Maze::parse_ends("// note\n0 0"), Missing, [2, 1]);
}

#[test]
fn files_saved_another_way_read_the_same() {
    for clean in [DRAWN, &DRAWN.replace(' ', "."), HEADED] {
        for (name, bytes) in saved_otherwise(clean) {
            assert_eq!(ends(&bytes), ends(clean), "{name}");
            // Trailing spaces are cells of a drawing.
            if name != "trailing spaces" {
                assert_eq!(Maze::parse(bytes), Maze::parse(clean), "{name}");
            }
        }
    }
    for above in ["```text", "# My maze", "Maze #3", "MAZE", "4 5", "5,4", "Level 2\n4 5"] {
        assert_eq!(Maze::parse(format!("{above}\n{DRAWN}\n\x1A")), Maze::parse(DRAWN), "{above}");
    }
}

#[test]
fn every_space_of_a_drawing_is_a_cell() {
    assert_reads(OPEN, "0010/0000/0100");
    assert_reads(" S \n # \n E ", "000/010/000");
    assert_reads("   \nS#E\n   \n\n", "000/010/000");
    assert_reads("S # E", "00100");
    assert_reads("S #\n  #\n  E", "001/001/000");
}

#[test]
fn spaces_that_an_editor_changed_open_no_new_way() {
    assert_reads("S\n##\n  #E", "0000/1100/0010");
    assert_reads("S \n#\nE ", "00/11/00");
    assert_reads("S // one\n# // two\nE ;", "0/1/0");
    assert_reads("S \n\n# \n\nE ", "00/10/00");
    assert_refused(Maze::parse("S#E\n\n###\n###"), Ambiguous, [2, 1]);
    assert_refused(Maze::parse("##########\n#S\tE#"), Ambiguous, [2, 3]);
    assert_refused(Maze::parse("S..#\n..\n#..E"), Inconsistent, [2, 3]);
    assert_refused(Maze::parse("#".repeat(3000) + &"\n#".repeat(3000)), TooLarge, [1, 1]);
}

#[test]
fn separators_in_a_drawing_are_not_gaps_in_its_walls() {
    for separator in [" ", ",", "; ", "\t"] {
        assert_reads(&"S_._#\n#_#_#\n._._E".replace('_', separator), "001/111/000");
    }
    assert_reads(" S , .,#\n\"#\",#,E,", "001/110");
    assert_refused(Maze::parse("S,.,#\n#,,E"), Missing, [2, 3]);
    assert_refused(Maze::parse("# # # #\n# S   #\n# # # E"), Ambiguous, [1, 1]);
}

#[test]
fn a_slip_in_a_drawing_is_refused() {
    for (first, column) in [("##x##", 3), ("x####", 1), ("  x", 3), ("### top", 5), ("#s  #", 2)] {
        assert_refused(Maze::parse(format!("{first}\n{DRAWN}")), Unexpected, [1, column]);
    }
    assert_refused(Maze::parse(format!("5 5\n{DRAWN}")), Inconsistent, [1, 1]);
    assert!(Maze::parse("XXX\nS E\nXXX").is_err());
    assert!(Maze::parse("+-+\n|S|").unwrap_err().expected().contains("`#` for its walls"));
}

#[test]
fn hashes_around_rows_of_numbers_are_still_comments() {
    for text in ["####\n0 1\n####", "0 1\n# . #", "#\n1 2\n0 1", "#\n0 1 # S"] {
        assert_reads(text, "01");
    }
}

#[test]
fn a_size_is_a_header_only_if_it_cannot_be_a_row() {
    for size in ["2 3", "3 2", "2,3,", "(2, 3)", "\"2\";\"3\"", "Level 1\n2 3"] {
        assert_reads(&format!("{size}\n0 1 0\n0 0 1"), "010/001");
    }
    assert_reads("2\n01\n10", "01/10");
    assert_reads("1 1\n0", "0");
    assert_reads("1 1\n0 0", "11/00");
    assert_reads("1\n0", "1/0");
    assert_reads("10 10\n01 01", "1010/0101");
    assert_reads("1 2\n0.0 1.0", "01");
    assert_reads(&format!("10 10{}", "\n0000011111".repeat(10)), &["0000011111"; 10].join("/"));

    let nine_rows = format!("10 10{}", "\n0000011111".repeat(9));
    assert!(Maze::parse(&nine_rows).unwrap_err().expected().contains("`9 10`"));
    assert_refused(Maze::parse("2 3\n0 1 0\n0 0"), Inconsistent, [3, 4]);
    assert_refused(Maze::parse("2 3\n0 1\n0 0 0"), Inconsistent, [3, 5]);
    assert_refused(Maze::parse("2 3"), Missing, [2, 1]);
}

#[test]
fn start_and_goal_lines_are_told_from_rows() {
    assert_reads("4 2\n0 0\n1 1\n0 1\n0 0", "00/11/01/00");
    assert_reads("2 2\n0 0\n1 1\n0 1\n0 0", "01/00");
    assert_eq!(ends("2 2\n(0, 0)\n(1, 1)\n01\n00"), [(0, 0), (1, 1)]);
    assert_refused(Maze::parse("2 3\n0 0\n0 0 0\n0 0 0"), Unexpected, [3, 1]);

    let with = |header: &str| format!("{header}\n000\n000");
    assert_eq!(ends(with("3 2\n0 0\n2 1")), [(0, 0), (1, 2)]);
    assert_eq!(ends(with("3 2\n0 0\n1 2")), [(0, 0), (1, 2)]);
    assert_refused(Maze::parse_ends(with("3 2\n0 0\n0 1")), Ambiguous, [1, 1]);
    assert_refused(Maze::parse_ends(with("2 3\n1 1\n2 3")), OutOfRange, [3, 1]);
    assert_reads(&with("2 3\n1 1\n2 3"), "000/000");
}

fn pictures() -> impl Strategy<Value = Vec<Vec<char>>> {
    let cell = prop::sample::select(vec!['#', '#', ' ', ' ', '.']);
    (1..6_usize).prop_flat_map(move |columns| vec(vec(cell.clone(), columns), 1..6))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_bytes_panic_the_parser(
        bytes in prop_oneof![damaged(DRAWN), damaged(OPEN), damaged(HEADED)],
    ) {
        match Maze::parse(&bytes) {
            Ok(maze) => {
                let is_inside = |&end: &Point| maze.grid().terrain(end).is_some();
                prop_assert!(Maze::parse_ends(&bytes).iter().flatten().all(is_inside));
                prop_assert_eq!(Maze::parse(maze.to_string()), Ok(maze));
            }
            Err(error) => prop_assert!(error.line().is_some() || error.kind() == Encoding),
        }
    }

    #[test]
    fn a_drawing_has_the_cells_that_it_shows(mut picture in pictures()) {
        // Two symbols that touch rule out separators.
        picture.iter_mut().for_each(|row| row.extend([' ', ' ']));
        picture[0].splice(..2, ['S', 'E']);
        let lines: Vec<String> = picture.iter().map(String::from_iter).collect();
        let digits = lines.join("/").replace('#', "1").replace([' ', '.', 'S', 'E'], "0");
        assert_reads(&lines.join("\n"), &digits);
    }
}
