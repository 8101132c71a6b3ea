//! Tells of a syntax error in the user's terms: what was found, what was expected, and the repair.

use super::advice::{Change, Words};
use super::expected::Expected;
use super::vocabulary::Class;
use crate::diagnostic::{Diagnostic, quoted};
use crate::language::Language;
use crate::source::{Location, Span};
use crate::tables::{Condition, TokenKind};

/// With more than this expected, the list moves from the message to a note.
const SHORT_LIST: usize = 4;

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
        // Where blank lines or comments part two tokens, the mistake may be at either.
        let next = if self.is_at_end { Span::at(tokens.end() as usize) } else { self.span };
        if let Some(last) = words.far_before(next) {
            let (span, label) = match line_end {
                _ if self.is_at_end => (next, "the input ends here"),
                Some(_) => (next, "this cannot come next"),
                None if last.is_empty() => (last, "nothing comes before it"),
                None => (last, "it comes after this"),
            };
            error = error.with_label(tokens.locate(span), label);
        }
        words.advise(changes, &self.expected, error)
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
