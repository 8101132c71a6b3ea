//! Turns a mark for every byte into a code and an end offset for every token.

use super::Engine;
use crate::dfa::vector::{Shuffler, Vector};
use crate::tokens::Arrays;

/// How many marks are taken at once.
pub(super) const CHUNK: usize = 64;
/// How many entries a path may write past the last token.
pub(super) const SLACK: usize = 32;

impl Engine {
    /// Appends each mark that is not zero, and its index plus `bias`.
    pub(super) fn compress(self, marks: &[u8], bias: u32, out: &mut Arrays) {
        let chunks = marks.as_chunks().0;
        out.kinds.reserve(marks.len() + SLACK);
        out.ends.reserve(marks.len() + SLACK);
        let mut room = Room {
            codes: out.kinds.spare_capacity_mut().as_mut_ptr().cast(),
            ends: out.ends.spare_capacity_mut().as_mut_ptr().cast(),
            count: 0,
        };
        // SAFETY: there is room for every mark and the slack, a `TokenKind` is a `u16`, and a vector
        // path runs only if the processor has its features. Each path fills `room.count` entries.
        unsafe {
            match self {
                #[cfg(target_arch = "x86_64")]
                Engine::Avx512 if self.is_available() => x86::avx512(chunks, bias, &mut room),
                #[cfg(target_arch = "x86_64")]
                Engine::Avx2 if self.is_available() => x86::avx2(chunks, bias, &mut room),
                _ => match self.shuffler() {
                    Some(shuffler) => shuffler.enable(
                        #[inline(always)]
                        || shuffled(shuffler, chunks, bias, &mut room),
                    ),
                    None => portable(chunks, bias, &mut room),
                },
            }
            out.kinds.set_len(out.kinds.len() + room.count);
            out.ends.set_len(out.ends.len() + room.count);
        }
    }
}

/// Space for as many tokens as there are marks, and [`SLACK`]. To avoid branches every path writes
/// past the tokens that it has found, but no further than if each mark so far had been a token.
struct Room {
    codes: *mut u16,
    ends: *mut u32,
    count: usize,
}

/// # Safety
/// `room` is a [`Room`] for these marks.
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
            // The product gathers the eight bytes' high bits in its top byte.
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

/// An offset in a segment fits one byte.
const SEGMENT: usize = 256;

/// Packs each token of a segment into two bytes, and then widens only those.
///
/// # Safety
/// `room` is a [`Room`] for these marks.
#[inline(always)]
unsafe fn shuffled(shuffler: Shuffler, chunks: &[[u8; CHUNK]], mut bias: u32, room: &mut Room) {
    const GROUP: usize = 16;
    let first_offsets = Vector::from_bytes(std::array::from_fn(|offset| offset as u8));
    let mut pairs = [0_u16; SEGMENT + GROUP];
    for segment in chunks.as_flattened().chunks(SEGMENT) {
        let mut count = 0;
        for (&marks, first) in segment.as_chunks().0.iter().zip((0..=u8::MAX).step_by(16)) {
            let marks = Vector::from_bytes(marks);
            let empty = marks.equal(Vector::splat(0)).signs().to_le_bytes();
            let halves = marks.interleave(first_offsets.or(Vector::splat(first)));
            for (half, empty) in halves.into_iter().zip(empty) {
                pairs[count % SEGMENT..][..8]
                    .copy_from_slice(&shuffler.compress_words(half, empty));
                count += empty.count_zeros() as usize;
            }
        }
        for (index, group) in
            pairs.as_chunks::<GROUP>().0[..count.div_ceil(GROUP)].iter().enumerate()
        {
            let at = room.count + index * GROUP;
            // SAFETY: `GROUP` divides `CHUNK`, so no more entries are written than there are marks.
            unsafe {
                room.codes.add(at).cast::<[u16; GROUP]>().write(group.map(|pair| pair & 0xFF));
                let ends = group.map(|pair| bias.wrapping_add(u32::from(pair >> 8)));
                room.ends.add(at).cast::<[u32; GROUP]>().write(ends);
            }
        }
        room.count += count;
        bias = bias.wrapping_add(SEGMENT as u32);
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::MaybeUninit;

    use super::{CHUNK, Room, SEGMENT, SLACK};
    use crate::dfa::vector::SHUFFLES;

    const SEGMENTS: usize = 16;

    /// Wide stores that overlap are what costs here. So each token is first packed into two bytes,
    /// and only the tokens, not the marks, are then widened.
    ///
    /// # Safety
    /// `room` is a [`Room`] for these marks, and the processor has the features.
    #[target_feature(enable = "avx2,popcnt")]
    pub(super) unsafe fn avx2(chunks: &[[u8; CHUNK]], mut bias: u32, room: &mut Room) {
        let mut pairs = [MaybeUninit::<u16>::uninit(); SEGMENTS * SEGMENT + SLACK];
        let pairs = pairs.as_mut_ptr().cast::<u16>();
        for marks in chunks.as_flattened().chunks(SEGMENTS * SEGMENT) {
            let (mut edges, mut count) = ([0; SEGMENTS + 1], 0);
            for (segment, edge) in marks.chunks(SEGMENT).zip(&mut edges[1..]) {
                // SAFETY: `pairs` has room for every one of `marks`.
                count = unsafe { pack(segment, pairs, count) };
                *edge = count;
            }
            // SAFETY: `pairs` has that slack, so all that `widen` reads has been written.
            unsafe { pairs.add(count).write_bytes(0, SLACK) };
            for edges in edges.windows(2).take(marks.len().div_ceil(SEGMENT)) {
                // SAFETY: the same, and a segment has no more pairs than marks.
                unsafe { widen(pairs.add(edges[0]), edges[1] - edges[0], bias, room) };
                bias = bias.wrapping_add(SEGMENT as u32);
            }
        }
    }

    /// Appends each mark with its offset to the `count` pairs, and returns how many there are then.
    ///
    /// # Safety
    /// `pairs` has room for every mark after the first `count`.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    unsafe fn pack(segment: &[u8], pairs: *mut u16, mut count: usize) -> usize {
        let first: [u8; 32] = std::array::from_fn(|offset| offset as u8);
        // SAFETY: the array is one vector.
        let load = |bytes: &[u8; 32]| unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) };
        let mut offsets = load(&first);
        let vectors = segment.as_chunks().0;
        // Found before anything is stored, for the reason that `sieve::portable` gives.
        let mut empties = [0; SEGMENT / 32];
        for (empty, marks) in empties.iter_mut().zip(vectors.iter().map(load)) {
            *empty = _mm256_movemask_epi8(_mm256_cmpeq_epi8(marks, _mm256_setzero_si256()));
        }
        for (marks, empty) in vectors.iter().map(load).zip(empties) {
            // SAFETY: a shuffle is 16 bytes.
            let shuffle =
                |bits: u8| unsafe { _mm_loadu_si128(SHUFFLES[usize::from(bits)].as_ptr().cast()) };
            let [a, b, c, d] = empty.to_le_bytes().map(shuffle);
            let even =
                _mm256_shuffle_epi8(_mm256_unpacklo_epi8(marks, offsets), _mm256_set_m128i(c, a));
            let odd =
                _mm256_shuffle_epi8(_mm256_unpackhi_epi8(marks, offsets), _mm256_set_m128i(d, b));
            let (low, high) = (_mm256_castsi256_si128, _mm256_extracti128_si256::<1>);
            let found = !empty as u32;
            let before = [0, found & 0xFF, found & 0xFFFF, found & 0xFF_FFFF].map(u32::count_ones);
            for (group, before) in
                [low(even), low(odd), high(even), high(odd)].into_iter().zip(before)
            {
                // SAFETY: eight pairs are written for eight marks.
                unsafe { _mm_storeu_si128(pairs.add(count + before as usize).cast(), group) };
            }
            count += found.count_ones() as usize;
            offsets = _mm256_add_epi8(offsets, _mm256_set1_epi8(32));
        }
        count
    }

    /// Appends the `count` pairs of the segment that starts at `bias`.
    ///
    /// # Safety
    /// [`SLACK`] more pairs can be read, and `room` has space for as many.
    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn widen(pairs: *const u16, count: usize, bias: u32, room: &mut Room) {
        let mut done = 0;
        // So many at once that most segments take one round, which is then predicted.
        while done < count {
            for index in [done, done + SLACK / 2] {
                let at = room.count + index;
                // SAFETY: `index + 16` is at most `count + SLACK`.
                unsafe {
                    let both = _mm256_loadu_si256(pairs.add(index).cast());
                    let codes = _mm256_and_si256(both, _mm256_set1_epi16(0xFF));
                    _mm256_storeu_si256(room.codes.add(at).cast(), codes);
                    for half in [0, 8] {
                        let both =
                            _mm256_cvtepu16_epi32(_mm_loadu_si128(pairs.add(index + half).cast()));
                        let ends = _mm256_add_epi32(
                            _mm256_srli_epi32::<8>(both),
                            _mm256_set1_epi32(bias as i32),
                        );
                        _mm256_storeu_si256(room.ends.add(at + half).cast(), ends);
                    }
                }
            }
            done += SLACK;
        }
        room.count += count;
    }

    /// # Safety
    /// `room` is a [`Room`] for these marks, and the processor has the features.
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
