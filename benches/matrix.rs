//! The Matrix benchmark.

fn main() {}
