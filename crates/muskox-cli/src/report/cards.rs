//! The cards of the rules, tokens, modes, types and conflicts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use muskox_gen::model::schema::{ChoiceId, Count, Schema, Type};
use muskox_gen::model::syntax::Syntax;
use muskox_gen::model::{Grammar, RuleId, Shape, TermKind, TokenRule};
use muskox_gen::parser::Parser;
use muskox_gen::parser::explain::{self, Reading};
use muskox_runtime::diagnostic::printable;
use muskox_runtime::editor::{Class, EditorTables};
use muskox_runtime::source::{Location, Sources, Unit};
use muskox_runtime::tables::{Builds, Command, ModeId, NodeKind, TokenKind};

use super::card::{Card, Piece};
use super::diagram;

/// What the generator made of the grammar.
pub struct Stages<'s> {
    pub grammar: &'s Grammar,
    pub syntax: &'s Syntax,
    pub schema: &'s Schema,
    pub parser: &'s Parser,
    pub sources: &'s Sources<'s>,
    pub classes: &'s EditorTables,
}

/// The rules in which each token and each rule is written.
struct Users {
    of_token: Vec<BTreeSet<RuleId>>,
    of_rule: Vec<BTreeSet<RuleId>>,
}

impl Stages<'_> {
    pub fn rules(&self) -> Vec<Card> {
        let (users, builders) = (self.users().of_rule, self.builders());
        let cards = self.grammar.rules.iter().enumerate().map(|(index, rule)| {
            let id = RuleId::new(index);
            let tag = match rule.shape {
                _ if self.grammar.starts.contains(&id) => "start",
                Shape::Node => "node",
                Shape::Choice => "choice",
                Shape::Helper => "helper",
            };
            let choice = self.schema.choices.iter().position(|choice| choice.rule == id);
            let choice = choice.map(|index| self.type_link(Type::Choice(ChoiceId::new(index))));
            let nodes = builders.iter().filter(|(_, rules)| rules.contains(&id));
            let nodes = nodes.map(|(&kind, _)| self.type_link(Type::Node(kind)));
            let card = self.card(index, &rule.name.text, tag, &rule.docs, rule.name.origin);
            Card { diagram: Some(diagram::draw(self, rule)), ..card }
                .with("Types", choice.into_iter().chain(nodes))
                .with("Used by", users[index].iter().map(|&user| self.rule_link(user)))
        });
        cards.collect()
    }

    pub fn tokens(&self) -> Vec<Card> {
        let users = self.users().of_token;
        let mut rules = vec![Vec::new(); self.grammar.tokens.len()];
        self.grammar.token_rules.iter().for_each(|rule| rules[rule.kind.index()].push(rule));
        let mut modes = vec![BTreeSet::new(); self.grammar.tokens.len()];
        for (index, mode) in self.grammar.modes.iter().enumerate() {
            for rule in self.grammar.rules_in(mode) {
                modes[rule.kind.index()].insert(ModeId::new(index));
            }
        }
        let tokens = self.grammar.tokens.iter().enumerate().skip(TokenKind::SKIPPED.index() + 1);
        let cards = tokens.map(|(index, token)| {
            let class =
                Some(self.classes.class(TokenKind::new(index))).filter(|&it| it != Class::None);
            let tag = if token.info.is_trivia { "trivia" } else { "token" };
            let card = self.card(index, &token.info.name, tag, &token.docs, token.origin);
            let rules = rules[index].iter().map(|rule| self.token_rule(rule));
            let rules = rules.filter(|it| !matches!(&it[..], [only] if only.0 == token.info.name));
            let matches = token.is_contextual.then_some(match token.is_greedy {
                true => "only where the parser can take it, and there before any other token",
                false => "only where the parser can take it",
            });
            let modes = modes[index].iter().filter(|_| self.grammar.modes.len() > 1);
            rules
                .fold(card, |card, pieces| card.with("Pattern", pieces))
                .with("Class", class.map(|class| Piece::text(class.name())))
                .with("Or else", token.info.soft.map(|kind| self.token_link(kind)))
                .with("Matches", matches.map(Piece::text))
                .with("Made by", self.maker(TokenKind::new(index)))
                .with("Modes", modes.map(|&mode| self.mode_link(mode)))
                .with("Used by", users[index].iter().map(|&user| self.rule_link(user)))
        });
        cards.collect()
    }

    /// What makes a token of no width, and where.
    fn maker(&self, kind: TokenKind) -> Vec<Piece> {
        let Some(implied) = self.grammar.implied.iter().find(|it| it.kind == kind) else {
            let is_made = self.grammar.made_tokens().contains(&kind);
            return Vec::from_iter(is_made.then(|| Piece::text("the layout")));
        };
        let mut pieces = vec![Piece::text("the parser, at")];
        pieces.extend(implied.at_line_break.then(|| Piece::text("line_break")));
        pieces.extend(implied.before.iter().map(|&next| match next {
            TokenKind::END => Piece::text("eof"),
            _ => self.token_link(next),
        }));
        pieces
    }

    fn token_rule(&self, rule: &TokenRule) -> Vec<Piece> {
        let source = self.sources.get(rule.origin.source).and_then(|source| source.text());
        let written = source.map_or("", |text| text.slice(rule.origin.span));
        let written = written.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        let commands = rule.commands.iter().flat_map(|command| match command {
            Command::Push { mode } => vec![Piece::text("→ push"), self.mode_link(*mode)],
            Command::Begin { mode } => vec![Piece::text("→ begin"), self.mode_link(*mode)],
            Command::Pop => vec![Piece::text("→ pop")],
            Command::More => vec![Piece::text("→ more")],
            Command::Error { message } => vec![Piece::text(&format!("→ error({message:?})"))],
            Command::Call { hook } => {
                vec![Piece::text(&format!("→ call({})", self.grammar.hooks[hook.index()].text))]
            }
        });
        [Piece::text(&written)].into_iter().chain(commands).collect()
    }

    pub fn modes(&self) -> Vec<Card> {
        let cards = self.grammar.modes.iter().enumerate().map(|(index, mode)| {
            let rules = &self.grammar.token_rules;
            let enters = |command: &Command| {
                matches!(command, Command::Push { mode } | Command::Begin { mode } if mode.index() == index)
            };
            let entries = rules.iter().filter(|rule| rule.commands.iter().any(enters));
            let links = |kinds: BTreeSet<TokenKind>| kinds.into_iter().map(|it| self.token_link(it));
            self.card(index, &mode.name.text, "mode", &[], mode.name.origin)
                .with("Entered by", links(entries.map(|rule| rule.kind).collect()))
                .with("Tokens", links(mode.rules.iter().map(|id| rules[id.index()].kind).collect()))
        });
        cards.collect()
    }

    /// The nodes, and then the choices.
    pub fn types(&self) -> Vec<Card> {
        let (Schema { nodes, choices, .. }, builders) = (self.schema, self.builders());
        let of_nodes = nodes.iter().enumerate().map(|(index, node)| {
            let card = self.card(index, &node.name.text, "struct", &node.docs, node.name.origin);
            let card = node.labels.iter().fold(card, |card, label| {
                let count = match label.count {
                    Count::One => None,
                    Count::Optional => Some(Piece::text("(optional)")),
                    Count::Many => Some(Piece::text("(any number)")),
                };
                let holds = [self.type_link(label.holds)].into_iter().chain(count);
                card.with(&format!("{}()", label.name.text), holds)
            });
            let rules = builders.get(&NodeKind::new(index)).into_iter().flatten();
            card.with("Built by", rules.map(|&rule| self.rule_link(rule)))
        });
        let of_choices = choices.iter().enumerate().map(|(index, choice)| {
            let rule = &self.grammar.rules[choice.rule.index()];
            self.card(nodes.len() + index, &rule.name.text, "enum", &rule.docs, rule.name.origin)
                .with("One of", choice.nodes.iter().map(|&kind| self.type_link(Type::Node(kind))))
                .with("Rule", [self.rule_link(choice.rule)])
        });
        of_nodes.chain(of_choices).collect()
    }

    pub fn conflicts(&self) -> Vec<Card> {
        let cards = self.parser.explanations.iter().enumerate().map(|(index, explanation)| {
            let conflicts = || explanation.conflicts.iter().map(|&it| &self.parser.conflicts[it]);
            let states = BTreeSet::from_iter(conflicts().map(|it| it.state.index()));
            let tokens = BTreeSet::from_iter(conflicts().map(|it| it.token));
            let (diagnostic, example) = (&explanation.diagnostic, explanation.example.as_ref());
            let tag =
                if example.is_some_and(|it| it.is_ambiguous) { "ambiguity" } else { "conflict" };
            let at = diagnostic.location.unwrap_or_default();
            let card = self.card(index, &diagnostic.message, tag, &[], at);
            let reading = |index: usize| example.map(|it| self.reading(&it.readings[index]));
            Card { listing: Some(diagnostic.render_in(self.sources)), ..card }
                .with("One reading", reading(0).into_iter().flatten())
                .with("Another", reading(1).into_iter().flatten())
                .with("Next token", tokens.into_iter().map(|kind| self.token_link(kind)))
                .with(
                    "States",
                    states.into_iter().map(|it| Piece::link(&it.to_string(), "states", it)),
                )
        });
        cards.collect()
    }

    fn reading(&self, reading: &Reading) -> Vec<Piece> {
        let piece = |piece: &explain::Piece| {
            let text = Reading(vec![piece.clone()]).to_string();
            let rule = self.grammar.rules.iter().position(|rule| rule.name.text == text);
            match rule.filter(|_| matches!(piece, explain::Piece::Rule(_))) {
                Some(index) => self.rule_link(RuleId::new(index)),
                None => Piece::text(&text),
            }
        };
        reading.0.iter().map(piece).collect()
    }

    fn card(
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

    fn users(&self) -> Users {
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
    fn builders(&self) -> BTreeMap<NodeKind, BTreeSet<RuleId>> {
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

    /// The built-in kinds have no card.
    pub fn token_link(&self, kind: TokenKind) -> Piece {
        let name = &self.grammar.tokens[kind.index()].info.name;
        if kind > TokenKind::SKIPPED {
            Piece::link(name, "tokens", kind.index())
        } else {
            Piece::text(name)
        }
    }

    fn mode_link(&self, id: ModeId) -> Piece {
        Piece::link(&self.grammar.modes[id.index()].name.text, "modes", id.index())
    }

    fn type_link(&self, of: Type) -> Piece {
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
