//! The operations of `operations.rs` in SSE2, and the shuffle in SSSE3.

use std::arch::x86_64::*;

#[derive(Clone, Copy)]
pub(crate) struct Vector(__m128i);

impl Vector {
    #[inline(always)]
    pub fn equal(self, other: Vector) -> Vector {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { Vector(_mm_cmpeq_epi8(self.0, other.0)) }
    }

    #[inline(always)]
    pub fn less(self, other: Vector) -> Vector {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { Vector(_mm_cmplt_epi8(self.0, other.0)) }
    }

    #[inline(always)]
    pub fn or(self, other: Vector) -> Vector {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { Vector(_mm_or_si128(self.0, other.0)) }
    }

    #[inline(always)]
    pub fn signs(self) -> u16 {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { _mm_movemask_epi8(self.0) as u16 }
    }

    #[inline(always)]
    pub fn equal_words(self, other: Vector) -> Vector {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { Vector(_mm_cmpeq_epi16(self.0, other.0)) }
    }

    #[inline(always)]
    pub fn word_signs(self, other: Vector) -> u16 {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { Vector(_mm_packs_epi16(self.0, other.0)).signs() }
    }

    #[inline(always)]
    pub fn interleave(self, other: Vector) -> [Vector; 2] {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe {
            [_mm_unpacklo_epi8(self.0, other.0), _mm_unpackhi_epi8(self.0, other.0)].map(Vector)
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Shuffler(());

impl Shuffler {
    #[inline]
    pub fn new() -> Option<Shuffler> {
        let is_there = is_x86_feature_detected!("ssse3") && is_x86_feature_detected!("popcnt");
        is_there.then_some(Shuffler(()))
    }

    #[inline(always)]
    pub fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "ssse3,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `new` has found the features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    pub fn shuffle(self, vector: Vector, indexes: Vector) -> Vector {
        // SAFETY: the same.
        unsafe { Vector(_mm_shuffle_epi8(vector.0, indexes.0)) }
    }
}
