//! Converts between offsets and lines and columns. A line ends after `\n`.

use std::fmt;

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
    starts: Vec<usize>,
}

impl<'s> Lines<'s> {
    /// Indexes `text`.
    pub fn new(text: impl Into<Text<'s>>) -> Self {
        let text = text.into();
        let starts = line_starts(text.as_bytes());
        Lines { text, starts }
    }

    /// The number of lines. Text that ends in a line break has an empty last line.
    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The line and column of `offset`. An offset past the end counts as the end.
    pub fn line_column(&self, offset: usize, unit: Unit) -> LineColumn {
        line_column(self.text.as_bytes(), &self.starts, offset, unit)
    }

    /// The text of a line, counted from 1, without its line break.
    pub fn span(&self, line: usize) -> Option<Span> {
        let start = *self.starts.get(line.checked_sub(1)?)?;
        let end = self.starts.get(line).copied().unwrap_or(self.text.len());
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

pub(super) fn line_starts(bytes: &[u8]) -> Vec<usize> {
    let first = mark_length(bytes);
    let rest = memchr::memchr_iter(b'\n', bytes).map(|newline| newline + 1);
    std::iter::once(first).chain(rest).collect()
}

pub(super) fn line_column(bytes: &[u8], starts: &[usize], offset: usize, unit: Unit) -> LineColumn {
    let offset = offset.clamp(starts[0], bytes.len());
    let line = starts.partition_point(|&start| start <= offset);
    LineColumn { line, column: 1 + unit.measure(&bytes[starts[line - 1]..offset]) }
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
    fn a_byte_order_mark_takes_no_column() {
        let lines = Lines::new("\u{FEFF}ab");
        assert_eq!(lines.line_column(4, Unit::Chars), LineColumn { line: 1, column: 2 });
        assert_eq!(lines.line_column(0, Unit::Chars), LineColumn { line: 1, column: 1 });
    }
}
