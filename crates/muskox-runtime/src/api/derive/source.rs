//! The two types of text that a derived lexer reads, and gives slices of.

use std::ops::Range;

/// `str` or `[u8]`.
pub trait Source {
    /// The bytes.
    fn bytes(&self) -> &[u8];

    /// The part between two boundaries.
    fn slice(&self, range: Range<usize>) -> &Self;

    /// Whether a slice may start or end at `offset`.
    fn is_boundary(&self, offset: usize) -> bool;
}

impl Source for str {
    #[inline]
    fn bytes(&self) -> &[u8] {
        self.as_bytes()
    }

    #[inline]
    fn slice(&self, range: Range<usize>) -> &str {
        &self[range]
    }

    #[inline]
    fn is_boundary(&self, offset: usize) -> bool {
        self.is_char_boundary(offset)
    }
}

impl Source for [u8] {
    #[inline]
    fn bytes(&self) -> &[u8] {
        self
    }

    #[inline]
    fn slice(&self, range: Range<usize>) -> &[u8] {
        &self[range]
    }

    #[inline]
    fn is_boundary(&self, offset: usize) -> bool {
        offset <= self.len()
    }
}
