//! The result as lines that know where they came from, so that each comment can follow its line.

use std::collections::BTreeMap;

use muskox_runtime::diagnostic::{Diagnostic, printable};
use muskox_runtime::source::{Location, SourceId, Sources, Span, Unit};

use crate::read::code::text_of;
use crate::read::code::{self, Kind, Language};

/// How the mark for code that is not carried over begins.
pub(super) const MARK: &str = "// TODO(";
pub(super) const WIDTH: usize = 100;

#[derive(Clone, Default)]
pub(super) struct Page {
    pub options: Vec<String>,
    lines: Vec<Line>,
    /// Comments and marks, each as finished lines.
    notes: BTreeMap<Location, Vec<String>>,
}

#[derive(Clone)]
struct Line {
    text: String,
    origin: Option<Location>,
    marks: Vec<String>,
}

/// The mark for some code: its place, and as much of it as fits a line.
pub(super) fn mark(sources: &Sources<'_>, at: Location, what: &str) -> String {
    const LONGEST: usize = 60;
    let code = String::from_utf8_lossy(&text_of(sources, at.source)[at.span]);
    let code = code.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut shown: String = code.chars().take(LONGEST).collect();
    if shown.len() < code.len() {
        shown.push('…');
    }
    let source = &sources[at.source];
    let line = source.line_column(at.span.start, Unit::Bytes).line;
    let file = source.name().rsplit(['/', '\\']).next().unwrap_or_default();
    printable(&format!("{MARK}{file}:{line}): {what}: {shown}")).into_owned()
}

/// A comment as `//` lines, without the stars and the indentation of a block.
fn comment_lines(comment: &[u8]) -> Vec<String> {
    let comment = String::from_utf8_lossy(comment).replace('\t', "    ");
    let inside = match comment.strip_prefix("/*") {
        Some(rest) => rest.strip_suffix("*/").unwrap_or(rest).trim_matches('*'),
        None => comment.trim_start_matches('/'),
    };
    let mut lines: Vec<&str> = inside.lines().map(str::trim_end).collect();
    let Some((first, rest)) = lines.split_first_mut() else { return Vec::new() };
    *first = first.trim_start();
    if rest.iter().all(|line| line.is_empty() || line.trim_start().starts_with('*')) {
        rest.iter_mut().for_each(|line| *line = line.trim_start().trim_start_matches('*'));
    }
    let indent = |line: &&str| line.len() - line.trim_start_matches(' ').len();
    let shared = rest.iter().filter(|line| !line.is_empty()).map(indent).min().unwrap_or(0);
    rest.iter_mut().for_each(|line| *line = line.get(shared..).unwrap_or_default());
    let text = lines.join("\n");
    let line = |line| format!("// {}", printable(line)).trim_end().to_owned();
    text.trim_matches('\n').lines().map(line).collect()
}

impl Page {
    /// Keeps the comments of one file.
    pub fn keep(
        &mut self,
        sources: &Sources<'_>,
        source: SourceId,
        comments: &[Span],
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let text = text_of(sources, source);
        for &span in comments {
            self.notes.insert(Location::new(source, span), comment_lines(&text[span]));
        }
        if let Some(&span) = comments.iter().find(|&&span| str::from_utf8(&text[span]).is_err()) {
            let message = "a comment is not UTF-8, so some of its characters are lost";
            let warning = Diagnostic::warning("invalid-utf8", message);
            let help = "name the file's encoding with `--encoding`";
            diagnostics.push(warning.at(Location::new(source, span)).with_help(help));
        }
    }

    /// Marks the code outside actions. The comment that opens a block, often a licence, is kept.
    pub fn mark_code<'c>(
        &mut self,
        sources: &Sources<'_>,
        source: SourceId,
        blocks: impl Iterator<Item = &'c Span>,
    ) {
        let text = text_of(sources, source);
        for block in blocks {
            let mut lines = Vec::new();
            for piece in code::pieces(&text[..block.end], block.start, Language::C) {
                if !piece.is_trivia() {
                    let code = Location::new(source, piece.span.start..block.end);
                    lines.push(mark(sources, code, "code"));
                    break;
                } else if piece.kind == Kind::Comment {
                    lines.extend(comment_lines(&text[piece.span]));
                }
            }
            self.notes.insert(Location::new(source, *block), lines);
        }
    }

    pub fn line(&mut self, text: impl Into<String>) {
        self.lines.push(Line { text: text.into(), origin: None, marks: Vec::new() });
    }

    /// Adds the line that stands for the text at `origin`.
    pub fn line_for(&mut self, origin: Location, text: impl Into<String>, marks: Vec<String>) {
        let origin = Some(origin).filter(|origin| !origin.span.is_empty());
        self.lines.push(Line { text: text.into(), origin, marks });
    }

    /// Adds `words` after `opener`, and a `;`, over as many lines as they need.
    pub fn wrapped(&mut self, origin: Location, opener: &str, words: &[&str], separator: &str) {
        let indent = " ".repeat(opener.len() - opener.trim_start().len() + 4);
        let mut text = opener.to_owned();
        let mut width = text.len();
        for (index, word) in words.iter().enumerate() {
            if index > 0 && width + word.len() + 3 > WIDTH {
                text += &format!("{}\n{indent}", separator.trim_end());
                width = indent.len();
            } else if index > 0 {
                text += separator;
                width += separator.len();
            }
            text += word;
            width += word.len();
        }
        self.line_for(origin, text + ";", Vec::new());
    }

    pub fn render(&self, sources: &Sources<'_>) -> String {
        let Placed { header, before, mut beside, footer } = self.place_notes(sources);
        let mut out = header;
        out.push(String::new());
        out.extend(self.options.iter().map(|option| format!("option {option};")));
        out.push(String::new());
        for (index, Line { text, marks, .. }) in self.lines.iter().enumerate() {
            let indent = &text[..text.len() - text.trim_start().len()];
            let beside = &mut beside[index];
            beside.extend(marks.iter().cloned());
            let last = beside.pop_if(|last| text.len() + last.chars().count() < WIDTH + 20);
            let above = before[index].iter().chain(&*beside);
            out.extend(above.map(|line| format!("{indent}{line}")));
            out.push(last.map_or_else(|| text.clone(), |last| format!("{text}  {last}")));
        }
        out.push(String::new());
        out.extend(footer);
        out.dedup_by(|a, b| a.is_empty() && b.is_empty());
        out.join("\n").trim_matches('\n').to_owned() + "\n"
    }

    /// A note goes beside the line that it was in or after, or else above the next one.
    fn place_notes(&self, sources: &Sources<'_>) -> Placed {
        let mut origins = BTreeMap::new();
        for (index, line) in self.lines.iter().enumerate() {
            line.origin.into_iter().for_each(|origin| _ = origins.entry(origin).or_insert(index));
        }
        let none = vec![Vec::new(); self.lines.len()];
        let mut placed =
            Placed { header: Vec::new(), before: none.clone(), beside: none, footer: Vec::new() };
        for (&at, lines) in &self.notes {
            let is_in_file = |(origin, _): &(&Location, &usize)| origin.source == at.source;
            let breaks = |from: usize, to: usize| {
                let between = text_of(sources, at.source).get(from..to).unwrap_or_default();
                between.iter().filter(|&&byte| byte == b'\n').take(2).count()
            };
            let previous = origins.range(..at).next_back().filter(is_in_file);
            let next = origins.range(at..).next().filter(is_in_file);
            let place = match (previous, next) {
                (Some((origin, &line)), _) if breaks(origin.span.end, at.span.start) == 0 => {
                    &mut placed.beside[line]
                }
                (None, Some((origin, _))) if breaks(at.span.end, origin.span.start) > 1 => {
                    &mut placed.header
                }
                (_, Some((_, &line))) => &mut placed.before[line],
                (_, None) => &mut placed.footer,
            };
            place.extend(lines.iter().cloned());
        }
        placed
    }
}

struct Placed {
    header: Vec<String>,
    /// By line.
    before: Vec<Vec<String>>,
    beside: Vec<Vec<String>>,
    footer: Vec<String>,
}
