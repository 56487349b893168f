#![doc = include_str!("../README.md")]

mod astar;
mod cluster;
mod idastar;

pub use astar::{DistributedAStar, astar};
pub use cluster::{RankError, Share};
pub use idastar::{DistributedIdaStar, idastar};
/// The version of `mpi` that this crate takes communicators of.
pub use mpi;
