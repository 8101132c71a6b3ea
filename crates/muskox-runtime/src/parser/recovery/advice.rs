//! Words a repair as help and as edits, if it could be what the user meant.
//!
//! Advice never invents code: it adds punctuation or one keyword, and names anything else only by
//! its sort. A trial has parsed the repair's tokens, and an edit is lexed again to see that it
//! makes those tokens.

use super::expected::{Expected, token_name};
use super::tables::RecoveryTables;
use super::vocabulary::{Class, Vocabulary};
use crate::diagnostic::{Diagnostic, quoted};
use crate::language::Language;
use crate::lexer::lex_alone;
use crate::source::Span;
use crate::tables::TokenKind;
use crate::tokens::{Tokens, flags};

/// How much of a neighbour is lexed again with an edit.
const LONGEST_NEIGHBOUR: usize = 256;
/// A repair of more tokens than this is a way to go on, and no guess at what was meant.
const SMALL_REPAIR: usize = 4;

/// One token that a repair inserts or skips.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub kind: TokenKind,
    pub span: Span,
    pub is_skip: bool,
    /// Whether it is at the token that did not fit.
    pub is_at_error: bool,
}

/// Names tokens and repairs.
#[derive(Clone, Copy)]
pub(super) struct Words<'w> {
    pub language: &'w Language,
    pub text: &'w [u8],
    pub tokens: &'w Tokens,
}

impl<'w> Words<'w> {
    pub fn vocabulary(&self) -> &'w Vocabulary {
        &RecoveryTables::of(self.language).vocabulary
    }

    pub fn class(&self, kind: TokenKind) -> Class {
        self.vocabulary().class(kind)
    }

    pub fn name(&self, kind: TokenKind) -> String {
        token_name(self.language.tables(), kind)
    }

    fn literal(&self, kind: TokenKind) -> Option<&str> {
        self.language.tables().tokens[kind.index()].literal.as_deref()
    }

    /// A token by its text, if it has any.
    pub fn token(&self, kind: TokenKind, span: Span) -> String {
        if span.is_empty() { self.name(kind) } else { quoted(&self.text[span]) }
    }

    /// The token before the one at `span`, or the start of the text, if whole lines lie between them.
    pub fn far_before(&self, span: Span) -> Option<Span> {
        let index = self.tokens.ends().partition_point(|&end| end as usize <= span.start);
        let is_code = |&index: &usize| {
            let kind = flags::kind(self.tokens.kinds()[index]);
            !self.language.is_trivia(kind) && !self.tokens.span(index).is_empty()
        };
        let last = (0..index).rfind(is_code).map_or(Span::at(0), |it| self.tokens.span(it));
        memchr::memchr_iter(b'\n', &self.text[last.end..span.start]).nth(1).map(|_| last)
    }

    /// Adds what can be said of a repair to its error.
    pub fn advise(&self, changes: &[Change], expected: &Expected, error: Diagnostic) -> Diagnostic {
        match changes {
            [only]
                if !only.is_skip && only.is_at_error && self.class(only.kind) == Class::Value =>
            {
                error.with_help(format!("insert {}", expected.sort_of(only.kind, self.language)))
            }
            [only] if !only.is_skip && self.begins_something(only, expected) => error,
            _ if self.is_advice(changes) => self.suggest(changes, error),
            _ => error,
        }
    }

    /// Whether an inserted keyword would begin a statement or the like, which is for the user to choose.
    fn begins_something(&self, inserted: &Change, expected: &Expected) -> bool {
        self.class(inserted.kind) == Class::Keyword
            && !self.vocabulary().is_closer(inserted.kind)
            && (!inserted.is_at_error
                || expected.rule_begun_by(inserted.kind, self.language).is_some())
    }

    /// Whether a repair could be what the user meant, and is not just a way to go on.
    fn is_advice(&self, changes: &[Change]) -> bool {
        let spans_lines = |it: &Change| self.text[it.span].contains(&b'\n');
        let is_plausible = |it: &Change| match self.class(it.kind) {
            Class::Layout => changes.len() == 1,
            _ if it.is_skip => true,
            Class::Punctuation => true,
            Class::Keyword => match changes {
                [word, keyword] => self.is_misspelt(word, keyword),
                _ => changes.len() == 1,
            },
            Class::Value => false,
        };
        changes.len() <= SMALL_REPAIR
            && !changes.iter().any(spans_lines)
            && changes.iter().all(is_plausible)
    }

    /// What is removed with `span`. At a line's start the spaces after it would become indentation.
    fn with_spaces(&self, span: Span) -> Span {
        let bytes = self.text;
        let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
        match bytes[..span.start].iter().rfind(|byte| !is_blank(byte)) {
            None | Some(b'\n') => Span::new(
                span.start,
                span.end + bytes[span.end..].iter().take_while(is_blank).count(),
            ),
            Some(_) => span,
        }
    }

    /// Adds the repair as help and, if all that it inserts has a known text, as edits.
    fn suggest(&self, changes: &[Change], mut error: Diagnostic) -> Diagnostic {
        let mut phrases = Vec::new();
        let mut edits = Some(Vec::new());
        for group in changes.chunk_by(|a, b| self.are_neighbours(a, b)) {
            let (skips, insertions) = group.split_at(group.partition_point(|it| it.is_skip));
            let span = Span::new(group[0].span.start, group[group.len() - 1].span.end);
            let removed: Vec<_> = skips.iter().map(|it| self.token(it.kind, it.span)).collect();
            let added: Vec<_> = insertions.iter().map(|it| self.name(it.kind)).collect();
            let (removed, added) = (removed.join(" "), added.join(" "));
            phrases.push(match group {
                [word, keyword] if changes.len() == 2 && self.is_misspelt(word, keyword) => {
                    format!("did you mean {added} for {removed}?")
                }
                _ if insertions.is_empty() => format!("remove {removed}"),
                _ if skips.is_empty() => format!("insert {added}"),
                _ => format!("replace {removed} with {added}"),
            });
            if changes.first().is_some_and(|first| !first.is_at_error) && phrases.len() == 1 {
                error = error.with_label(self.tokens.locate(span), "the mistake may be here");
            }
            let texts: Option<Vec<&str>> =
                insertions.iter().map(|it| self.literal(it.kind)).collect();
            match (texts.filter(|_| skips.iter().all(|it| !it.span.is_empty())), &mut edits) {
                (Some(texts), Some(edits)) => {
                    let span = if texts.is_empty() { self.with_spaces(span) } else { span };
                    edits.push((span, self.spaced(&texts, span)));
                }
                _ => edits = None,
            }
        }
        // Insertions on either side of a token of no width can lie in the other order in the text.
        let edits = edits.filter(|all| all.is_sorted_by(|one, next| one.0.end <= next.0.start));
        for (span, text) in edits.unwrap_or_default() {
            error = error.with_edit(self.tokens.locate(span), text);
        }
        if phrases.is_empty() { error } else { error.with_help(phrases.join(", and ")) }
    }

    /// Whether two changes belong to one edit: some skips, and then some insertions.
    fn are_neighbours(&self, first: &Change, second: &Change) -> bool {
        let gap = self.text.get(first.span.end..second.span.start);
        (first.is_skip || !second.is_skip) && gap.is_some_and(|gap| gap.trim_ascii().is_empty())
    }

    fn is_misspelt(&self, word: &Change, keyword: &Change) -> bool {
        let mut resembled = self.vocabulary().resembled(&self.text[word.span]);
        word.is_skip && !keyword.is_skip && resembled.any(|kind| kind == keyword.kind)
    }

    /// `texts` in place of `span`, with a space wherever two tokens would run together.
    fn spaced(&self, texts: &[&str], span: Span) -> String {
        let mut joined = String::new();
        let mut before = span.start.checked_sub(1).map_or(&[][..], |last| self.neighbour(last));
        for text in texts {
            if self.run_together(before, text.as_bytes()) {
                joined.push(' ');
            }
            joined.push_str(text);
            before = text.as_bytes();
        }
        if self.run_together(before, self.neighbour(span.end)) {
            joined.push(' ');
        }
        joined
    }

    /// The token that holds the byte at `offset`, or only that byte if it is long or has not been read.
    fn neighbour(&self, offset: usize) -> &'w [u8] {
        let index = self.tokens.ends().partition_point(|&end| end as usize <= offset);
        let span = (index < self.tokens.len()).then(|| self.tokens.span(index));
        let span = span.filter(|span| span.len() <= LONGEST_NEIGHBOUR);
        self.text.get(span.map_or(offset..offset + 1, Span::range)).unwrap_or_default()
    }

    /// Whether the lexer would not end a token between these two. Words are always kept apart,
    /// since they may be of another mode.
    fn run_together(&self, left: &[u8], right: &[u8]) -> bool {
        let (Some(&last), Some(&first)) = (left.last(), right.first()) else { return false };
        if last.is_ascii_whitespace() || first.is_ascii_whitespace() {
            return false;
        }
        let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
        let is_joined = || {
            let (tokens, _) = lex_alone(self.language, &[left, right].concat());
            tokens.first().is_some_and(|token| token.span.end > left.len())
        };
        is_word(last) && is_word(first) || is_joined()
    }
}
