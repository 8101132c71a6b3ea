//! Expands every node and choice, and decides what each production builds.

use std::collections::HashMap;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{Builds, NodeKind, NonterminalId};

use super::draft::{Draft, DraftNode};
use super::expand::{Expander, Scope, Visible};
use super::report::{Outcome, Report};
use super::rows::{Cover, Row, ViewId};
use super::useful::{reachable, references};
use crate::model::markers::Role;
use crate::model::syntax::Nonterminal;
use crate::model::{Alternative, Grammar, Name, Rule, RuleId, Shape};

pub fn draft(grammar: &Grammar, report: &mut Report) -> Outcome<Draft> {
    check_names(grammar, report)?;
    let mut expander = Expander::new(grammar, shared_helpers(grammar), report);
    for (index, Rule { name, shape, .. }) in grammar.rules.iter().enumerate() {
        let id = RuleId::new(index);
        expander.written_in = (id, 0);
        let own = Nonterminal {
            name: name.text.clone(),
            rule: Some(id),
            origin: name.origin,
            clone_of: None,
        };
        let own =
            (*shape != Shape::Helper).then(|| expander.nonterminal(own, Role::Rule)).transpose()?;
        expander.draft.rule_nonterminals.push(own);
    }

    let mut kinds = HashMap::new();
    let mut bare_rows = Vec::new();
    for (id, rule) in grammar.rules.iter().enumerate() {
        let Some(left) = expander.draft.rule_nonterminals[id] else { continue };
        for (index, alternative) in rule.alternatives.iter().enumerate() {
            expander.written_in = (RuleId::new(id), index);
            let own_name = (rule.shape == Shape::Node).then_some(&rule.name);
            match alternative.builds.as_ref().or(own_name) {
                Some(name) => {
                    let kind = expander.node_kind(name, &mut kinds);
                    let is_own = alternative.builds.is_none();
                    let rule_docs = if is_own && index == 0 { &rule.docs[..] } else { &[] };
                    let docs = &mut expander.draft.nodes[kind.index()].docs;
                    add_paragraph(docs, rule_docs);
                    add_paragraph(docs, &alternative.docs);
                    expander.node_alternative(left, alternative, kind)?;
                }
                None => {
                    let rows = expander.bare_alternative(left, alternative)?;
                    bare_rows.push((rule, alternative, rows));
                }
            }
        }
    }
    expander.finish_instances()?;

    let draft = expander.draft;
    for (rule, alternative, rows) in bare_rows {
        if let Some(error) = rows.iter().find_map(|row| bare_fault(&draft, rule, alternative, row))
        {
            report.add(error);
        }
    }
    report.unless_errors(draft)
}

impl<'a> Expander<'a> {
    fn node_kind(&mut self, name: &'a Name, kinds: &mut HashMap<&'a str, NodeKind>) -> NodeKind {
        *kinds.entry(&name.text).or_insert_with(|| {
            let view = ViewId::new(self.draft.views.len());
            self.draft.views.push(Vec::new());
            self.draft.nodes.push(DraftNode { name: name.clone(), docs: Vec::new(), view });
            NodeKind::new(self.draft.nodes.len() - 1)
        })
    }

    fn node_alternative(
        &mut self,
        left: NonterminalId,
        Alternative { terms, precedence, origin, .. }: &'a Alternative,
        kind: NodeKind,
    ) -> Outcome<()> {
        let visible = if precedence.is_some() { Visible::Operands(left) } else { Visible::Nothing };
        let view = self.draft.nodes[kind.index()].view;
        for row in self.sequence(terms, Scope { arguments: &[], visible, depth: 0 })? {
            let id = self.production(left, &row, Builds::Node { kind }, *precedence, *origin)?;
            self.draft.views[view.index()].push((id, row));
        }
        Ok(())
    }

    /// An alternative of a choice that has no `->`, and so stands for the one node inside it.
    fn bare_alternative(
        &mut self,
        left: NonterminalId,
        Alternative { terms, precedence, origin, .. }: &'a Alternative,
    ) -> Outcome<Vec<Row>> {
        let scope = Scope { arguments: &[], visible: Visible::Node, depth: 0 };
        let rows = self.sequence(terms, scope)?;
        for row in &rows {
            let position = row.iter().position(|slot| self.draft.is_rule(slot.symbol));
            let builds = match position.and_then(|position| u16::try_from(position).ok()) {
                Some(_) if row.len() == 1 => Builds::Nothing,
                Some(position) => Builds::Brackets { position },
                None => Builds::Hidden,
            };
            self.production(left, row, builds, *precedence, *origin)?;
        }
        Ok(rows)
    }
}

/// Why `row` cannot stand for one node, if it cannot.
fn bare_fault(
    draft: &Draft,
    rule: &Rule,
    alternative: &Alternative,
    row: &Row,
) -> Option<Diagnostic> {
    const HELP: &str = "to make the alternative a node, end it with `-> Name`";
    let views = row.iter().filter_map(|slot| slot.view);
    let inner: Vec<_> = views.flat_map(|view| draft.slots_within(view)).collect();
    let fault = match row.iter().filter(|slot| draft.is_rule(slot.symbol)).count() {
        _ if inner.iter().any(|slot| draft.is_rule(slot.symbol)) => "can hold several nodes",
        0 => "can hold no node",
        1 => {
            return row.iter().chain(inner).find_map(|slot| {
                let Cover::Label(label) = slot.cover else { return None };
                let label = &draft.labels[label.index()];
                let message = format!("the label `{label}` belongs to no node");
                let error = Diagnostic::error("label-without-node", message);
                Some(error.at(slot.label_origin).with_help(format!("remove it or, {HELP}")))
            });
        }
        _ => "can hold several nodes",
    };
    let choice = &rule.name.text;
    let error = Diagnostic::error("no-single-node", format!("this alternative {fault}"))
        .at(alternative.origin)
        .with_note(format!("`{choice}` is a choice, so each alternative must give one node"));
    if alternative.precedence.is_some() && row.iter().all(|slot| !draft.is_rule(slot.symbol)) {
        let level = format!("left {choice} \"+\" {choice} -> Name;");
        return Some(error.with_help(format!("a level holds whole alternatives: `{level}`")));
    }
    Some(error.with_help(HELP))
}

/// Refuses a start that is no node, and a node that has the name of a choice or a helper.
fn check_names(grammar: &Grammar, report: &mut Report) -> Outcome<()> {
    for rule in grammar.starts.iter().map(|id| &grammar.rules[id.index()]) {
        if rule.shape == Shape::Helper {
            let message = format!("the helper `{}` cannot be a start rule", rule.name.text);
            let error = Diagnostic::error("helper-as-start", message).at(rule.name.origin);
            report.add(error.with_help("a tree needs a root: give the rule a capital letter"));
        }
    }
    let others = grammar.rules.iter().filter(|rule| rule.shape != Shape::Node);
    let others: HashMap<_, _> = others.map(|rule| (&rule.name.text, rule.name.origin)).collect();
    let alternatives = grammar.rules.iter().flat_map(|rule| &rule.alternatives);
    for name in alternatives.filter_map(|alternative| alternative.builds.as_ref()) {
        if let Some(&origin) = others.get(&name.text) {
            let message = format!("`{}` is already a rule that has no node of its own", name.text);
            let error = Diagnostic::error("not-a-node", message).at(name.origin);
            report.add(error.with_label(origin, "the rule").with_help("rename the node"));
        }
    }
    report.unless_errors(())
}

/// For each rule, whether it is a helper that is not expanded in place: one that is marked so, or
/// with which expanding would never finish.
fn shared_helpers(grammar: &Grammar) -> Vec<bool> {
    let mut edges = references(grammar);
    for targets in &mut edges {
        targets.retain(|&target| grammar.rules[target].shape == Shape::Helper);
    }
    let is_shared = |(index, rule): (usize, &Rule)| {
        rule.shape == Shape::Helper
            && (rule.is_shared || reachable(&edges, edges[index].iter().copied())[index])
    };
    grammar.rules.iter().enumerate().map(is_shared).collect()
}

fn add_paragraph(docs: &mut Vec<String>, lines: &[String]) {
    if !docs.is_empty() && !lines.is_empty() {
        docs.push(String::new());
    }
    docs.extend_from_slice(lines);
}
