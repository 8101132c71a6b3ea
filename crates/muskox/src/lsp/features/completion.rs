//! Offers exactly the tokens that the parser could take at the cursor.

use std::collections::BTreeSet;

use muskox_runtime::editor::Class;

use crate::{Span, StartId, TokenKind, Tokens, Tree};

/// Something that could be typed at the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// What to type.
    pub text: String,
    /// What it replaces: the part of it that has been typed.
    pub span: Span,
    /// What sort of thing it is.
    pub class: Class,
}

/// Fixed tokens come as they are spelt. Where a name can come, the text's own names do.
pub fn completions(tree: &Tree<'_>, offset: usize) -> Vec<Completion> {
    completions_with(tree, offset, |kinds, typed| {
        let names =
            tree.tokens().filter(|it| kinds.contains(&it.kind()) && it.span().start != typed.start);
        let names =
            BTreeSet::from_iter(names.map(|it| it.text()).filter(|it| !it.trim().is_empty()));
        names.into_iter().map(|name| (name.to_owned(), Class::Variable)).collect()
    })
}

/// `names` is asked only where one can come. It is given their kinds of token, and the word begun.
pub(in crate::lsp) fn completions_with(
    tree: &Tree<'_>,
    offset: usize,
    names: impl FnOnce(&[TokenKind], Span) -> Vec<(String, Class)>,
) -> Vec<Completion> {
    let language = tree.language();
    let Some(before) = tree.text().get(..offset).filter(|_| !is_in_prose(tree, offset)) else {
        return Vec::new();
    };
    let literal = |kind: TokenKind| {
        language.tables().tokens[kind.index()].literal.as_deref().filter(|it| !it.trim().is_empty())
    };
    let word =
        Span::new(before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len(), offset);
    let mut offered: Vec<Completion> = Vec::new();
    let mut expected = Vec::new();
    for start in starts_of_literals(tree, before, word.start).into_iter().chain([word.start]) {
        expected = language.expected_after(StartId::default(), &before[..start]);
        for text in expected.iter().filter_map(|&kind| literal(kind)) {
            let fits = start == word.start || is_begun(text, &before[start..]);
            if fits && offered.iter().all(|other| other.text != text) {
                let class = if text.contains(char::is_alphabetic) {
                    Class::Keyword
                } else {
                    Class::Operator
                };
                offered.push(Completion {
                    text: text.to_owned(),
                    span: Span::new(start, offset),
                    class,
                });
            }
        }
    }
    expected.retain(|&kind| {
        kind != TokenKind::END
            && language.tables().tokens[kind.index()].literal.is_none()
            && !language.tables().layout.iter().any(|layout| layout.tokens().contains(&kind))
            && !matches!(
                language.editor().class(kind),
                Class::String | Class::Number | Class::Comment | Class::Regexp
            )
    });
    if !expected.is_empty() {
        let names = names(&expected, word).into_iter();
        offered.extend(names.map(|(text, class)| Completion { text, span: word, class }));
    }
    offered
}

fn is_begun(literal: &str, typed: &str) -> bool {
    literal.len() > typed.len()
        && literal.as_bytes()[..typed.len()].eq_ignore_ascii_case(typed.as_bytes())
}

/// The offsets before the word from which the text is the start of some literal, as `#inc` is of
/// `#include`, and `:` of `:=`.
fn starts_of_literals(tree: &Tree<'_>, before: &str, word_start: usize) -> Vec<usize> {
    let literals = || tree.language().tables().tokens.iter().filter_map(|it| it.literal.as_deref());
    let longest = literals().map(str::len).max().unwrap_or(0);
    let begins_one = |&start: &usize| {
        before.get(start..).is_some_and(|typed| literals().any(|literal| is_begun(literal, typed)))
    };
    (before.len().saturating_sub(longest)..word_start).filter(begins_one).collect()
}

fn is_in_prose(tree: &Tree<'_>, offset: usize) -> bool {
    let language = tree.language();
    offset.checked_sub(1).and_then(|it| tree.token_at(it)).is_some_and(|token| {
        let is_prose =
            matches!(language.editor().class(token.kind()), Class::Comment | Class::String);
        // A line comment is still open at its end.
        let runs_on = || {
            let mut tokens = Tokens::new();
            language.lexer(format!("{}x", token.text())).read_all(&mut tokens);
            tokens.iter().filter(|token| !token.span.is_empty()).count() == 1
        };
        is_prose && (offset < token.span().end || runs_on())
    })
}
