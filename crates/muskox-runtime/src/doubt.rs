//! The places where a lex or yacc file's own program may lex otherwise than its tables do.
//!
//! They bear only on messages, so they are not stored.

use crate::tables::TokenKind;

/// Code that is not run, and that bears on a kind of token or on the tokens after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// The token. With none, the code bears on all of the input.
    pub kind: Option<TokenKind>,
    /// Where the code is, as in "the action at scan.l:12".
    pub action: String,
    /// What it does, as in "reads on with `input()`".
    pub deed: &'static str,
    /// Whether the tokens after it are probably wrong, even if they parse.
    pub is_grave: bool,
    /// If it bears only on a token that begins with certain bytes, those.
    pub first_bytes: Option<Vec<u8>>,
}
