//! Prints matches: as lines, in the way of ripgrep, or as JSON.

use std::collections::BTreeMap;
use std::io;

use clap::builder::styling::AnsiColor;
use muskox_runtime::diagnostic::{printable, printable_json};
use muskox_runtime::search::Found;
use muskox_runtime::source::{Span, Unit};
use muskox_runtime::tree::Tree;
use serde::Serialize;

use crate::batch::Job;
use crate::changes::with_tabs;

/// Each line that holds a match, once. On a terminal the file is a heading, and elsewhere it begins
/// each line.
pub fn write_lines(job: &mut Job<'_>, tree: &Tree<'_>, found: &[Found<'_, '_>]) -> io::Result<()> {
    if found.is_empty() {
        return Ok(());
    }
    let console = job.console();
    let colours = [
        AnsiColor::Magenta.on_default(),
        AnsiColor::Green.on_default(),
        AnsiColor::Red.on_default().bold(),
    ];
    let [of_file, of_number, of_match] = colours.map(|style| console.in_output(style));
    let mut file = format!("{of_file}{}{of_file:#}:", printable(job.name));
    if console.is_output_for_people() {
        writeln!(job.out, "{}", std::mem::take(&mut file).trim_end_matches(':'))?;
    }
    let (lines, spans) = (tree.lines(), merged(found));
    let line_of = |offset| lines.line_column(offset, Unit::Bytes).line;
    let mut numbers =
        Vec::from_iter(spans.iter().flat_map(|it| line_of(it.start)..=line_of(it.end - 1)));
    numbers.dedup();
    let text = |start, end| with_tabs(&String::from_utf8_lossy(&tree.bytes()[start..end]));
    for (number, line) in
        numbers.into_iter().filter_map(|number| Some((number, lines.span(number)?)))
    {
        write!(job.out, "{file}{of_number}{number}{of_number:#}:")?;
        let later = &spans[spans.partition_point(|span| span.end <= line.start)..];
        let mut written = line.start;
        for span in later.iter().take_while(|span| span.start < line.end) {
            let (start, end) = (span.start.max(line.start), span.end.min(line.end));
            write!(job.out, "{}{of_match}{}{of_match:#}", text(written, start), text(start, end))?;
            written = end;
        }
        writeln!(job.out, "{}", text(written, line.end))?;
    }
    if console.is_output_for_people() { writeln!(job.out) } else { Ok(()) }
}

/// The spans of the matches that no other holds.
fn merged(found: &[Found<'_, '_>]) -> Vec<Span> {
    let mut spans = Vec::from_iter(found.iter().map(Found::span).filter(|span| !span.is_empty()));
    spans.dedup_by(|inner, outer| inner.end <= outer.end);
    spans
}

#[derive(Serialize)]
struct Match<'t> {
    file: &'t str,
    #[serde(flatten)]
    place: Place,
    captures: BTreeMap<&'t str, Place>,
}

#[derive(Serialize)]
struct Place {
    start: usize,
    end: usize,
    line: usize,
    column: usize,
    text: String,
}

pub fn write_json(job: &mut Job<'_>, tree: &Tree<'_>, found: &[Found<'_, '_>]) -> io::Result<()> {
    let source = &tree.sources()[tree.source()];
    let place = |span: Span| {
        let at = source.line_column(span.start, Unit::Chars);
        let text = String::from_utf8_lossy(&tree.bytes()[span]).into_owned();
        Place { start: span.start, end: span.end, line: at.line, column: at.column, text }
    };
    found.iter().try_for_each(|found| {
        let captures = found.captures().map(|(name, span)| (name, place(span))).collect();
        let object = Match { file: job.name, place: place(found.span()), captures };
        writeln!(job.out, "{}", printable_json(&serde_json::to_string(&object)?))
    })
}
