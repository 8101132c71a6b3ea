//! The tokens that have been read, are not trivia, and are yet to be taken.
//!
//! The queue ends in the end of input, or in a stand-in for the token that has not been read.

use crate::language::Language;
use crate::lexer::{GROUP, Wanted};
use crate::source::Span;
use crate::tables::TokenKind;
use crate::tokens::Tokens;
use crate::tokens::flags::{self, Trivia};

/// A token that the parser has yet to take.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
pub(crate) struct Ahead {
    pub kind: TokenKind,
    /// Its index in the tree's arrays.
    pub index: u32,
}

pub(crate) struct Queue {
    /// `tokens[next..=last]` are ahead, and `tokens[next - 1]` was taken last. The rest is room to
    /// write in without a branch.
    pub(super) tokens: Vec<Ahead>,
    pub(super) next: usize,
    pub(super) last: usize,
    /// The index in the arrays after the last token that a hook may have seen.
    pub(super) hooked_end: u32,
    pending: TokenKind,
}

impl Queue {
    pub fn new(pending: TokenKind) -> Queue {
        // One before the first token, so that one past it is 0.
        let before = Ahead { kind: TokenKind::END, index: u32::MAX };
        let tokens = vec![before, Ahead { kind: pending, index: 0 }];
        Queue { tokens, next: 1, last: 1, hooked_end: 0, pending }
    }

    /// The index after the last token that was taken.
    #[inline]
    pub fn taken_end(&self) -> u32 {
        self.tokens[self.next - 1].index.wrapping_add(1)
    }

    /// The next token, which may be the stand-in.
    #[inline]
    pub fn lookahead(&self) -> Ahead {
        self.tokens[self.next]
    }

    #[inline]
    pub fn is_pending(&self) -> bool {
        self.lookahead().kind == self.pending
    }

    /// The token `distance` after the next, if it has been read. Past the last it is the end.
    pub fn get(&self, distance: usize) -> Option<Ahead> {
        Some(self.tokens[self.last.min(self.next + distance)]).filter(|it| it.kind != self.pending)
    }

    /// The tokens ahead that a hook may have classified. The next is one if it has been read.
    pub fn hooked(&self) -> &[Ahead] {
        let ahead = &self.tokens[self.next..self.last];
        let count = ahead.iter().take_while(|token| token.index < self.hooked_end).count();
        &ahead[..count.max(1).min(ahead.len())]
    }

    /// Adds those of `all` from `first` on that are not trivia.
    #[inline]
    pub fn extend(&mut self, all: &Tokens, first: usize, language: &Language, has_ended: bool) {
        if self.next > 2 * (self.last - self.next) {
            self.tokens.copy_within(self.next - 1..=self.last, 0);
            (self.next, self.last) = (1, self.last + 1 - self.next);
        }
        let mut last = self.last;
        for (kinds, first) in all.kinds()[first..].chunks(GROUP).zip((first..).step_by(GROUP)) {
            if self.tokens.len() <= last + GROUP {
                self.tokens.resize(last + GROUP + 1, Ahead::default());
            }
            let ahead = |kind, index| Ahead { kind, index: (first + index) as u32 };
            let seen = Wanted::AllBut(language.trivia());
            last += language.engine().sieve(kinds, seen, ahead, &mut self.tokens[last..]);
        }
        let tokens = &mut self.tokens;
        let kind = if has_ended { TokenKind::END } else { self.pending };
        (tokens[last], self.last) = (Ahead { kind, index: all.len() as u32 }, last);
    }

    /// Gives another kind to the token `distance` after the next, which has been read.
    pub fn set_kind(&mut self, distance: usize, kind: TokenKind, all: &mut Tokens) {
        let token = &mut self.tokens[self.next + distance];
        let code = &mut all.arrays.kinds[token.index as usize];
        (token.kind, *code) = (kind, flags::with_kind(*code, kind));
    }

    /// Makes the next token trivia. It has been read, and is not the end.
    pub fn skip(&mut self, all: &mut Tokens) {
        all.arrays.kinds[self.lookahead().index as usize].0 |= flags::SKIPPED;
        self.tokens[self.next] = self.tokens[self.next - 1];
        self.next += 1;
    }

    /// Makes tokens of no width the next ones, at `index` in the arrays.
    pub fn insert(&mut self, index: u32, codes: &[TokenKind], all: &mut Tokens) {
        all.arrays.insert_all_empty(index as usize, codes);
        let count = codes.len() as u32;
        self.tokens[self.next..=self.last].iter_mut().for_each(|token| token.index += count);
        self.hooked_end += count;
        let tokens = codes.iter().zip(index..index + count);
        self.prepend(tokens.map(|(&code, index)| Ahead { kind: flags::kind(code), index }));
    }

    /// Puts `tokens` before the next one.
    pub fn prepend(&mut self, tokens: impl ExactSizeIterator<Item = Ahead>) {
        let (taken, count) = (self.tokens[self.next - 1], tokens.len());
        let lacking = (count + 1).saturating_sub(self.next);
        self.tokens.splice(..0, std::iter::repeat_n(taken, lacking));
        (self.next, self.last) = (self.next + lacking - count, self.last + lacking);
        self.tokens[self.next - 1] = taken;
        self.tokens[self.next..].iter_mut().zip(tokens).for_each(|(slot, token)| *slot = token);
    }

    /// Makes the last token before `index` that is not trivia the one that was taken last.
    pub fn retreat(&mut self, index: u32, all: &Tokens, trivia: &Trivia) {
        let before = &all.kinds()[..index as usize];
        let taken = before.iter().rposition(|&code| !flags::is_trivia(code, trivia));
        self.tokens[self.next - 1].index = taken.map_or(u32::MAX, |index| index as u32);
    }

    /// Forgets the tokens ahead from `index` on. [`extend`](Self::extend) must follow.
    pub fn truncate(&mut self, index: u32) {
        self.last = self.next + self.distance_to(index);
    }

    /// How many of the tokens ahead lie before `index`.
    pub fn distance_to(&self, index: u32) -> usize {
        self.tokens[self.next..self.last].partition_point(|token| token.index < index)
    }

    /// How many tokens come before the end of input, if that has been read.
    pub fn distance_to_end(&self) -> Option<usize> {
        (self.tokens[self.last].kind == TokenKind::END).then_some(self.last - self.next)
    }

    /// Where a token that is ahead lies. The end of input is right after the last token before it.
    pub fn span(&self, token: Ahead, all: &Tokens) -> Span {
        match token.index as usize {
            index if index < all.len() => all.span(index),
            _ => {
                let end = self.tokens[self.last - 1].index.wrapping_add(1);
                Span::at(all.arrays.start(end as usize) as usize)
            }
        }
    }
}
