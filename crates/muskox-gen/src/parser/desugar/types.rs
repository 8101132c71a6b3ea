//! Flattens the choices, and gives each label the narrowest type that covers all its uses.

use std::collections::BTreeSet;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{Builds, NodeKind, NonterminalId, Symbol, TokenKind};

use super::draft::{Draft, Numbering};
use super::fields::{Fields, Found};
use super::report::covers_nothing;
use super::report::{Outcome, Report};
use super::rows::Slot;
use super::useful::reachable;
use crate::model::schema::{Choice, ChoiceId, Label, Node, Schema, Type};
use crate::model::syntax::Nonterminal;
use crate::model::{Grammar, Name, Rule, RuleId, Shape};

/// The most nodes that all the choices may stand for together, once they are flattened.
const MEMBER_LIMIT: usize = 1_000_000;

struct Typer<'a> {
    draft: &'a Draft,
    /// For each nonterminal of the draft, the nodes that it can stand for.
    members: Vec<BTreeSet<NodeKind>>,
    /// Every choice that has a type, in the order of writing, even one that no parse reaches.
    declared: Vec<(RuleId, NonterminalId)>,
    /// The choices that the schema has so far.
    choices: Vec<Choice>,
}

pub fn schema(
    grammar: &Grammar,
    draft: &Draft,
    numbering: &Numbering,
    fields: Fields,
    report: &mut Report,
) -> Outcome<Schema> {
    let rules = grammar.rules.iter().zip(&draft.rule_nonterminals).enumerate();
    let declared = rules
        .filter(|(_, (rule, _))| is_typed_choice(rule))
        .filter_map(|(index, (_, id))| Some((RuleId::new(index), (*id)?)))
        .collect();
    let members = members(draft, numbering, report)?;
    let mut typer = Typer { draft, members, declared, choices: Vec::new() };
    for (rule, id) in typer.declared.clone() {
        if numbering.nonterminals[id.index()].is_some() {
            typer.choice(rule, id);
        }
    }

    let mut nodes = Vec::new();
    for ((node, kind), found) in draft.nodes.iter().zip(&numbering.nodes).zip(fields.labels) {
        let mut labels = Vec::new();
        for label in found {
            match label.field.map(|field| (field, typer.label(&node.name, &label))) {
                None => _ = report.add(covers_nothing(&label.name)),
                Some((_, Err(error))) => _ = report.add(*error),
                Some((field, Ok(holds))) => {
                    let tokens = tokens_of(&label);
                    labels.push(Label {
                        name: label.name,
                        field,
                        holds,
                        count: label.count,
                        tokens,
                    });
                }
            }
        }
        nodes.extend(kind.map(|_| Node {
            name: node.name.clone(),
            docs: node.docs.clone(),
            labels,
        }));
    }
    let starts = draft.starts(grammar).filter_map(|id| typer.cover(&[id])).collect();
    report.unless_errors(Schema { nodes, choices: typer.choices, fields: fields.stored, starts })
}

fn tokens_of(label: &Found) -> Vec<TokenKind> {
    let kinds = label.slots.iter().filter_map(|slot| match slot.symbol {
        Symbol::Token { kind } => Some(kind),
        Symbol::Nonterminal { .. } => None,
    });
    Vec::from_iter(BTreeSet::from_iter(kinds))
}

fn is_typed_choice(Rule { shape, name, .. }: &Rule) -> bool {
    *shape == Shape::Choice && name.text.starts_with(|first: char| first.is_ascii_uppercase())
}

fn members(
    draft: &Draft,
    numbering: &Numbering,
    report: &mut Report,
) -> Outcome<Vec<BTreeSet<NodeKind>>> {
    let mut built = vec![Vec::new(); draft.nonterminals.len()];
    let mut edges = vec![Vec::new(); draft.nonterminals.len()];
    for production in &draft.productions {
        let left = production.left.index();
        let position = match production.builds {
            Builds::Node { kind } => {
                built[left].extend(numbering.nodes[kind.index()]);
                continue;
            }
            Builds::Hidden | Builds::Hook { .. } => continue,
            Builds::Brackets { position } => position.into(),
            Builds::Nothing => 0,
        };
        if let Symbol::Nonterminal { id } = production.right[position].symbol {
            edges[left].push(id.index());
        }
    }
    let flattened = |index: usize| -> BTreeSet<NodeKind> {
        if edges[index].is_empty() {
            return built[index].iter().copied().collect();
        }
        let inside = built.iter().zip(reachable(&edges, [index])).filter(|&(_, is_in)| is_in);
        inside.flat_map(|(kinds, _)| kinds).copied().collect()
    };
    let mut members = Vec::new();
    let mut count = 0;
    for (index, Nonterminal { name, origin, .. }) in draft.nonterminals.iter().enumerate() {
        members.push(flattened(index));
        count += members[index].len();
        if count > MEMBER_LIMIT {
            let message = format!("`{name}` takes the choices past {MEMBER_LIMIT} nodes in all");
            return Err(report.add(Diagnostic::error("rule-too-large", message).at(*origin)));
        }
    }
    Ok(members)
}

impl Typer<'_> {
    fn choice(&mut self, rule: RuleId, id: NonterminalId) -> Type {
        let known = self.choices.iter().position(|choice| choice.rule == rule);
        Type::Choice(ChoiceId::new(known.unwrap_or_else(|| {
            let nodes = self.members[id.index()].iter().copied().collect();
            self.choices.push(Choice { rule, nodes });
            self.choices.len() - 1
        })))
    }

    /// The narrowest type for a child that is any of `used`. Among equals, one of `used` wins.
    fn cover(&mut self, used: &[NonterminalId]) -> Option<Type> {
        let members = |id: NonterminalId| &self.members[id.index()];
        let kinds: BTreeSet<_> = used.iter().flat_map(|&id| members(id)).copied().collect();
        let names_choice = self.declared.iter().any(|(_, id)| used.contains(id));
        if kinds.len() == 1 && !names_choice {
            return kinds.first().copied().map(Type::Node);
        }
        let covers = self.declared.iter().filter(|&&(_, id)| members(id).is_superset(&kinds));
        let &(rule, id) = covers.min_by_key(|(_, id)| (members(*id).len(), !used.contains(id)))?;
        Some(self.choice(rule, id))
    }

    fn label(&mut self, node: &Name, found: &Found) -> Result<Type, Box<Diagnostic>> {
        let mut token: Option<&Slot> = None;
        let mut used = Vec::new();
        let mut origins = Vec::new();
        for slot in &found.slots {
            match slot.symbol {
                Symbol::Token { .. } => token = token.or(Some(slot)),
                Symbol::Nonterminal { id } if used.contains(&id) => {}
                Symbol::Nonterminal { id } => {
                    used.push(id);
                    origins.push(slot.origin);
                }
            }
        }
        let subject = format!("the label `{}` of `{}`", found.name.text, node.text);
        let error = match (token, origins.first()) {
            (_, None) => return Ok(Type::Token),
            (Some(token), Some(&origin)) => {
                Diagnostic::error("mixed-label", format!("{subject} covers both tokens and nodes"))
                    .with_label(token.origin, "a token")
                    .with_label(origin, "a node")
                    .with_help("put the label on only what it should return, or use two labels")
            }
            (None, Some(_)) => {
                if let Some(cover) = self.cover(&used) {
                    return Ok(cover);
                }
                let name = |id: &NonterminalId| self.draft.nonterminals[id.index()].name.as_str();
                let names: Vec<_> = used.iter().map(name).collect();
                let message = format!("{subject} covers nodes that share no choice");
                let error = Diagnostic::error("no-common-choice", message)
                    .with_help(format!("declare one, such as `Name = {};`", names.join(" | ")));
                let uses = origins.into_iter().zip(names);
                uses.fold(error, |error, (at, name)| error.with_label(at, format!("`{name}`")))
            }
        };
        Err(Box::new(error.at(found.name.origin)))
    }
}
