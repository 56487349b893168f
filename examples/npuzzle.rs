//! The npuzzle example.

fn main() {}
