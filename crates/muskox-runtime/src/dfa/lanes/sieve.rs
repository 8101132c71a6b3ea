//! Picks tokens by their kind, with no branch on a kind.

use super::Engine;
use crate::dfa::vector::{Shuffler, Vector};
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
        if let Ok(group) = codes.try_into()
            && let Some(shuffler) = self.shuffler()
        {
            return self.vectorise(
                shuffler,
                #[inline(always)]
                || shuffled(shuffler, group, wanted, item, room),
            );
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

#[inline(always)]
fn shuffled<T>(
    shuffler: Shuffler,
    group: &[TokenKind; GROUP],
    wanted: Wanted<'_>,
    item: impl Fn(TokenKind, usize) -> T,
    room: &mut [T],
) -> usize {
    let eights = group.as_chunks::<8>().0;
    let vectors = std::array::from_fn(|index| Vector::from_words(eights[index].map(|it| it.0)));
    let first_indexes = Vector::from_words(std::array::from_fn(|index| index as u16));
    let (mut codes, mut indexes) = ([0; GROUP + 8], [0; GROUP + 8]);
    let mut count = 0;
    for (eighth, dropped) in unwanted(&vectors, wanted).into_iter().enumerate() {
        let own = first_indexes.or(Vector::from_words([8 * eighth as u16; 8]));
        let at = count % GROUP;
        codes[at..at + 8].copy_from_slice(&shuffler.compress_words(vectors[eighth], dropped));
        indexes[at..at + 8].copy_from_slice(&shuffler.compress_words(own, dropped));
        count += dropped.count_zeros() as usize;
    }
    // A whole number of vectors leaves the loop no tail to mispredict.
    for index in 0..count.next_multiple_of(16).min(GROUP) {
        room[index] = item(TokenKind(codes[index]), usize::from(indexes[index]) % GROUP);
    }
    count
}

/// A bit for each code.
#[inline(always)]
fn unwanted(codes: &[Vector; GROUP / 8], wanted: Wanted<'_>) -> [u8; GROUP / 8] {
    // Only the signs count, and that of a skipped token already says that it is trivia.
    let (listed, mut signs, flip) = match &wanted {
        Wanted::Only(kind) => (std::slice::from_ref(kind), [Vector::splat(0); GROUP / 8], u16::MAX),
        Wanted::AllBut(trivia) => (&trivia.kinds[..], *codes, 0),
    };
    for kind in listed.iter().map(|kind| Vector::from_words([kind.0; 8])) {
        for (signs, codes) in signs.iter_mut().zip(codes) {
            *signs = signs.or(codes.equal_words(kind));
        }
    }
    let mut bits = [0; GROUP / 8];
    for (bits, &[a, b]) in bits.as_chunks_mut().0.iter_mut().zip(signs.as_chunks().0) {
        *bits = (a.word_signs(b) ^ flip).to_le_bytes();
    }
    bits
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
