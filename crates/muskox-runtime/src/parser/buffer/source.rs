//! Where a parse's tokens come from: the lexer, or the user. It reads no sooner than it is asked.

use std::sync::Arc;

use super::own_tokens::OwnTokens;
use crate::dfa::walk::{Candidate, Supply};
use crate::lexer::{Input, ModeSnapshot, NoHooks, Scanner, TokenHooks};
use crate::source::{Location, SourceId, Span, Text};
use crate::tables::{Extent, TokenKind};
use crate::tokens::{Lexeme, Tokens};
use crate::tree::Values;

/// All that has been read, in the form in which the tree will hold it.
#[derive(Default)]
pub(crate) struct Read<'a> {
    pub text: Text<'a>,
    pub tokens: Tokens,
    pub values: Values,
}

/// A match that the parser takes in place of the lexer's guess.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rematch {
    /// Where it starts, in the tree's text.
    pub start: usize,
    pub candidate: Candidate,
}

/// How the tree comes by its text.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TextOrigin {
    /// It is the first source's, unless an include turns up.
    Shared,
    /// It is put together from the batches.
    Spliced,
    /// It is all there from the start, and from this offset in the source on. So any of it can be
    /// lexed again.
    Whole { origin: usize },
}

pub(crate) struct TokenSource<'a, 'h> {
    pub scanner: Scanner<'a>,
    own_tokens: Option<OwnTokens<'h>>,
    text_origin: TextOrigin,
    /// The offset after the last token that a hook may have seen.
    pub(super) hooked_end: u32,
    /// Keeps a stream from forgetting any text.
    _pin: Option<Arc<()>>,
}

impl<'a, 'h> TokenSource<'a, 'h> {
    pub fn new(mut scanner: Scanner<'a>, own_tokens: Option<OwnTokens<'h>>) -> Self {
        scanner.state.log.drop_echoes();
        let sources = &mut scanner.state.sources;
        let pin = sources.input.is_stream().then(|| sources.pin());
        TokenSource {
            scanner,
            own_tokens,
            text_origin: TextOrigin::Spliced,
            hooked_end: 0,
            _pin: pin,
        }
    }

    /// Begins with `queued`, the tokens that the lexer has made and not given.
    pub(super) fn start(&mut self, queued: impl Iterator<Item = Lexeme>) -> Read<'a> {
        let mut read = Read::default();
        let sources = &self.scanner.state.sources;
        for token in queued {
            read.tokens.push(token);
            read.text.edit(|text| text.extend(sources.bytes(token.location())));
        }
        let Location { source, span } = sources.next_location();
        let is_fresh = read.tokens.is_empty() && source == SourceId::FIRST && span.start == 0;
        let language = self.scanner.state.language;
        let is_contextual = !language.tables().lexer.contextual.is_empty();
        if is_contextual
            && self.own_tokens.is_none()
            && self.scanner.is_pure()
            && let Some(origin) = span.start.checked_sub(read.text.len())
        {
            self.scanner.allow_going_back();
            self.text_origin = TextOrigin::Whole { origin };
        } else if is_fresh && !sources.input.is_stream() {
            self.text_origin = TextOrigin::Shared;
        }
        let sources = &self.scanner.state.sources;
        match self.text_origin {
            TextOrigin::Spliced => {}
            _ if is_fresh => read.text = sources.input.text().clone(),
            _ => read.text.edit(|text| text.extend(&sources.input.bytes()[sources.place.offset..])),
        }
        read
    }

    /// Appends a batch, which may be all trivia. Returns `false` at the end of input.
    #[inline]
    pub(super) fn read(&mut self, read: &mut Read<'a>, hooks: &mut dyn TokenHooks) -> bool {
        let Read { text, tokens, values } = read;
        let (first, start) = (tokens.len(), tokens.end() as usize);
        let covered = match &mut self.own_tokens {
            None => self.scanner.read_batch(tokens, hooks),
            Some(own) => own.read(tokens, &mut self.scanner.state),
        };
        let value = self.scanner.state.value.take();
        if let Some(&end) = tokens.ends().get(first) {
            self.hooked_end = end;
            values.extend(value.map(|value| (tokens.span(first), Arc::from(value))));
        }
        if self.text_origin == TextOrigin::Shared && tokens.is_spliced() {
            self.text_origin = TextOrigin::Spliced;
            *text = text.as_bytes()[..start].to_vec().into();
        }
        if self.text_origin == TextOrigin::Spliced {
            let sources = &self.scanner.state.sources;
            text.edit(|all| all.extend(covered.map_or(&[][..], |covered| sources.bytes(covered))));
        }
        covered.is_some()
    }

    /// Makes the next batch all the text that is left of the current source, as trivia.
    pub(super) fn abandon(&mut self) {
        self.own_tokens.iter_mut().for_each(OwnTokens::abandon);
        self.scanner.abandon();
    }

    /// The offset in the source at which the tree's text starts, if tokens can be lexed again.
    #[inline]
    pub(super) fn origin(&self) -> Option<usize> {
        if let TextOrigin::Whole { origin } = self.text_origin { Some(origin) } else { None }
    }

    /// The scanner's own offset for one in the tree's text.
    pub(super) fn local(&self, offset: usize) -> usize {
        let base = self.scanner.state.sources.input.base();
        offset.saturating_add(self.origin().unwrap_or(0)).saturating_sub(base)
    }

    /// The modes in which the token at `offset` was lexed. Tokens can be lexed again.
    pub(super) fn modes_at(&self, offset: usize) -> &ModeSnapshot {
        self.scanner.state.modes.at(offset + self.origin().unwrap_or(0))
    }

    /// The kind and the span of a rematch whose rule does nothing but match. It needs no lexer.
    #[inline]
    pub(super) fn plain_token(
        &self,
        Rematch { start, candidate }: Rematch,
    ) -> Option<(TokenKind, Span)> {
        let rule = &self.scanner.state.language.tables().lexer.rules[candidate.rule.index()];
        let span = Span::new(start, start + (candidate.end - self.local(start)));
        (rule.extent == Extent::Whole && rule.commands.is_empty()).then_some((rule.kind, span))
    }

    /// Whether the guesses in a span left no message, and left the modes as they were.
    pub(super) fn is_traceless(&self, span: Span) -> bool {
        let held = self.scanner.state.held.as_deref().unwrap_or_default();
        let next_message = held.get(held.partition_point(|&(at, _)| at < self.local(span.start)));
        next_message.is_none_or(|&(at, _)| at > self.local(span.end))
            && self.modes_at(span.start) == self.modes_at(span.end)
    }

    /// Goes back to the end of `tokens`, and appends those up to `rematch` and its own.
    pub(super) fn lex_again(&mut self, tokens: &mut Tokens, rematch: Rematch) {
        let offset = tokens.end() as usize;
        let base = self.scanner.state.sources.input.base();
        self.scanner.go_to(self.local(offset) + base, self.modes_at(offset).clone());
        while (tokens.end() as usize) < rematch.start
            && let Some(trivia) = self.scanner.next(&mut NoHooks)
        {
            tokens.push_adjacent(trivia);
        }
        if let Some(token) = self.scanner.take_match(rematch.candidate) {
            tokens.push_adjacent(token);
        }
    }

    /// A second scanner of the same text, for trials. Its offsets are [`local`](Self::local).
    pub(super) fn scout(&self) -> Scanner<'a> {
        let state = &self.scanner.state;
        let mut scout =
            Scanner::new(state.language, Input::whole(state.sources.input.text().clone()));
        scout.matcher.give_trivia();
        scout.matcher.turn_off();
        scout.allow_going_back();
        scout
    }
}
