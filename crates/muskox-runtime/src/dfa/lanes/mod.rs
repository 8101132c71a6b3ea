//! Lexes a block of text with no branch that depends on the text.
//!
//! A table walk waits on one load per byte, so several independent walks, the lanes, run in one
//! loop. Each leaves a *mark* at every byte before which a token ends. Every lane but the first
//! starts from a guess, so the seams between lanes are mended, then the traps that stand where the
//! table alone cannot decide, and then the marks are compressed into kinds and offsets.
//!
//! The result is what the plain walk would give from the block's start if the mode stayed the same.

#![allow(unsafe_code, reason = "the inner loops are its one home")]

mod block;
mod compress;
mod engine;
mod keyword_hash;
mod keywords;
mod marks;
mod mend;
mod sieve;
mod table;
mod walk;

pub(crate) use block::{Block, Lanes};
pub use engine::Engine;
pub(crate) use sieve::{GROUP, Wanted};
pub(crate) use table::LaneTable;

use super::walk::Failures;
use crate::tokens::Arrays;

/// The most bytes in a block. An offset in a block fits 16 bits.
pub(crate) const BLOCK: usize = 33_280;

/// Lexing a block takes room for a token at every byte, and for this many more.
pub(crate) const MARGIN: usize = compress::CHUNK + compress::SLACK;

/// A byte for each offset of a block and for its end, and room to round up to whole vectors.
pub(crate) type Marks = [u8; BLOCK + compress::CHUNK];

/// What a block gave.
pub(crate) struct Lexed {
    /// How many of its bytes the tokens cover. The token that crosses its end is left out.
    pub covered: usize,
    /// False if every code is certainly a plain kind.
    pub may_be_special: bool,
}

/// Memory that lexing a block needs.
pub(crate) struct Scratch(Box<Marks>);

impl Default for Scratch {
    fn default() -> Self {
        let marks = vec![0; size_of::<Marks>()].into_boxed_slice();
        Scratch(marks.try_into().expect("it has that length"))
    }
}

impl Lanes<'_> {
    /// Appends the block's tokens to `out`, as codes and as ends that count from `bias` at the
    /// block's start.
    pub fn lex(
        self,
        block: Block<'_>,
        scratch: &mut Scratch,
        failures: &mut Failures,
        bias: u32,
        out: &mut Arrays,
    ) -> Lexed {
        let (marks, text) = (&mut *scratch.0, &block.text[block.start..]);
        let last = walk::mark(self, text, block.at_line_start, &mut marks[..text.len()]);
        marks[text.len()] = if block.is_last { self.table.mark_at_end(last) } else { marks::NONE };
        let (marked, wrote_special) = mend::traps(self, block, &mut marks[..=text.len()], failures);

        let padded = marked.next_multiple_of(compress::CHUNK);
        marks[marked..padded].fill(marks::NONE);
        let first = out.kinds.len();
        self.engine.compress(&marks[..padded], bias, out);
        self.table.translate(self.engine, text, bias, &mut out.kinds[first..], &out.ends[first..]);
        Lexed {
            covered: out.ends[first..].last().map_or(0, |&end| (end - bias) as usize),
            may_be_special: wrote_special || self.table.marks.has_special,
        }
    }
}
