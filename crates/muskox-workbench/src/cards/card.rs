//! One card, as `views/card.js` takes it. All but the diagram is plain text.

use muskox_runtime::diagnostic::printable;
use muskox_runtime::tables::TokenKind;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Card {
    /// Links to the card end in this.
    pub id: usize,
    pub title: String,
    /// What sort of thing it is.
    pub tag: &'static str,
    pub docs: String,
    /// Where it is written.
    pub place: String,
    /// An SVG element.
    pub diagram: Option<String>,
    /// Each a heading and what it lists.
    pub rows: Vec<(String, Vec<Piece>, Spacing)>,
    /// Text whose layout matters.
    pub listing: Option<String>,
}

/// What stands between the pieces of a row.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Spacing {
    Spaced,
    Joined,
}

/// Some text, and the card that it leads to.
#[derive(Clone, Serialize)]
pub struct Piece(pub String, pub Option<String>);

impl Card {
    /// Adds a row that lists `pieces`, unless it would be empty.
    pub fn with(self, heading: &str, pieces: impl IntoIterator<Item = Piece>) -> Self {
        self.with_row(heading, pieces.into_iter().collect(), Spacing::Spaced)
    }

    /// The same for the pieces of one stretch of code.
    pub fn with_code(self, heading: &str, pieces: Vec<Piece>) -> Self {
        self.with_row(heading, pieces, Spacing::Joined)
    }

    fn with_row(mut self, heading: &str, pieces: Vec<Piece>, spacing: Spacing) -> Self {
        self.rows.extend((!pieces.is_empty()).then(|| (heading.to_owned(), pieces, spacing)));
        self
    }
}

impl Piece {
    pub fn text(text: &str) -> Self {
        Piece(printable(text).into_owned(), None)
    }

    pub fn link(text: &str, section: &str, id: usize) -> Self {
        Piece(printable(text).into_owned(), Some(format!("#{section}/{id}")))
    }

    /// The built-in kinds have no card.
    pub fn token(text: &str, kind: TokenKind) -> Self {
        if kind > TokenKind::SKIPPED {
            Piece::link(text, "tokens", kind.index())
        } else {
            Piece::text(text)
        }
    }
}
