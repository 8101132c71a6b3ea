//! Where the messages about one input go: to a sink, or into a list of bounded length.

use crate::diagnostic::{Counts, Diagnostic, Sink};
use crate::source::{Location, Sources, Span};

/// How many errors are kept when there is no sink, and how many other messages. The rest are only
/// counted.
const KEPT_LIMIT: usize = 1000;

/// Messages up to the limit, and then one that says so. Errors have a limit of their own, so that
/// warnings never crowd one out.
#[derive(Default)]
pub(crate) struct Kept {
    all: Vec<Diagnostic>,
    errors: usize,
}

impl Kept {
    #[inline]
    pub fn all(&self) -> &[Diagnostic] {
        &self.all
    }

    /// Whether a further error would be left out.
    pub fn is_full(&self) -> bool {
        self.errors > KEPT_LIMIT
    }

    pub fn push(&mut self, diagnostic: Diagnostic) {
        let is_error = diagnostic.is_error();
        let count = if is_error { self.errors } else { self.all.len() - self.errors };
        if count > KEPT_LIMIT {
            return;
        }
        self.errors += usize::from(is_error);
        if count < KEPT_LIMIT {
            return self.all.push(diagnostic);
        }
        let what = if is_error { "errors" } else { "warnings" };
        let message = format!("only the first {KEPT_LIMIT} {what} are reported");
        let mut notice = Diagnostic::new(diagnostic.severity, "too-many-errors", message);
        notice.location = diagnostic.location;
        self.all.push(notice);
    }

    /// Takes the messages so far, which makes room for as many again.
    pub fn take(&mut self) -> Vec<Diagnostic> {
        std::mem::take(self).all
    }

    /// Withdraws all but the first `length`.
    pub fn truncate(&mut self, length: usize) {
        let withdrawn = self.all.drain(length.min(self.all.len())..);
        self.errors -= withdrawn.filter(Diagnostic::is_error).count();
    }
}

#[derive(Default)]
pub(crate) struct Log<'a> {
    pub sink: Option<&'a mut (dyn Sink + Send)>,
    pub counts: Counts,
    pub kept: Kept,
    /// In a parse, the stretches of text that lexical errors cover. Other errors there are echoes.
    damaged: Option<Vec<Location>>,
}

impl Log<'_> {
    /// From now on, leaves out the errors that only follow from a lexical one.
    pub fn drop_echoes(&mut self) {
        self.damaged = Some(Vec::new());
    }

    pub fn report(&mut self, diagnostic: Diagnostic, sources: &Sources<'_>) {
        if !self.is_full() && self.is_echo(&diagnostic) {
            return;
        }
        self.counts.add(diagnostic.severity);
        match &mut self.sink {
            Some(sink) => sink.report(diagnostic, sources),
            None => self.kept.push(diagnostic),
        }
    }

    /// Whether a further error would only be counted.
    pub fn is_full(&self) -> bool {
        self.sink.is_none() && self.kept.is_full()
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
                let others = diagnostic.labels.iter().map(|it| Span::at(it.location.span.start));
                at.span = others.fold(at.span, Span::cover);
                if code == "unclosed-token" {
                    at.span.end = usize::MAX;
                }
                let last = damaged.pop_if(|last| touches(last, at));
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
}

/// Whether `at` starts inside `damage`, or straight after it.
fn touches(damage: &Location, at: Location) -> bool {
    damage.source == at.source && (damage.span.start..=damage.span.end).contains(&at.span.start)
}
