//! Diagnostics as JSON, one object a line.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::{Counts, Diagnostic, Sink, steers_terminal};
use crate::source::{Location, Sources, Unit};

#[derive(Serialize)]
struct Message<'d> {
    severity: String,
    code: &'d str,
    message: &'d str,
    #[serde(flatten)]
    place: Place<'d>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    expected: &'d [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    labels: Vec<TextAt<'d>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'d [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'d str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    edits: Vec<TextAt<'d>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    included_from: Vec<Place<'d>>,
}

#[derive(Serialize)]
struct Place<'d> {
    file: Option<&'d str>,
    start: Option<usize>,
    end: Option<usize>,
    line: Option<usize>,
    column: Option<usize>,
}

#[derive(Serialize)]
struct TextAt<'d> {
    text: &'d str,
    #[serde(flatten)]
    place: Place<'d>,
}

fn place<'d>(location: Option<Location>, sources: &'d Sources<'_>) -> Place<'d> {
    let source = location.and_then(|at| sources.get(at.source));
    let start = location.map(|at| at.span.start);
    let position = source.zip(start).map(|(source, start)| source.line_column(start, Unit::Chars));
    Place {
        file: source.map(|source| source.name()),
        start,
        end: location.map(|at| at.span.end),
        line: position.map(|at| at.line),
        column: position.map(|at| at.column),
    }
}

impl Diagnostic {
    /// The message as one line of JSON, as `muskox --message-format json` writes it.
    /// Needs the feature `json`.
    pub fn to_json(&self, sources: &Sources<'_>) -> String {
        let text_at = |text, at| TextAt { text, place: place(Some(at), sources) };
        let chain = self.location.iter().flat_map(|at| sources.include_chain(at.source));
        let message = Message {
            severity: self.severity.to_string(),
            code: &self.code,
            message: &self.message,
            place: place(self.location, sources),
            expected: &self.expected,
            labels: self.labels.iter().map(|label| text_at(&label.text, label.location)).collect(),
            notes: &self.notes,
            help: self.help.as_deref(),
            edits: self
                .edits
                .iter()
                .map(|edit| text_at(&edit.replacement, edit.location))
                .collect(),
            included_from: chain.map(|at| place(Some(at), sources)).collect(),
        };
        let json = serde_json::to_string(&message).expect("strings and numbers always serialise");
        printable_json(&json).into_owned()
    }
}

/// The same JSON, which has no white space outside its strings, with an escape for each character
/// that would steer a terminal.
pub fn printable_json(json: &str) -> Cow<'_, str> {
    if !json.contains(steers_terminal) {
        return json.into();
    }
    let escape = |c: char| {
        if steers_terminal(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }
    };
    json.chars().map(escape).collect()
}

/// Writes each message as a line of JSON, and counts them.
///
/// ```
/// # let json = muskox::load("grammars/json.mox")?;
/// let mut sink = muskox::JsonSink::new(Vec::new());
/// json.lexer("[1, @]").with_sink(&mut sink).for_each(drop);
/// assert!(String::from_utf8(sink.finish()?)?.contains(r#""code":"unmatched-text""#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct JsonSink<W> {
    writer: io::Result<W>,
    counts: Counts,
}

impl<W: Write> JsonSink<W> {
    /// A sink that writes to `writer`.
    pub fn new(writer: W) -> Self {
        JsonSink { writer: Ok(writer), counts: Counts::default() }
    }

    /// The messages so far.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// The writer, or the error that stopped the writing.
    pub fn finish(self) -> io::Result<W> {
        self.writer
    }
}

impl<W: Write> Sink for JsonSink<W> {
    fn report(&mut self, diagnostic: Diagnostic, sources: &Sources<'_>) {
        self.counts.add(diagnostic.severity);
        super::sink::write_line(&mut self.writer, &diagnostic.to_json(sources));
    }
}
