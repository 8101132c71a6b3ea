//! The editor's texts, and the protocol's positions in them.
//!
//! The runtime's `Lines` counts as a compiler does. The protocol differs: a lone `\r` ends a line,
//! and a byte-order mark has a column.

use std::collections::BTreeMap;

use lsp_types::{Position, Range, TextDocumentContentChangeEvent, Uri};
use muskox_runtime::source::Span;

use super::transport::Refusal;

pub struct Document {
    pub text: String,
    pub version: i32,
}

#[derive(Default)]
pub struct Documents(pub BTreeMap<Uri, Document>);

impl Documents {
    pub fn text(&self, uri: &Uri) -> Result<&str, Refusal> {
        self.0.get(uri).map(|document| document.text.as_str()).ok_or_else(|| not_open(uri))
    }
}

pub fn not_open(uri: &Uri) -> Refusal {
    Refusal::invalid_params(format!("`{}` is not open", uri.as_str()))
}

impl Document {
    pub fn apply(&mut self, change: TextDocumentContentChangeEvent) {
        let Some(range) = change.range else { return self.text = change.text };
        let positions = Positions::new(&self.text);
        let [start, end] = [range.start, range.end].map(|it| positions.offset(it));
        self.text.replace_range(start.min(end)..start.max(end), &change.text);
    }
}

/// Converts between offsets and lines with UTF-16 columns. What is out of range is clamped.
pub struct Positions<'t> {
    text: &'t str,
    starts: Vec<usize>,
}

impl<'t> Positions<'t> {
    pub fn new(text: &'t str) -> Self {
        let bytes = text.as_bytes();
        let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes);
        let ends = breaks.filter(|&at| !bytes[at..].starts_with(b"\r\n")).map(|at| at + 1);
        Positions { text, starts: [0].into_iter().chain(ends).collect() }
    }

    /// The line of `offset`, from 0.
    pub fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    /// The offsets of a line without its line break.
    pub fn line_span(&self, line: usize) -> Span {
        let start_of = |line| self.starts.get(line).copied().unwrap_or(self.text.len());
        let whole = &self.text[start_of(line)..start_of(line + 1)];
        Span::new(start_of(line), start_of(line) + whole.trim_end_matches(['\r', '\n']).len())
    }

    /// How many UTF-16 units begin in `span`. A lexer over bytes may split a character.
    pub fn width(&self, span: Span) -> u32 {
        let units = |&byte: &u8| match byte {
            0x80..0xC0 => 0,
            0xF0.. => 2,
            _ => 1,
        };
        self.text.as_bytes()[span].iter().map(units).sum()
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line(offset);
        let Span { start, end } = self.line_span(line);
        Position::new(line as u32, self.width(Span::new(start, offset.min(end))))
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    pub fn offset(&self, position: Position) -> usize {
        let (line, mut column) = (self.line_span(position.line as usize), 0);
        let is_past = |c: char| {
            column += c.len_utf16();
            column > position.character as usize
        };
        self.text[line.range()].find(is_past).map_or(line.end, |at| line.start + at)
    }
}
