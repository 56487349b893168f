//! What the landmarks store for a cell, and in which unit.

use crate::domains::grid::{
    cells::Grid,
    moves::{DIAGONAL, STRAIGHT},
};

pub(super) const COUNT: usize = 8;

/// One cell's value for each landmark. They share a cache line, and are compared all at once.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Values(pub [i32; COUNT]);

/// The value of a cell that a landmark does not reach, or not within the range of the type.
pub(super) const FAR: i32 = i32::MAX;

/// The values count a straight octile step as this, and a diagonal as 1393. Their ratio is a
/// convergent of √2 whose denominator exceeds the weights of any two cells. So they order paths of
/// two steps as the exact costs do, which lets the same pruning rules serve both.
const SHORT_STRAIGHT: u64 = 985;
/// The cost that a value of 1 stands for on an octile grid.
const OCTILE_UNIT: u64 = STRAIGHT / SHORT_STRAIGHT;

const _: () = assert!(DIAGONAL / OCTILE_UNIT == 1393);

#[inline]
pub(super) fn unit(grid: &Grid) -> u64 {
    if grid.moves().is_octile() { OCTILE_UNIT } else { 1 }
}
