//! Reading back the pictures that the examples write.

use std::fs;

use super::{Example, Output};

/// For each thing that moves in an animated SVG, the points that it passes through.
pub fn svg_tracks(svg: &str) -> Vec<Vec<&str>> {
    let track = |element| {
        let [times, points] = ["keyTimes", "values"].map(|name| list(element, name));
        let times: Vec<f64> = times.iter().map(|time| time.parse().unwrap()).collect();
        // A browser ignores an animation that breaks one of these rules.
        assert!(times.len() == points.len() && times.is_sorted(), "{element}");
        assert_eq!((times.first(), times.last()), (Some(&0.0), Some(&1.0)));
        points.chunk_by(|a, b| a == b).map(|rest| rest[0]).collect()
    };
    svg.split("<animateTransform").skip(1).map(track).collect()
}

/// The items of the first attribute with this `name`.
fn list<'a>(text: &'a str, name: &str) -> Vec<&'a str> {
    let (_, rest) = text.split_once(&format!(" {name}=\"")).unwrap();
    rest.split('"').next().unwrap().split(';').collect()
}

/// Runs `example` with `--dot`, and gives its output and the tree.
pub fn with_dot(example: Example) -> (Output, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tree.dot");
    let output = example.arg("--dot").arg(&path).run();
    let dot = fs::read_to_string(path).unwrap_or_else(|_| panic!("{output:#?}"));
    (output, dot)
}

/// How many nodes of a tree in DOT were expanded, and how many of its edges are on the plan.
pub fn expanded_and_planned(dot: &str) -> [usize; 2] {
    let planned = dot.lines().filter(|line| line.contains("->") && line.contains("red"));
    [dot.matches(", #").count(), planned.count()]
}
