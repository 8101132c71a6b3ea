//! Room for large arrays: a tree's, and the parser's table.
//!
//! On a large input, half of a parse can go to copying arrays that have outgrown their room and to
//! faulting in small pages. So the room is made once, and in huge pages where the system has them.

#![allow(unsafe_code, reason = "one system call")]

use std::ops::Range;

const HUGE_PAGE: usize = 2 << 20;
const LARGEST_SMALL_PAGE: usize = 64 << 10;

/// Makes room for about `total` items in all, if the system has it.
pub(crate) fn expect<T>(items: &mut Vec<T>, total: usize) {
    // Growing in place would copy the unused room too, and before the advice.
    let mut roomy = Vec::<T>::new();
    if total > items.capacity() && roomy.try_reserve_exact(total).is_ok() {
        Pages::of(&roomy, 0..total).advise(Advice::HugePages);
        roomy.append(items);
        *items = roomy;
    }
}

/// Room for `total` items that are all written at once.
pub(crate) fn to_fill<T>(total: usize) -> Vec<T> {
    let items = Vec::<T>::with_capacity(total);
    for advice in [Advice::HugePages, Advice::MapNow] {
        Pages::of(&items, 0..total).advise(advice);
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

/// Some addresses. They may outlive what was there, and then at worst other pages are mapped early.
#[derive(Clone, Copy)]
pub(crate) struct Pages {
    start: usize,
    end: usize,
}

impl Pages {
    /// Those of the room for some of `items`.
    pub fn of<T>(items: &[T], range: Range<usize>) -> Pages {
        let address = |index| items.as_ptr().wrapping_add(index).addr();
        Pages { start: address(range.start), end: address(range.end) }
    }

    pub fn map_now(self) {
        self.advise(Advice::MapNow);
    }

    fn advise(self, advice: Advice) {
        let page = match advice {
            Advice::HugePages => HUGE_PAGE,
            Advice::MapNow => LARGEST_SMALL_PAGE,
        };
        let start = self.start.next_multiple_of(page);
        let length = self.end.saturating_sub(start) / page * page;
        #[cfg(all(target_os = "linux", not(miri)))]
        if length > 0 {
            use std::ffi::{c_int, c_void};
            unsafe extern "C" {
                fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
            }
            // SAFETY: neither advice changes any contents, and the system checks the addresses.
            unsafe { madvise(std::ptr::without_provenance_mut(start), length, advice as c_int) };
        }
        _ = length;
    }
}
