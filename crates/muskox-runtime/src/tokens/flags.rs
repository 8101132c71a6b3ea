//! The two high bits of a token's kind in a tree, which say what recovery did with it.

use crate::tables::{TokenInfo, TokenKind};

/// The token was inserted, and has no width.
pub const MISSING: u16 = 1 << 14;
/// The token was passed over, and counts as trivia.
pub const SKIPPED: u16 = 1 << 15;
const BOTH: u16 = MISSING | SKIPPED;
const _: () = assert!(TokenKind::LIMIT <= MISSING as usize);

/// By code, whether the parser passes over it. Every code has an entry, so none needs a check.
pub type Trivia = [bool; 1 << 16];

pub fn trivia(tokens: &[TokenInfo]) -> Box<Trivia> {
    let mut trivia = vec![false; size_of::<Trivia>()];
    trivia.iter_mut().zip(tokens).for_each(|(is_trivia, token)| *is_trivia = token.is_trivia);
    trivia[SKIPPED.into()..].fill(true);
    trivia.try_into().expect("it has that length")
}

#[inline]
pub fn kind(code: TokenKind) -> TokenKind {
    TokenKind(code.0 & !BOTH)
}

#[inline]
pub fn with_kind(code: TokenKind, kind: TokenKind) -> TokenKind {
    TokenKind(code.0 & BOTH | kind.0)
}

#[inline]
pub fn is_trivia(code: TokenKind, trivia: &Trivia) -> bool {
    trivia[code.index()]
}

#[inline]
pub fn is_flawed(code: TokenKind) -> bool {
    code.0 & BOTH != 0 || code == TokenKind::ERROR
}
