//! The soldiers example.

fn main() {}
