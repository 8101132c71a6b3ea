//! A pattern as the user wrote it: literals and regexes, not yet translated.

use muskox_runtime::source::Location;

use crate::model::Name;

/// What a class such as `\w` counts toward a length, for its hundreds of ranges.
const UNICODE_CLASS_LENGTH: usize = 40;

/// A pattern as the user wrote it.
#[derive(Clone, Debug)]
pub struct Written {
    /// The pieces of the token's text, in order.
    pub body: Vec<Piece>,
    /// What comes after them.
    pub tail: Tail,
}

/// What is written after a pattern's body.
#[derive(Clone, Debug)]
pub enum Tail {
    /// Nothing.
    None,
    /// Trailing context.
    Before(Vec<Piece>),
    /// Everything up to and including a closer.
    Until {
        /// The closer.
        closer: Vec<Piece>,
        /// Whether each opener inside needs a closer of its own.
        nested: bool,
    },
}

/// One literal, regex or use of a label.
#[derive(Clone, Debug)]
pub struct Piece {
    pub(super) content: Content,
    /// How it is read.
    pub flags: Flags,
    /// Where it stands. If this is exactly as long as a regex, errors point inside it.
    pub origin: Location,
    /// In an opener, the name by which the closer repeats this piece and its neighbours of that name.
    pub label: Option<Name>,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Literal(Vec<u8>),
    Regex(String),
    Label(String),
}

/// The flags of a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    /// `i`: case is ignored, in the named patterns that it uses too.
    pub caseless: bool,
    /// `s`: `.` matches `\n`.
    pub dot_all: bool,
    /// `x`: white space and `#` comments are ignored.
    pub verbose: bool,
}

impl Piece {
    /// Matches exactly `text`.
    pub fn literal(text: impl Into<Vec<u8>>, origin: Location) -> Self {
        Piece::of(Content::Literal(text.into()), origin)
    }

    /// Matches the regex `text`, in which `{name}` stands for a named pattern.
    pub fn regex(text: impl Into<String>, origin: Location) -> Self {
        Piece::of(Content::Regex(text.into()), origin)
    }

    /// In a closer, matches the text that the opener's `label` did.
    pub fn repeating(label: Name) -> Self {
        Piece::of(Content::Label(label.text), label.origin)
    }

    fn of(content: Content, origin: Location) -> Self {
        Piece { content, flags: Flags::default(), origin, label: None }
    }

    /// What it counts toward the limit on the length of a grammar's patterns.
    pub(super) fn length(&self) -> usize {
        match &self.content {
            Content::Literal(text) => text.len(),
            Content::Label(_) => 0,
            Content::Regex(text) => {
                let is_class = |pair: &&[u8]| matches!(pair, [b'\\', b'w' | b'W' | b'p' | b'P']);
                text.len()
                    + UNICODE_CLASS_LENGTH * text.as_bytes().windows(2).filter(is_class).count()
            }
        }
    }

    /// Its text, unless it is a regex.
    pub(crate) fn as_literal(&self) -> Option<&[u8]> {
        match &self.content {
            Content::Literal(text) => Some(text),
            Content::Regex(_) | Content::Label(_) => None,
        }
    }
}
