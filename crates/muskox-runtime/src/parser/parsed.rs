//! What a rule's hook sees and can do.

use super::build::Mark;
use super::queue::Queue;
use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::lexer::{Scanner, messages};
use crate::source::Span;
use crate::tables::TokenKind;
use crate::tree::{Child, Element, Token, Tree};

/// The parse so far, as an `@hook` sees it.
///
/// Its nodes are complete, but the rules that are still open have no node yet, so the outermost
/// nodes have no parent.
pub struct Parsed<'p, 'a> {
    tree: &'p mut Tree<'a>,
    marks: &'p [Mark],
    queue: &'p mut Queue,
    scanner: &'p mut Scanner<'a>,
}

impl<'p, 'a> Parsed<'p, 'a> {
    pub(super) fn new(
        tree: &'p mut Tree<'a>,
        marks: &'p [Mark],
        queue: &'p mut Queue,
        scanner: &'p mut Scanner<'a>,
    ) -> Self {
        Parsed { tree, marks, queue, scanner }
    }

    /// The language that is being parsed.
    pub fn language(&self) -> &'a Language {
        self.scanner.language
    }

    /// What stands before the hook, the nearest first: the nodes and tokens of its own rule, then
    /// those of each rule that is open around it.
    pub fn before(&self) -> impl Iterator<Item = Element<'_>> {
        let tree: &Tree<'_> = self.tree;
        let (mut marks, mut nodes_end) = (self.marks.iter().rev(), tree.nodes.len() as u32);
        let on_stack = std::iter::from_fn(move || {
            let mark = marks.next()?;
            let end = std::mem::replace(&mut nodes_end, mark.node);
            Some(if mark.node < end { Child::Node(end - 1) } else { Child::Token(mark.token) })
        });
        on_stack.flat_map(|child| tree.elements_backwards(child))
    }

    /// The last token before the hook.
    pub fn last_token(&self) -> Option<Token<'_>> {
        self.queue.taken_end().checked_sub(1).map(|index| self.tree.token(index))
    }

    /// The token after the hook, if the parser has already read it. It has if it needed that token
    /// to know that it had reached the hook.
    pub fn lookahead(&self) -> Option<Token<'_>> {
        self.queue.hooked().first().map(|token| self.tree.token(token.index))
    }

    /// Asks again about each token that the lexer's hooks saw before this hook ran, and that the
    /// parser has yet to take. That is the lookahead or, after an error, a few more. Call it after
    /// a change of scope. `kind_of` returns the token's new kind, or `None` to leave it.
    pub fn reclassify<K: Into<TokenKind>>(
        &mut self,
        mut kind_of: impl FnMut(Token<'_>) -> Option<K>,
    ) {
        for distance in 0..self.queue.hooked().len() {
            let Some(ahead) = self.queue.get(distance) else { break };
            let token = self.tree.token(ahead.index);
            let Some(kind) = (!token.is_missing()).then(|| kind_of(token)).flatten() else {
                continue;
            };
            let (kind, language) = (kind.into(), self.language());
            if language.can_be_token(kind) && !language.is_trivia(kind) {
                self.queue.set_kind(distance, kind, &mut self.tree.tokens);
            } else {
                let what = "kind of token for the parser";
                self.scanner.report(messages::foreign(token.location(), what, kind.index()));
            }
        }
    }

    /// Reports an error at the last token.
    pub fn error(&mut self, message: impl Into<String>) {
        self.report(Diagnostic::error("hook", message));
    }

    /// Reports a message. If it has no place, it is at the last token.
    pub fn report(&mut self, mut diagnostic: Diagnostic) {
        let last = self.last_token().map_or(Span::at(0).into(), Token::location);
        diagnostic.location.get_or_insert(last);
        self.scanner.report(diagnostic);
    }
}

crate::opaque_debug!(Parsed<'_, '_>);
