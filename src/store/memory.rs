//! Allocations that may fail, and hints about large blocks. All `unsafe` code is here.

use alloc::vec::Vec;
use core::alloc::Layout;

use crate::cost::Cost;

/// `len` zeros, or `None` if the allocator has no room for them.
#[allow(unsafe_code, reason = "no safe allocation both can fail and leaves fresh pages untouched")]
pub(super) fn try_zeros(len: usize) -> Option<Vec<u32>> {
    if len == 0 {
        return Some(Vec::new());
    }
    let layout = Layout::array::<u32>(len).ok()?;
    // SAFETY: the layout's size is not zero.
    let block = unsafe { alloc::alloc::alloc_zeroed(layout) }.cast::<u32>();
    // SAFETY: the global allocator gave the block for `len` values, and zeros are valid values.
    (!block.is_null()).then(|| unsafe { Vec::from_raw_parts(block, len, len) })
}

/// A block that keeps `bytes` of the heap free until it is dropped, or `None` if they are not free.
///
/// It stands in for allocations that would abort the program if they failed. Small ones are trusted.
pub(crate) fn try_hold(bytes: usize) -> Option<Vec<u8>> {
    let mut block = Vec::new();
    if bytes >= 1 << 16 {
        block.try_reserve_exact(bytes).ok()?;
    }
    // The optimiser may otherwise remove an allocation that is never used.
    Some(core::hint::black_box(block))
}

/// Pushes `item`, unless the list has to grow and its old and new block would pass `max_bytes`.
#[inline]
fn try_push<T>(list: &mut Vec<T>, item: T, max_bytes: usize) -> bool {
    #[cold]
    #[inline(never)]
    fn grow<T>(list: &mut Vec<T>, max_bytes: usize) -> bool {
        let extra = list.len().max(8);
        (2 * list.len() + extra) * size_of::<T>() <= max_bytes
            && list.try_reserve_exact(extra).is_ok()
    }
    // It runs at most once, but as a loop it tells the compiler that `push` need not check again.
    while list.len() == list.capacity() {
        if !grow(list, max_bytes) {
            return false;
        }
    }
    list.push(item);
    true
}

/// The memory for a list of states that is being filled, and whether all have fitted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    bytes: usize,
    pub is_exceeded: bool,
}

impl Allowance {
    #[inline]
    pub fn of(bytes: usize) -> Self {
        Self { bytes, is_exceeded: false }
    }

    /// Pushes `item`, which owns `owned` bytes, if that fits.
    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T, owned: usize) -> bool {
        let fits = owned <= self.bytes && try_push(list, item, self.bytes - owned);
        if fits {
            self.bytes -= owned;
        } else {
            self.is_exceeded = true;
        }
        fits
    }
}

/// An empty list with room for `capacity` values that will be read at random.
pub(crate) fn large_array<T>(capacity: usize) -> Vec<T> {
    let array = Vec::with_capacity(capacity);
    prefer_huge_pages(&array);
    array
}

/// Makes room for `extra` more values in a list that will be read at random.
#[inline]
pub(crate) fn reserve_large<T>(list: &mut Vec<T>, extra: usize) {
    if list.capacity() - list.len() < extra {
        list.reserve(extra);
        prefer_huge_pages(list);
    }
}

/// Lengthens a list that will be read at random to `len` values.
#[inline]
pub(crate) fn resize_large<T: Clone>(list: &mut Vec<T>, len: usize, value: T) {
    reserve_large(list, len.saturating_sub(list.len()));
    list.resize(len, value);
}

/// Asks Linux to back a large block with huge pages, which most systems give only on request.
///
/// A search touches its table at random, so with small pages it spends much of its time in page
/// faults and address translation. `docs/performance.md` has the gain.
#[cfg(all(feature = "std", target_os = "linux", not(miri)))]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[allow(unsafe_code, reason = "the standard library has no way to give this advice")]
pub(crate) fn prefer_huge_pages<T>(block: &Vec<T>) {
    use core::ffi::{c_int, c_void};

    const MADV_HUGEPAGE: c_int = 14;
    unsafe extern "C" {
        fn madvise(address: *mut c_void, length: usize, advice: c_int) -> c_int;
        safe fn getpagesize() -> c_int;
    }

    let bytes = block.capacity() * size_of::<T>();
    if bytes >= 4 << 20 {
        // Whole pages, so that the block stays one mapping and can grow without being copied.
        let into_page = block.as_ptr().addr() % getpagesize() as usize;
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
pub(crate) fn prefer_huge_pages<T>(_: &Vec<T>) {}

/// Starts loading `value` into the cache.
///
/// A plain load does that too, but the processor cannot get far past it until it has arrived.
/// `docs/performance.md` has the gain. It takes only numbers, so that a reference to a reference,
/// which would load the wrong address, does not compile.
#[inline]
pub(crate) fn prefetch(value: &impl Cost) {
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
