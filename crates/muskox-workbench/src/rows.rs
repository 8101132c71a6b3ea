//! A text's tree and its tokens, each as one flat array of numbers, which `views/rows.js` reads.
//!
//! A page redraws these at every key, and 100 kB of code has some 50,000 rows. Numbers reach it
//! with no parsing, and it draws only the rows that are in view.

use std::collections::HashMap;

use muskox_runtime::editor::Class;
use muskox_runtime::language::Language;
use muskox_runtime::source::Span;
use muskox_runtime::tables::TokenKind;
use muskox_runtime::tokens::Tokens;
use muskox_runtime::tree::{Event, Token, Tree};
use serde::Serialize;

use crate::cards::Piece;
use crate::utf16::Utf16;

/// A row's depth, name, label, style, start and end. Its offsets count UTF-16 units.
pub type Row = [u32; 6];

/// The styles that follow those of the classes.
const OWN_STYLES: [&str; 3] = ["node", "missing", "skipped"];
const NODE: u32 = Class::ALL.len() as u32;
const MISSING: u32 = NODE + 1;
const SKIPPED: u32 = NODE + 2;
const NO_LABEL: u32 = 0;

/// One text, in the order of writing.
pub struct Rows {
    /// What the numbers stand for.
    pub legend: Legend,
    /// Every token, trivia too.
    pub tokens: Vec<Row>,
    /// Each node before its children. White space is left out.
    pub tree: Vec<Row>,
}

/// The lists that a row's name, label and style are indexes into.
#[derive(Serialize)]
pub struct Legend {
    /// The tokens, and then the nodes.
    names: Vec<Piece>,
    labels: Vec<String>,
    styles: Vec<&'static str>,
}

impl Legend {
    fn new(language: &Language) -> Self {
        let tables = language.tables();
        let tokens = tables.tokens.iter().enumerate();
        let tokens = tokens.map(|(index, token)| Piece::token(&token.name, TokenKind::new(index)));
        let nodes = tables.parser.nodes.iter().enumerate();
        let nodes = nodes.map(|(index, node)| Piece::link(&node.name, "types", index));
        Legend {
            names: tokens.chain(nodes).collect(),
            labels: vec![String::new()],
            styles: Class::ALL.map(Class::name).into_iter().chain(OWN_STYLES).collect(),
        }
    }
}

impl Rows {
    /// The tokens alone, which is all that a grammar with no syntax rules gives.
    pub fn of_tokens(language: &Language, text: &str, tokens: &Tokens) -> Self {
        let offsets = Utf16::new(text.as_bytes());
        let rows = tokens.iter().map(|token| {
            let style = language.editor().class(token.kind) as u32;
            token_row(token.kind, style, token.span, &offsets)
        });
        Rows { legend: Legend::new(language), tokens: rows.collect(), tree: Vec::new() }
    }

    /// The tokens and the tree.
    pub fn of_tree(tree: &Tree<'_>) -> Self {
        let offsets = Utf16::new(tree.text().as_bytes());
        let classes = tree.classes();
        let mut legend = Legend::new(tree.language());
        let mut styles = Styles { rest: &classes };
        let tokens =
            tree.tokens().map(|it| token_row(it.kind(), styles.of(it), it.span(), &offsets));
        let tokens = tokens.collect();
        let tree = tree_rows(tree, Styles { rest: &classes }, &offsets, &mut legend.labels);
        Rows { legend, tokens, tree }
    }
}

fn token_row(kind: TokenKind, style: u32, span: Span, offsets: &Utf16) -> Row {
    [0, kind.index() as u32, NO_LABEL, style, offsets.units(span.start), offsets.units(span.end)]
}

fn tree_rows(
    tree: &Tree<'_>,
    mut styles: Styles<'_>,
    offsets: &Utf16,
    labels: &mut Vec<String>,
) -> Vec<Row> {
    let first_node = tree.language().tables().tokens.len();
    let mut label_numbers = HashMap::new();
    let mut rows = Vec::new();
    let mut depth = 0;
    for (event, label) in tree.walk().with_trivia().labelled() {
        let (name, style, span) = match event {
            Event::Enter(node) => (first_node + node.kind().index(), NODE, node.span()),
            Event::Token(token) if is_white_space(token) => continue,
            Event::Token(token) if token.is_skipped() => {
                (token.kind().index(), SKIPPED, token.span())
            }
            Event::Token(token) => (token.kind().index(), styles.of(token), token.span()),
            Event::Leave(_) => {
                depth -= 1;
                continue;
            }
        };
        let label = label.map_or(NO_LABEL, |label| {
            *label_numbers.entry(label).or_insert_with(|| {
                labels.push(label.to_owned());
                labels.len() as u32 - 1
            })
        });
        let [start, end] = [span.start, span.end].map(|offset| offsets.units(offset));
        rows.push([depth, name as u32, label, style, start, end]);
        depth += u32::from(style == NODE);
    }
    rows
}

fn is_white_space(token: Token<'_>) -> bool {
    token.is_trivia() && token.text().chars().all(|c| c.is_whitespace() || c == '\u{FEFF}')
}

/// Gives the styles of tokens that are asked for in the order of the text.
struct Styles<'c> {
    rest: &'c [(Span, Class)],
}

impl Styles<'_> {
    fn of(&mut self, token: Token<'_>) -> u32 {
        if token.is_missing() {
            return MISSING;
        }
        let span = token.span();
        let passed = self.rest.iter().take_while(|(other, _)| other.end <= span.start).count();
        self.rest = &self.rest[passed..];
        let own = self.rest.first().filter(|(other, _)| *other == span);
        own.map_or(Class::None, |&(_, class)| class) as u32
    }
}
