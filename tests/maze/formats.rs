//! The four parsers and the generators.

use std::fmt::{Debug, Display};

use heurist::domains::{
    ParseErrorKind::{self, *},
    maze::{GameMap, Grid, Maze, Moves, ParseError, Point, Scenarios, Terrain, Wind, WindyMaze},
};
use proptest::prelude::*;

use crate::{
    common::{damaged, saved_otherwise, seeded},
    reference::{lengths_from, points},
};

pub const MAZE: &str = "0 0 1 0\n1 0 1 1\n0 0 0 0";
const WINDY: &str = "#O..\n.#G.\nwind east";
pub const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n..T.\nGS@O\n...W";
pub const SCENARIOS: &str = "version 1\n\
    0\tmaps/my own.map\t4\t3\t0\t0\t2\t2\t3.41421\n\
    1 own.map 4 3 0 0 3 0 0";

fn assert_reads_all_savings<T: Debug + PartialEq>(
    clean: &str,
    parse: fn(Vec<u8>) -> Result<T, ParseError>,
) {
    let expected = parse(clean.into()).unwrap();
    for (name, bytes) in saved_otherwise(clean) {
        assert_eq!(parse(bytes).as_ref(), Ok(&expected), "{name}");
    }
}

#[test]
fn files_saved_another_way_read_the_same() {
    assert_reads_all_savings(MAZE, Maze::parse);
    assert_reads_all_savings(WINDY, WindyMaze::parse);
    assert_reads_all_savings(MAP, GameMap::parse);
    assert_reads_all_savings(&SCENARIOS.replace("my own", "own"), Scenarios::parse);
    for separator in ["", ",", ";", "\t", " , ", "   "] {
        assert_eq!(Maze::parse(MAZE.replace(' ', separator)), Maze::parse(MAZE), "{separator:?}");
    }
    assert_eq!(GameMap::parse(MAP.to_lowercase()), Ok(GameMap::parse(MAP).unwrap()));
    assert_eq!(Maze::parse("0.0,1.0\n0.00e+00 1.00e+00"), Maze::parse("01\n01"));
    assert_eq!(Maze::parse("```text\n0 1\n```"), Maze::parse("01"));
    assert_eq!(Maze::parse("\"0\",\"1\",,\n,,,\n0,0, # note"), Maze::parse("01\n00"));
}

#[track_caller]
pub fn assert_refused<T: Debug>(
    result: Result<T, ParseError>,
    kind: ParseErrorKind,
    place: [usize; 2],
) {
    let error = result.unwrap_err();
    assert_eq!((error.kind(), [error.line(), error.column()]), (kind, place.map(Some)), "{error}");
}

#[test]
fn faults_are_named_with_their_place() {
    assert_refused(Maze::parse(""), Missing, [1, 1]);
    assert_refused(Maze::parse("0 1\n0 2"), Unexpected, [2, 3]);
    assert_refused(Maze::parse("0 1 0\n\n0 1"), Inconsistent, [3, 4]);
    assert_refused(Maze::parse("0 1\n0 1 0"), Inconsistent, [2, 5]);
    assert_refused(Maze::parse("0.0 0.5"), Unexpected, [1, 5]);
    assert_refused(Maze::parse("0,1\n#N/A,1\n0,0"), Unexpected, [2, 1]);
    assert_refused(Maze::parse("0,1,0\n0,,1"), Missing, [2, 3]);

    assert_refused(WindyMaze::parse("O.G\n.O."), Duplicate, [2, 2]);
    assert_refused(WindyMaze::parse("O.."), Missing, [2, 1]);
    assert_refused(WindyMaze::parse("Ox.\n..G"), Unexpected, [1, 2]);
    assert_refused(WindyMaze::parse("O.G\nwind up"), Unexpected, [2, 6]);
    assert_refused(WindyMaze::parse("O.G\nwind east\n..."), Unexpected, [3, 1]);

    assert_refused(GameMap::parse(MAP.replace("octile", "hex")), Unexpected, [1, 6]);
    assert_refused(GameMap::parse(MAP.replace("height 3", "height 4")), Inconsistent, [7, 5]);
    assert_refused(GameMap::parse(MAP.replace("height 3", "height 2")), Inconsistent, [7, 1]);
    assert_refused(GameMap::parse(MAP.replace("width 4", "width 5")), Inconsistent, [5, 5]);
    assert_refused(GameMap::parse(MAP.replace('T', "?")), Unexpected, [5, 3]);

    assert_refused(Scenarios::parse("version 2"), Unexpected, [1, 9]);
    assert_refused(Scenarios::parse("version 1\n0 m 4 3 0 0 1 1"), Inconsistent, [2, 1]);
    assert_refused(Scenarios::parse("version 1\n0 m 4 3 0 3 1 1 2"), OutOfRange, [2, 11]);
    assert_refused(Scenarios::parse("version 1\n0 m 4 3 0 0 1 1 NaN"), Unexpected, [2, 17]);
    assert_refused(
        Scenarios::parse_for(SCENARIOS, Maze::parse("0").unwrap().grid()),
        Inconsistent,
        [2, 19],
    );
}

#[test]
fn sizes_past_the_limits_are_refused_before_allocation() {
    assert_refused(
        GameMap::parse("type octile\nheight 99999\nwidth 99999\nmap\n."),
        TooLarge,
        [3, 7],
    );
    assert_refused(Maze::parse("0".repeat(20_000) + &"\n0".repeat(20_000)), TooLarge, [1, 1]);
    assert_eq!(Maze::generate(u32::MAX, u32::MAX, 0).unwrap_err().kind(), TooLarge);
    assert_eq!(GameMap::generate(0, 5, 0).unwrap_err().kind(), OutOfRange);
    assert_eq!(WindyMaze::generate(1, 1, 0).unwrap_err().kind(), OutOfRange);
    let huge = Grid::from_fn(1 << 15, 1 << 15, Moves::Octile, |_| Terrain::Land);
    assert_eq!(huge.unwrap_err().kind(), TooLarge);
}

#[test]
fn points_are_read_as_people_type_them() {
    for typed in ["1,34", "(1,34)", " (1, 34) ", "[1;34]", "1 34"] {
        assert_eq!(typed.parse(), Ok(Point::new(1, 34)), "{typed}");
    }
    for typed in ["", "1", "1,2,3", "-1,2", "1.5,2", "a,b"] {
        assert!(typed.parse::<Point>().is_err(), "{typed}");
    }
}

#[test]
fn a_seed_gives_the_same_instance_for_good() {
    assert_eq!(
        Maze::generate(3, 7, 1).unwrap().to_string(),
        "0 1 0 0 0 0 0\n0 1 0 1 0 1 1\n0 0 0 1 0 0 0"
    );
    assert_eq!(
        WindyMaze::generate(3, 7, 1).unwrap().to_string(),
        ".#....O\n.#.#G##\n...#...\nwind east"
    );
    assert_ne!(Maze::generate(9, 9, 1), Maze::generate(9, 9, 2));
    assert_eq!(WindyMaze::standard().grid().moves(), Moves::Windy(Wind::South));
}

#[cfg(feature = "serde")]
#[test]
fn serde_goes_through_the_text_and_validates() {
    let maze = Maze::parse(MAZE).unwrap();
    let saved = serde_json::to_value(&maze).unwrap();
    assert_eq!(saved, MAZE);
    assert_eq!(serde_json::from_value::<Maze>(saved).unwrap(), maze);
    assert!(serde_json::from_str::<Maze>(r#""0 2""#).is_err());
}

/// Whatever is accepted must print as something that reads back the same.
fn assert_round_trip<T: Debug + Display + PartialEq>(
    read: Result<T, ParseError>,
    parse: fn(String) -> Result<T, ParseError>,
) {
    if let Ok(instance) = read {
        assert_eq!(parse(instance.to_string()), Ok(instance));
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_bytes_panic_a_parser(
        maze in damaged(MAZE),
        windy in damaged(WINDY),
        map in damaged(MAP),
        scenarios in damaged(SCENARIOS),
    ) {
        assert_round_trip(Maze::parse(maze), Maze::parse);
        assert_round_trip(WindyMaze::parse(windy), WindyMaze::parse);
        assert_round_trip(GameMap::parse(map), GameMap::parse);
        assert_round_trip(Scenarios::parse(scenarios), Scenarios::parse);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn generated_instances_round_trip(rows in 1..30_u32, columns in 2..30_u32, seed: u64) {
        assert_round_trip(Ok(Maze::generate(rows, columns, seed)?), Maze::parse);
        assert_round_trip(Ok(WindyMaze::generate(rows, columns, seed)?), WindyMaze::parse);
        assert_round_trip(Ok(GameMap::generate(rows, columns, seed)?), GameMap::parse);
    }

    #[test]
    fn generated_mazes_are_connected(rows in 1..30_u32, columns in 1..30_u32, seed: u64) {
        let grid = Maze::generate(rows, columns, seed)?.into_grid();
        let reached = lengths_from(&grid, Point::new(0, 0));
        prop_assert!(reached.contains_key(&Point::new(rows - 1, columns - 1)));
        prop_assert_eq!(reached.len(), points(&grid).filter(|&point| grid.is_open(point)).count());
    }
}

#[test]
fn a_map_is_told_from_a_maze_whose_title_looks_like_a_header() {
    assert!(GameMap::has_header("A title\ntype octile\nheight 1\nwidth 1\nmap\n."));
    assert!(!GameMap::has_header("Type A\n0 1\n0 0"));
}
