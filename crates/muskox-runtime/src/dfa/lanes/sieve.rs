//! Picks tokens by their kind, with no branch on a kind.

use super::Engine;
use crate::tables::TokenKind;
use crate::tokens::flags::{self, Trivia};

/// The most tokens in one call. A power of two spares the loops their bounds checks.
pub(crate) const GROUP: usize = 128;

/// The tokens that a sieve lets through.
#[derive(Clone, Copy)]
pub(crate) enum Wanted<'a> {
    Only(TokenKind),
    AllBut(&'a Trivia),
}

impl Wanted<'_> {
    #[inline(always)]
    fn has(self, code: TokenKind) -> bool {
        match self {
            Wanted::Only(kind) => code == kind,
            Wanted::AllBut(trivia) => !flags::is_trivia(code, trivia),
        }
    }
}

impl Engine {
    /// Fills the start of `room` with the `item` for each wanted code and its index, and counts
    /// them. It may ask for other items too, and write on up to [`GROUP`].
    #[inline(always)]
    pub(crate) fn sieve<T>(
        self,
        codes: &[TokenKind],
        wanted: Wanted<'_>,
        item: impl Fn(TokenKind, usize) -> T,
        room: &mut [T],
    ) -> usize {
        debug_assert!(codes.len() <= GROUP);
        let room = &mut room[..GROUP];
        #[cfg(target_arch = "x86_64")]
        if let Ok(group) = codes.try_into()
            && self.has_avx2()
        {
            // SAFETY: the processor has the features.
            return unsafe { x86::sieve(group, wanted, item, room) };
        }
        portable(codes, wanted, item, room)
    }
}

/// Every token is stored, and only the wanted ones are stepped past. So each store's address waits
/// on a load. Where a host has turned speculative store bypass off, as clouds do, every later load
/// then waits too, which is why several codes are judged before any is stored.
#[inline(always)]
fn portable<T>(
    codes: &[TokenKind],
    wanted: Wanted<'_>,
    item: impl Fn(TokenKind, usize) -> T,
    room: &mut [T],
) -> usize {
    let (mut count, mut index) = (0, 0);
    let mut store = |code, step: usize| {
        room[count % GROUP] = item(code, index % GROUP);
        (count, index) = (count + step, index + 1);
    };
    let (eights, rest) = codes.as_chunks::<8>();
    for eight in eights {
        let steps = eight.map(|code| usize::from(wanted.has(code)));
        eight.iter().zip(steps).for_each(|(&code, step)| store(code, step));
    }
    rest.iter().for_each(|&code| store(code, wanted.has(code).into()));
    count
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{GROUP, TokenKind, Wanted};
    use crate::dfa::lanes::compress::x86::SHUFFLES;

    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    pub(super) fn sieve<T>(
        group: &[TokenKind; GROUP],
        wanted: Wanted<'_>,
        item: impl Fn(TokenKind, usize) -> T,
        room: &mut [T],
    ) -> usize {
        let (mut codes, mut indexes) = ([TokenKind::END; GROUP], [0_u16; GROUP]);
        let (mut count, mut next) = (0, _mm_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7));
        for (eight, bits) in group.as_chunks::<8>().0.iter().zip(unwanted(group, wanted)) {
            let shuffle = SHUFFLES[usize::from(bits)];
            // SAFETY: a code is 16 bits, and `count` is at most the index of the first of the eight.
            unsafe {
                let picked = _mm_shuffle_epi8(_mm_loadu_si128(eight.as_ptr().cast()), shuffle);
                _mm_storeu_si128(codes.as_mut_ptr().add(count).cast(), picked);
                let picked = _mm_shuffle_epi8(next, shuffle);
                _mm_storeu_si128(indexes.as_mut_ptr().add(count).cast(), picked);
            }
            count += bits.count_zeros() as usize;
            next = _mm_add_epi16(next, _mm_set1_epi16(8));
        }
        // A whole number of vectors leaves the loop no tail to mispredict.
        for index in 0..count.next_multiple_of(16).min(GROUP) {
            room[index] = item(codes[index], usize::from(indexes[index]) % GROUP);
        }
        count
    }

    /// A bit for each token.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn unwanted(group: &[TokenKind; GROUP], wanted: Wanted<'_>) -> [u8; GROUP / 8] {
        // SAFETY: the sizes are the same, and any bits are a vector.
        let codes: [__m256i; GROUP / 16] = unsafe { std::mem::transmute(*group) };
        let (listed, flip) = match &wanted {
            Wanted::Only(kind) => (std::slice::from_ref(kind), -1),
            Wanted::AllBut(trivia) => (&trivia.kinds[..], 0),
        };
        // Only the signs count, and that of a skipped token already says that it is trivia.
        let mut signs = codes.map(|codes| _mm256_andnot_si256(_mm256_set1_epi32(flip), codes));
        for kind in listed.iter().map(|kind| _mm256_set1_epi16(kind.0 as i16)) {
            for (signs, codes) in signs.iter_mut().zip(codes) {
                *signs = _mm256_or_si256(*signs, _mm256_cmpeq_epi16(codes, kind));
            }
        }
        let mut bits = [0; GROUP / 8];
        for (bits, &[a, b]) in bits.as_chunks_mut().0.iter_mut().zip(signs.as_chunks().0) {
            let signs = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(a, b));
            *bits = (_mm256_movemask_epi8(signs) ^ flip).to_le_bytes();
        }
        bits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::TokenInfo;

    #[test]
    fn every_engine_picks_what_a_filter_does() {
        let info = |kind| TokenInfo { is_trivia: kind % 3 == 2, ..TokenInfo::named("") };
        let trivia = Trivia::new(&Vec::from_iter((0..300).map(info)));
        let kinds = [0, 2, 4, 5, 127, 128, 255, 299, flags::MISSING | 4, flags::SKIPPED | 4];
        // Strides of every length give runs that are all wanted, none, and each mixture.
        for (stride, length) in (1..150).flat_map(|it| [(it, GROUP), (it, it % GROUP)]) {
            let code = |index: usize| TokenKind(kinds[(stride + index * index / stride) % 10]);
            let codes = Vec::from_iter((0..length).map(code));
            for wanted in [Wanted::Only(TokenKind(4)), Wanted::AllBut(&trivia)] {
                let all = codes.iter().copied().zip(0..);
                let expected = Vec::from_iter(all.filter(|&(code, _)| wanted.has(code)));
                for engine in Engine::available() {
                    let mut room = [Default::default(); GROUP];
                    let count = engine.sieve(&codes, wanted, |code, at| (code, at), &mut room);
                    assert_eq!(room[..count], expected, "{engine}");
                }
            }
        }
    }
}
