//! Room for a tree's arrays.
//!
//! On a large input, half of a parse can go to copying arrays that have outgrown their room and to
//! faulting in small pages. So the room is made once, and in huge pages where the system has them.

#![allow(unsafe_code, reason = "one system call")]

const HUGE_PAGE: usize = 2 << 20;

/// Makes room for about `total` items in all, if the system has it.
pub(crate) fn expect<T>(items: &mut Vec<T>, total: usize) {
    // Growing in place would copy the unused room too, and before the advice.
    let mut roomy = Vec::<T>::new();
    if total > items.capacity() && roomy.try_reserve_exact(total).is_ok() {
        prefer_huge_pages(roomy.as_mut_ptr().cast(), total * size_of::<T>());
        roomy.append(items);
        *items = roomy;
    }
}

fn prefer_huge_pages(start: *mut u8, length: usize) {
    let skipped = start.align_offset(HUGE_PAGE);
    let length = length.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    #[cfg(all(target_os = "linux", not(miri)))]
    if length > 0 {
        use std::ffi::{c_int, c_void};
        const MADV_HUGEPAGE: c_int = 14;
        unsafe extern "C" {
            fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
        }
        // SAFETY: the range lies in one allocation, and this advice changes no contents.
        unsafe { madvise(start.add(skipped).cast(), length, MADV_HUGEPAGE) };
    }
    _ = length;
}
