//! The operations of `operations.rs` in Arm's NEON.

use std::arch::aarch64::*;

/// What each byte's sign is worth in its half of a mask.
const WEIGHTS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

#[derive(Clone, Copy)]
pub(crate) struct Vector(uint8x16_t);

impl Vector {
    #[inline(always)]
    pub fn equal(self, other: Vector) -> Vector {
        // SAFETY: this file is compiled only for NEON.
        unsafe { Vector(vceqq_u8(self.0, other.0)) }
    }

    #[inline(always)]
    pub fn less(self, other: Vector) -> Vector {
        // SAFETY: this file is compiled only for NEON.
        unsafe { Vector(vcltq_s8(vreinterpretq_s8_u8(self.0), vreinterpretq_s8_u8(other.0))) }
    }

    #[inline(always)]
    pub fn or(self, other: Vector) -> Vector {
        // SAFETY: this file is compiled only for NEON.
        unsafe { Vector(vorrq_u8(self.0, other.0)) }
    }

    #[inline(always)]
    pub fn signs(self) -> u16 {
        // SAFETY: this file is compiled only for NEON.
        unsafe {
            let bits =
                vandq_u8(vcltzq_s8(vreinterpretq_s8_u8(self.0)), Vector::from_bytes(WEIGHTS).0);
            u16::from_le_bytes([vaddv_u8(vget_low_u8(bits)), vaddv_u8(vget_high_u8(bits))])
        }
    }

    #[inline(always)]
    pub fn equal_words(self, other: Vector) -> Vector {
        // SAFETY: this file is compiled only for NEON.
        unsafe {
            let equal = vceqq_u16(vreinterpretq_u16_u8(self.0), vreinterpretq_u16_u8(other.0));
            Vector(vreinterpretq_u8_u16(equal))
        }
    }

    #[inline(always)]
    pub fn word_signs(self, other: Vector) -> u16 {
        // SAFETY: this file is compiled only for NEON.
        unsafe { Vector(vuzp2q_u8(self.0, other.0)).signs() }
    }

    #[inline(always)]
    pub fn interleave(self, other: Vector) -> [Vector; 2] {
        // SAFETY: this file is compiled only for NEON.
        unsafe { [vzip1q_u8(self.0, other.0), vzip2q_u8(self.0, other.0)].map(Vector) }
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
        // SAFETY: this file is compiled only for NEON.
        unsafe { Vector(vqtbl1q_u8(vector.0, indexes.0)) }
    }
}
