//! Peak memory, measured for one piece of work.
//!
//! The operating system keeps only the peak of the whole process, so the allocator counts instead.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed},
};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

static MEASURING: AtomicBool = AtomicBool::new(false);
static GROWTH: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// Runs `work`, and also gives the most bytes by which it grew the heap, on all threads.
pub fn peak_during<T>(work: impl FnOnce() -> T) -> (T, usize) {
    GROWTH.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    MEASURING.store(true, Relaxed);
    let result = work();
    MEASURING.store(false, Relaxed);
    (result, PEAK.load(Relaxed).unsigned_abs())
}

struct Counting;

fn count(change: isize) {
    if MEASURING.load(Relaxed) {
        PEAK.fetch_max(GROWTH.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

/// Counts `change` unless the system refused the `block`.
fn counted(block: *mut u8, change: isize) -> *mut u8 {
    if !block.is_null() {
        count(change);
    }
    block
}

// SAFETY: every call goes to `System` unchanged, and the counting never allocates or unwinds.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract that `System` asks for.
        counted(unsafe { System.alloc(layout) }, layout.size() as isize)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as for `alloc`.
        counted(unsafe { System.alloc_zeroed(layout) }, layout.size() as isize)
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let change = size as isize - layout.size() as isize;
        // SAFETY: `block` came from `System`, with this layout.
        counted(unsafe { System.realloc(block, layout, size) }, change)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: as for `realloc`.
        unsafe { System.dealloc(block, layout) }
    }
}
