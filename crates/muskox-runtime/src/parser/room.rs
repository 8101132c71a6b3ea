//! Gives a tree's arrays their room ahead of time. Room that is never used costs only addresses,
//! so it is generous.

use std::ops::Range;

use crate::dfa::lanes::{BLOCK, MARGIN};
use crate::lexer::Assistant;
use crate::memory::{self, Pages};
use crate::tokens::Arrays;
use crate::tree::Record;

/// For this much text the room is a guess, and after that a forecast.
const GUESSED_LENGTH: usize = 512 << 10;
/// How many items of an array an assistant maps at once.
const MAPPED_AT_ONCE: usize = 1 << 17;

pub(super) struct Room {
    /// The offset from which to estimate the tree's size again.
    next_forecast: usize,
    /// How much room an assistant has been asked to map, for tokens and for nodes.
    mapped: [usize; 2],
}

impl Room {
    /// Makes room for the start of a text of `length` bytes.
    pub fn guess(length: usize, tokens: &mut Arrays, nodes: &mut Vec<Record>) -> Room {
        let length = length.min(GUESSED_LENGTH);
        let count = length.min(length / 4 + BLOCK) + MARGIN;
        tokens.kinds.reserve(count);
        tokens.ends.reserve(count);
        nodes.reserve(length / 8);
        Room { next_forecast: GUESSED_LENGTH / 4, mapped: [0; 2] }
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

    /// Has an assistant take the page faults of the room that will soon be written.
    pub fn map_ahead(&mut self, assistant: &Assistant, tokens: &Arrays, nodes: &Vec<Record>) {
        if let Some(room) = soon_written(&mut self.mapped[0], &tokens.ends) {
            assistant.map(Pages::of(&tokens.kinds, room.clone()));
            assistant.map(Pages::of(&tokens.ends, room));
        }
        if let Some(room) = soon_written(&mut self.mapped[1], nodes) {
            assistant.map(Pages::of(nodes, room));
        }
    }
}

fn soon_written<T>(mapped: &mut usize, items: &Vec<T>) -> Option<Range<usize>> {
    let end = items.len() + 2 * MAPPED_AT_ONCE;
    if *mapped + MAPPED_AT_ONCE > end || end > items.capacity() {
        return None;
    }
    // Only whole pages are mapped, so each piece overlaps the one before.
    let start = mapped.saturating_sub(MAPPED_AT_ONCE / 4).max(items.len());
    *mapped = end;
    Some(start..end)
}
