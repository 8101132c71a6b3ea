//! Tokens from a lexer of the user's own. They are checked, and the gaps between them are trivia.

use crate::diagnostic::Diagnostic;
use crate::lexer::{LexerState, messages};
use crate::source::{Location, SourceId, Span};
use crate::tables::TokenKind;
use crate::tokens::{Lexeme, Tokens};

pub(crate) struct OwnTokens<'h> {
    /// `None` once it has ended.
    tokens: Option<&'h mut dyn Iterator<Item = Lexeme>>,
    text_length: usize,
    is_abandoned: bool,
}

impl<'h> OwnTokens<'h> {
    pub fn new(tokens: &'h mut dyn Iterator<Item = Lexeme>, text_length: usize) -> Self {
        OwnTokens { tokens: Some(tokens), text_length, is_abandoned: false }
    }

    /// Pulls no more tokens.
    pub fn abandon(&mut self) {
        self.is_abandoned = true;
    }

    /// Appends one token and the gap before it, and returns the text that they cover.
    pub fn read(&mut self, out: &mut Tokens, lexer: &mut LexerState<'_>) -> Option<Location> {
        let start = out.end() as usize;
        let rest = Span::new(start, self.text_length);
        let tokens = self.tokens.as_mut()?;
        let token = if self.is_abandoned { None } else { tokens.next() };
        if !out.has_room(rest.len()) {
            lexer.report(messages::too_large(rest.into()));
            return None;
        }
        let token = token.map(|token| checked(token, rest, lexer));
        let gap = Span::new(start, token.map_or(rest.end, |token| token.span.start));
        if !gap.is_empty() {
            out.push_adjacent(Lexeme::new(TokenKind::SKIPPED, gap));
        }
        match token {
            Some(token) => out.push_adjacent(token),
            None => self.tokens = None,
        }
        Some((start..out.end() as usize).into())
    }
}

/// `token`, made to be one of this grammar that lies in `rest`.
fn checked(token: Lexeme, rest: Span, lexer: &mut LexerState<'_>) -> Lexeme {
    let start = token.span.start.clamp(rest.start, rest.end);
    let span = Span::new(start, token.span.end.clamp(start, rest.end));
    if Location::from(span) != token.location() {
        let message = match token.source {
            SourceId::FIRST => format!("the token at {:?} is not within {rest:?}", token.span),
            _ => "this token is from another source".to_owned(),
        };
        let note = "tokens must come in order, and lie in the text that the parser was given";
        lexer.report(Diagnostic::error("misplaced-token", message).at(span).with_note(note));
    }
    if token.kind == TokenKind::ERROR {
        lexer.report(messages::unmatched(
            span.into(),
            lexer.sources.bytes(span.into()),
            false,
            None,
        ));
    } else if !lexer.language.can_be_token(token.kind) {
        lexer.report(messages::foreign(span.into(), "kind of token", token.kind.index()));
        return Lexeme::new(TokenKind::ERROR, span);
    }
    Lexeme::new(token.kind, span)
}
