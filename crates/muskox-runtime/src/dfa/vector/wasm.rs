//! The operations of `operations.rs` in WebAssembly's SIMD.

use std::arch::wasm32::*;

#[derive(Clone, Copy)]
pub(crate) struct Vector(v128);

impl Vector {
    #[inline(always)]
    pub fn equal(self, other: Vector) -> Vector {
        Vector(u8x16_eq(self.0, other.0))
    }

    #[inline(always)]
    pub fn less(self, other: Vector) -> Vector {
        Vector(i8x16_lt(self.0, other.0))
    }

    #[inline(always)]
    pub fn or(self, other: Vector) -> Vector {
        Vector(v128_or(self.0, other.0))
    }

    #[inline(always)]
    pub fn signs(self) -> u16 {
        u8x16_bitmask(self.0)
    }

    #[inline(always)]
    pub fn equal_words(self, other: Vector) -> Vector {
        Vector(u16x8_eq(self.0, other.0))
    }

    #[inline(always)]
    pub fn word_signs(self, other: Vector) -> u16 {
        Vector(i8x16_narrow_i16x8(self.0, other.0)).signs()
    }

    #[inline(always)]
    pub fn interleave(self, other: Vector) -> [Vector; 2] {
        let low = u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>;
        let high = u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>;
        [low(self.0, other.0), high(self.0, other.0)].map(Vector)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Shuffler;

impl Shuffler {
    #[inline]
    pub fn new() -> Option<Shuffler> {
        Some(Shuffler)
    }

    #[inline(always)]
    pub fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    pub fn shuffle(self, vector: Vector, indexes: Vector) -> Vector {
        Vector(u8x16_swizzle(vector.0, indexes.0))
    }
}
