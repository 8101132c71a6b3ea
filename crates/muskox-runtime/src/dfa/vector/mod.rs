//! Sixteen bytes at once, on any processor.
//!
//! Each file here gives the same few operations, and the loops above are written once in those. A
//! new processor needs only another such file. The loops for wider vectors are x86's own.

#![allow(unsafe_code, reason = "the inner loops' instructions")]

#[cfg_attr(target_arch = "x86_64", path = "x86.rs")]
#[cfg_attr(
    all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"),
    path = "neon.rs"
)]
#[cfg_attr(all(target_arch = "wasm32", target_feature = "simd128"), path = "wasm.rs")]
mod operations;

pub(crate) use operations::{Shuffler, Vector};

/// For each byte, the shuffle that brings forward the 16-bit words of its clear bits.
pub(crate) static SHUFFLES: [[u8; 16]; 256] = {
    let (mut table, mut bits) = ([[0; 16]; 256], 255_usize);
    while bits > 0 {
        bits -= 1;
        let word = 0x0100 + 0x0202 * bits.trailing_ones() as u128;
        table[bits] = (u128::from_le_bytes(table[bits | (bits + 1)]) << 16 | word).to_le_bytes();
    }
    table
};

impl Vector {
    #[inline(always)]
    pub fn splat(byte: u8) -> Vector {
        Vector::from_bytes([byte; 16])
    }

    #[inline(always)]
    pub fn from_bytes(bytes: [u8; 16]) -> Vector {
        // SAFETY: a vector is any 16 bytes.
        unsafe { std::mem::transmute(bytes) }
    }

    #[inline(always)]
    pub fn from_words(words: [u16; 8]) -> Vector {
        // SAFETY: the same.
        unsafe { std::mem::transmute(words) }
    }

    #[inline(always)]
    pub fn to_words(self) -> [u16; 8] {
        // SAFETY: the same.
        unsafe { std::mem::transmute(self) }
    }
}

impl Shuffler {
    /// The words of `vector` for which `dropped` has a clear bit, and then any.
    #[inline(always)]
    pub fn compress_words(self, vector: Vector, dropped: u8) -> [u16; 8] {
        self.shuffle(vector, Vector::from_bytes(SHUFFLES[usize::from(dropped)])).to_words()
    }
}
