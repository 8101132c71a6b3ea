//! What the rules see of an error, and what they propose.

use super::super::tables::RecoveryTables;
use super::super::vocabulary::Vocabulary;
use super::line::Line;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tree::{Token, Tree};

/// An error, in the parse that stopped at it.
#[derive(Clone, Copy)]
pub(super) struct Scene<'t> {
    /// The rules that were open at the error are closed by missing tokens, and the rest is skipped.
    pub tree: &'t Tree<'t>,
    pub text: &'t [u8],
    pub error: &'t Diagnostic,
    pub span: Span,
    pub line: Line<'t>,
    /// Whether a repair of the error leaves another just after it, which is likely of the same cause.
    pub has_sequel: bool,
}

impl<'t> Scene<'t> {
    pub fn new(tree: &'t Tree<'t>, error: &'t Diagnostic, span: Span, has_sequel: bool) -> Self {
        let text = tree.bytes();
        Scene { tree, text, error, span, line: Line::at(text, span.start), has_sequel }
    }

    pub fn vocabulary(self) -> &'t Vocabulary {
        &RecoveryTables::of(self.tree.language()).vocabulary
    }

    pub fn is_at_end(self) -> bool {
        self.error.code == "unexpected-end"
    }

    /// Whether the error is a token that the lexer could not finish, or that a rule calls wrong.
    pub fn is_lexical(self) -> bool {
        matches!(&*self.error.code, "unmatched-text" | "unclosed-token" | "lexical")
    }

    /// The token that a line begins with, unless that is a comment or began on an earlier line.
    pub fn first_token(self, line: Line<'_>) -> Option<Token<'t>> {
        self.tree.token_at(line.first).filter(|&it| it.span().start == line.first && is_code(it))
    }

    /// The last token before `offset` that is code.
    pub fn token_before(self, offset: usize) -> Option<Token<'t>> {
        let last = self.tree.token_at(offset.checked_sub(1)?);
        std::iter::successors(last, |token| token.previous()).find(|&token| is_code(token))
    }

    /// An error with the same code, and another cause.
    pub fn blame(self, span: Span, message: String) -> Diagnostic {
        Diagnostic::error(self.error.code.clone(), message).at(span)
    }
}

/// Whether a token has text and is meant for the parser, though it may have been skipped.
pub(super) fn is_code(token: Token<'_>) -> bool {
    !token.span().is_empty() && !token.tree().language().is_trivia(token.kind())
}

/// How much speaks for a suspect, apart from how far the text then parses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    /// It must get further than the repair does.
    Weak,
    /// It must get as far.
    Strong,
    /// It is taken however far it gets.
    Certain,
}

/// With no text it skips its span, and with no span its text becomes missing tokens. With both,
/// the text stands in for the span.
#[derive(Clone)]
pub(super) struct TextEdit {
    pub span: Span,
    pub text: Vec<u8>,
}

impl TextEdit {
    pub fn insert(offset: usize, text: impl Into<Vec<u8>>) -> Self {
        TextEdit { span: Span::at(offset), text: text.into() }
    }

    pub fn skip(start: usize, end: usize) -> Self {
        TextEdit { span: Span::new(start, end), text: Vec::new() }
    }
}

pub(super) struct Suspect {
    pub evidence: Evidence,
    /// In the order of the text.
    pub edits: Vec<TextEdit>,
    /// What is reported if it is taken.
    pub errors: Vec<Diagnostic>,
}

impl Suspect {
    /// One edit, which is also offered to the user.
    pub fn offering(evidence: Evidence, edit: TextEdit, error: Diagnostic) -> Self {
        let error = error.with_edit(edit.span, String::from_utf8_lossy(&edit.text));
        Suspect { evidence, edits: vec![edit], errors: vec![error] }
    }
}
