//! The operations in plain Rust, for any other processor. This file says what each means.

#![allow(dead_code, reason = "with no shuffle, only a search for exits uses vectors")]

#[derive(Clone, Copy)]
pub(crate) struct Vector([u8; 16]);

impl Vector {
    /// All ones in each byte that the two have alike.
    #[inline(always)]
    pub fn equal(self, other: Vector) -> Vector {
        self.with(other, |a, b| if a == b { u8::MAX } else { 0 })
    }

    /// All ones in each byte that is less than the other's, when both are read as signed.
    #[inline(always)]
    pub fn less(self, other: Vector) -> Vector {
        self.with(other, |a, b| if (a as i8) < b as i8 { u8::MAX } else { 0 })
    }

    #[inline(always)]
    pub fn or(self, other: Vector) -> Vector {
        self.with(other, |a, b| a | b)
    }

    /// The top bit of each byte.
    #[inline(always)]
    pub fn signs(self) -> u16 {
        self.0.iter().rfold(0, |bits, &byte| bits << 1 | u16::from(byte >> 7))
    }

    /// All ones in each 16-bit word that the two have alike.
    #[inline(always)]
    pub fn equal_words(self, other: Vector) -> Vector {
        let (a, b) = (self.to_words(), other.to_words());
        Vector::from_words(std::array::from_fn(|at| if a[at] == b[at] { u16::MAX } else { 0 }))
    }

    /// The top bit of each word, and then of each of the other's.
    #[inline(always)]
    pub fn word_signs(self, other: Vector) -> u16 {
        let words = self.to_words().into_iter().chain(other.to_words());
        words.rfold(0, |bits, word| bits << 1 | word >> 15)
    }

    /// A byte of each in turn.
    #[inline(always)]
    pub fn interleave(self, other: Vector) -> [Vector; 2] {
        let sources = [self.0, other.0];
        [0, 8].map(|first| Vector(std::array::from_fn(|at| sources[at % 2][first + at / 2])))
    }

    #[inline(always)]
    fn with(self, other: Vector, join: impl Fn(u8, u8) -> u8) -> Vector {
        Vector(std::array::from_fn(|at| join(self.0[at], other.0[at])))
    }
}

/// A proof that the processor can shuffle bytes.
#[derive(Clone, Copy)]
pub(crate) enum Shuffler {}

impl Shuffler {
    /// Plain Rust would be slower than the loops that have no vectors.
    #[inline]
    pub fn new() -> Option<Shuffler> {
        None
    }

    /// Does `work` with the instructions that shuffling needs. It should be inlined.
    #[inline(always)]
    pub fn enable<T>(self, _work: impl FnOnce() -> T) -> T {
        match self {}
    }

    /// The byte of `vector` at each of `indexes`, which are less than 16.
    #[inline(always)]
    pub fn shuffle(self, _vector: Vector, _indexes: Vector) -> Vector {
        match self {}
    }
}
