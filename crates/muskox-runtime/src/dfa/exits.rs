//! Skips through a comment or a string, sixteen bytes at a time.

use super::vector::Vector;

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

    #[inline(always)]
    fn first_in(self, chunk: &[u8; CHUNK]) -> Option<usize> {
        let chunk = Vector::from_bytes(*chunk);
        let [a, b, c] = self.bytes.map(|byte| chunk.equal(Vector::splat(byte)));
        let low = chunk.less(Vector::splat(self.below as u8));
        let exits = a.or(b).or(c.or(low)).signs();
        (exits != 0).then(|| exits.trailing_zeros() as usize)
    }
}
