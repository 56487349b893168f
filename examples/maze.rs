//! The maze example.

fn main() {}
