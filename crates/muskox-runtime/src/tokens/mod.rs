//! Tokens in two arrays, over one space of 32-bit offsets.
//!
//! The tokens touch, so each is its kind and its end. Their offsets count along the text in the
//! order of reading, with every include in its place, and segments lead back to the sources.

pub(crate) mod flags;

use crate::source::{Location, SourceId, Span};
use crate::tables::TokenKind;

/// A token, as a lexer gives it. A generated lexer's `K` is its own enum of kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lexeme<K = TokenKind> {
    /// What it is.
    pub kind: K,
    /// The text that it lies in.
    pub source: SourceId,
    /// Its offsets in that text.
    pub span: Span,
}

impl Lexeme {
    /// A token of the first or only source.
    #[inline]
    pub fn new(kind: impl Into<TokenKind>, span: impl Into<Span>) -> Self {
        Lexeme { kind: kind.into(), source: SourceId::FIRST, span: span.into() }
    }
}

impl<K> Lexeme<K> {
    /// Its source and its span.
    #[inline]
    pub fn location(self) -> Location {
        Location::new(self.source, self.span)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Arrays {
    pub kinds: Vec<TokenKind>,
    pub ends: Vec<u32>,
}

impl Arrays {
    #[inline]
    pub fn push(&mut self, kind: TokenKind, end: u32) {
        self.kinds.push(kind);
        self.ends.push(end);
    }

    /// Puts a token of no width before the one at `index`.
    #[inline]
    pub fn insert_empty(&mut self, index: usize, kind: TokenKind) {
        let offset = self.start(index);
        self.kinds.insert(index, kind);
        self.ends.insert(index, offset);
    }

    pub fn insert_all_empty(&mut self, index: usize, kinds: &[TokenKind]) {
        let offset = self.start(index);
        self.kinds.splice(index..index, kinds.iter().copied());
        self.ends.splice(index..index, kinds.iter().map(|_| offset));
    }

    /// Makes the tokens from `first` on the contents of `other`.
    #[inline]
    pub fn move_tail(&mut self, first: usize, other: &mut Arrays) {
        other.truncate(0);
        other.kinds.extend(&self.kinds[first..]);
        other.ends.extend(&self.ends[first..]);
        self.truncate(first);
    }

    /// Where the token at `index` starts, or would.
    #[inline]
    pub fn start(&self, index: usize) -> u32 {
        if index == 0 { 0 } else { self.ends[index - 1] }
    }

    #[inline]
    pub fn truncate(&mut self, length: usize) {
        self.kinds.truncate(length);
        self.ends.truncate(length);
    }
}

/// All the tokens of an input, trivia included. Reuse one to lex many inputs with no allocation.
#[derive(Clone, Debug, Default)]
pub struct Tokens {
    pub(crate) arrays: Arrays,
    /// Before the first of these, offsets are those of the first source.
    segments: Vec<Segment>,
    first: SourceId,
}

/// From `start` on, the text is that of `source` from `offset` on.
#[derive(Clone, Copy, Debug, Default)]
struct Segment {
    start: usize,
    source: SourceId,
    offset: usize,
}

impl Segment {
    fn locate(self, span: Span) -> Location {
        let start = self.offset + (span.start - self.start);
        Location::new(self.source, start..start + span.len())
    }
}

impl Tokens {
    /// No tokens.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of tokens.
    #[inline]
    pub fn len(&self) -> usize {
        self.arrays.kinds.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every token's kind.
    #[inline]
    pub fn kinds(&self) -> &[TokenKind] {
        &self.arrays.kinds
    }

    /// Where each token ends, and so where the next starts. Included text counts in its place.
    #[inline]
    pub fn ends(&self) -> &[u32] {
        &self.arrays.ends
    }

    /// The token at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Lexeme> {
        (index < self.len()).then(|| self.lexeme(index))
    }

    /// Every token, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Lexeme> + ExactSizeIterator {
        (0..self.len()).map(|index| self.lexeme(index))
    }

    #[inline]
    fn lexeme(&self, index: usize) -> Lexeme {
        let Location { source, span } = self.locate(self.span(index));
        Lexeme { kind: self.arrays.kinds[index], source, span }
    }

    #[inline]
    pub(crate) fn span(&self, index: usize) -> Span {
        Span::new(self.arrays.start(index) as usize, self.arrays.ends[index] as usize)
    }

    /// The place of `span` in the source in which it starts. If it runs on in another, the place
    /// ends where it last leaves this one. An empty span belongs to the text before it.
    #[inline]
    pub(crate) fn locate(&self, span: Span) -> Location {
        if self.segments.is_empty() {
            return Location::new(self.first, span);
        }
        let through = |offset| self.segments.partition_point(|segment| segment.start < offset);
        let outermost = Segment { source: self.first, ..Segment::default() };
        let segment =
            |count: usize| *self.segments.get(count.wrapping_sub(1)).unwrap_or(&outermost);
        let (first, last) =
            (through(span.start + usize::from(!span.is_empty())), through(span.end));
        let mut location = segment(first).locate(span);
        if let Some(count) = (first..=last).rfind(|&count| segment(count).source == location.source)
        {
            let end = if count == last { span.end } else { segment(count + 1).start };
            location.span.end = segment(count).locate(Span::at(end)).span.end;
        }
        location
    }

    /// Gives every source another id.
    pub(crate) fn renumber(&mut self, renumbered: impl Fn(SourceId) -> SourceId) {
        self.first = renumbered(self.first);
        self.segments.iter_mut().for_each(|segment| segment.source = renumbered(segment.source));
    }

    pub(crate) fn clear(&mut self) {
        self.arrays.truncate(0);
        self.segments.clear();
    }

    /// Where the last token ends.
    #[inline]
    pub(crate) fn end(&self) -> u32 {
        self.arrays.start(self.len())
    }

    /// Whether `length` more bytes fit.
    #[inline]
    pub(crate) fn has_room(&self, length: usize) -> bool {
        length <= (u32::MAX - self.end()) as usize && self.len() < (u32::MAX - (1 << 20)) as usize
    }

    /// Whether the offsets are anything but those of the first source.
    #[inline]
    pub(crate) fn is_spliced(&self) -> bool {
        !self.segments.is_empty()
    }

    /// Says where the next token starts.
    #[inline]
    pub(crate) fn continue_at(&mut self, Location { source, span }: Location) {
        let start = self.end() as usize;
        let expected = self.segments.last().copied().unwrap_or_default().locate(Span::at(start));
        if expected != Location::new(source, Span::at(span.start)) {
            self.segments.push(Segment { start, source, offset: span.start });
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, token: Lexeme) {
        self.continue_at(token.location());
        self.push_adjacent(token);
    }

    /// Adds a token that starts where the last one ended, in the same source.
    #[inline]
    pub(crate) fn push_adjacent(&mut self, token: Lexeme) {
        self.arrays.push(token.kind, self.end() + token.span.len() as u32);
    }
}
