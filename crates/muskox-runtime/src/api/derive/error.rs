//! The error of a derived lexer: a whole diagnostic, in one word so that a token stays small.

use std::fmt;
use std::ops::Deref;

use crate::diagnostic::Diagnostic;

/// Why a piece of text is not a token. It dereferences to a [`Diagnostic`], which has the code and
/// the place, and renders with the source line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LexError(Box<Diagnostic>);

impl Deref for LexError {
    type Target = Diagnostic;

    fn deref(&self) -> &Diagnostic {
        &self.0
    }
}

impl From<Diagnostic> for LexError {
    fn from(diagnostic: Diagnostic) -> Self {
        LexError(Box::new(diagnostic))
    }
}

impl From<LexError> for Diagnostic {
    fn from(error: LexError) -> Self {
        *error.0
    }
}

/// For `#[lexer(error = ())]`.
impl From<LexError> for () {
    fn from(_: LexError) {}
}

/// The message alone, as errors that are wrapped in others are printed.
impl fmt::Display for LexError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::diagnostic::printable(&self.message))
    }
}

impl std::error::Error for LexError {}
