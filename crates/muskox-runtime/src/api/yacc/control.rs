//! What a parser's action can see and do besides its values.

use std::fmt::Display;

use crate::diagnostic::Diagnostic;
use crate::lexer::Kept;
use crate::source::Span;

/// How an action leaves early. `?` makes one of any error.
pub struct Signal(pub(super) Box<Ending>);

pub(super) enum Ending {
    Accept,
    Abort,
    /// With the message to report first.
    Recover(Option<String>),
}

impl<E: Display> From<E> for Signal {
    fn from(error: E) -> Signal {
        Signal(Box::new(Ending::Recover(Some(error.to_string()))))
    }
}

/// `YYACCEPT`.
pub fn accept() -> Result<(), Signal> {
    Err(Signal(Box::new(Ending::Accept)))
}

/// `YYACCEPT(value)`, where the start rule's values are on `stack`.
pub fn accept_on<T>(stack: &mut Vec<T>) -> impl FnOnce(T) -> Result<(), Signal> {
    |value| {
        stack.push(value);
        accept()
    }
}

/// `YYABORT`.
pub fn abort() -> Result<(), Signal> {
    Err(Signal(Box::new(Ending::Abort)))
}

/// `YYERROR`.
pub fn recover() -> Result<(), Signal> {
    Err(Signal(Box::new(Ending::Recover(None))))
}

/// The parser, as an action sees it.
#[derive(Default)]
pub struct Control {
    /// `@$`.
    pub span: Span,
    /// Of each symbol on the stack, if any action has a use for them.
    pub(super) spans: Vec<Span>,
    /// How many more tokens must be shifted before an error is reported.
    pub(super) quiet: usize,
    pub(super) clears_lookahead: bool,
    pub(super) errors: Kept,
    /// How many of them the author's `yyerror` has been given.
    pub(super) handled: usize,
    pub(super) error_count: usize,
}

impl Control {
    /// `@n`, for the symbol that has `count` others above it.
    #[inline]
    pub fn span_below(&self, count: usize) -> Span {
        self.spans[self.spans.len() - 1 - count]
    }

    /// `yyerrok`.
    pub fn end_recovery(&mut self) {
        self.quiet = 0;
    }

    /// `yyclearin`.
    pub fn clear_lookahead(&mut self) {
        self.clears_lookahead = true;
    }

    /// `YYRECOVERING()`.
    pub fn is_recovering(&self) -> bool {
        self.quiet > 0
    }

    /// `yynerrs`.
    pub fn error_count(&self) -> usize {
        self.error_count
    }

    /// `yyerror(message)`.
    pub fn error(&mut self, message: impl Display) {
        self.error_at(self.span, message);
    }

    /// `yyerror(span, message)`.
    pub fn error_at(&mut self, span: Span, message: impl Display) {
        self.report(Diagnostic::error("action", message.to_string()).at(span));
    }

    /// The error for the author's `yyerror`.
    pub fn latest_error(&self) -> &Diagnostic {
        &self.errors.all()[self.handled - 1]
    }

    pub(super) fn report(&mut self, error: Diagnostic) {
        self.error_count += 1;
        self.errors.push(error);
    }
}
