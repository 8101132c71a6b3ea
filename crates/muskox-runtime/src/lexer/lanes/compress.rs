//! Turns a mark for every byte into a code and an end offset for every token.

use std::fmt;

use crate::lexer::Arrays;

/// How many marks are taken at once.
pub(super) const CHUNK: usize = 64;

/// The code that does the lexing. Every engine gives the same tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// One byte at a time, with no lanes. It is there to check the others against.
    Plain,
    /// Lanes, with no vector instructions.
    Portable,
    /// Lanes, with AVX2.
    Avx2,
    /// Lanes, with AVX-512 VBMI2.
    Avx512,
}

impl Engine {
    /// The engines that this processor can run, the fastest last.
    pub fn available() -> impl Iterator<Item = Engine> {
        let all = [Engine::Plain, Engine::Portable, Engine::Avx2, Engine::Avx512];
        all.into_iter().filter(|engine| engine.is_available())
    }

    /// The fastest engine that this processor can run.
    pub fn best() -> Engine {
        Engine::available().last().unwrap_or(Engine::Portable)
    }

    #[inline]
    pub(crate) fn is_available(self) -> bool {
        match self {
            Engine::Plain | Engine::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Engine::Avx2 => is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"),
            #[cfg(target_arch = "x86_64")]
            Engine::Avx512 => {
                is_x86_feature_detected!("avx512vbmi2")
                    && is_x86_feature_detected!("avx512bw")
                    && Engine::Avx2.is_available()
            }
            #[cfg(not(target_arch = "x86_64"))]
            Engine::Avx2 | Engine::Avx512 => false,
        }
    }

    /// Appends each mark that is not zero, and its index plus `bias`.
    pub(super) fn compress(self, marks: &[u8], bias: u32, out: &mut Arrays) {
        let chunks = marks.as_chunks().0;
        out.kinds.reserve(marks.len());
        out.ends.reserve(marks.len());
        let mut room = Room {
            codes: out.kinds.spare_capacity_mut().as_mut_ptr().cast(),
            ends: out.ends.spare_capacity_mut().as_mut_ptr().cast(),
            count: 0,
        };
        // SAFETY: there is room for a token at every mark, a `TokenKind` is a `u16`, and a vector
        // path runs only if the processor has its features. Each path fills `room.count` entries.
        unsafe {
            match self {
                #[cfg(target_arch = "x86_64")]
                Engine::Avx512 if self.is_available() => x86::avx512(chunks, bias, &mut room),
                #[cfg(target_arch = "x86_64")]
                Engine::Avx2 if self.is_available() => x86::avx2(chunks, bias, &mut room),
                _ => portable(chunks, bias, &mut room),
            }
            out.kinds.set_len(out.kinds.len() + room.count);
            out.ends.set_len(out.ends.len() + room.count);
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Engine::Plain => "plain",
            Engine::Portable => "portable",
            Engine::Avx2 => "AVX2",
            Engine::Avx512 => "AVX-512",
        })
    }
}

/// Space for as many tokens as there are marks. To avoid branches every path writes past the
/// tokens that it has found, but never further than if each mark so far had been a token.
struct Room {
    codes: *mut u16,
    ends: *mut u32,
    count: usize,
}

/// # Safety
/// `room` has space for every mark.
unsafe fn portable(chunks: &[[u8; CHUNK]], bias: u32, room: &mut Room) {
    const GROUP: usize = 8;
    let Room { codes, ends, mut count } = *room;
    for (index, chunk) in chunks.iter().enumerate() {
        let base = bias.wrapping_add((index * CHUNK) as u32);
        let mut bits = 0;
        for (word, bytes) in chunk.as_chunks().0.iter().enumerate() {
            const LOW: u64 = u64::from_le_bytes([0x7F; 8]);
            let bytes = u64::from_le_bytes(*bytes);
            let is_marked = (((bytes & LOW) + LOW) | bytes) & !LOW;
            bits |= (is_marked.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * word);
        }
        let mut next = count;
        count += bits.count_ones() as usize;
        while next < count {
            for _ in 0..GROUP {
                let offset = bits.trailing_zeros() % CHUNK as u32;
                bits &= bits.wrapping_sub(1);
                // SAFETY: `GROUP` divides `CHUNK`, so at most `CHUNK` entries are written a chunk.
                unsafe {
                    codes.add(next).write(chunk[offset as usize].into());
                    ends.add(next).write(base.wrapping_add(offset));
                }
                next += 1;
            }
        }
    }
    room.count = count;
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{CHUNK, Room};

    /// For each byte, the positions of its set bits, one to a byte.
    static POSITIONS: [u64; 256] = {
        let (mut table, mut bits) = ([0; 256], 1_usize);
        while bits < 256 {
            table[bits] = table[bits & (bits - 1)] << 8 | bits.trailing_zeros() as u64;
            bits += 1;
        }
        table
    };

    /// # Safety
    /// `room` has space for every mark, and the processor has the features.
    #[target_feature(enable = "avx2,popcnt")]
    pub(super) unsafe fn avx2(chunks: &[[u8; CHUNK]], bias: u32, room: &mut Room) {
        let Room { codes, ends, mut count } = *room;
        let mut base = _mm256_set1_epi32(bias as i32);
        for marks in chunks.as_flattened().as_chunks::<32>().0 {
            // SAFETY: `marks` is 32 bytes.
            let vector = unsafe { _mm256_loadu_si256(marks.as_ptr().cast()) };
            let bits = !_mm256_movemask_epi8(_mm256_cmpeq_epi8(vector, _mm256_setzero_si256()));
            for (bits, marks) in bits.to_le_bytes().into_iter().zip(marks.as_chunks().0) {
                let positions = _mm_cvtsi64_si128(POSITIONS[usize::from(bits)] as i64);
                let packed =
                    _mm_shuffle_epi8(_mm_cvtsi64_si128(i64::from_le_bytes(*marks)), positions);
                let offsets = _mm256_add_epi32(_mm256_cvtepu8_epi32(positions), base);
                // SAFETY: eight entries are written for eight marks.
                unsafe {
                    _mm_storeu_si128(codes.add(count).cast(), _mm_cvtepu8_epi16(packed));
                    _mm256_storeu_si256(ends.add(count).cast(), offsets);
                }
                count += bits.count_ones() as usize;
                base = _mm256_add_epi32(base, _mm256_set1_epi32(8));
            }
        }
        room.count = count;
    }

    /// # Safety
    /// `room` has space for every mark, and the processor has the features.
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
    pub(super) unsafe fn avx512(chunks: &[[u8; CHUNK]], bias: u32, room: &mut Room) {
        let Room { codes, ends, mut count } = *room;
        let indexes: [u8; CHUNK] = std::array::from_fn(|index| index as u8);
        // SAFETY: a chunk is 64 bytes.
        let load = |chunk: &[u8; CHUNK]| unsafe { _mm512_loadu_si512(chunk.as_ptr().cast()) };
        let mut base = _mm512_set1_epi32(bias as i32);
        for chunk in chunks {
            let bits = _mm512_test_epi8_mask(load(chunk), load(chunk));
            let packed = _mm512_maskz_compress_epi8(bits, load(chunk));
            let positions = _mm512_maskz_compress_epi8(bits, load(&indexes));
            let write_half = |at: usize, packed, positions| {
                let offsets = |half| _mm512_add_epi32(_mm512_cvtepu8_epi32(half), base);
                let (low, high) =
                    (_mm256_castsi256_si128(positions), _mm256_extracti128_si256::<1>(positions));
                // SAFETY: each half writes 32 entries, which makes 64 for 64 marks.
                unsafe {
                    _mm512_storeu_si512(codes.add(at).cast(), _mm512_cvtepu8_epi16(packed));
                    _mm512_storeu_si512(ends.add(at).cast(), offsets(low));
                    _mm512_storeu_si512(ends.add(at + 16).cast(), offsets(high));
                }
            };
            write_half(count, _mm512_castsi512_si256(packed), _mm512_castsi512_si256(positions));
            let found = bits.count_ones() as usize;
            if found > 32 {
                let upper = _mm512_extracti64x4_epi64::<1>;
                write_half(count + 32, upper(packed), upper(positions));
            }
            count += found;
            base = _mm512_add_epi32(base, _mm512_set1_epi32(CHUNK as i32));
        }
        room.count = count;
    }
}
