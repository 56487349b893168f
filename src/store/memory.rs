//! What helps the system and the processor with large blocks. All `unsafe` code is here.

use alloc::{vec, vec::Vec};

/// `len` zeros, or `None` if the allocator has no room for them.
///
/// Only the infallible `vec!` gets untouched pages from the system, which spares writing them, so
/// a fallible allocation of the same size is tried first.
pub(super) fn try_zeros(len: usize) -> Option<Vec<u32>> {
    if len > 1 << 23 {
        let mut trial = Vec::<u32>::new();
        trial.try_reserve_exact(len).ok()?;
        core::hint::black_box(&trial);
    }
    Some(vec![0; len])
}

/// Asks Linux to back a large block with huge pages, which most systems give only on request.
///
/// A search touches its table at random, so with small pages it spends much of its time in page
/// faults and address translation. `docs/performance.md` has the gain.
#[cfg(all(feature = "std", target_os = "linux", not(miri)))]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[allow(unsafe_code, reason = "the standard library has no way to give this advice")]
pub(super) fn prefer_huge_pages<T>(block: &Vec<T>) {
    use core::ffi::{c_int, c_void};

    const MADV_HUGEPAGE: c_int = 14;
    const PAGE: usize = 4096;
    unsafe extern "C" {
        fn madvise(address: *mut c_void, length: usize, advice: c_int) -> c_int;
    }

    let bytes = block.capacity() * size_of::<T>();
    if bytes >= 4 << 20 {
        // Whole pages, so that the block stays one mapping and can grow without being copied.
        let into_page = block.as_ptr().addr() % PAGE;
        let start = block.as_ptr().cast::<c_void>().cast_mut().wrapping_byte_sub(into_page);
        // SAFETY: this advice changes neither the contents of memory nor whether it is mapped, and
        // if it is refused nothing happens.
        unsafe { madvise(start, bytes + into_page, MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(
    feature = "std",
    target_os = "linux",
    not(miri),
    any(target_arch = "x86_64", target_arch = "aarch64")
)))]
pub(super) fn prefer_huge_pages<T>(_: &Vec<T>) {}

/// Starts loading `value` into the cache.
///
/// A plain load does that too, but the processor cannot get far past it until it has arrived.
/// `docs/performance.md` has the gain.
#[inline(always)]
pub(crate) fn prefetch(value: &u32) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    #[allow(unsafe_code, reason = "the intrinsic is safe, but not in a function without `sse`")]
    // SAFETY: the `cfg` ensures that the instruction exists, and it has no effect on the program.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(value).cast());
    }
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse")))]
    core::hint::black_box(*value);
}
