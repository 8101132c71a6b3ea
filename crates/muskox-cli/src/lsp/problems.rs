//! Our diagnostics as the protocol's, each with its repair as a quick fix.

use std::cell::LazyCell;

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, TextEdit, Uri};
use muskox_runtime::diagnostic::{Diagnostic, Severity};
use muskox_runtime::source::{Location, SourceId, Sources, Span, Unit};

use super::document::Positions;

pub struct Problem {
    pub diagnostic: lsp_types::Diagnostic,
    /// The title of the quick fix, and its edits.
    pub fix: Option<(String, Vec<TextEdit>)>,
}

/// The problems of the document `uri`, which is the first of `sources`.
pub fn convert(
    diagnostics: &[Diagnostic],
    sources: &Sources<'_>,
    uri: &Uri,
    text: &str,
) -> Vec<Problem> {
    let positions = LazyCell::new(|| Positions::new(text));
    let is_here = |at: &Location| at.source == SourceId::FIRST;
    let convert = |diagnostic: &Diagnostic| {
        let (mut message, mut span) = (diagnostic.message.clone(), Span::at(0));
        match diagnostic.location {
            Some(at) if is_here(&at) => span = at.span,
            // What is wrong in an imported file is shown at the import.
            Some(at) => {
                let source = &sources[at.source];
                let place = source.line_column(at.span.start, Unit::Chars);
                message = format!("{}:{place}: {message}", source.name());
                span = sources.include_chain(at.source).find(is_here).map_or(span, |it| it.span);
            }
            None => {}
        }
        message.extend(diagnostic.notes.iter().map(|note| format!("\n{note}")));
        message.extend(diagnostic.help.iter().map(|help| format!("\nhelp: {help}")));
        let labels = diagnostic.labels.iter().filter(|label| is_here(&label.location));
        let related = labels.map(|label| DiagnosticRelatedInformation {
            location: lsp_types::Location::new(uri.clone(), positions.range(label.location.span)),
            message: label.text.clone(),
        });
        let edits = diagnostic.edits.iter().map(|edit| {
            let range = is_here(&edit.location).then(|| positions.range(edit.location.span))?;
            Some(TextEdit::new(range, edit.replacement.clone()))
        });
        let edits = edits.collect::<Option<Vec<_>>>().filter(|edits| !edits.is_empty());
        let diagnostic_for_editor = lsp_types::Diagnostic {
            range: positions.range(span),
            severity: Some(match diagnostic.severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                _ => DiagnosticSeverity::INFORMATION,
            }),
            code: Some(NumberOrString::String(diagnostic.code.to_string())),
            source: Some("muskox".to_owned()),
            message,
            related_information: Some(related.collect()),
            ..Default::default()
        };
        Problem { diagnostic: diagnostic_for_editor, fix: diagnostic.help.clone().zip(edits) }
    };
    diagnostics.iter().map(convert).collect()
}
