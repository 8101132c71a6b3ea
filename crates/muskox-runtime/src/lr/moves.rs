//! What a trial hands to the parser: the moves that it made, for the parser to make for real.

use crate::tables::{ProductionId, StateId, TokenKind};

/// A place among the tokens ahead. Equal cursors have the same tokens after them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cursor(pub u32);

/// One thing for the parser to do. Each `state` is the one to push.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Reduce(ProductionId),
    /// Takes the token at `at` as `terminal`.
    Shift {
        terminal: TokenKind,
        state: StateId,
        at: Cursor,
    },
    /// Takes an implied token.
    Supply {
        terminal: TokenKind,
        state: StateId,
    },
    /// Takes a token that is missing.
    Insert {
        terminal: TokenKind,
        state: StateId,
    },
    /// Turns the next token into trivia.
    Skip,
}
