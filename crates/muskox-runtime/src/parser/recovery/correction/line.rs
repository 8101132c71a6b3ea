//! Lines and their indentation. There is no index, since the rules look at few of them.

use std::iter::successors;

use crate::layout::width_of;
use crate::source::{Span, mark_length};

#[derive(Clone, Copy)]
pub(super) struct Line<'t> {
    text: &'t [u8],
    pub start: usize,
    /// Where its indentation ends.
    pub first: usize,
    /// Where its line break begins.
    pub end: usize,
    /// Where the next line starts, or the text ends.
    pub after: usize,
}

impl<'t> Line<'t> {
    pub fn at(text: &'t [u8], offset: usize) -> Self {
        let start = memchr::memrchr(b'\n', &text[..offset]).map_or(mark_length(text), |it| it + 1);
        let after = memchr::memchr(b'\n', &text[start..]).map_or(text.len(), |it| start + it + 1);
        let whole = &text[start..after];
        let whole = whole.strip_suffix(b"\n").unwrap_or(whole);
        let whole = whole.strip_suffix(b"\r").unwrap_or(whole);
        let first = start + whole.iter().take_while(|&&byte| is_blank(byte)).count();
        Line { text, start, first, end: start + whole.len(), after }
    }

    pub fn indentation(self) -> &'t [u8] {
        &self.text[self.start..self.first]
    }

    pub fn width(self) -> usize {
        width_of(self.indentation())
    }

    /// All of it but the white space at either end.
    pub fn span(self) -> Span {
        Span::new(self.first, self.first + self.content().len())
    }

    pub fn content(self) -> &'t [u8] {
        self.text[self.first..self.end].trim_ascii_end()
    }

    pub fn line_break(self) -> &'t [u8] {
        if self.end < self.after { &self.text[self.end..self.after] } else { b"\n" }
    }

    fn later(self) -> impl Iterator<Item = Line<'t>> {
        let next = |it: &Self| (it.after < it.text.len()).then(|| Line::at(it.text, it.after));
        successors(next(&self), next)
    }

    /// The lines after it that are not blank.
    pub fn following(self) -> impl Iterator<Item = Line<'t>> {
        self.later().filter(|line| line.first < line.end)
    }

    /// The lines before it that are not blank, the nearest first.
    pub fn preceding(self) -> impl Iterator<Item = Line<'t>> {
        let has_previous = |it: &Self| it.start > mark_length(it.text);
        let previous = move |it: &Self| has_previous(it).then(|| Line::at(it.text, it.start - 1));
        successors(previous(&self), previous).filter(|line| line.first < line.end)
    }

    /// The middle one of the blank lines after it, if there are several. It may have held something.
    pub fn gap_after(self) -> Option<Line<'t>> {
        let blank = Vec::from_iter(self.later().take_while(|line| line.first == line.end));
        (blank.len() > 1).then(|| blank[(blank.len() - 1) / 2])
    }

    /// Whether deeper lines come next.
    pub fn is_header(self) -> bool {
        self.following().next().is_some_and(|next| next.width() > self.width())
    }
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// Whether only indentation comes before `offset` on its line.
pub(super) fn begins_line(text: &[u8], offset: usize) -> bool {
    let before = text.get(mark_length(text)..offset).unwrap_or_default();
    before.iter().rfind(|&&byte| !is_blank(byte)).is_none_or(|&byte| byte == b'\n')
}

/// The indentation of the line that holds `offset`, unless that began too long ago to mean anything.
pub(super) fn width_at(text: &[u8], offset: usize) -> Option<usize> {
    const LONGEST_LINE: usize = 1000;
    let floor = offset.saturating_sub(LONGEST_LINE);
    let start = match memchr::memrchr(b'\n', &text[floor..offset]) {
        Some(index) => floor + index + 1,
        None if floor == 0 => mark_length(text).min(offset),
        None => return None,
    };
    let length = text[start..offset].iter().take_while(|&&byte| is_blank(byte)).count();
    Some(width_of(&text[start..start + length]))
}
