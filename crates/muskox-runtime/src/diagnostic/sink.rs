//! Where messages go.

use std::fmt;

use super::{Diagnostic, Severity};
use crate::source::Sources;

/// Receives messages as they arise. A `Vec<Diagnostic>` is a sink, and so is a closure.
pub trait Sink {
    /// Takes one message. Its locations lie in `sources`.
    fn report(&mut self, diagnostic: Diagnostic, sources: &Sources<'_>);
}

impl Sink for Vec<Diagnostic> {
    fn report(&mut self, diagnostic: Diagnostic, _: &Sources<'_>) {
        self.push(diagnostic);
    }
}

impl<F: FnMut(Diagnostic, &Sources<'_>)> Sink for F {
    fn report(&mut self, diagnostic: Diagnostic, sources: &Sources<'_>) {
        self(diagnostic, sources);
    }
}

/// How many messages there were of each severity. It displays as `1 error, 2 warnings`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The number of errors.
    pub errors: usize,
    /// The number of warnings.
    pub warnings: usize,
    /// The number of informative messages.
    pub infos: usize,
}

impl Counts {
    pub(crate) fn add(&mut self, severity: Severity) {
        match severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
            Severity::Info => self.infos += 1,
        }
    }
}

impl<'d> FromIterator<&'d Diagnostic> for Counts {
    fn from_iter<I: IntoIterator<Item = &'d Diagnostic>>(diagnostics: I) -> Self {
        let mut counts = Counts::default();
        diagnostics.into_iter().for_each(|diagnostic| counts.add(diagnostic.severity));
        counts
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        let Counts { errors, warnings, .. } = *self;
        write!(f, "{errors} error{}, {warnings} warning{}", plural(errors), plural(warnings))
    }
}

/// Writes a line, unless writing has failed before. The error takes the writer's place.
#[cfg(any(feature = "json", feature = "render"))]
pub(super) fn write_line(writer: &mut std::io::Result<impl std::io::Write>, line: &str) {
    if let Ok(Err(error)) = writer.as_mut().map(|writer| writeln!(writer, "{line}")) {
        *writer = Err(error);
    }
}
