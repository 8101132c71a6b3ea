//! Room for large arrays: a tree's, and the parser's table.
//!
//! On a large input, half of a parse can go to copying arrays that have outgrown their room and to
//! faulting in small pages. So the room is made once, and in huge pages where the system has them.

#![allow(unsafe_code, reason = "one system call")]

const HUGE_PAGE: usize = 2 << 20;
const LARGEST_SMALL_PAGE: usize = 64 << 10;

/// Makes room for about `total` items in all, if the system has it.
pub(crate) fn expect<T>(items: &mut Vec<T>, total: usize) {
    // Growing in place would copy the unused room too, and before the advice.
    let mut roomy = Vec::<T>::new();
    if total > items.capacity() && roomy.try_reserve_exact(total).is_ok() {
        advise(roomy.as_mut_ptr().cast(), total * size_of::<T>(), Advice::HugePages);
        roomy.append(items);
        *items = roomy;
    }
}

/// Room for `total` items that are all written at once.
pub(crate) fn to_fill<T>(total: usize) -> Vec<T> {
    let mut items = Vec::<T>::with_capacity(total);
    for advice in [Advice::HugePages, Advice::MapNow] {
        advise(items.as_mut_ptr().cast(), total * size_of::<T>(), advice);
    }
    items
}

/// The values are Linux's.
#[derive(Clone, Copy)]
enum Advice {
    HugePages = 14,
    /// One call costs less than a fault for each page.
    MapNow = 23,
}

fn advise(start: *mut u8, length: usize, advice: Advice) {
    let page = match advice {
        Advice::HugePages => HUGE_PAGE,
        Advice::MapNow => LARGEST_SMALL_PAGE,
    };
    let skipped = start.align_offset(page);
    let length = length.saturating_sub(skipped) / page * page;
    #[cfg(all(target_os = "linux", not(miri)))]
    if length > 0 {
        use std::ffi::{c_int, c_void};
        unsafe extern "C" {
            fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
        }
        // SAFETY: the range lies in one allocation, and neither advice changes its contents.
        unsafe { madvise(start.add(skipped).cast(), length, advice as c_int) };
    }
    _ = length;
}
