//! The pitchers example.

fn main() {}
