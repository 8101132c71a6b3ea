//! The tokens that the lanes found ahead of the consumer.
//!
//! They are only a cache: what one mode gives from some offsets of one source. Whatever a hook or
//! a command does, the cache serves again as soon as the consumer is in that mode at the edge of
//! one of its tokens. So an excursion into another mode costs only the tokens that it covers.

use std::cell::Cell;

use crate::dfa::lanes::{Engine, GROUP, Scratch, Wanted};
use crate::source::{Location, SourceId};
use crate::tables::{ModeId, TokenKind};
use crate::tokens::Arrays;
use crate::tokens::flags::Trivia;

/// A token, with offsets that count from the start of its block.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Cached {
    pub code: u16,
    pub start: u16,
    pub end: u16,
}

#[derive(Default)]
pub(super) struct Cache {
    /// Only the first `count` are tokens. The rest is room to write in without a branch.
    tokens: Vec<Cached>,
    count: usize,
    /// The consumer's next token is `tokens[next]`, if that is before `stop`.
    next: usize,
    stop: usize,
    is_in_step: bool,
    mode: Option<ModeId>,
    pub origin_in_source: Location,
    /// Where the block starts, and where its last token ends.
    pub origin: usize,
    end: usize,
    pub first_special_code: u16,
    work: Option<Box<Work>>,
}

/// The memory for lexing a block.
#[derive(Default)]
pub(super) struct Work {
    pub scratch: Scratch,
    pub arrays: Arrays,
    idle_tokens: Vec<Cached>,
}

thread_local! {
    /// Handed from one lexer to the next, so that lexing a short string allocates nothing.
    static IDLE: Cell<Option<Box<Work>>> = const { Cell::new(None) };
}

impl Cache {
    /// The next token, if it is cached and needs nothing done.
    #[inline]
    pub fn next_plain(&mut self) -> Option<Cached> {
        let token = self.peek().filter(|token| token.code < self.first_special_code)?;
        self.next += 1;
        Some(token)
    }

    #[inline]
    pub fn peek(&self) -> Option<Cached> {
        self.tokens.get(self.next).copied().filter(|_| self.next < self.stop)
    }

    /// Where the consumer is once it has taken every token, and passed the trivia after them.
    pub fn end_if_drained(&self) -> Option<usize> {
        (self.is_in_step && self.next == self.count).then_some(self.end)
    }

    /// Serves nothing until the next [`seek`](Self::seek).
    pub fn suspend(&mut self) {
        self.stop = 0;
        self.is_in_step = false;
    }

    /// Serves nothing until it is filled again.
    pub fn clear(&mut self) {
        self.mode = None;
        self.suspend();
    }

    /// Serves the tokens from `offset` on, if they are here.
    #[inline]
    pub fn seek(&mut self, source: SourceId, mode: ModeId, offset: usize) {
        let is_valid = self.mode == Some(mode) && self.origin_in_source.source == source;
        // Most hooks leave their token as it is.
        if is_valid && self.peek().is_some_and(|it| self.origin + usize::from(it.end) == offset) {
            self.next += 1;
            return;
        }
        self.suspend();
        if is_valid && (self.origin..self.end).contains(&offset) {
            self.search(offset);
        }
    }

    fn search(&mut self, offset: usize) {
        let (tokens, offset) = (&self.tokens[..self.count], (offset - self.origin) as u16);
        let previous = |index: usize| tokens.get(index.wrapping_sub(1));
        if previous(self.next).is_some_and(|token| token.start >= offset) {
            self.next = tokens.partition_point(|token| token.start < offset);
        }
        self.next += tokens[self.next..].iter().take_while(|token| token.start < offset).count();
        self.is_in_step = previous(self.next).map_or(0, |token| token.end) == offset
            || tokens.get(self.next).is_some_and(|token| token.start == offset);
        self.stop = if self.is_in_step { self.count } else { 0 };
    }

    pub fn work(&mut self) -> &mut Work {
        self.work.get_or_insert_with(|| {
            let mut work = IDLE.try_with(Cell::take).ok().flatten().unwrap_or_default();
            self.tokens = std::mem::take(&mut work.idle_tokens);
            work
        })
    }

    /// Takes in the tokens of [`Work::arrays`], which start at `origin` and whose ends count from
    /// there. It leaves out what is `hidden`.
    pub fn fill(
        &mut self,
        at: Location,
        mode: ModeId,
        origin: usize,
        hidden: Option<&Trivia>,
        engine: Engine,
    ) {
        let Some(work) = &self.work else { return };
        let Arrays { kinds, ends } = &work.arrays;
        if self.tokens.len() < kinds.len() + GROUP {
            self.tokens.resize(kinds.len() + GROUP, Cached::default());
        }
        let (mut count, mut edges) = (0, [0; GROUP + 1]);
        for (kinds, ends) in kinds.chunks(GROUP).zip(ends.chunks(GROUP)) {
            edges[0] = edges[GROUP];
            edges[1..].iter_mut().zip(ends).for_each(|(edge, &end)| *edge = end as u16);
            let cached = |TokenKind(code), index: usize| Cached {
                code,
                start: edges[index],
                end: edges[index + 1],
            };
            let room = &mut self.tokens[count..];
            count += match hidden {
                Some(hidden) => engine.sieve(kinds, Wanted::AllBut(hidden), cached, room),
                None => {
                    room.iter_mut()
                        .zip(kinds)
                        .enumerate()
                        .for_each(|(index, (slot, &kind))| *slot = cached(kind, index % GROUP));
                    kinds.len()
                }
            };
        }
        let end = work.arrays.start(kinds.len()) as u16;
        self.count = count;
        self.next = 0;
        self.stop = count;
        self.is_in_step = true;
        self.mode = Some(mode);
        self.origin_in_source = at;
        self.origin = origin;
        self.end = origin + usize::from(end);
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if let Some(mut work) = self.work.take() {
            work.idle_tokens = std::mem::take(&mut self.tokens);
            _ = IDLE.try_with(|idle| idle.set(Some(work)));
        }
    }
}
