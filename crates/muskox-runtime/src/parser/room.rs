//! Gives a tree's arrays their room ahead of time. Room that is never used costs only addresses,
//! so it is generous.

use crate::dfa::lanes::{BLOCK, MARGIN};
use crate::memory;
use crate::tokens::Arrays;
use crate::tree::Record;

/// For this much text the room is a guess, and after that a forecast.
const GUESSED_LENGTH: usize = 512 << 10;

pub(super) struct Room {
    /// The offset from which to estimate the tree's size again.
    next_forecast: usize,
}

impl Room {
    /// Makes room for the start of a text of `length` bytes.
    pub fn guess(length: usize, tokens: &mut Arrays, nodes: &mut Vec<Record>) -> Room {
        let length = length.min(GUESSED_LENGTH);
        let count = length.min(length / 4 + BLOCK) + MARGIN;
        tokens.kinds.reserve(count);
        tokens.ends.reserve(count);
        nodes.reserve(length / 8);
        Room { next_forecast: GUESSED_LENGTH / 4 }
    }

    /// Makes room for the whole text, judging by the part that has been read.
    #[inline]
    pub fn forecast(&mut self, length: usize, tokens: &mut Arrays, nodes: &mut Vec<Record>) {
        let offset = tokens.start(tokens.kinds.len()) as usize;
        if offset < self.next_forecast {
            return;
        }
        let foreseen = |count: usize| count.saturating_mul(length.div_ceil(offset));
        let token_count = foreseen(tokens.kinds.len());
        if token_count + BLOCK > tokens.kinds.capacity() {
            let total = token_count.saturating_mul(2).min(length) + BLOCK;
            memory::expect(&mut tokens.kinds, total);
            memory::expect(&mut tokens.ends, total);
        }
        let node_count = foreseen(nodes.len());
        if node_count > nodes.capacity() {
            memory::expect(nodes, node_count.saturating_mul(2));
        }
        self.next_forecast = offset.saturating_mul(4);
    }
}
