//! Lexes a pattern. With no parser to choose among contextual tokens, it offers them all, so the
//! tokens are the edges of a graph. No token reaches into a hole.

use std::collections::HashMap;
use std::rc::Rc;

use super::holes::HoledText;
use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::layout::{Event, LayoutState};
use crate::lexer::{Input, ModeSnapshot, NoHooks, Scanner};
use crate::lr::Gap;
use crate::source::Span;
use crate::tables::TokenKind;

/// A place between two tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PlaceId(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Item {
    Token(TokenKind),
    Layout(TokenKind),
    /// By its index.
    Hole(usize),
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub item: Item,
    pub span: Span,
    pub gap: Gap,
    pub to: PlaceId,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct LexerAt {
    offset: usize,
    modes: ModeSnapshot,
    layout: LayoutState,
}

#[derive(Default)]
struct Place {
    lexer: LexerAt,
    /// They are found when a reading first comes here.
    edges: Option<Rc<[Edge]>>,
    /// Why the lexer's own guess is not among them.
    failure: Option<Diagnostic>,
}

pub(super) struct Lattice<'a> {
    language: &'a Language,
    pattern: &'a HoledText,
    /// The kind that the layout takes a hole for.
    name: TokenKind,
    places: Vec<Place>,
    ids: HashMap<LexerAt, PlaceId>,
}

impl<'a> Lattice<'a> {
    /// The first place is the default one.
    pub fn new(language: &'a Language, pattern: &'a HoledText, name: TokenKind) -> Self {
        Lattice { language, pattern, name, places: vec![Place::default()], ids: HashMap::new() }
    }

    pub fn offset(&self, place: PlaceId) -> usize {
        self.places[place.0].lexer.offset
    }

    pub fn failure(&self, place: PlaceId) -> Option<&Diagnostic> {
        self.places[place.0].failure.as_ref()
    }

    pub fn edges(&mut self, place: PlaceId) -> Rc<[Edge]> {
        if let Some(known) = &self.places[place.0].edges {
            return known.clone();
        }
        let edges = self.lex(place).into();
        self.places[place.0].edges.insert(edges).clone()
    }

    /// The first edge from a place on that the layout did not make, by the lexer's own guess.
    pub fn next_written(&mut self, mut place: PlaceId) -> Option<Edge> {
        loop {
            match *self.edges(place).last()? {
                Edge { item: Item::Layout(_), to, .. } => place = to,
                edge => return Some(edge),
            }
        }
    }

    /// The lexer's own guess comes last.
    fn lex(&mut self, place: PlaceId) -> Vec<Edge> {
        let (language, pattern) = (self.language, self.pattern);
        let mut at = self.places[place.0].lexer.clone();
        let start = at.offset;
        let hole = pattern.holes.iter().position(|hole| hole.span.start >= start);
        let limit = hole.map_or(pattern.text.len(), |index| pattern.holes[index].span.start);
        let mut scanner = Scanner::new(language, Input::whole(pattern.text[..limit].into()));
        scanner.matcher.give_trivia();
        scanner.matcher.turn_off();
        scanner.allow_going_back();
        let mut edges = Vec::new();
        // What the layout makes of the trivia before the item.
        let mut made = Vec::new();
        while at.offset < limit {
            for rival in scanner.contextual_matches(at.offset, &at.modes) {
                scanner.go_to(at.offset, at.modes.clone());
                if let Some(token) = scanner.take_match(rival) {
                    let modes = scanner.state.modes.at(usize::MAX).clone();
                    let from = LexerAt { modes, ..at.clone() };
                    edges.push(self.edge(start, from, &made, Item::Token(token.kind), token.span));
                }
            }
            scanner.go_to(at.offset, at.modes.clone());
            let Some(token) = scanner.next(&mut NoHooks) else { return edges };
            if let Some((_, failure)) = scanner.state.held.as_mut().and_then(Vec::pop) {
                self.places[place.0].failure = Some(failure);
                return edges;
            }
            at.modes = scanner.state.modes.at(usize::MAX).clone();
            if !language.is_trivia(token.kind) {
                edges.push(self.edge(start, at, &made, Item::Token(token.kind), token.span));
                return edges;
            } else if token.span.is_empty() {
                return edges;
            }
            if let Some(rules) = language.layout() {
                let text = || &pattern.text.as_bytes()[token.span];
                at.layout.feed(rules, token.kind, true, text, |event| made.extend(token_of(event)));
            }
            at.offset = token.span.end;
        }
        edges.push(match hole {
            Some(index) => {
                self.edge(start, at, &made, Item::Hole(index), pattern.holes[index].span)
            }
            None => self.edge(start, at, &made, Item::End, Span::at(limit)),
        });
        edges
    }

    /// The edge of an item, or of the first layout token before it. The last token ended at `start`.
    fn edge(
        &mut self,
        start: usize,
        mut at: LexerAt,
        earlier: &[TokenKind],
        item: Item,
        span: Span,
    ) -> Edge {
        let text = self.pattern.text.as_bytes();
        let mut made = earlier.to_vec();
        if let Some(rules) = self.language.layout() {
            let emit = |event| made.extend(token_of(event));
            match item {
                Item::Token(kind) => at.layout.feed(rules, kind, false, || &text[span], emit),
                Item::Hole(_) => at.layout.feed(rules, self.name, false, || &text[span], emit),
                Item::Layout(_) | Item::End => at.layout.finish(rules, |kind| made.push(kind)),
            }
        }
        at.offset = span.end;
        let gap = Gap::of(&text[start..span.start]);
        let mut edge = Edge { item, span, gap, to: self.place(at) };
        for kind in made.into_iter().rev() {
            let lexer = LexerAt { offset: start, ..LexerAt::default() };
            self.places.push(Place { lexer, edges: Some([edge].into()), failure: None });
            edge = Edge { item: Item::Layout(kind), span: Span::at(start), gap, to: self.last() };
        }
        edge
    }

    fn place(&mut self, lexer: LexerAt) -> PlaceId {
        if let Some(&known) = self.ids.get(&lexer) {
            return known;
        }
        self.places.push(Place { lexer: lexer.clone(), ..Place::default() });
        self.ids.insert(lexer, self.last());
        self.last()
    }

    fn last(&self) -> PlaceId {
        PlaceId(self.places.len() - 1)
    }
}

fn token_of(event: Event) -> Option<TokenKind> {
    match event {
        Event::Closing(kind) | Event::Opening(kind) => Some(kind),
        Event::Problem(_) => None,
    }
}
