//! How the tokens and the holes of a pattern are grouped. Kinds of node are no part of it.

use super::holes::HoledText;
use crate::source::Span;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Token(Word),
    Hole {
        index: usize,
        /// Whether it stands where an operator or the like does, and so may match one.
        takes_punctuation: bool,
    },
    /// The separators beside a run belong to it, since an empty run has none.
    Run {
        index: usize,
        before: Option<Word>,
        after: Option<Word>,
    },
    Group(Vec<Shape>),
}

/// A token of the pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Word {
    pub span: Span,
    pub is_caseless: bool,
}

impl Shape {
    /// The tokens that every match has.
    pub fn words(&self) -> Vec<Word> {
        match self {
            Shape::Token(word) => vec![*word],
            Shape::Hole { .. } | Shape::Run { .. } => Vec::new(),
            Shape::Group(parts) => parts.iter().flat_map(Shape::words).collect(),
        }
    }

    /// Whether it is `other`, but that more of its holes may take punctuation.
    pub fn covers(&self, other: &Shape) -> bool {
        match (self, other) {
            (Shape::Hole { index, takes_punctuation: true }, Shape::Hole { index: same, .. }) => {
                index == same
            }
            (Shape::Group(own), Shape::Group(others)) => {
                own.len() == others.len() && own.iter().zip(others).all(|(a, b)| a.covers(b))
            }
            _ => self == other,
        }
    }

    /// How many shapes it is, with those inside it.
    pub fn size(&self) -> usize {
        match self {
            Shape::Group(parts) => 1 + parts.iter().map(Shape::size).sum::<usize>(),
            _ => 1,
        }
    }

    /// The pattern with marks around its inner groups.
    pub fn shown(&self, pattern: &HoledText) -> String {
        let text = |span: Span| pattern.text[span].to_owned();
        match self {
            Shape::Token(word) => text(word.span),
            Shape::Hole { index, .. } => text(pattern.holes[*index].span),
            Shape::Run { index, before, after } => {
                let around = |word: &Option<Word>| word.map_or(String::new(), |it| text(it.span));
                around(before) + &text(pattern.holes[*index].span) + &around(after)
            }
            Shape::Group(parts) => {
                let part = |part: &Shape| match part {
                    Shape::Group(_) => format!("⟦{}⟧", part.shown(pattern)),
                    _ => part.shown(pattern),
                };
                Vec::from_iter(parts.iter().map(part)).join(" ")
            }
        }
    }
}

/// Whether a comma before this text is a trailing one, which makes no difference to a match.
pub(super) fn is_closer(text: &[u8]) -> bool {
    matches!(text, b")" | b"]" | b"}")
}
