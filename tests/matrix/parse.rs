//! Reading and printing grid strings.

use heurist::domains::{
    ParseErrorKind::{self, *},
    matrix::Grid,
};
use proptest::prelude::*;

use crate::{
    SAMPLE,
    common::{damaged, saved_otherwise, seeded},
    grids,
};

#[track_caller]
fn assert_refused(text: &str, kind: ParseErrorKind, complaint: &str) {
    let error = Grid::parse(text).unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(complaint), "{error:?}");
}

#[test]
fn a_grid_prints_as_it_was_written() {
    assert_eq!(Grid::parse(SAMPLE).unwrap().to_string(), SAMPLE);
}

#[test]
fn it_does_not_matter_how_a_grid_was_saved_or_pasted() {
    const SPARSE: &str = "5,5;2;3,4;1,2;;;;2,2,91";
    for clean in [SAMPLE, SPARSE] {
        let grid = Grid::parse(clean).unwrap();
        let spread = clean.replace(';', ";\n").replace(',', ", ");
        let pasted = format!("\"{}\";", clean.replace(';', ";\" +\n  \""));
        for text in [format!("{clean};"), clean.replace(',', ",\n"), spread, pasted] {
            assert_eq!(Grid::parse(&text).as_ref(), Ok(&grid), "{text}");
            // A semicolon at the end of each line would end a field there.
            let saved = saved_otherwise(&text).into_iter();
            for (name, bytes) in saved.filter(|(name, _)| *name != "trailing semicolons") {
                assert_eq!(Grid::parse(bytes).as_ref(), Ok(&grid), "{name}: {text}");
            }
        }
    }
}

#[test]
fn each_fault_is_named() {
    assert_refused("", Missing, "a grid");
    assert_refused("5,5;2;3,4;1,2;;;2,2,91", Missing, "8 fields");
    assert_refused("5,5;2;3,4;1,2;;;;", Missing, "at least one hostage");
    assert_refused("5,5;2;3,4;1,2;;;;2,2,91;7", Unexpected, "column 25: expected the end");
    assert_refused("5;2;3,4;1,2;;;;2,2,91", Inconsistent, "2 numbers in the size");
    assert_refused("5,5;2;3,4;1,2;0,,1;;;2,2,91", Unexpected, "a number in the agent list");
    assert_refused("5,5;2;3,4;1,2;0,x;;;2,2,91", Unexpected, "the column of an agent");
    assert_refused("4,5;2;4,3;1,2;;;;2,2,91", OutOfRange, "the row of Neo");
    assert_refused("5,5;2;3,4;1,2;;;;\n2,2,100", OutOfRange, "line 2, column 5");
    assert_refused("5,5;2;3,4;1,2;;2,2;;2,2,91", Duplicate, "a pill is at 2,2");
    assert_refused("5,5;2;3,4;1,2;;;0,0,0,1;2,2,91", Inconsistent, "0,0,0,1 without 0,1,0,0");
    assert_refused("5,5;2;3,4;1,2;;;0,0,0,0;2,2,91", Inconsistent, "leads to itself");
    assert_refused(
        "5,5;2;3,4;1,2;;;0,0,0;2,2,91",
        Inconsistent,
        "multiple of 4 numbers in the pad",
    );
}

/// A grid of the greatest size, with so many agents, pills and hostages.
pub fn crowded(agents: usize, pills: usize, hostages: usize) -> String {
    // A stride that is coprime to the number of cells scatters things without repeating a cell.
    let mut cells = (0..).map(|it| it * 1237 % 4096).map(|it| format!("{},{}", it / 64, it % 64));
    let mut list =
        |count, tail| cells.by_ref().take(count).map(|it| it + tail).collect::<Vec<_>>().join(",");
    let (neo, booth) = (list(1, ""), list(1, ""));
    format!(
        "64,64;30;{neo};{booth};{};{};;{}",
        list(agents, ""),
        list(pills, ""),
        list(hostages, ",1")
    )
}

#[test]
fn the_stated_limits_hold() {
    assert!(Grid::parse(crowded(Grid::MAX_AGENTS, Grid::MAX_PILLS, Grid::MAX_HOSTAGES)).is_ok());
    assert_refused(&crowded(513, 0, 1), TooLarge, "512 entries in the agent list");
    assert_refused(&crowded(0, 31, 1), TooLarge, "30 entries in the pill list");
    assert_refused(&crowded(0, 0, 31), TooLarge, "30 entries in the hostage list");
    assert_refused("65,5;2;3,4;1,2;;;;2,2,91", OutOfRange, "from 1 to 64");
    assert_refused(&" ".repeat(Grid::MAX_BYTES + 1), TooLarge, "bytes");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_bytes_are_refused_or_round_trip(bytes in damaged(SAMPLE)) {
        if let Ok(grid) = Grid::parse(bytes) {
            prop_assert_eq!(grid.to_string().parse(), Ok(grid));
        }
    }

    #[test]
    fn printing_and_parsing_round_trip(seed: u64) {
        let grid = grids::small(seed, 40);
        prop_assert_eq!(grid.to_string().parse(), Ok(grid));
    }
}
