//! The protocol's positions in a text. What is out of range is clamped.
//!
//! The runtime's `Lines` counts as a compiler does. The protocol differs: a lone `\r` ends a line,
//! and a byte-order mark that the editor has sent has a column.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use crate::{Span, Text};

/// The most bytes that one conversion counts, however long its line.
const STRIDE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    /// In UTF-16 units.
    pub character: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

pub struct Positions<'t> {
    text: Text<'t>,
    starts: Vec<usize>,
    /// How many units come before each multiple of [`STRIDE`].
    milestones: OnceCell<Vec<usize>>,
}

/// How many UTF-16 units begin in `bytes`. A lexer over bytes may split a character.
fn units(bytes: &[u8]) -> usize {
    bytes.iter().map(|&byte| usize::from(byte & 0xC0 != 0x80) + usize::from(byte >= 0xF0)).sum()
}

impl<'t> Positions<'t> {
    /// The editor's text begins at the offset `start`.
    pub fn new(text: Text<'t>, start: usize) -> Self {
        let bytes = text.as_bytes();
        let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes);
        let ends = breaks.filter(|&at| !bytes[at..].starts_with(b"\r\n")).map(|at| at + 1);
        Positions {
            starts: [start].into_iter().chain(ends).collect(),
            text,
            milestones: OnceCell::new(),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    /// The line of `offset`, from 0.
    pub fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset).saturating_sub(1)
    }

    /// The offsets of a line without its line break.
    pub fn line_span(&self, line: usize) -> Span {
        let start_of = |line| self.starts.get(line).copied().unwrap_or(self.text.len());
        let (start, next) = (start_of(line), start_of(line.saturating_add(1)));
        let is_break = |byte: &&u8| matches!(byte, b'\r' | b'\n');
        Span::new(start, next - self.bytes()[start..next].iter().rev().take_while(is_break).count())
    }

    fn milestones(&self) -> &[usize] {
        self.milestones.get_or_init(|| {
            let mut milestones = vec![0];
            for chunk in self.bytes().chunks_exact(STRIDE) {
                let width = if chunk.is_ascii() { STRIDE } else { units(chunk) };
                milestones.push(milestones[milestones.len() - 1] + width);
            }
            milestones
        })
    }

    fn units_before(&self, offset: usize) -> usize {
        self.milestones()[offset / STRIDE] + units(&self.bytes()[offset / STRIDE * STRIDE..offset])
    }

    pub fn width(&self, span: Span) -> usize {
        match span.len() {
            ..=STRIDE => units(&self.bytes()[span]),
            _ => self.units_before(span.end) - self.units_before(span.start),
        }
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line(offset);
        let Span { start, end } = self.line_span(line);
        Position { line, character: self.width(Span::new(start, offset.clamp(start, end))) }
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    /// A position inside a character is that character's start.
    pub fn offset(&self, position: Position) -> usize {
        let line = self.line_span(position.line);
        let mut start = line.start;
        if position.character > STRIDE {
            let wanted = self.units_before(line.start).saturating_add(position.character);
            start = start
                .max(STRIDE * (self.milestones().partition_point(|&it| it <= wanted) - 1))
                .min(line.end);
        }
        let mut column = self.width(Span::new(line.start, start));
        let is_past = |&at: &usize| {
            column += units(&self.bytes()[at..=at]);
            column > position.character
        };
        (start..line.end).find(is_past).unwrap_or(line.end)
    }

    /// Its ends may come in either order.
    pub fn span(&self, range: Range) -> Span {
        let [start, end] = [range.start, range.end].map(|it| self.offset(it));
        Span::new(start.min(end), start.max(end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_converts_as_by_counting_from_its_start() {
        let line = "aé€😀".repeat(STRIDE);
        let text = format!("one\r{line}\r\n");
        let positions = Positions::new(text.as_str().into(), 0);
        for (offset, _) in line.char_indices() {
            let position = Position { line: 1, character: line[..offset].encode_utf16().count() };
            assert_eq!(positions.position(4 + offset), position);
            assert_eq!(positions.offset(position), 4 + offset);
        }
        assert_eq!(positions.offset(Position { line: 1, character: usize::MAX }), 4 + line.len());
    }
}
