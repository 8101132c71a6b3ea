//! What a rule's hook sees and can do.

use super::build::SymbolStart;
use super::queue::Ahead;
use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::lexer::{LexerState, TokenHooks, messages};
use crate::source::Span;
use crate::tables::{HookId, TokenKind};
use crate::tokens::flags;
use crate::tree::{Child, Element, Token, Tree};

/// The user's hooks, as the parser calls them.
pub(crate) trait RuleHooks: TokenHooks {
    fn on_rule(&mut self, hook: HookId, parsed: &mut Parsed<'_, '_>);
}

/// The parse so far, as an `@hook` sees it.
///
/// Its nodes are complete, but the rules that are still open have no node yet, so the outermost
/// nodes have no parent.
pub struct Parsed<'p, 'a> {
    tree: &'p mut Tree<'a>,
    starts: &'p [SymbolStart],
    taken_end: u32,
    /// The tokens ahead that the lexer's hooks may have seen.
    ahead: &'p mut [Ahead],
    lexer: &'p mut LexerState<'a>,
    pub(super) has_reclassified: bool,
}

impl<'p, 'a> Parsed<'p, 'a> {
    pub(super) fn new(
        tree: &'p mut Tree<'a>,
        starts: &'p [SymbolStart],
        taken_end: u32,
        ahead: &'p mut [Ahead],
        lexer: &'p mut LexerState<'a>,
    ) -> Self {
        Parsed { tree, starts, taken_end, ahead, lexer, has_reclassified: false }
    }

    /// The language that is being parsed.
    pub fn language(&self) -> &'a Language {
        self.lexer.language
    }

    /// What stands before the hook, the nearest first: the nodes and tokens of its own rule, then
    /// those of each rule that is open around it.
    pub fn before(&self) -> impl Iterator<Item = Element<'_>> {
        let tree: &Tree<'_> = self.tree;
        let mut nodes_end = tree.nodes.len() as u32;
        let on_stack = self.starts.iter().rev().map(move |start| {
            let end = nodes_end;
            nodes_end = start.node;
            if start.node < end { Child::Node(end - 1) } else { Child::Token(start.token) }
        });
        on_stack.flat_map(|child| tree.elements_backwards(child))
    }

    /// The last token before the hook.
    pub fn last_token(&self) -> Option<Token<'_>> {
        self.taken_end.checked_sub(1).map(|index| self.tree.token(index))
    }

    /// The token after the hook, if the parser has already read it. It has if it needed that token
    /// to know that it had reached the hook.
    pub fn lookahead(&self) -> Option<Token<'_>> {
        self.ahead.first().map(|token| self.tree.token(token.index))
    }

    /// Asks again about each token that the lexer's hooks saw before this hook ran, and that the
    /// parser has yet to take. That is the lookahead or, after an error, a few more. Call it after
    /// a change of scope. `kind_of` returns the token's new kind, or `None` to leave it.
    pub fn reclassify<K: Into<TokenKind>>(
        &mut self,
        mut kind_of: impl FnMut(Token<'_>) -> Option<K>,
    ) {
        let language = self.language();
        for ahead in self.ahead.iter_mut() {
            let token = self.tree.token(ahead.index);
            let Some(kind) = (!token.is_missing()).then(|| kind_of(token)).flatten() else {
                continue;
            };
            let kind = kind.into();
            if !language.can_be_token(kind) || language.is_trivia(kind) {
                let what = "kind of token for the parser";
                self.lexer.log(messages::foreign(token.location(), what, kind.index()));
                continue;
            }
            self.has_reclassified |= kind != ahead.kind;
            ahead.kind = kind;
            let code = &mut self.tree.tokens.arrays.kinds[ahead.index as usize];
            *code = flags::with_kind(*code, kind);
        }
    }

    /// Whether any error has been reported so far.
    pub fn has_errors(&self) -> bool {
        self.lexer.log.counts.errors > 0
    }

    /// Reports an error at the last token.
    pub fn error(&mut self, message: impl Into<String>) {
        self.report(Diagnostic::error("hook", message));
    }

    /// Reports a message. If it has no place, it is at the last token.
    pub fn report(&mut self, mut diagnostic: Diagnostic) {
        let last = self.last_token().map_or(Span::at(0).into(), Token::location);
        diagnostic.location.get_or_insert(last);
        self.lexer.log(diagnostic);
    }
}

crate::opaque_debug!(Parsed<'_, '_>);
