//! The tokens ahead, as the fork engine reads them.

use crate::lr::moves::Cursor;
use crate::lr::terminals::{Gap, Terminal, Terminals};
use crate::tables::{Implied, TokenKind};

pub(crate) trait TokensAhead {
    /// The lexer's guess at a place, read now if need be. After the last token it is the end.
    fn kind(&mut self, at: Cursor) -> TokenKind;

    /// The place after a token.
    fn next(&mut self, at: Cursor) -> Cursor;

    /// The offset at which a token ends.
    fn end(&mut self, at: Cursor) -> usize;

    fn gap_before(&mut self, at: Cursor) -> Gap;

    /// Whether an implied token may come before the token at a place.
    #[inline]
    fn allows(&mut self, implied: &Implied, at: Cursor, terminals: &Terminals) -> bool {
        let mut readings = terminals.of(self.kind(at)).iter();
        readings.any(|terminal| implied.before.contains(&terminal.kind))
            || implied.at_line_break && self.gap_before(at) == Gap::LineBreak
    }

    /// Whether the layout makes this kind. How many of those there are differs by reading.
    fn is_layout(&self, kind: TokenKind) -> bool;

    /// The token at a place, for a parser that can take these terminals of contextual tokens. They
    /// are ranked, so the one that wins among several also wins among fewer.
    fn choose(&mut self, at: Cursor, takeable: &[Terminal]) -> Cursor;

    /// Whether the text is only the start of an input, so that its end is no token to take.
    fn is_open_ended(&self) -> bool;
}
