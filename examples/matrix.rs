//! The matrix example.

fn main() {}
