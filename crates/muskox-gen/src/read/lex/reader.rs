//! The state of reading a lex file: a cursor over its bytes, and what has been read.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::diagnostic::quoted;
use muskox_runtime::source::{Location, Span};

use super::file::LexFile;
use crate::read::code::{self, Malformed, run_end};

pub(super) struct Reader<'r> {
    pub text: &'r [u8],
    pub at: usize,
    pub file: LexFile,
    pub diagnostics: &'r mut Vec<Diagnostic>,
}

impl<'r> Reader<'r> {
    pub(super) fn rest(&self) -> &'r [u8] {
        &self.text[self.at..]
    }

    /// Takes the rest of the line and its break, and returns the former.
    pub(super) fn take_line(&mut self) -> Span {
        let line = Span::new(self.at, code::line_end(self.text, self.at));
        self.at = self.text.len().min(line.end + 1);
        line
    }

    /// Takes the bytes that pass `test`, up to white space.
    pub(super) fn word(&mut self, test: impl Fn(u8) -> bool) -> Span {
        let start = self.at;
        self.at = run_end(self.text, start, |byte| !byte.is_ascii_whitespace() && test(byte));
        Span::new(start, self.at)
    }

    pub(super) fn expected(&self, what: &str) -> Malformed {
        let span = Span::new(self.at, run_end(self.text, self.at, |b| !b.is_ascii_whitespace()));
        let found = if span.is_empty() { "nothing".to_owned() } else { quoted(&self.text[span]) };
        Malformed::new(span, format!("expected {what}, but found {found}"))
    }

    pub(super) fn unsupported(&mut self, span: Span, instead: &str) {
        let at = Location::new(self.file.source, span);
        self.diagnostics.push(crate::read::dialect::unsupported(self.text, at, instead));
    }
}

/// White space within a line. `\r` is here so that a line may end in `\r\n`.
pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\x0C')
}

pub(super) fn continues_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}
