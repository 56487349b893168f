//! Water pitchers: the answers, the bound, the parser and the example.

#![cfg(feature = "pitchers")]

mod answers;
#[path = "../common/mod.rs"]
mod common;
mod example;
mod parsing;
mod reference;
