//! Tells of a syntax error in the user's terms: what was found, what was expected, and the repair.

use super::expected::{Expected, token_name};
use super::tables::RecoveryTables;
use super::vocabulary::{Class, Vocabulary};
use crate::diagnostic::{Diagnostic, quoted};
use crate::language::Language;
use crate::source::{Location, Span};
use crate::tables::{Condition, TokenKind};
use crate::tokens::Tokens;

/// With more than this expected, the list moves from the message to a note.
const SHORT_LIST: usize = 4;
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

/// What is known of an error before it is repaired. Spans are in the tree's text.
pub(super) struct Fault {
    pub kind: TokenKind,
    pub span: Span,
    /// Whether the input has ended, though the layout may yet have tokens to give.
    pub is_at_end: bool,
    /// Whether `nonassoc` forbids the token.
    pub is_forbidden: bool,
    pub expected: Expected,
    /// The innermost open bracket, and what closes it.
    pub opener: Option<(Span, TokenKind)>,
    /// At the end of input, what pushed the lexer's mode, and its text in quotes.
    pub pusher: Option<(Location, String)>,
}

/// The error for `found`, or with none for the end of input. `missing` is a token that would mend it.
pub(crate) fn unexpected(
    language: &Language,
    expected: &Expected,
    found: Option<&str>,
    missing: Option<&str>,
) -> Diagnostic {
    let code = if found.is_some() { "syntax" } else { "unexpected-end" };
    let found = found.unwrap_or("end of input");
    let names = expected.names(language);
    let list = match &names[..] {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => names.concat(),
    };
    let message = match missing {
        _ if (1..=SHORT_LIST).contains(&names.len()) => format!("expected {list}, found {found}"),
        Some(missing) => format!("missing {missing} before {found}"),
        None => format!("unexpected {found}"),
    };
    let mut error = Diagnostic::error(code, message);
    if names.len() > SHORT_LIST {
        error.notes.push(format!("expected {list}"));
    }
    error.expected = expected.kinds().map(|kind| language.token_name(kind).to_owned()).collect();
    error
}

/// The note for an operator that `nonassoc` forbids.
pub(crate) fn chained(found: &str) -> String {
    format!("{found} cannot be chained with the operator before it")
}

impl Fault {
    pub fn explain(self, changes: &[Change], words: Words<'_>) -> Diagnostic {
        let Words { language, text, tokens } = words;
        let found = (!self.is_at_end).then(|| words.token(self.kind, self.span));
        let unmet = self.expected.unmet_condition(self.kind, language.tables());
        if let (Some(found), Some(condition)) = (&found, unmet) {
            return self.too_far(found, condition, words);
        }
        let missing = match changes {
            [only] if only.is_at_error && !only.is_skip && !self.is_at_end => Some(*only),
            _ => None,
        };
        let missing =
            missing.filter(|it| words.class(it.kind) == Class::Punctuation && !self.is_forbidden);
        let gap = |it: &Change| text.get(it.span.end..self.span.start).unwrap_or_default();
        let line_end = missing.filter(|it| gap(it).contains(&b'\n'));
        let at = line_end.map_or(self.span, |missing| missing.span);
        // Where one operator fits, so would many, and the message does not claim to know which.
        let is_likely =
            |it: &Change| line_end.is_some() || words.vocabulary().is_often_missing(it.kind);
        let missing = missing.filter(is_likely).map(|it| words.name(it.kind));
        let mut error = unexpected(language, &self.expected, found.as_deref(), missing.as_deref())
            .at(tokens.locate(at));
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
        let opener = opener.map(|(span, _)| (tokens.locate(span), quoted(&text[span])));
        let pusher = self.pusher.filter(|it| Some(it) != opener.as_ref());
        for (at, text) in opener.into_iter().chain(pusher) {
            error = error.with_label(at, format!("this {text} is not closed"));
        }
        if words.is_advice(changes) { words.suggest(changes, error) } else { error }
    }

    /// The error for a token that would fit but for what stands before it.
    fn too_far(&self, found: &str, condition: Condition, words: Words<'_>) -> Diagnostic {
        let (message, help) = match condition {
            Condition::SameLine => ("must be on the same line as", "remove the line break"),
            Condition::Touching => ("must touch", "remove what stands between them"),
        };
        let mut error = unexpected(words.language, &self.expected, Some(found), None);
        error.message = format!("{found} {message} the token before it");
        error.notes.clear();
        error.at(words.tokens.locate(self.span)).with_help(help)
    }
}

/// Names tokens and repairs.
#[derive(Clone, Copy)]
pub(super) struct Words<'w> {
    pub language: &'w Language,
    pub text: &'w [u8],
    pub tokens: &'w Tokens,
}

impl<'w> Words<'w> {
    fn vocabulary(&self) -> &'w Vocabulary {
        &RecoveryTables::of(self.language).vocabulary
    }

    fn class(&self, kind: TokenKind) -> Class {
        self.vocabulary().class(kind)
    }

    fn name(&self, kind: TokenKind) -> String {
        token_name(self.language.tables(), kind)
    }

    fn literal(&self, kind: TokenKind) -> Option<&str> {
        self.language.tables().tokens[kind.index()].literal.as_deref()
    }

    /// A token by its text, if it has any.
    fn token(&self, kind: TokenKind, span: Span) -> String {
        if span.is_empty() { self.name(kind) } else { quoted(&self.text[span]) }
    }

    /// Whether a repair could be what the user meant, and is not just a way to go on.
    fn is_advice(&self, changes: &[Change]) -> bool {
        let is_layout = |it: &Change| self.class(it.kind) == Class::Layout;
        let spans_lines = |it: &Change| self.text[it.span].contains(&b'\n');
        changes.len() <= SMALL_REPAIR
            && !changes.iter().any(spans_lines)
            && (changes.len() == 1 || !changes.iter().any(is_layout))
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

    /// `texts` in place of `span`, with a space wherever two words would run together.
    fn spaced(&self, texts: &[&str], span: Span) -> String {
        let is_word = |byte: Option<&u8>| {
            byte.is_some_and(|&it| it.is_ascii_alphanumeric() || it == b'_' || !it.is_ascii())
        };
        let bytes = self.text;
        let mut joined = String::new();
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
