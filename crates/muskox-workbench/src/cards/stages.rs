//! What the generator made of a grammar, and what all sorts of card ask of it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use muskox_gen::model::schema::{Schema, Type};
use muskox_gen::model::syntax::Syntax;
use muskox_gen::model::{Grammar, RuleId, TermKind};
use muskox_gen::parser::Parser;
use muskox_gen::pipeline::Compilation;
use muskox_runtime::diagnostic::printable;
use muskox_runtime::source::{Location, Sources, Unit};
use muskox_runtime::tables::{Builds, ModeId, NodeKind, TokenKind};

use super::card::{Card, Piece};

pub struct Stages<'s> {
    pub compilation: &'s Compilation,
    pub grammar: &'s Grammar,
    pub syntax: &'s Syntax,
    pub schema: &'s Schema,
    pub parser: &'s Parser,
    pub sources: &'s Sources<'s>,
    nodes_by_name: BTreeMap<&'s str, NodeKind>,
}

/// The rules in which each token and each rule is written.
pub struct Users {
    pub of_token: Vec<BTreeSet<RuleId>>,
    pub of_rule: Vec<BTreeSet<RuleId>>,
}

impl<'s> Stages<'s> {
    pub fn new(compilation: &'s Compilation) -> Option<Self> {
        let schema = compilation.built.schema()?;
        let names = schema.nodes.iter().map(|node| &*node.name.text);
        Some(Stages {
            compilation,
            grammar: compilation.grammar()?,
            syntax: compilation.built.syntax()?,
            schema,
            parser: compilation.built.parser()?,
            sources: &compilation.sources,
            nodes_by_name: names.zip((0..).map(NodeKind::new)).collect(),
        })
    }

    /// The grammar's text at a place.
    pub fn written(&self, at: Location) -> &'s str {
        let text = self.sources.get(at.source).and_then(|source| source.text());
        text.map_or("", |text| text.slice(at.span))
    }

    pub fn card(
        &self,
        id: usize,
        title: &str,
        tag: &'static str,
        docs: &[String],
        at: Location,
    ) -> Card {
        let source = self.sources.get(at.source).filter(|_| at != Location::default());
        let place = source.map(|source| {
            let file = Path::new(source.name()).file_name().unwrap_or_default().display();
            format!("{file}:{}", source.line_column(at.span.start, Unit::Bytes).line)
        });
        let (title, docs) = (printable(title).into_owned(), docs.join(" "));
        Card { id, title, tag, docs, place: place.unwrap_or_default(), ..Card::default() }
    }

    pub fn users(&self) -> Users {
        let mut users = Users {
            of_token: vec![BTreeSet::new(); self.grammar.tokens.len()],
            of_rule: vec![BTreeSet::new(); self.grammar.rules.len()],
        };
        for (index, rule) in self.grammar.rules.iter().enumerate() {
            for term in rule.terms() {
                match term.kind {
                    TermKind::Token(kind) | TermKind::Greedy(kind) => {
                        &mut users.of_token[kind.index()]
                    }
                    TermKind::Rule(used, _) => &mut users.of_rule[used.index()],
                    _ => continue,
                }
                .insert(RuleId::new(index));
            }
        }
        users
    }

    /// The rules that build each kind of node.
    pub fn builders(&self) -> BTreeMap<NodeKind, BTreeSet<RuleId>> {
        let mut builders: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for production in &self.syntax.productions {
            if let Builds::Node { kind } = production.builds {
                builders.entry(kind).or_default().insert(production.written_in.0);
            }
        }
        builders
    }

    pub fn rule_link(&self, id: RuleId) -> Piece {
        Piece::link(&self.grammar.rules[id.index()].name.text, "rules", id.index())
    }

    pub fn token_link(&self, kind: TokenKind) -> Piece {
        Piece::token(&self.grammar.tokens[kind.index()].info.name, kind)
    }

    pub fn mode_link(&self, id: ModeId) -> Piece {
        Piece::link(&self.grammar.modes[id.index()].name.text, "modes", id.index())
    }

    /// A node that no parse can build has no card.
    pub fn node_link(&self, name: &str) -> Piece {
        match self.nodes_by_name.get(name) {
            Some(&kind) => self.type_link(Type::Node(kind)),
            None => Piece::text(name),
        }
    }

    pub fn type_link(&self, of: Type) -> Piece {
        let Schema { nodes, choices, .. } = self.schema;
        match of {
            Type::Token => Piece::text("token"),
            Type::Node(kind) => Piece::link(&nodes[kind.index()].name.text, "types", kind.index()),
            Type::Choice(id) => {
                let name = &self.grammar.rules[choices[id.index()].rule.index()].name.text;
                Piece::link(name, "types", nodes.len() + id.index())
            }
        }
    }
}
