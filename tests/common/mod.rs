//! What the test binaries share. Each takes it in with `#[path = "../common/mod.rs"] mod common;`.

#![allow(dead_code, unused_imports, reason = "no single test binary uses all of it")]

mod example;
mod inputs;
mod pictures;

use std::{env, fs, path::PathBuf};

pub use example::{Example, Output, example};
pub use inputs::{damaged, saved_otherwise};
pub use pictures::{expanded_and_planned, svg_tracks, with_dot};
use proptest::test_runner::{Config, RngSeed};

/// Settings under which a property test tries the same `cases` on every run, and writes no file.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x5EED),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The path of a file or folder under `HEURIST_DATA`. The test fails if it is not there.
pub fn data_path(name: &str) -> PathBuf {
    let folder = env::var_os("HEURIST_DATA").expect("HEURIST_DATA should name the data folder");
    let path = PathBuf::from(folder).join(name);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// The text of a file under `HEURIST_DATA`.
pub fn data(name: &str) -> String {
    fs::read_to_string(data_path(name)).expect("the data file should be text")
}

/// The fields of each row of a tab-separated file under `HEURIST_DATA`, without its heading.
pub fn data_rows(name: &str) -> Vec<Vec<String>> {
    let fields = |row: &str| row.split('\t').map(String::from).collect();
    let rows: Vec<_> = data(name).lines().skip(1).map(fields).collect();
    assert!(!rows.is_empty(), "{name} has no rows");
    rows
}
