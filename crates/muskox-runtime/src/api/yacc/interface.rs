//! What a generated parser gives the runtime, and what it gets back.

use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// In place of a production's number, asks the actions to call the author's `yyerror`.
pub const REPORT: u32 = u32::MAX;

/// What a parser with yacc actions gives.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[non_exhaustive]
pub struct Outcome<T> {
    /// The start rule's value, unless the parser gave up. After `error` rules there is one, errors
    /// or not.
    pub value: Option<T>,
    /// The errors of the lexer, the parser and the actions.
    pub errors: Vec<Diagnostic>,
}

impl<T> Outcome<T> {
    /// The same with another value.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        Outcome { value: self.value.map(change), errors: self.errors }
    }

    /// The value, if there was no error at all.
    pub fn into_result(self) -> Result<T, Vec<Diagnostic>> {
        self.value.filter(|_| self.errors.is_empty()).ok_or(self.errors)
    }
}

/// Where a parser's tokens come from.
pub trait TokenSource {
    /// A token and its value.
    type Token;

    /// The next token, or `None` at the end of input.
    fn read(&mut self) -> Option<(Self::Token, Span)>;

    /// The errors that it has met since the last call.
    fn take_errors(&mut self) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// The text of a span, if it is at hand.
    fn text(&self, _: Span) -> Option<&[u8]> {
        None
    }
}

/// Any iterator, as a source of tokens.
pub struct OwnTokens<I>(pub I);

impl<T, I: Iterator<Item = (T, Span)>> TokenSource for OwnTokens<I> {
    type Token = T;

    #[inline]
    fn read(&mut self) -> Option<(T, Span)> {
        self.0.next()
    }
}

/// The values of the symbols on a parser's stack, in a stack for each type.
pub trait Values: Default {
    /// A token and its value.
    type Token;

    /// The token's kind. That of skipped text stands for an error that the lexer has reported.
    fn kind(token: &Self::Token) -> u16;

    /// Pushes the token's value, if it has one.
    fn shift(&mut self, token: Self::Token);

    /// Drops the value of a token of this kind, if it has one.
    fn discard_token(&mut self, kind: u16);

    /// The same for a nonterminal.
    fn discard_rule(&mut self, rule: u16);
}

/// The value on top of a stack.
#[inline(always)]
pub fn pop<T>(stack: &mut Vec<T>) -> T {
    stack.pop().expect("each symbol that has a type has a value")
}

/// The values on top of a stack, for a mid-rule action.
#[inline]
pub fn top<T, const N: usize>(stack: &mut [T]) -> &mut [T; N] {
    stack.last_chunk_mut().expect("each symbol that has a type has a value")
}
