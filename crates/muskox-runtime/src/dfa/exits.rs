//! Skips through a comment or a string, sixteen bytes at a time.

#![allow(unsafe_code, reason = "an inner loop")]

const CHUNK: usize = 16;

/// The bytes on which a state such as a comment's or a string's might not stay where it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exits {
    bytes: [u8; 3],
    /// Also every byte that is less than this when read as signed. That is none, or those above
    /// 127, as in a UTF-8 comment, or those and the control characters, as in a JSON string.
    below: i8,
}

impl Exits {
    /// `None` if too many bytes are exits.
    pub fn new(is_exit: impl Fn(u8) -> bool) -> Option<Exits> {
        [i8::MIN, 0, b' ' as i8].into_iter().find_map(|below| {
            let mut exits = (below..=i8::MAX).map(|byte| byte as u8).filter(|&byte| is_exit(byte));
            let first = exits.next().unwrap_or(0);
            let bytes = [first, exits.next().unwrap_or(first), exits.next().unwrap_or(first)];
            exits.next().is_none().then_some(Exits { bytes, below })
        })
    }

    /// How many bytes at the start of `text` certainly leave the state where it is.
    #[inline]
    pub fn skip(self, text: &[u8]) -> usize {
        let chunks = text.as_chunks().0;
        let mut exits = chunks.iter().enumerate();
        let exit = exits.find_map(|(index, chunk)| Some(index * CHUNK + self.first_in(chunk)?));
        exit.unwrap_or(chunks.len() * CHUNK)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn first_in(self, chunk: &[u8; CHUNK]) -> Option<usize> {
        use std::arch::x86_64::*;
        // SAFETY: every x86-64 processor has SSE2, and the chunk is one vector.
        let exits = unsafe {
            let chunk = _mm_loadu_si128(chunk.as_ptr().cast());
            let [a, b, c] = self.bytes.map(|byte| _mm_cmpeq_epi8(chunk, _mm_set1_epi8(byte as i8)));
            let low = _mm_cmplt_epi8(chunk, _mm_set1_epi8(self.below));
            _mm_movemask_epi8(_mm_or_si128(_mm_or_si128(a, b), _mm_or_si128(c, low)))
        };
        (exits != 0).then(|| exits.trailing_zeros() as usize)
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    fn first_in(self, chunk: &[u8; CHUNK]) -> Option<usize> {
        let Exits { bytes: [a, b, c], below } = self;
        let is_exit = |&x: &u8| (x == a) | (x == b) | (x == c) | ((x as i8) < below);
        // With no early way out, this compiles to vector comparisons.
        let has_exit = chunk.iter().fold(false, |any, byte| any | is_exit(byte));
        has_exit.then(|| chunk.iter().position(is_exit))?
    }
}
