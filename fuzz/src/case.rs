//! Reads a fuzzer's input as a language, some choices and a text.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::languages::{self, Subject};

/// How many bytes come before the text.
pub const HEADER: usize = 32;

/// The input of each target that takes no grammar. The script `run` writes seeds in this form.
pub struct Case<'d> {
    /// A line of the file `languages`, from 0.
    pub line: usize,
    pub choices: Choices<'d>,
    pub text: &'d [u8],
}

impl<'d> Case<'d> {
    pub fn new(data: &'d [u8]) -> Option<Self> {
        let ([line, choices @ ..], text) = data.split_first_chunk::<HEADER>()?;
        Some(Case { line: usize::from(*line), choices: Choices::new(choices), text })
    }

    /// The language on the case's line, if that is one of the target's.
    pub fn subject(&self, target: &str) -> Option<&'static Subject> {
        languages::on_line(self.line, target)
    }

    /// The text before its first form feed, and the text after it.
    pub fn halves(&self) -> (&'d [u8], Option<&'d [u8]>) {
        let mut halves = self.text.splitn(2, |&byte| byte == b'\x0C');
        (halves.next().unwrap(), halves.next())
    }
}

/// Whether `data` is among one in `count` of all inputs. Slow work is rationed by this and not by a
/// choice, since the fuzzer would learn to choose it every time.
pub fn is_sampled(data: &[u8], count: u64) -> bool {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(data).is_multiple_of(count)
}

/// An endless supply of choices, which goes round a few bytes.
#[derive(Clone)]
pub struct Choices<'d>(std::iter::Cycle<std::slice::Iter<'d, u8>>);

impl<'d> Choices<'d> {
    pub fn new(bytes: &'d [u8]) -> Self {
        Choices(bytes.iter().cycle())
    }

    pub fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or(0)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        let high = if limit > 256 { self.byte() } else { 0 };
        usize::from(u16::from_be_bytes([high, self.byte()])) % limit.max(1)
    }

    /// False for a choice of 0.
    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// Bytes to choose by that depend only on `seed`: the top bytes of a linear congruential generator.
pub fn noise(seed: u64, length: usize) -> Vec<u8> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    let states = std::iter::successors(Some(seed), next).skip(2);
    states.take(length).map(|state| (state >> 56) as u8).collect()
}
