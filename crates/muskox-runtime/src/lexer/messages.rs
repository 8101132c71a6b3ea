//! What a lexer has to say, and where it goes.

use crate::diagnostic::{Counts, Diagnostic, Sink, quoted};
use crate::source::{Location, Sources, Span};

/// How many messages are kept when there is no sink. The rest are only counted.
pub const KEPT_MESSAGE_LIMIT: usize = 1000;

#[derive(Default)]
pub(crate) struct Messages<'a> {
    pub sink: Option<&'a mut (dyn Sink + Send)>,
    pub kept: Vec<Diagnostic>,
    pub counts: Counts,
    /// In a parse, the stretches of text that lexical errors cover. Other errors there are echoes.
    pub damaged: Option<Vec<Location>>,
}

impl Messages<'_> {
    pub fn report(&mut self, diagnostic: Diagnostic, sources: &Sources<'_>) {
        if !self.is_full() && self.is_echo(&diagnostic) {
            return;
        }
        self.counts.add(diagnostic.severity);
        match &mut self.sink {
            Some(sink) => sink.report(diagnostic, sources),
            None => keep(diagnostic, &mut self.kept),
        }
    }

    /// Whether an error only follows from a token that broke off. Notes the damage of one that did.
    fn is_echo(&mut self, diagnostic: &Diagnostic) -> bool {
        const REMEMBERED: usize = 256;
        let (Some(damaged), Some(mut at)) = (&mut self.damaged, diagnostic.location) else {
            return false;
        };
        match &*diagnostic.code {
            "syntax" => damaged.iter().rev().take(REMEMBERED).any(|it| touches(it, at)),
            "unexpected-end" => damaged.last().is_some_and(|it| it.span.end == usize::MAX),
            code @ ("unmatched-text" | "invalid-utf8" | "unclosed-token") => {
                let last = damaged.pop_if(|last| touches(last, at));
                let obstacles = diagnostic.labels.iter().map(|label| label.location.span.start);
                let end = obstacles.fold(at.span.end, usize::max);
                at.span.end = if code == "unclosed-token" { usize::MAX } else { end };
                let span = last.map_or(at.span, |last| {
                    Span::new(last.span.start, last.span.end.max(at.span.end))
                });
                damaged.push(Location { span, ..at });
                last.is_some()
            }
            _ => false,
        }
    }

    /// Adds unmatched text to the damage that it touches, if there is any. Its message would be an
    /// echo, and is not worth wording.
    pub fn extends_damage(&mut self, at: Location, has_obstacle: bool) -> bool {
        let Some(last) = self.damaged.as_mut().and_then(|it| it.last_mut()) else { return false };
        // An obstacle may carry the damage further, unless that already runs to the end.
        let is_echo = touches(last, at) && (!has_obstacle || last.span.end == usize::MAX);
        if is_echo {
            last.span.end = last.span.end.max(at.span.end);
        }
        is_echo
    }

    /// Whether a further message would only be counted.
    pub fn is_full(&self) -> bool {
        self.sink.is_none() && self.kept.len() > KEPT_MESSAGE_LIMIT
    }
}

/// Whether `at` starts inside `damage`, or straight after it.
fn touches(damage: &Location, at: Location) -> bool {
    damage.source == at.source && (damage.span.start..=damage.span.end).contains(&at.span.start)
}

/// Adds a message to `kept` or, at the limit, one that says so.
pub(crate) fn keep(diagnostic: Diagnostic, kept: &mut Vec<Diagnostic>) {
    if kept.len() < KEPT_MESSAGE_LIMIT {
        kept.push(diagnostic);
    } else if kept.len() == KEPT_MESSAGE_LIMIT {
        let message = format!("only the first {KEPT_MESSAGE_LIMIT} messages are reported");
        let mut last = Diagnostic::error("too-many-errors", message);
        (last.severity, last.location) = (diagnostic.severity, diagnostic.location);
        kept.push(last);
    }
}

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
        _ if is_malformed(text) => format!("{} is not UTF-8", quoted(text)),
        _ => format!("it cannot go on with {}", quoted(text)),
    };
    let end = if matches!(text, b"\n" | b"\r") { location.span.start } else { location.span.end };
    let location = Location::new(location.source, location.span.start..end);
    let code = if text.is_empty() { "unclosed-token" } else { "unmatched-text" };
    Diagnostic::error(code, format!("the token that starts with {shown} is not complete"))
        .at(at)
        .with_label(location, reason)
}

pub(super) fn unclosed(opener: Location, text: &[u8]) -> Diagnostic {
    Diagnostic::error("unclosed-token", format!("this {} is never closed", quoted(text))).at(opener)
}

pub(super) fn unfinished(at: Location) -> Diagnostic {
    Diagnostic::error("unclosed-token", "the input ends inside the token that starts here").at(at)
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
