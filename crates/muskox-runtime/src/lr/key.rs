//! A symbol and a lookahead in one word, by which the fast loop finds its entries.

use std::ops::Add;

use crate::tables::{NonterminalId, Symbol, TokenKind};

/// Marks a lookahead that is one terminal for certain. Any other is the lexer's guess.
const CHOSEN: u16 = TokenKind::LIMIT as u16;
const LOOKAHEAD_BITS: u32 = CHOSEN.ilog2() + 1;

/// The lookahead for a token that is to be read as `terminal`, and in no other way.
#[inline]
pub(crate) const fn chosen(terminal: TokenKind) -> TokenKind {
    TokenKind(terminal.0 | CHOSEN)
}

/// The terminal of a lookahead, and whether it is [`chosen`].
pub(super) fn terminal_of(lookahead: TokenKind) -> (TokenKind, bool) {
    (TokenKind(lookahead.0 & !CHOSEN), lookahead.0 & CHOSEN != 0)
}

/// The lookahead that stands for a token which has not been read. On it the loop does only what it
/// would do on any token. Trivia is never chosen, so this one is free.
pub(crate) const PENDING: TokenKind = chosen(TokenKind::SKIPPED);

/// The sum of a symbol's key and a lookahead's.
///
/// It is kept multiplied by an odd number. That loses nothing, and each half is multiplied before
/// the loop needs it, so the sum is its own hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(u32);

const FACTOR: u32 = 0x9E37_79B1;
const INVERSE: u32 = 0x0E8B_2F51;
const _: () = assert!(FACTOR.wrapping_mul(INVERSE) == 1);

/// The nonterminals are numbered first, then the terminals, and then no symbol at all.
const FIRST_TERMINAL: u32 = 1 << u16::BITS;
const NO_SYMBOL: u32 = FIRST_TERMINAL + TokenKind::LIMIT as u32;

impl Key {
    pub(super) const HASH_BITS: u32 = 15;
    pub(super) const NO_SYMBOL: Key = Key::new(NO_SYMBOL << LOOKAHEAD_BITS);
    /// No sum is this.
    pub(super) const NONE: Key = Key::new(u32::MAX);

    #[inline(always)]
    const fn new(plain: u32) -> Key {
        Key(plain.wrapping_mul(FACTOR))
    }

    #[inline(always)]
    pub fn of_lookahead(lookahead: TokenKind) -> Key {
        Key::new(lookahead.0.into())
    }

    pub(super) fn of_symbol(symbol: Symbol) -> Key {
        let number = match symbol {
            Symbol::Token { kind } => FIRST_TERMINAL + u32::from(kind.0),
            Symbol::Nonterminal { id } => id.0.into(),
        };
        Key::new(number << LOOKAHEAD_BITS)
    }

    #[inline(always)]
    pub(super) fn hash(self) -> usize {
        (self.0 >> (u32::BITS - Key::HASH_BITS)) as usize
    }

    pub(super) fn parts(self) -> (Option<Symbol>, TokenKind) {
        let plain = self.0.wrapping_mul(INVERSE);
        let symbol = match plain >> LOOKAHEAD_BITS {
            id @ ..FIRST_TERMINAL => Some(Symbol::Nonterminal { id: NonterminalId(id as u16) }),
            NO_SYMBOL => None,
            number => Some(Symbol::Token { kind: TokenKind((number - FIRST_TERMINAL) as u16) }),
        };
        (symbol, TokenKind((plain % (1 << LOOKAHEAD_BITS)) as u16))
    }
}

impl Add for Key {
    type Output = Key;

    #[inline(always)]
    fn add(self, other: Key) -> Key {
        Key(self.0.wrapping_add(other.0))
    }
}
