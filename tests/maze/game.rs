//! The `game` example from end to end.

use std::fs;

use crate::common::example;

/// The numbers in the summary: the units that arrived, all units, the frames, and so on.
fn summary(words: &[&str]) -> Vec<u64> {
    let run = example("game").args(words).run().success();
    run.stdout.split(|it: char| !it.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

#[test]
fn all_units_arrive_and_no_frame_passes_its_budget() {
    let [roomy, tight] =
        ["5000", "60"].map(|budget| summary(&["--units", "9", "--budget", budget]));
    assert_eq!((&roomy[..2], &tight[..2]), (&[9, 9][..], &[9, 9][..]));
    assert!(tight[2] > roomy[2] && tight.last() == Some(&60), "{roomy:?} {tight:?}");
}

#[test]
fn the_picture_moves_each_unit() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.svg");
    summary(&["--units", "3", "--svg", file.to_str().unwrap()]);
    assert_eq!(fs::read_to_string(&file).unwrap().matches("<animateTransform").count(), 3);
    example("game")
        .arg("--svg")
        .arg(folder.path().join("absent/game.svg"))
        .run()
        .refused("cannot write");
    example("game").args(["--units", "0"]).run().refused("--units");
}
