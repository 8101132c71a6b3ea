//! The index of the tokens that have been read, are not trivia, and are yet to be taken.
//!
//! The queue ends in the end of input, or in a stand-in for the token that has not been read.

use std::ops::Range;

use crate::dfa::lanes::{GROUP, Wanted};
use crate::language::Language;
use crate::lr::PENDING;
use crate::tables::TokenKind;

/// The room that is kept before the next token, for those that are given back or inserted.
const HEADROOM: usize = 32;
/// The room from the last token on. The fast loop loads the one after it.
const SPARE: usize = 2;

/// A token that the parser has yet to take.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
pub(crate) struct Ahead {
    pub kind: TokenKind,
    /// Its index in the arrays.
    pub index: u32,
}

pub(crate) struct Queue {
    /// `tokens[next..=last]` are ahead, and `tokens[next - 1]` was taken last. The rest is room to
    /// write in without a branch.
    tokens: Vec<Ahead>,
    next: usize,
    last: usize,
}

impl Queue {
    pub(super) fn new() -> Queue {
        // One before the first token, so that one past it is 0.
        let before = Ahead { kind: TokenKind::END, index: u32::MAX };
        let tokens = vec![before, Ahead { kind: PENDING, index: 0 }, Ahead::default()];
        Queue { tokens, next: 1, last: 1 }
    }

    /// The tokens, and the place of the next among them, for the fast loop to move on.
    #[inline]
    pub fn lend(&mut self) -> (&[Ahead], &mut usize) {
        (&self.tokens, &mut self.next)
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
        self.lookahead().kind == PENDING
    }

    /// The token `distance` after the next, if it has been read. Past the last it is the end.
    #[inline]
    pub(super) fn get(&self, distance: usize) -> Option<Ahead> {
        Some(self.tokens[self.last.min(self.next + distance)]).filter(|it| it.kind != PENDING)
    }

    /// The tokens ahead, without the end of input.
    #[inline]
    pub(super) fn ahead_mut(&mut self) -> &mut [Ahead] {
        &mut self.tokens[self.next..self.last]
    }

    /// How many of the tokens ahead lie before `index`.
    pub(super) fn distance_to(&self, index: u32) -> usize {
        self.tokens[self.next..self.last].partition_point(|token| token.index < index)
    }

    /// Adds those of `kinds` from `first` on that are not trivia.
    #[inline]
    pub(super) fn extend(
        &mut self,
        kinds: &[TokenKind],
        first: usize,
        language: &Language,
        has_ended: bool,
    ) {
        if self.next > HEADROOM + 2 * (self.last - self.next) {
            self.move_to(HEADROOM);
        }
        let mut last = self.last;
        for (group, first) in kinds[first..].chunks(GROUP).zip((first..).step_by(GROUP)) {
            if self.tokens.len() < last + GROUP + SPARE {
                self.tokens.resize(last + GROUP + SPARE, Ahead::default());
            }
            let ahead = |kind, index| Ahead { kind, index: (first + index) as u32 };
            let seen = Wanted::AllBut(language.trivia());
            last += language.engine().sieve(group, seen, ahead, &mut self.tokens[last..]);
        }
        let kind = if has_ended { TokenKind::END } else { PENDING };
        self.tokens[last] = Ahead { kind, index: kinds.len() as u32 };
        self.last = last;
    }

    /// Forgets the tokens ahead from `index` on.
    pub(super) fn truncate(&mut self, index: u32) {
        self.last = self.next + self.distance_to(index);
        self.tokens[self.last] = Ahead { kind: PENDING, index };
    }

    /// Drops the next token, which is not the last.
    pub(super) fn skip(&mut self) {
        self.tokens[self.next] = self.tokens[self.next - 1];
        self.next += 1;
    }

    /// Makes a token that has been put into the arrays the next one.
    pub(super) fn insert(&mut self, token: Ahead) {
        self.tokens[self.next..=self.last].iter_mut().for_each(|later| later.index += 1);
        self.prepend(token);
    }

    /// Makes a token the next one, after the arrays have lost those before it in `dropped`.
    pub(super) fn merge(&mut self, dropped: Range<u32>, kind: TokenKind) {
        let taken = self.tokens[self.next - 1];
        self.next += self.distance_to(dropped.end + 1);
        self.tokens[self.next - 1] = taken;
        let count = dropped.end - dropped.start;
        if count > 0 {
            self.tokens[self.next..=self.last].iter_mut().for_each(|later| later.index -= count);
        }
        self.prepend(Ahead { kind, index: dropped.start });
    }

    pub(super) fn prepend(&mut self, token: Ahead) {
        if self.next == 1 {
            // Room for as many as there are makes a run of these linear.
            self.move_to(HEADROOM + self.last);
        }
        self.next -= 1;
        self.tokens[self.next - 1] = self.tokens[self.next];
        self.tokens[self.next] = token;
    }

    /// Moves the tokens, so that the next one is at `next`.
    fn move_to(&mut self, next: usize) {
        let last = next + (self.last - self.next);
        self.tokens.resize(self.tokens.len().max(last + SPARE), Ahead::default());
        self.tokens.copy_within(self.next - 1..=self.last, next - 1);
        self.next = next;
        self.last = last;
    }

    pub(super) fn set_taken_end(&mut self, index: u32) {
        self.tokens[self.next - 1].index = index.wrapping_sub(1);
    }
}
