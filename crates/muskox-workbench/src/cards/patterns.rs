//! The cards of the named patterns, and the links to them.
//!
//! The model has each pattern expanded, so the names come from the grammar's text.

use std::collections::{BTreeMap, BTreeSet};

use muskox_gen::read::mox::ast::{Declaration, DeclarationKind};
use muskox_gen::read::{Input, mox};
use muskox_runtime::source::{Location, Span};

use super::card::{Card, Piece};
use super::stages::Stages;
use crate::mentions::names_in_braces;

pub struct Patterns<'s> {
    stages: &'s Stages<'s>,
    /// In the order of writing.
    all: Vec<Named>,
    indexes: BTreeMap<String, usize>,
}

struct Named {
    name: String,
    docs: Vec<String>,
    body: Location,
}

impl<'s> Patterns<'s> {
    pub fn new(stages: &'s Stages<'s>) -> Self {
        let mut all = Vec::new();
        match &stages.compilation.input {
            Some(Input { lex: Some(file), .. }) => {
                let named =
                    |(name, body): (&str, _)| Named { name: name.into(), docs: vec![], body };
                all.extend(file.named_patterns().map(named));
            }
            Some(Input { yacc: Some(_), .. }) | None => {}
            Some(_) => {
                for (id, source) in stages.sources.iter() {
                    let text = source.text().map_or("", |it| it.slice(Span::new(0, it.len())));
                    gather(&mox::parse(text, id, &mut Vec::new()).declarations, &mut all);
                }
            }
        }
        all.sort_by_key(|named| named.body);
        let indexes = all.iter().map(|named| named.name.clone()).zip(0..).collect();
        Patterns { stages, all, indexes }
    }

    pub fn cards(&self) -> Vec<Card> {
        let mut tokens = vec![BTreeSet::new(); self.all.len()];
        for rule in &self.stages.grammar.token_rules {
            for (_, used) in self.uses(self.stages.written(rule.origin)) {
                tokens[used].insert(rule.kind);
            }
        }
        let mut patterns = vec![BTreeSet::new(); self.all.len()];
        for (user, named) in self.all.iter().enumerate() {
            for (_, used) in self.uses(self.stages.written(named.body)) {
                patterns[used].insert(user);
            }
        }
        let cards = self.all.iter().enumerate().map(|(index, named)| {
            let tokens = tokens[index].iter().map(|&kind| self.stages.token_link(kind));
            let patterns = patterns[index].iter().map(|&user| self.link(user));
            self.stages
                .card(index, &named.name, "pattern", &named.docs, named.body)
                .with_code("Pattern", self.linked(named.body))
                .with("Used by", tokens.chain(patterns))
        });
        cards.collect()
    }

    /// The pattern that is written at a place, on one line, with a link for each `{name}`.
    pub fn linked(&self, at: Location) -> Vec<Piece> {
        let lines = self.stages.written(at).lines().map(str::trim);
        let text = Vec::from_iter(lines).join(" ");
        let mut pieces = Vec::new();
        let mut end = 0;
        for (span, used) in self.uses(&text) {
            pieces.extend([Piece::text(&text[end..span.start]), self.link(used)]);
            end = span.end;
        }
        pieces.push(Piece::text(&text[end..]));
        pieces
    }

    /// Where each pattern's name stands in `text`, and its index.
    fn uses(&self, text: &str) -> impl Iterator<Item = (Span, usize)> {
        names_in_braces(text)
            .filter_map(|span| Some((span, *self.indexes.get(&text[span.range()])?)))
    }

    fn link(&self, index: usize) -> Piece {
        Piece::link(&self.all[index].name, "patterns", index)
    }
}

fn gather(declarations: &[Declaration], all: &mut Vec<Named>) {
    for Declaration { kind, docs, .. } in declarations {
        match kind {
            DeclarationKind::Let(name, pieces) => {
                let span = pieces.iter().map(|piece| piece.origin.span).reduce(Span::cover);
                let body = Location::new(name.origin.source, span.unwrap_or_default());
                all.push(Named { name: name.text.clone(), docs: docs.clone(), body });
            }
            DeclarationKind::Mode(mode) => gather(&mode.declarations, all),
            _ => {}
        }
    }
}
