//! Edits a text, and takes the tree of the new text back to the old one.
//!
//! The nodes stay as they are. A token that is wholly new becomes a missing one, and text that was
//! taken out comes back as skipped tokens.

use super::suspect::TextEdit;
use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::lexer::lex_alone;
use crate::source::{Location, Span, Text};
use crate::tables::TokenKind;
use crate::tokens::{Arrays, flags};
use crate::tree::Tree;

/// Where each edit lies in the old text and in the new, in order.
pub(super) struct Rewrite(Vec<Place>);

#[derive(Clone, Copy)]
struct Place {
    old: Span,
    new: Span,
}

impl Rewrite {
    pub fn new(text: &[u8], edits: &[TextEdit]) -> (Rewrite, Vec<u8>) {
        let added: usize = edits.iter().map(|edit| edit.text.len()).sum();
        let mut edited = Vec::with_capacity(text.len() + added);
        let mut places = Vec::new();
        let mut copied = 0;
        for edit in edits {
            edited.extend(&text[copied..edit.span.start]);
            let new = Span::new(edited.len(), edited.len() + edit.text.len());
            places.push(Place { old: edit.span, new });
            edited.extend(&edit.text);
            copied = edit.span.end;
        }
        edited.extend(&text[copied..]);
        (Rewrite(places), edited)
    }

    /// Where something that ends at `offset` in the old text does in the new.
    pub fn new_end(&self, offset: usize) -> usize {
        let before = &self.0[..self.0.partition_point(|place| place.old.start < offset)];
        before.last().map_or(offset, |place| follow(offset, place.old, place.new))
    }

    /// Where something that starts at `offset` in the new text does in the old.
    pub fn old_start(&self, offset: usize) -> usize {
        let before = &self.0[..self.0.partition_point(|place| place.new.start <= offset)];
        before.last().map_or(offset, |place| follow(offset, place.new, place.old))
    }

    fn old_end(&self, offset: usize) -> usize {
        let before = &self.0[..self.0.partition_point(|place| place.new.start < offset)];
        before.last().map_or(offset, |place| follow(offset, place.new, place.old))
    }

    fn old_span(&self, span: Span) -> Span {
        let end = self.old_end(span.end);
        Span::new(self.old_start(span.start).min(end), end)
    }

    /// Makes the tree of the new text one of the `old`.
    pub fn restore<'s>(&self, tree: Tree<'_>, old: Text<'s>) -> Tree<'s> {
        let (arrays, indexes) = self.old_tokens(&tree, old.as_bytes());
        let mut tree = tree.with_first_text(old);
        tree.forget_derived();
        tree.tokens.arrays = arrays;
        for node in &mut tree.nodes {
            node.first_token = indexes[node.first_token as usize];
            node.end_token = node.end_token.checked_sub(1).map_or(0, |it| indexes[it as usize] + 1);
        }
        tree.errors.iter_mut().chain(&mut tree.warnings).for_each(|it| self.restore_places(it));
        tree
    }

    /// The tokens over the old text, and the index there of each new token and of their end.
    fn old_tokens(&self, tree: &Tree<'_>, old: &[u8]) -> (Arrays, Vec<u32>) {
        let language = tree.language();
        let mut arrays = Arrays::default();
        let mut indexes = Vec::with_capacity(tree.tokens.len() + 1);
        for (token, &code) in tree.tokens().zip(tree.tokens.kinds()) {
            let span = self.old_span(token.span());
            if !token.span().is_empty() {
                skip_to(span.start, &mut arrays, old, language);
            }
            indexes.push(arrays.kinds.len() as u32);
            let is_white = |text: &[u8]| text.trim_ascii().is_empty();
            if token.span().is_empty() {
                arrays.insert_empty(arrays.kinds.len(), code);
            } else if token.is_trivia() && is_white(token.bytes()) && !is_white(&old[span]) {
                skip_to(span.end, &mut arrays, old, language);
            } else if !span.is_empty() {
                arrays.push(code, span.end as u32);
            } else if !token.is_trivia() {
                arrays.push(TokenKind(code.0 | flags::MISSING), span.end as u32);
            }
        }
        skip_to(old.len(), &mut arrays, old, language);
        indexes.push(arrays.kinds.len() as u32);
        (arrays, indexes)
    }

    fn restore_places(&self, message: &mut Diagnostic) {
        for Location { span, .. } in message.locations_mut() {
            *span = self.old_span(*span);
        }
    }
}

/// An offset in or after `from`, once that has become `to`.
fn follow(offset: usize, from: Span, to: Span) -> usize {
    match offset.checked_sub(from.end) {
        Some(distance) => to.end + distance,
        None => to.end.min(to.start + (offset - from.start)),
    }
}

/// Adds the tokens of the text up to `end`, as skipped ones.
fn skip_to(end: usize, arrays: &mut Arrays, text: &[u8], language: &Language) {
    let start = arrays.start(arrays.kinds.len()) as usize;
    if start >= end {
        return;
    }
    let (tokens, _) = lex_alone(language, &text[start..end]);
    for token in tokens.into_iter().filter(|token| !token.span.is_empty()) {
        let flag = if language.is_trivia(token.kind) { 0 } else { flags::SKIPPED };
        arrays.push(TokenKind(token.kind.0 | flag), (start + token.span.end) as u32);
    }
}
