//! The words of the lexer's messages.

use crate::diagnostic::{Diagnostic, quoted};
use crate::source::Location;

/// Where a token that had begun well could not go on, and the character there, if any.
pub(crate) struct Obstacle<'t> {
    pub location: Location,
    pub text: &'t [u8],
}

pub(crate) fn unmatched(
    at: Location,
    text: &[u8],
    is_utf8: bool,
    obstacle: Option<Obstacle<'_>>,
) -> Diagnostic {
    let is_malformed = |text| is_utf8 && str::from_utf8(text).is_err();
    let shown = quoted(text);
    if let Some(Obstacle { location, text }) = obstacle.as_ref().filter(|it| is_malformed(it.text))
    {
        return Diagnostic::error("invalid-utf8", format!("{} is not UTF-8", quoted(text)))
            .at(*location)
            .with_label(at, "in the token that starts here");
    }
    if is_malformed(text) {
        let mut error = Diagnostic::error("invalid-utf8", format!("{shown} is not UTF-8")).at(at);
        if at.span.start == 0 && matches!(text, [0xFE | 0xFF, ..]) {
            let help = "this looks like UTF-16: save it as UTF-8, or decode it before it is lexed, \
                        which for an include is the work of a `Provider`";
            error.help = Some(help.to_owned());
        }
        return error;
    }
    let Some(Obstacle { location, text }) = obstacle else {
        return Diagnostic::error("unmatched-text", format!("unexpected {shown}")).at(at);
    };
    let reason = match text {
        b"" => "the input ends first".to_owned(),
        b"\n" | b"\r" => "the line ends first".to_owned(),
        _ => format!("it cannot go on with {}", quoted(text)),
    };
    let end = if matches!(text, b"\n" | b"\r") { location.span.start } else { location.span.end };
    let location = Location::new(location.source, location.span.start..end);
    let code = if text.is_empty() { "unclosed-token" } else { "unmatched-text" };
    Diagnostic::error(code, format!("the token that starts with {shown} is not complete"))
        .at(at)
        .with_label(location, reason)
}

/// The error for the start of some literals, as `&` is of `&&`.
pub(super) fn part_of_literal(at: Location, text: &[u8], literals: &[&str]) -> Diagnostic {
    const MOST_NAMED: usize = 4;
    let named = literals.iter().take(MOST_NAMED).map(|literal| quoted(literal.as_bytes()));
    let literals = Vec::from_iter(named);
    Diagnostic::error("unmatched-text", format!("unexpected {}", quoted(text)))
        .at(at)
        .with_help(format!("did you mean {}?", literals.join(" or ")))
}

pub(super) fn unclosed(opener: Location, text: &[u8]) -> Diagnostic {
    Diagnostic::error("unclosed-token", format!("this {} is never closed", quoted(text))).at(opener)
}

pub(super) fn unfinished(at: Location) -> Diagnostic {
    Diagnostic::error("unclosed-token", "the input ends inside the token that starts here").at(at)
}

/// Shows where a token that is not closed ends, if that is lines after its start.
pub(super) fn with_far_end(error: Diagnostic, token: Location, text: &[u8]) -> Diagnostic {
    if memchr::memchr_iter(b'\n', text).nth(1).is_none() {
        return error;
    }
    let end = Location::new(token.source, token.span.end..token.span.end);
    error.with_label(end, "the input ends here")
}

pub(crate) fn stalled(at: Location, kind: &str) -> Diagnostic {
    Diagnostic::error("lexer-stalled", format!("the lexer cannot advance: {kind} matches no text"))
        .at(at)
        .with_note("a rule or its hook keeps giving all of its text back, so this is skipped")
}

pub(super) fn empty_mode_stack(at: Location) -> Diagnostic {
    Diagnostic::error("empty-mode-stack", "this closes something that was never opened")
        .at(at)
        .with_note("it returns to the lexer's previous mode, and there is none")
}

pub(crate) fn foreign(at: Location, what: &str, id: usize) -> Diagnostic {
    Diagnostic::error("unknown-id", format!("this grammar has no {what} {id}")).at(at)
}

pub(crate) fn too_large(at: Location) -> Diagnostic {
    Diagnostic::error("input-too-large", "the input is too large: it must be under 4 GiB")
        .at(Location::new(at.source, at.span.start..at.span.start))
        .with_note("offsets in a tree or an array of tokens have 32 bits")
}
