//! The layout of the buffer's tokens, and its state at any of them.
//!
//! A *stretch* is a token that the parser sees, with the trivia and the layout tokens before it.
//! The state is asked for only between stretches. It is found by feeding the tokens again from a
//! checkpoint, so a parse that never asks keeps nothing.

use crate::language::Language;
use crate::layout::{ArrayLayout, LayoutState};
use crate::tables::TokenKind;
use crate::tokens::{Arrays, Tokens, flags};

/// How many tokens lie between the checkpoints that a replay leaves.
const SPACING: usize = 256;

pub(super) struct BufferLayout {
    pub arrays: ArrayLayout,
    /// The state before the token at each index, in order.
    checkpoints: Vec<(usize, LayoutState)>,
    /// The index of the first token that the end of input called for.
    pub final_from: Option<usize>,
    /// The lexer's tokens, while they are being laid out.
    batch: Arrays,
}

/// Whether the layout or the parser made a token. A hook can give the lexer's own any kind, or no
/// width, so it takes both to tell.
#[inline]
pub(super) fn is_made(tokens: &Tokens, index: usize, language: &Language) -> bool {
    let code = tokens.kinds()[index];
    let kind = flags::kind(code);
    tokens.span(index).is_empty()
        && (code.0 & flags::MISSING != 0
            || kind == TokenKind::END
            || language.layout().is_some_and(|rules| rules.makes(kind))
            || language.tables().parser.is_implied(kind))
}

impl BufferLayout {
    pub fn new(mut arrays: ArrayLayout, language: &Language) -> Self {
        arrays.skips_lines = !language.is_plain();
        let checkpoints = vec![(0, arrays.state.clone())];
        BufferLayout { arrays, checkpoints, final_from: None, batch: Arrays::default() }
    }

    /// Lays out the lexer's tokens from `first` on. Returns the index of the first that changed.
    #[inline]
    pub fn lay_out(
        &mut self,
        tokens: &mut Tokens,
        first: usize,
        text: &[u8],
        language: &Language,
    ) -> usize {
        tokens.arrays.move_tail(first, &mut self.batch);
        self.append_batch(tokens, text, language)
    }

    fn append_batch(&mut self, tokens: &mut Tokens, text: &[u8], language: &Language) -> usize {
        let (first, closing_at) = (tokens.len(), self.arrays.closing_at);
        let text = &text[tokens.end() as usize..];
        self.arrays.append(&self.batch, text, &mut tokens.arrays);
        let is_closer = |&code: &TokenKind| !flags::is_trivia(code, language.trivia());
        if tokens.kinds().get(closing_at).is_some_and(is_closer) { closing_at } else { first }
    }

    /// Adds the tokens for the end of input, and returns the index of the first.
    pub fn finish(&mut self, tokens: &mut Tokens, is_open_ended: bool) -> usize {
        let first = self.arrays.closing_at;
        self.final_from = Some(first);
        if is_open_ended {
            self.arrays.leave_open(&mut tokens.arrays);
        } else {
            self.arrays.finish(&mut tokens.arrays);
        }
        first
    }

    /// The state at the end of the stretch that ends at `end`.
    pub fn state_at(
        &mut self,
        end: usize,
        tokens: &Tokens,
        text: &[u8],
        language: &Language,
    ) -> LayoutState {
        let place = self.checkpoints.partition_point(|&(index, _)| index <= end);
        let (start, mut state) = self.checkpoints[place - 1].clone();
        let mut passed = Vec::new();
        let mut latest = start;
        for index in (start..end).filter(|&index| !is_made(tokens, index, language)) {
            let kind = flags::kind(tokens.kinds()[index]);
            let is_trivia = language.is_trivia(kind);
            state.feed(&self.arrays.rules, kind, is_trivia, || &text[tokens.span(index)], drop);
            if !is_trivia && (index >= latest + SPACING || index + 1 == end) {
                latest = index + 1;
                passed.push((latest, state.clone()));
            }
        }
        self.checkpoints.splice(place..place, passed);
        state
    }

    /// Forgets all that follows from the tokens from `index` on, which start at `offset`.
    pub fn forget_from(&mut self, index: usize, offset: usize) {
        self.checkpoints.truncate(self.checkpoints.partition_point(|&(at, _)| at <= index));
        self.arrays.withdraw_problems(offset);
        self.final_from = None;
    }

    /// Lays out again the tokens from `first` on, where `state` is now that at `stretch_end`.
    pub fn lay_out_again(
        &mut self,
        (stretch_end, state): (usize, LayoutState),
        tokens: &mut Tokens,
        first: usize,
        text: &[u8],
        language: &Language,
    ) {
        self.forget_from(stretch_end, tokens.arrays.start(first) as usize);
        self.checkpoints.push((stretch_end, state.clone()));
        self.arrays.state = state;
        self.arrays.closing_at = first;
        self.batch.truncate(0);
        for index in (first..tokens.len()).filter(|&index| !is_made(tokens, index, language)) {
            self.batch.push(tokens.kinds()[index], tokens.ends()[index]);
        }
        tokens.arrays.truncate(first);
        self.append_batch(tokens, text, language);
    }

    /// To be called when a token is put in before the one at `index`.
    pub fn note_insertion(&mut self, index: usize) {
        let later = self.checkpoints.iter_mut().rev().take_while(|(at, _)| *at > index);
        later.for_each(|(at, _)| *at += 1);
        let ends = [Some(&mut self.arrays.closing_at), self.final_from.as_mut()];
        ends.into_iter().flatten().filter(|end| **end >= index).for_each(|end| *end += 1);
    }
}
