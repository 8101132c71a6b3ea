//! Tells of a syntax error in the user's terms: what was found, what was expected, and the repair.

use super::Recovery;
use super::summary::{chained, token_name, unexpected};
use crate::diagnostic::{Diagnostic, quoted};
use crate::parser::repair::Class;
use crate::source::{Location, Span};
use crate::tables::{StateId, TokenKind};
use crate::tree::Tree;

/// A repair of more tokens than this is a way to go on, and no guess at what was meant.
const SMALL_REPAIR: usize = 4;
/// How far down the stack an open bracket is sought.
const BRACKET_REACH: usize = 64;

/// One token that a repair inserts or skips.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub kind: TokenKind,
    pub span: Span,
    pub is_skip: bool,
    /// Whether it is at the token that did not fit.
    pub is_at_error: bool,
}

/// What is known of an error before it is repaired. Spans are in the tree's text.
pub(super) struct Fault {
    kind: TokenKind,
    span: Span,
    /// Whether the input has ended, though the layout may yet have tokens to give.
    is_at_end: bool,
    is_forbidden: bool,
    expected: Vec<(TokenKind, StateId)>,
    /// The innermost open bracket, and what closes it.
    opener: Option<(Span, TokenKind)>,
    /// At the end of input, what pushed the lexer's mode, and its text in quotes.
    pusher: Option<(Location, String)>,
}

impl Recovery<'_, '_, '_> {
    /// The error at the next token, unless the lexer has told of it or nobody would hear.
    /// `failed_in` is the state that refused it.
    pub(super) fn fault(&mut self, failed_in: StateId) -> Option<Fault> {
        let (feed, tokens) = (&self.run.feed, &self.run.tree.tokens);
        let (found, messages) = (feed.queue.lookahead(), &feed.scanner.messages);
        if messages.is_full() || found.kind == TokenKind::ERROR && messages.counts.errors > 0 {
            return None;
        }
        let final_count = feed.layout.as_ref().map_or(0, |layout| layout.final_count);
        let is_at_end = feed.queue.distance_to_end().is_some_and(|it| it <= final_count);
        let pusher = feed.scanner.pushed_at().filter(|it| is_at_end && !it.span.is_empty());
        Some(Fault {
            kind: found.kind,
            span: feed.queue.span(found, tokens),
            is_at_end,
            is_forbidden: self.run.language.tables().parser.states[failed_in.index()]
                .forbids(found.kind),
            expected: self.mender.expected(self.run.machine.states()),
            opener: self.open_bracket(),
            pusher: pusher.map(|at| (at, quoted(feed.scanner.bytes(at)))),
        })
    }

    fn open_bracket(&self) -> Option<(Span, TokenKind)> {
        let (tree, guide) = (&self.run.tree, self.run.language.guide());
        let (mut nodes_end, mut passed) = (tree.nodes.len() as u32, Vec::new());
        for mark in self.run.machine.marks().iter().rev().take(BRACKET_REACH) {
            if std::mem::replace(&mut nodes_end, mark.node) > mark.node {
                continue;
            }
            let token = tree.token(mark.token);
            match guide.closer(token.kind()) {
                None => passed.push(token.kind()),
                Some(closer) => match passed.iter().rposition(|&kind| kind == closer) {
                    Some(place) => passed.truncate(place),
                    None if token.is_missing() => return None,
                    None => return Some((token.span(), closer)),
                },
            }
        }
        None
    }
}

impl Fault {
    pub fn explain(self, changes: &[Change], tree: &Tree<'_>) -> Diagnostic {
        let (words, language) = (Words { tree }, tree.language());
        let found = (!self.is_at_end).then(|| words.token(self.kind, self.span));
        let missing = match changes {
            [only] if only.is_at_error && !only.is_skip && !self.is_at_end => Some(*only),
            _ => None,
        };
        let missing =
            missing.filter(|it| words.class(it.kind) == Class::Punctuation && !self.is_forbidden);
        let gap = |it: &Change| tree.bytes().get(it.span.end..self.span.start).unwrap_or_default();
        let line_end = missing.filter(|it| gap(it).contains(&b'\n'));
        let at = line_end.map_or(self.span, |missing| missing.span);
        // Where one operator fits, so would many, and the message does not claim to know which.
        let is_likely =
            |it: &Change| line_end.is_some() || language.guide().is_often_missing(it.kind);
        let missing = missing.filter(is_likely).map(|it| words.name(it.kind));
        let mut error = unexpected(language, &self.expected, found.as_deref(), missing.as_deref())
            .at(tree.tokens.locate(at));
        if let Some(found) = found.filter(|_| self.is_forbidden) {
            // No repair of a few tokens is what was meant.
            error.notes.insert(0, chained(&found));
            return error;
        }
        let balance = |kind| -> i32 {
            let own = changes.iter().filter(|it| it.kind == kind);
            own.map(|it| if it.is_skip { -1 } else { 1 }).sum()
        };
        let opener = self.opener.filter(|&(_, closer)| self.is_at_end || balance(closer) > 0);
        let opener =
            opener.map(|(span, _)| (tree.tokens.locate(span), quoted(&tree.bytes()[span])));
        let pusher = self.pusher.filter(|it| Some(it) != opener.as_ref());
        for (at, text) in opener.into_iter().chain(pusher) {
            error = error.with_label(at, format!("this {text} is not closed"));
        }
        if words.is_advice(changes) { words.suggest(changes, error) } else { error }
    }
}

/// Names tokens and repairs.
struct Words<'t, 's> {
    tree: &'t Tree<'s>,
}

impl Words<'_, '_> {
    fn class(&self, kind: TokenKind) -> Class {
        self.tree.language().guide().class(kind)
    }

    fn name(&self, kind: TokenKind) -> String {
        token_name(self.tree.language().tables(), kind)
    }

    fn literal(&self, kind: TokenKind) -> Option<&str> {
        self.tree.language().tables().tokens[kind.index()].literal.as_deref()
    }

    /// A token by its text, if it has any.
    fn token(&self, kind: TokenKind, span: Span) -> String {
        if span.is_empty() { self.name(kind) } else { quoted(&self.tree.bytes()[span]) }
    }

    /// Whether a repair could be what the user meant, and is not just a way to go on.
    fn is_advice(&self, changes: &[Change]) -> bool {
        let is_layout = |it: &Change| self.class(it.kind) == Class::Layout;
        let spans_lines = |it: &Change| self.tree.bytes()[it.span].contains(&b'\n');
        changes.len() <= SMALL_REPAIR
            && !changes.iter().any(spans_lines)
            && (changes.len() == 1 || !changes.iter().any(is_layout))
    }

    /// What is removed with `span`. At a line's start the spaces after it would become indentation.
    fn with_spaces(&self, span: Span) -> Span {
        let (bytes, is_blank) = (self.tree.bytes(), |byte: &&u8| matches!(byte, b' ' | b'\t'));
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
        let (mut phrases, mut edits) = (Vec::new(), Some(Vec::new()));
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
                error = error.with_label(self.tree.tokens.locate(span), "the mistake may be here");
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
        for (span, text) in edits.unwrap_or_default() {
            error = error.with_edit(self.tree.tokens.locate(span), text);
        }
        if phrases.is_empty() { error } else { error.with_help(phrases.join(", and ")) }
    }

    /// Whether two changes belong to one edit: some skips, and then some insertions.
    fn are_neighbours(&self, first: &Change, second: &Change) -> bool {
        let gap = self.tree.bytes().get(first.span.end..second.span.start);
        (first.is_skip || !second.is_skip) && gap.is_some_and(|gap| gap.trim_ascii().is_empty())
    }

    fn is_misspelt(&self, word: &Change, keyword: &Change) -> bool {
        let mut resembled = self.tree.language().guide().resembled(&self.tree.bytes()[word.span]);
        word.is_skip && !keyword.is_skip && resembled.any(|kind| kind == keyword.kind)
    }

    /// `texts` in place of `span`, with a space wherever two words would run together.
    fn spaced(&self, texts: &[&str], span: Span) -> String {
        let is_word = |byte: Option<&u8>| {
            byte.is_some_and(|&it| it.is_ascii_alphanumeric() || it == b'_' || !it.is_ascii())
        };
        let (bytes, mut joined) = (self.tree.bytes(), String::new());
        let mut before = bytes[..span.start].last();
        for text in texts {
            if is_word(before) && is_word(text.as_bytes().first()) {
                joined.push(' ');
            }
            joined.push_str(text);
            before = text.as_bytes().last();
        }
        if is_word(before) && is_word(bytes.get(span.end)) {
            joined.push(' ');
        }
        joined
    }
}
