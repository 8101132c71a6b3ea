//! Diagnostics as the page takes them, with offsets in UTF-16 units.

use muskox_runtime::diagnostic::{Diagnostic, Label};
use muskox_runtime::source::{Location, SourceId, Sources, Unit};
use muskox_workbench::utf16::Utf16;
use serde::Serialize;

#[derive(Serialize)]
pub struct Problem {
    #[serde(flatten)]
    place: Place,
    severity: String,
    code: String,
    message: String,
    /// Its labels and its notes.
    details: Vec<String>,
    help: Option<String>,
    /// Its quick fix.
    edits: Vec<Edit>,
}

#[derive(Serialize)]
struct Place {
    /// An index among the request's files.
    file: usize,
    from: u32,
    to: u32,
}

#[derive(Serialize)]
struct Edit {
    #[serde(flatten)]
    place: Place,
    insert: String,
}

/// The problems of a request that has one text.
pub fn in_text<'d>(
    text: &str,
    diagnostics: impl IntoIterator<Item = &'d Diagnostic>,
) -> Vec<Problem> {
    let mut sources = Sources::new();
    let id = sources.add("", text);
    in_files(&sources, &[Some(id)], diagnostics)
}

/// `files` has the source of each of the request's files, if it was read. A problem that has no
/// place is put at the start of the first.
pub fn in_files<'d>(
    sources: &Sources<'_>,
    files: &[Option<SourceId>],
    diagnostics: impl IntoIterator<Item = &'d Diagnostic>,
) -> Vec<Problem> {
    let texts = sources.iter().map(|(_, source)| source.text().map(|text| text.as_bytes()));
    let offsets = Vec::from_iter(texts.map(|text| Utf16::new(text.unwrap_or_default())));
    let place = |Location { source, span }| {
        let units = |offset| offsets.get(source.index()).map_or(0, |it| it.units(offset));
        let file = files.iter().position(|&id| id == Some(source)).unwrap_or(0);
        Place { file, from: units(span.start), to: units(span.end) }
    };
    let problem = |diagnostic: &Diagnostic| {
        let at = diagnostic.location.unwrap_or_default();
        let labels = diagnostic.labels.iter().map(|label| label_text(label, at, sources));
        let edits = diagnostic.edits.iter();
        let edits =
            edits.map(|it| Edit { place: place(it.location), insert: it.replacement.clone() });
        Problem {
            place: place(at),
            severity: diagnostic.severity.to_string(),
            code: diagnostic.code.to_string(),
            message: diagnostic.message.clone(),
            details: labels.chain(diagnostic.notes.iter().cloned()).collect(),
            help: diagnostic.help.clone(),
            edits: edits.collect(),
        }
    };
    diagnostics.into_iter().map(problem).collect()
}

/// A label says where it is, unless that is where its problem is.
fn label_text(label: &Label, problem: Location, sources: &Sources<'_>) -> String {
    let Label { location, text, .. } = label;
    let Some(source) = sources.get(location.source).filter(|_| *location != problem) else {
        return text.clone();
    };
    let place = source.line_column(location.span.start, Unit::Chars);
    if location.source == problem.source {
        format!("{place}: {text}")
    } else {
        format!("{}:{place}: {text}", source.name())
    }
}
