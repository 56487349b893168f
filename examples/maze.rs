//! The maze example.

mod common;

fn main() {}
