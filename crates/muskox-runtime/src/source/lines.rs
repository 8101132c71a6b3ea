//! Converts between offsets and lines and columns. A line ends after `\n`.

use std::fmt;
use std::sync::OnceLock;

use super::{Span, Text, mark_length};

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Bytes.
    Bytes,
    /// Unicode scalar values, as most compilers count.
    Chars,
    /// UTF-16 code units, as the language server protocol counts.
    Utf16,
}

impl Unit {
    fn width(self, character: char) -> usize {
        match self {
            Unit::Bytes => character.len_utf8(),
            Unit::Chars => 1,
            Unit::Utf16 => character.len_utf16(),
        }
    }

    /// The width of `bytes`. A byte that is not part of a character counts as one.
    pub(crate) fn measure(self, bytes: &[u8]) -> usize {
        let valid = |text: &str| match self {
            Unit::Bytes => text.len(),
            Unit::Chars => text.chars().count(),
            Unit::Utf16 => text.encode_utf16().count(),
        };
        bytes.utf8_chunks().map(|chunk| valid(chunk.valid()) + chunk.invalid().len()).sum()
    }
}

/// A line and a column, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineColumn {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1.
    pub column: usize,
}

impl fmt::Display for LineColumn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// An index of where each line of a text starts. A byte-order mark is no part of line 1.
///
/// ```
/// use muskox::{LineColumn, Lines, Unit};
///
/// let lines = Lines::new("one\nçà two");
/// assert_eq!(lines.line_column(9, Unit::Chars), LineColumn { line: 2, column: 4 });
/// ```
#[derive(Clone, Debug)]
pub struct Lines<'s> {
    text: Text<'s>,
    index: LineIndex,
}

impl<'s> Lines<'s> {
    /// Indexes `text`.
    pub fn new(text: impl Into<Text<'s>>) -> Self {
        let text = text.into();
        let index = LineIndex::new(text.as_bytes());
        Lines { text, index }
    }

    /// The number of lines. Text that ends in a line break has an empty last line.
    pub fn count(&self) -> usize {
        self.index.starts.len()
    }

    /// The line and column of `offset`. An offset past the end counts as the end.
    pub fn line_column(&self, offset: usize, unit: Unit) -> LineColumn {
        self.index.line_column(self.text.as_bytes(), offset, unit)
    }

    /// The text of a line, counted from 1, without its line break.
    pub fn span(&self, line: usize) -> Option<Span> {
        let start = *self.index.starts.get(line.checked_sub(1)?)?;
        let end = self.index.starts.get(line).copied().unwrap_or(self.text.len());
        let whole = &self.text.as_bytes()[start..end];
        let bare = whole.strip_suffix(b"\r\n").or(whole.strip_suffix(b"\n")).unwrap_or(whole);
        Some(Span::new(start, start + bare.len()))
    }

    /// The offset of a line and column, or `None` if there is no such line. A column past the
    /// line's end counts as its end, and one inside a character as that character's start.
    pub fn offset(&self, position: LineColumn, unit: Unit) -> Option<usize> {
        let line = self.span(position.line)?;
        let (mut offset, mut column) = (line.start, 1);
        for chunk in self.text.as_bytes()[line].utf8_chunks() {
            let valid = chunk.valid().chars().map(|c| (c.len_utf8(), unit.width(c)));
            for (length, width) in valid.chain(chunk.invalid().iter().map(|_| (1, 1))) {
                column += width;
                if column > position.column {
                    return Some(offset);
                }
                offset += length;
            }
        }
        Some(offset)
    }
}

/// How many bytes of a long line are measured for one column.
const STRIDE: usize = 4096;

/// Finds positions in a text that is kept elsewhere.
#[derive(Clone, Debug)]
pub(super) struct LineIndex {
    pub starts: Vec<usize>,
    /// By unit: the width of the text before each [`milestone`]. Only a long line needs it.
    widths: [OnceLock<Vec<usize>>; 3],
}

impl LineIndex {
    pub fn new(bytes: &[u8]) -> Self {
        let rest = memchr::memchr_iter(b'\n', bytes).map(|newline| newline + 1);
        let starts = std::iter::once(mark_length(bytes)).chain(rest).collect();
        LineIndex { starts, widths: Default::default() }
    }

    pub fn line_column(&self, bytes: &[u8], offset: usize, unit: Unit) -> LineColumn {
        let offset = offset.clamp(self.starts[0], bytes.len());
        let line = self.starts.partition_point(|&start| start <= offset);
        let start = self.starts[line - 1];
        let width = match offset - start {
            ..STRIDE => unit.measure(&bytes[start..offset]),
            _ => self.width_before(bytes, offset, unit) - self.width_before(bytes, start, unit),
        };
        LineColumn { line, column: 1 + width }
    }

    fn width_before(&self, bytes: &[u8], offset: usize, unit: Unit) -> usize {
        let widths = self.widths[unit as usize].get_or_init(|| {
            let mut widths = vec![0];
            for index in 0..bytes.len() / STRIDE {
                let stretch = milestone(bytes, index)..milestone(bytes, index + 1);
                widths.push(widths[index] + unit.measure(&bytes[stretch]));
            }
            widths
        });
        let index = offset / STRIDE;
        widths[index] + unit.measure(&bytes[milestone(bytes, index)..offset])
    }
}

/// The offset of so many strides or, if that is inside a character, of its start.
fn milestone(bytes: &[u8], strides: usize) -> usize {
    let offset = strides * STRIDE;
    let is_boundary = |&at: &usize| bytes.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
    (offset.saturating_sub(3)..=offset).rfind(is_boundary).unwrap_or(offset)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_in_each_unit_and_convert_back() {
        let lines = Lines::new("ok\r\n😀é\t?");
        for (unit, column) in [(Unit::Bytes, 8), (Unit::Chars, 4), (Unit::Utf16, 5)] {
            let position = LineColumn { line: 2, column };
            assert_eq!(lines.line_column(11, unit), position);
            assert_eq!(lines.offset(position, unit), Some(11));
        }
        assert_eq!(lines.offset(LineColumn { line: 1, column: 9 }, Unit::Chars), Some(2));
        assert_eq!(lines.offset(LineColumn { line: 2, column: 2 }, Unit::Utf16), Some(4));
        assert_eq!(lines.offset(LineColumn { line: 3, column: 1 }, Unit::Chars), None);
    }

    #[test]
    fn columns_on_a_long_line_are_those_of_counting_from_its_start() {
        let line = ["aé€😀".as_bytes(), b"\x80\x80\xF0\x9Fb"].concat().repeat(STRIDE);
        let text = [&b"one\n"[..], &line].concat();
        let lines = Lines::new(&text);
        for offset in (STRIDE..line.len()).step_by(STRIDE).flat_map(|at| at - 8..at) {
            for unit in [Unit::Bytes, Unit::Chars, Unit::Utf16] {
                let column = 1 + unit.measure(&line[..offset]);
                assert_eq!(lines.line_column(4 + offset, unit), LineColumn { line: 2, column });
            }
        }
    }

    #[test]
    fn a_byte_order_mark_takes_no_column() {
        let lines = Lines::new("\u{FEFF}ab");
        assert_eq!(lines.line_column(4, Unit::Chars), LineColumn { line: 1, column: 2 });
        assert_eq!(lines.line_column(0, Unit::Chars), LineColumn { line: 1, column: 1 });
    }
}
