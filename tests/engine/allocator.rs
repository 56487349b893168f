//! An allocator that measures each thread's memory, and can act as a small heap.
//!
//! It does not implement `realloc`, so a block that grows counts as the old and the new at once:
//! the worst that any allocator does.

#![allow(unsafe_code, reason = "an allocator cannot be written without")]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    ptr,
};

thread_local! {
    static IN_USE: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
    static HEAP: Cell<isize> = const { Cell::new(isize::MAX) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Counts a block, unless the heap has no room for it.
fn take(layout: Layout) -> bool {
    let in_use = IN_USE.get().saturating_add_unsigned(layout.size());
    let fits = in_use <= HEAP.get() && layout.size() < 1 << 32;
    if fits {
        IN_USE.set(in_use);
        PEAK.set(PEAK.get().max(in_use));
    }
    fits
}

// SAFETY: each method refuses, or hands its arguments to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps this method's contract, which is the same.
        if take(layout) { unsafe { System.alloc(layout) } } else { ptr::null_mut() }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        IN_USE.set(IN_USE.get() - layout.size() as isize);
        // SAFETY: the caller keeps this method's contract, which is the same.
        unsafe { System.dealloc(block, layout) }
    }
}

/// What `work` returns, and the most bytes that it had allocated at one time.
pub fn peak_during<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let before = IN_USE.get();
    PEAK.set(before);
    (work(), (PEAK.get() - before) as usize)
}

/// Does `work` with only `bytes` left on the heap.
pub fn in_heap_of<T>(bytes: isize, work: impl FnOnce() -> T) -> T {
    HEAP.set(IN_USE.get() + bytes);
    let result = work();
    HEAP.set(isize::MAX);
    result
}
