//! The two high bits of a token's kind in a tree, which say what recovery did with it.

use crate::tables::{TokenInfo, TokenKind};

/// The token was inserted, and has no width.
pub const MISSING: u16 = 1 << 14;
/// The token was passed over, and counts as trivia.
pub const SKIPPED: u16 = 1 << 15;
const BOTH: u16 = MISSING | SKIPPED;
const _: () = assert!(TokenKind::LIMIT <= MISSING as usize);

/// What the parser passes over: these kinds, and any token that was skipped.
pub struct Trivia {
    pub kinds: Vec<TokenKind>,
    /// Every code has an entry, so none needs a check.
    by_code: Box<[bool; 1 << 16]>,
}

impl Trivia {
    pub fn new(tokens: &[TokenInfo]) -> Trivia {
        let mut by_code = vec![false; 1 << 16];
        by_code.iter_mut().zip(tokens).for_each(|(is_trivia, token)| *is_trivia = token.is_trivia);
        by_code[SKIPPED.into()..].fill(true);
        Trivia {
            kinds: (0..tokens.len()).filter(|&kind| by_code[kind]).map(TokenKind::new).collect(),
            by_code: by_code.try_into().expect("it has that length"),
        }
    }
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
    trivia.by_code[code.index()]
}

#[inline]
pub fn is_flawed(code: TokenKind) -> bool {
    code.0 & BOTH != 0 || code == TokenKind::ERROR
}
