//! The comments that lead up to a node, and those that follow it on its line.
//!
//! A comment is trivia that is not all white space, and that recovery did not skip. One that starts
//! on the line of the token before it belongs to that token, and any other to the token after it.

use super::{Node, Token};
use crate::source::BYTE_ORDER_MARK;

impl<'t> Node<'t> {
    /// The comments between the node and the token before it, but for those that start on that
    /// token's line.
    pub fn comments_before(self) -> impl Iterator<Item = Token<'t>> {
        let range = self.token_range();
        let end = if range.is_empty() { 0 } else { range.start };
        let previous = (0..end).rfind(|&index| has_text_for_parser(self.tree.token(index)));
        let between = (previous.map_or(0, |index| index + 1)..end).map(|it| self.tree.token(it));
        let mut is_on_its_line = previous.is_some();
        between.filter(move |&token| {
            let belongs = !is_on_its_line && is_comment(token);
            is_on_its_line &= !token.bytes().contains(&b'\n');
            belongs
        })
    }

    /// The comments that follow the node and start on its last line, up to the next token.
    pub fn comments_after(self) -> impl Iterator<Item = Token<'t>> {
        let mut is_on_its_line = true;
        let after = self.tokens().next_back().and_then(Token::next);
        let on_its_line =
            std::iter::successors(after, |token| token.next()).take_while(move |&it| {
                let ends_line = it.bytes().contains(&b'\n');
                std::mem::replace(&mut is_on_its_line, !ends_line) && !has_text_for_parser(it)
            });
        on_its_line.filter(|&token| is_comment(token))
    }
}

fn has_text_for_parser(token: Token<'_>) -> bool {
    (!token.is_trivia() || token.is_skipped()) && !token.span().is_empty()
}

fn is_comment(token: Token<'_>) -> bool {
    token.is_trivia() && token.bytes() != BYTE_ORDER_MARK && !token.text().trim().is_empty()
}

impl Token<'_> {
    /// Unlike above, a backslash that joins two lines is none.
    pub(crate) fn is_comment(self) -> bool {
        is_comment(self) && !self.is_skipped() && self.text().trim() != "\\"
    }
}
