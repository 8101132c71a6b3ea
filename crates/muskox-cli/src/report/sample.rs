//! An input's text and its tree, as two flat lists that point at each other.

use std::path::Path;

use muskox_runtime::diagnostic::printable;
use muskox_runtime::editor::Class;
use muskox_runtime::language::Language;
use muskox_runtime::source::Span;
use muskox_runtime::tree::{Event, Tree};
use serde::Serialize;

use super::card::Piece;
use crate::console::{Outcome, usage};
use crate::context::Context;
use crate::input;

/// The page draws a sample whole, and a browser is slow beyond this many bytes.
const SIZE_LIMIT: usize = 100_000;

#[derive(Serialize)]
pub struct Sample {
    /// Each token's text and class. The texts join up to the input.
    tokens: Vec<(String, &'static str)>,
    /// The nodes and tokens, each before its children.
    rows: Vec<Row>,
    messages: Vec<String>,
}

#[derive(Serialize)]
struct Row {
    depth: usize,
    label: Option<String>,
    name: Piece,
    is_token: bool,
    is_missing: bool,
    /// The indexes of its first token and of the one after its last.
    covers: [usize; 2],
}

impl Sample {
    pub fn read(path: &Path, language: &Language, context: &Context) -> Outcome<Self> {
        let refuse = |error| context.console.refuse(error);
        if language.starts().len() == 0 || language.tables().lexer.modes.is_empty() {
            return Err(refuse(usage(
                "`--sample` needs a grammar with token rules and syntax rules",
            )));
        }
        let text = input::read_for(language, path, context).map_err(|error| refuse(*error))?;
        if text.len() > SIZE_LIMIT {
            let message =
                format!("`{}` is too long: a sample has at most 100 kB", input::name(path));
            return Err(refuse(usage(message)));
        }
        Ok(Sample::of(&language.parser().with_name(input::bare_name(path)).parse(text)))
    }

    fn of(tree: &Tree<'_>) -> Self {
        let tokens = tree.classes();
        let index_at = |offset| tokens.partition_point(|(span, _)| span.end <= offset);
        let (mut rows, mut depth) = (Vec::new(), 0);
        for (event, label) in tree.root().walk().labelled() {
            let (name, span) = match event {
                Event::Enter(it) => (Piece::link(it.name(), "types", it.kind().index()), it.span()),
                Event::Token(it) => {
                    (Piece::link(it.name(), "tokens", it.kind().index()), it.span())
                }
                Event::Leave(_) => {
                    depth -= 1;
                    continue;
                }
            };
            let is_token = matches!(event, Event::Token(_));
            let is_missing = matches!(event, Event::Token(token) if token.is_missing());
            let (label, covers) = (label.map(String::from), [span.start, span.end].map(index_at));
            rows.push(Row { depth, label, name, is_token, is_missing, covers });
            depth += usize::from(!is_token);
        }
        let token = |&(span, class): &(Span, Class)| {
            (visible(&String::from_utf8_lossy(&tree.bytes()[span])), class.name())
        };
        let messages = tree.errors().iter().map(|error| error.render_in(tree.sources())).collect();
        Sample { tokens: tokens.iter().map(token).collect(), rows, messages }
    }
}

/// `text` with its white space, and an escape for each character that would hide or reorder others.
fn visible(text: &str) -> String {
    let is_layout = |c: char| c.is_ascii_whitespace() || c == '\u{FEFF}';
    let pieces = text.split_inclusive(is_layout).flat_map(|piece| {
        let (word, space) = piece.split_at(piece.trim_end_matches(is_layout).len());
        [printable(word), space.into()]
    });
    pieces.collect()
}
