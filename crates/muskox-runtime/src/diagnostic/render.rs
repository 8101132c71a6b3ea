//! Shows a diagnostic with its source lines.
//!
//! Only the text around each place is handed to the renderer, so the cost of a message does not
//! depend on the size of the file, or of the line.

use std::io::{self, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Patch, Renderer, Snippet};

use super::{Counts, Diagnostic, Edit, Severity, Sink, printable};
use crate::source::{Location, Source, SourceId, Sources, Span, Text, Unit};

/// How far an excerpt reaches for the ends of a line.
const REACH: usize = 4096;
/// The renderer shows an edited line whole, so a longer one is left to the words of the help.
const LONGEST_PATCHED_LINE: usize = 240;

impl Diagnostic {
    /// The message with its source lines, for a run over the single text `text`.
    /// Needs the feature `render`.
    pub fn render<'s>(&self, name: &str, text: impl Into<Text<'s>>) -> String {
        let mut sources = Sources::new();
        sources.add(name, text);
        self.render_in(&sources)
    }

    /// The message with its source lines and its chain of includes. Needs the feature `render`.
    pub fn render_in(&self, sources: &Sources<'_>) -> String {
        self.render_with(sources, &Renderer::plain())
    }

    /// Like [`render_in`](Self::render_in), with ANSI colours. Needs the feature `render`.
    pub fn render_in_color(&self, sources: &Sources<'_>) -> String {
        self.render_with(sources, &Renderer::styled())
    }

    fn render_with(&self, sources: &Sources<'_>, renderer: &Renderer) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Info => Level::INFO,
        };
        let title = level.primary_title(printable(&self.message)).id(printable(&self.code));
        let mut group = Group::with_title(title);
        for (id, marks) in self.marks_by_excerpt() {
            if let Some(source) = sources.get(id) {
                group = show(group, source, &marks);
            }
        }
        let chain = self.location.iter().flat_map(|at| sources.include_chain(at.source));
        let includes = chain.map(|at| format!("included from {}", place(&sources[at.source], at)));
        for note in includes.chain(self.notes.iter().cloned()) {
            group = group.element(Level::NOTE.no_name().message(printable(&note).into_owned()));
        }
        let help = self.help.as_ref().map(|help| Level::HELP.secondary_title(printable(help)));
        let patched = self.patched(sources);
        let help =
            help.or_else(|| patched.as_ref().map(|_| Level::HELP.secondary_title("change it so")));
        let help = help.map(|title| title.elements(patched));
        renderer.render(&Vec::from_iter(std::iter::once(group).chain(help)))
    }

    /// The lines that the edits change, if they lie close together in one source.
    fn patched<'a>(&'a self, sources: &'a Sources<'_>) -> Option<Snippet<'a, Patch<'a>>> {
        let first = self.edits.first()?.location;
        let all = self.edits.iter().fold(first.span, |all, edit| all.cover(edit.location.span));
        if all.len() > REACH || self.edits.iter().any(|edit| edit.location.source != first.source) {
            return None;
        }
        let source = sources.get(first.source)?;
        let excerpt = Excerpt::around(source, all)?;
        let start = source.line_column(excerpt.start, Unit::Chars);
        if start.column > 1 || excerpt.text.lines().any(|line| line.len() > LONGEST_PATCHED_LINE) {
            return None;
        }
        let patch = |edit: &'a Edit| {
            let lines =
                edit.replacement.split('\n').map(|line| printable(line.trim_end_matches('\r')));
            Patch::new(excerpt.range_of(edit.location.span), Vec::from_iter(lines).join("\n"))
        };
        let patches = Vec::from_iter(self.edits.iter().map(patch));
        let is_elsewhere = self.location.is_none_or(|at| at.source != first.source);
        let path = is_elsewhere.then(|| printable(source.name()));
        Some(Snippet::source(excerpt.text).line_start(start.line).path(path).patches(patches))
    }

    /// The places to mark, the main one first, grouped where they are near each other.
    fn marks_by_excerpt(&self) -> Vec<(SourceId, Vec<Mark<'_>>)> {
        let is_main = |location| Some(location) == self.location;
        let main_label = self.labels.iter().position(|label| is_main(label.location));
        let main = self.location.map(|at| (at, main_label.map(|i| &*self.labels[i].text), true));
        let others = self.labels.iter().enumerate().filter(|&(i, _)| Some(i) != main_label);
        let others = others.map(|(_, label)| (label.location, Some(&*label.text), false));
        let mut excerpts: Vec<(SourceId, Vec<Mark<'_>>)> = Vec::new();
        for (Location { source, span }, text, is_main) in main.into_iter().chain(others) {
            let span = Span::new(span.start, span.start + span.len().min(REACH));
            let mark = Mark { span, text, is_main };
            let is_near = |first: &Mark<'_>| first.span.start.abs_diff(span.start) < 16 * REACH;
            match excerpts.iter_mut().find(|(id, marks)| *id == source && is_near(&marks[0])) {
                Some((_, marks)) => marks.push(mark),
                None => excerpts.push((source, vec![mark])),
            }
        }
        excerpts
    }
}

struct Mark<'d> {
    span: Span,
    text: Option<&'d str>,
    is_main: bool,
}

fn place(source: &Source<'_>, at: Location) -> String {
    format!("{}:{}", source.name(), source.line_column(at.span.start, Unit::Chars))
}

fn show<'a>(group: Group<'a>, source: &'a Source<'_>, marks: &[Mark<'a>]) -> Group<'a> {
    let name = printable(source.name());
    let position = source.line_column(marks[0].span.start, Unit::Chars);
    let origin = Origin::path(name.clone()).line(position.line).char_column(position.column);
    let all = marks.iter().fold(marks[0].span, |all, mark| all.cover(mark.span));
    let Some(excerpt) = Excerpt::around(source, all) else { return group.element(origin) };
    let annotations = marks.iter().map(|mark| {
        let kind = if mark.is_main { AnnotationKind::Primary } else { AnnotationKind::Context };
        kind.span(excerpt.range_of(mark.span)).label(mark.text.map(printable))
    });
    let annotations: Vec<_> = annotations.collect();
    let start = source.line_column(excerpt.start, Unit::Chars);
    let snippet = Snippet::source(excerpt.text).line_start(start.line).annotations(annotations);
    if start.column == 1 {
        group.element(snippet.path(name))
    } else {
        // The renderer would count the column from the excerpt's start.
        group.element(origin).element(snippet)
    }
}

/// The lines around a span, as a string with the source's own offsets.
struct Excerpt {
    start: usize,
    text: String,
}

impl Excerpt {
    fn around(source: &Source<'_>, all: Span) -> Option<Excerpt> {
        let (bytes, base) = (source.text()?.as_bytes(), source.base());
        let first = all.start.checked_sub(base)?.min(bytes.len());
        let last = (all.end - base).min(bytes.len());
        // The end of a text that ends in a line break is shown on its last line.
        let anchor = first.min(bytes.len().saturating_sub(1));
        let floor = anchor.saturating_sub(REACH);
        let start = memchr::memrchr(b'\n', &bytes[floor..anchor]).map_or(floor, |i| floor + i + 1);
        let start = start + crate::source::mark_length(&bytes[start..]);
        let ceiling = bytes.len().min(last + REACH);
        let end = memchr::memchr(b'\n', &bytes[last..ceiling]).map_or(ceiling, |i| last + i + 1);
        let mut text = String::new();
        for chunk in bytes[start.min(end)..end].utf8_chunks() {
            // The renderer has pictures for the other control characters.
            let is_c1_control = |c| matches!(c, '\u{80}'..='\u{9F}');
            text.push_str(&chunk.valid().replace(is_c1_control, "¿"));
            text.extend(chunk.invalid().iter().map(|_| '?'));
        }
        Some(Excerpt { start: base + start, text })
    }

    fn range_of(&self, span: Span) -> Range<usize> {
        let local = |offset: usize| offset.saturating_sub(self.start).min(self.text.len());
        let is_boundary = |&offset: &usize| self.text.is_char_boundary(offset);
        let start = (0..=local(span.start)).rfind(is_boundary).unwrap_or(0);
        start..(local(span.end)..).find(is_boundary).unwrap_or(start)
    }
}

/// Writes each message with its source lines, and counts them.
///
/// ```
/// # let json = muskox::load("grammars/json.mox")?;
/// let mut sink = muskox::TerminalSink::new(std::io::stderr());
/// json.lexer("[1, @]").with_sink(&mut sink).for_each(drop);
/// assert_eq!(sink.counts().errors, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct TerminalSink<W> {
    writer: io::Result<W>,
    colour: bool,
    counts: Counts,
}

impl<W: Write> TerminalSink<W> {
    /// A sink that writes plain text to `writer`.
    pub fn new(writer: W) -> Self {
        TerminalSink { writer: Ok(writer), colour: false, counts: Counts::default() }
    }

    /// Chooses whether to write ANSI colours.
    #[must_use]
    pub fn with_color(self, colour: bool) -> Self {
        TerminalSink { colour, ..self }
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

impl<W: Write> Sink for TerminalSink<W> {
    fn report(&mut self, diagnostic: Diagnostic, sources: &Sources<'_>) {
        self.counts.add(diagnostic.severity);
        let renderer = if self.colour { Renderer::styled() } else { Renderer::plain() };
        let text = diagnostic.render_with(sources, &renderer) + "\n";
        super::sink::write_line(&mut self.writer, &text);
    }
}
