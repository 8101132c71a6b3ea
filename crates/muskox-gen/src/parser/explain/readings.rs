//! Turns two trees into two lines that differ only where the readings do.
//!
//! What both have in common shrinks to the name of its rule. Only rules that the user named appear.

use std::fmt;
use std::rc::Rc;

use muskox_runtime::tables::Symbol;

use super::search::{Found, Node};
use super::shortest::Shortest;
use crate::model::syntax::Production;
use crate::model::{Grammar, Token};
use crate::parser::lr::items::Items;

/// Text that shows a conflict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// Whether both readings are of the same text. If not, they are the same only up to the
    /// [`Piece::Point`] and for one token after it.
    pub is_ambiguous: bool,
    /// If one of them shifts the conflict's token, the first.
    pub readings: [Reading; 2],
}

impl Example {
    /// The readings with `a`, `b`, `c` in place of rules, where they differ only in their grouping.
    pub(super) fn lettered(&self) -> [Reading; 2] {
        let rules = |reading: &Reading| -> Vec<Piece> {
            reading.0.iter().filter(|piece| matches!(piece, Piece::Rule(_))).cloned().collect()
        };
        let needs_names = |piece: &Piece| match piece {
            Piece::Token(text) => matches!(text.as_bytes(), [b'a'..=b'z']),
            piece => matches!(piece, Piece::Open(_, Some(_)) | Piece::Point(_)),
        };
        let [one, another] = self.readings.each_ref().map(rules);
        let mut readings = self.readings.clone();
        if one == another
            && one.len() <= 26
            && !readings.iter().flat_map(|it| &it.0).any(needs_names)
        {
            for reading in &mut readings {
                let rules = reading.0.iter_mut().filter(|piece| matches!(piece, Piece::Rule(_)));
                rules.zip('a'..).for_each(|(piece, letter)| *piece = Piece::Rule(letter.into()));
            }
        }
        readings
    }
}

/// The node or else the rule in which a production is written.
pub fn written_name<'g>(grammar: &'g Grammar, production: &Production) -> &'g str {
    let (rule, alternative) = production.written_in;
    let rule = &grammar.rules[rule.index()];
    let builds = rule.alternatives.get(alternative).and_then(|it| it.builds.as_ref());
    &builds.unwrap_or(&rule.name).text
}

/// One way to read an example. It displays as `if Expr then [ if Expr then Stmt ] else Stmt`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading(pub Vec<Piece>);

/// A part of a reading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A token's text or name.
    Token(String),
    /// Any text of the rule with this name.
    Rule(String),
    /// Begins a group that the other reading lacks, with its rule where the extent does not tell.
    Open(char, Option<String>),
    /// Ends a group.
    Close(char),
    /// Where the parser has to choose.
    Point(char),
}

/// What a reading is written with, besides the grammar's own tokens and rules.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    brackets: [char; 2],
    pub point: char,
}

impl Marks {
    pub fn unused_by(grammar: &Grammar) -> Marks {
        let is_unused =
            |mark: &char| grammar.tokens.iter().all(|it| !token_text(it).contains(*mark));
        let mut brackets = [['[', ']'], ['⟨', '⟩'], ['«', '»'], ['⟦', '⟧']].into_iter();
        Marks {
            brackets: brackets.find(|pair| pair.iter().all(is_unused)).unwrap_or(['⌈', '⌋']),
            point: ['•', '‸', '¦'].into_iter().find(is_unused).unwrap_or('⁞'),
        }
    }
}

/// A token's text, or its name if it has no one text that can be seen.
pub(super) fn token_text(token: &Token) -> &str {
    let is_visible = |text: &&String| !text.contains(char::is_whitespace);
    token.info.literal.as_ref().filter(is_visible).unwrap_or(&token.info.name)
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, piece) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { " " })?;
            match piece {
                Piece::Token(text) | Piece::Rule(text) => f.write_str(text),
                Piece::Open(mark, Some(rule)) => write!(f, "{mark}{rule}:"),
                Piece::Open(mark, None) | Piece::Close(mark) | Piece::Point(mark) => {
                    write!(f, "{mark}")
                }
            }?;
        }
        Ok(())
    }
}

/// Which nodes get brackets, from the quietest way to the one that shows the most.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// Rules whose extent the other reading has no rule for.
    Extents,
    /// Rules that the other reading lacks at that extent, by name.
    Rules,
    /// Any node that the other reading lacks.
    Parts,
}

pub fn example(grammar: &Grammar, items: &Items, shortest: &Shortest, found: &Found) -> Example {
    let [one, another] = &found.readings;
    // Context that the search added on the way, and that both leave alone, says nothing.
    let idle = one.iter().zip(another).take_while(|(a, b)| found.is_ambiguous && a == b).count();
    let forests = [&one[idle..], &another[idle..]];
    let marks = Marks::unused_by(grammar);
    let write = |detail| {
        [0, 1].map(|side| {
            let mut other = Vec::new();
            forests[1 - side].iter().for_each(|node| flatten(node, &mut other));
            let mut writer =
                Writer { grammar, items, shortest, found, other, detail, marks, pieces: vec![] };
            forests[side].iter().for_each(|node| writer.node(node));
            Reading(writer.pieces)
        })
    };
    let has_group = |reading: &Reading| reading.0.iter().any(|it| matches!(it, Piece::Close(_)));
    let telling = [Detail::Extents, Detail::Rules].into_iter().find_map(|detail| {
        let readings = write(detail);
        let is_telling = match detail {
            Detail::Extents => found.is_ambiguous && readings.iter().all(has_group),
            _ => readings.iter().any(has_group),
        };
        (is_telling && readings[0] != readings[1]).then_some(readings)
    });
    let readings = telling.unwrap_or_else(|| write(Detail::Parts));
    Example { is_ambiguous: found.is_ambiguous, readings }
}

fn flatten<'n>(node: &'n Rc<Node>, all: &mut Vec<&'n Node>) {
    all.push(node);
    node.children.iter().for_each(|child| flatten(child, all));
}

struct Writer<'a> {
    grammar: &'a Grammar,
    items: &'a Items<'a>,
    shortest: &'a Shortest,
    found: &'a Found,
    /// Every node of the other reading.
    other: Vec<&'a Node>,
    detail: Detail,
    marks: Marks,
    pieces: Vec<Piece>,
}

impl Writer<'_> {
    fn node(&mut self, node: &Node) {
        let is_shared = self.other.contains(&node);
        let holds_point = node.span.contains(&self.found.point);
        if node.production.is_none() {
            self.pieces.extend(
                (holds_point && !self.found.is_ambiguous).then_some(Piece::Point(self.marks.point)),
            );
            return self.symbol(node.symbol);
        } else if is_shared && !holds_point && self.name(node.symbol).is_some() {
            if !node.span.is_empty() {
                self.symbol(node.symbol);
            }
            return;
        }
        let group = self.group(node).filter(|_| !is_shared);
        let is_group = group.is_some();
        self.pieces.extend(group);
        node.children.iter().for_each(|child| self.node(child));
        self.pieces.extend(is_group.then_some(Piece::Close(self.marks.brackets[1])));
    }

    /// The opening bracket of a node that should have one.
    fn group(&self, node: &Node) -> Option<Piece> {
        let name = self.node_name(node);
        let mut alike = self.other.iter().filter(|other| other.span == node.span);
        // Of a chain of rules with one extent, the innermost says the most.
        let wraps = matches!(&node.children[..], [child]
            if child.production.is_some() && self.name(child.symbol).is_some() && !self.other.contains(&&**child));
        let is_marked = match self.detail {
            Detail::Extents => {
                name.is_some() && !wraps && node.span.len() > 1 && alike.next().is_none()
            }
            Detail::Rules => {
                name.is_some() && !wraps && alike.all(|other| self.node_name(other) != name)
            }
            Detail::Parts => !wraps,
        };
        is_marked.then(|| {
            Piece::Open(self.marks.brackets[0], name.filter(|_| self.detail != Detail::Extents))
        })
    }

    fn node_name(&self, node: &Node) -> Option<String> {
        let rule = self.name(node.symbol)?;
        let production = node.production.map(|id| &self.items.syntax.productions[id.index()]);
        Some(production.map_or(rule, |it| written_name(self.grammar, it).to_owned()))
    }

    fn name(&self, symbol: Symbol) -> Option<String> {
        let Symbol::Nonterminal { id } = symbol else { return None };
        let nonterminal = &self.items.syntax.nonterminals[id.index()];
        nonterminal.rule.map(|_| nonterminal.name.clone())
    }

    /// Writes a token, a rule's name, or the shortest text of something that has no name.
    fn symbol(&mut self, symbol: Symbol) {
        match (symbol, self.name(symbol), self.shortest.production(symbol)) {
            (Symbol::Token { kind }, ..) => {
                let token = &self.grammar.tokens[self.items.kind(kind).index()];
                self.pieces.push(Piece::Token(token_text(token).to_owned()));
            }
            (_, Some(name), _) => self.pieces.push(Piece::Rule(name)),
            (_, None, Some(production)) => {
                let right = &self.items.syntax.productions[production.index()].right;
                right.iter().for_each(|used| self.symbol(used.symbol));
            }
            (_, None, None) => self.pieces.push(Piece::Token("…".to_owned())),
        }
    }
}
