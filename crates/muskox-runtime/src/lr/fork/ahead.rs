//! The tokens ahead, as the fork engine reads them.

use crate::lr::moves::Cursor;
use crate::lr::terminals::{Gap, Terminal};
use crate::tables::TokenKind;

pub(crate) trait TokensAhead {
    /// The lexer's guess at a place, read now if need be. After the last token it is the end.
    fn kind(&mut self, at: Cursor) -> TokenKind;

    /// The place after a token.
    fn next(&mut self, at: Cursor) -> Cursor;

    /// The offset at which a token ends.
    fn end(&mut self, at: Cursor) -> usize;

    fn gap_before(&mut self, at: Cursor) -> Gap;

    /// Whether the layout makes this kind. How many of those there are differs by reading.
    fn is_layout(&self, kind: TokenKind) -> bool;

    /// The token at a place, for a parser that can take these terminals of contextual tokens.
    fn choose(&mut self, at: Cursor, takeable: &[Terminal]) -> Cursor;

    /// Whether the text is only the start of an input, so that its end is no token to take.
    fn is_open_ended(&self) -> bool;
}
