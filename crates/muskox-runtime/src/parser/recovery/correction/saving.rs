//! Suspects what befell the file as a whole: a merge, its line ends and its encoding.

use super::line::Line;
use super::suspect::{Evidence, Scene, Suspect, TextEdit};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

const MARKER_LENGTH: usize = 7;

pub(super) fn suspects(scene: Scene<'_>) -> Vec<Suspect> {
    let mut suspects = merge(scene);
    suspects.extend(carriage_returns(scene));
    suspects.extend(malformed_bytes(scene));
    suspects
}

/// The lines that mark one conflict, as git writes them.
#[derive(Clone, Copy)]
struct Conflict<'t> {
    start: Line<'t>,
    /// The `|||||||` before the common ancestor, or else the divider.
    first_side_end: Line<'t>,
    divider: Line<'t>,
    end: Line<'t>,
}

/// Takes the first side of every conflict, or else the second.
fn merge(scene: Scene<'_>) -> Vec<Suspect> {
    let mut conflicts = conflicts(scene.text);
    // A layout token that fails stands at the end of the line before.
    let next_line = scene.line.following().next().map_or(0, |line| line.start);
    let is_at_error = |it: &Conflict<'_>| {
        it.start.start <= scene.span.start.max(next_line) && scene.span.start <= it.end.end
    };
    let Some(first) = conflicts.iter().position(is_at_error) else { return Vec::new() };
    conflicts.drain(..first);
    let suspect = |takes_first: bool| Suspect {
        evidence: Evidence::Certain,
        edits: conflicts.iter().flat_map(|conflict| conflict.resolved(takes_first)).collect(),
        errors: conflicts.iter().map(|conflict| conflict.error(takes_first)).collect(),
    };
    vec![suspect(true), suspect(false)]
}

fn conflicts(text: &[u8]) -> Vec<Conflict<'_>> {
    let mut conflicts = Vec::new();
    let Some(offset) = memchr::memmem::find(text, &[b'<'; MARKER_LENGTH]) else { return conflicts };
    let first = Line::at(text, offset);
    let (mut start, mut first_side_end, mut divider) = (None, None, None);
    for line in std::iter::once(first).chain(first.following()) {
        match marker(line) {
            Some(b'<') => {
                start = Some(line);
                first_side_end = None;
                divider = None;
            }
            Some(b'|') => first_side_end = first_side_end.or(Some(line)),
            Some(b'=') => {
                first_side_end = first_side_end.or(Some(line));
                divider = divider.or(Some(line));
            }
            Some(b'>') => {
                if let (Some(start), Some(first_side_end), Some(divider)) =
                    (start.take(), first_side_end, divider)
                {
                    conflicts.push(Conflict { start, first_side_end, divider, end: line });
                }
            }
            _ => {}
        }
    }
    conflicts
}

/// The character that a line begins with seven of, if a space or nothing comes next.
fn marker(line: Line<'_>) -> Option<u8> {
    let (run, rest) = line.content().split_at_checked(MARKER_LENGTH)?;
    let is_run = run.iter().all(|&byte| byte == run[0]) && matches!(rest, [] | [b' ', ..]);
    (is_run && line.indentation().is_empty()).then_some(run[0])
}

impl Conflict<'_> {
    fn resolved(self, takes_first: bool) -> [TextEdit; 2] {
        let (before, after) = match takes_first {
            true => (self.start, self.first_side_end),
            false => (self.divider, self.end),
        };
        [
            TextEdit::skip(self.start.start, before.after),
            TextEdit::skip(after.start, self.end.after),
        ]
    }

    fn error(self, takes_first: bool) -> Diagnostic {
        let span = |line: Line<'_>| Span::new(line.start, line.start + MARKER_LENGTH);
        let side = if takes_first { "first" } else { "second" };
        Diagnostic::error("merge-conflict", "this is a merge conflict that has not been resolved")
            .at(span(self.start))
            .with_label(span(self.divider), "its second side begins here")
            .with_label(span(self.end), "and ends here")
            .with_note(format!("only the {side} side is parsed"))
            .with_help("keep what you want of each side, and remove the markers")
    }
}

/// In a text with no line feed, reads each carriage return as one.
fn carriage_returns(scene: Scene<'_>) -> Option<Suspect> {
    if memchr::memchr(b'\n', scene.text).is_some() {
        return None;
    }
    let spans = memchr::memchr_iter(b'\r', scene.text).map(|at| Span::new(at, at + 1));
    let edits = Vec::from_iter(spans.map(|span| TextEdit { span, text: vec![b'\n'] }));
    let error = Diagnostic::error("line-ends", "lines end in a carriage return alone")
        .at(edits.first()?.span)
        .with_help("save the file with LF or CRLF line ends");
    Some(Suspect { evidence: Evidence::Strong, edits, errors: vec![error] })
}

/// Reads each byte that is not UTF-8 as a letter, which is what it was in its own encoding.
fn malformed_bytes(scene: Scene<'_>) -> Option<Suspect> {
    if scene.error.code != "invalid-utf8" {
        return None;
    }
    let mut edits = Vec::new();
    let mut end = 0;
    for chunk in scene.text.utf8_chunks() {
        let start = end + chunk.valid().len();
        end = start + chunk.invalid().len();
        if start >= scene.span.start && start < end {
            edits.push(TextEdit { span: Span::new(start, end), text: vec![b'x'; end - start] });
        }
    }
    let mut error = scene.error.clone();
    if edits.len() > 1 {
        error.notes.push(format!("it is the first of {} such places", edits.len()));
    }
    (!edits.is_empty()).then(|| Suspect { evidence: Evidence::Strong, edits, errors: vec![error] })
}
