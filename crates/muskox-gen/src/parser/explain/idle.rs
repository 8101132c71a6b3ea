//! Warns of what is written and has no effect on the settled table.

use std::collections::BTreeSet;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use muskox_runtime::tables::{Action, Symbol, Variant};

use crate::model::Grammar;
use crate::parser::lr::items::Items;
use crate::parser::resolve::Table;

/// Warns of each alternative that the parser never completes, in any of its expansions.
pub fn warn_of_alternatives(
    grammar: &Grammar,
    items: &Items,
    table: &Table,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let syntax = items.syntax;
    let mut is_reduced = vec![false; syntax.productions.len()];
    for (_, action) in table.states.iter().flat_map(|it| it.actions.iter().chain(&it.splits)) {
        if let Action::Reduce { production } = action {
            is_reduced[production.index()] = true;
        }
    }
    let productions = syntax.productions.iter().zip(is_reduced);
    let written = productions.filter(|(it, _)| syntax.nonterminals[it.left.index()].rule.is_some());
    let reduced = written.clone().filter(|(_, is_reduced)| *is_reduced);
    let mut seen: BTreeSet<_> = reduced.map(|(it, _)| it.written_in).collect();
    for (production, _) in written.filter(|(it, _)| seen.insert(it.written_in)) {
        let name = &grammar.rules[production.written_in.0.index()].name.text;
        let message = format!("the parser never completes this alternative of `{name}`");
        let note = match grammar.options.conflicts.has_default_winner() {
            true => "wherever it could match, precedence or a conflict chooses something else",
            false => "wherever it could match, a level, `greedy` or `not_before` rules it out",
        };
        let warning = Diagnostic::warning("unused-alternative", message).at(production.origin);
        diagnostics
            .push(warning.with_note(note).with_help("remove it, or change what overrules it"));
    }
}

/// Warns of each `split` whose tokens are never open to another reading.
pub fn warn_of_splits(items: &Items, table: &Table, diagnostics: &mut Vec<Diagnostic>) {
    let origins = &items.syntax.splits;
    let mut has_rival = vec![false; origins.len()];
    for state in &table.states {
        let taken = state.actions.iter().filter(|(_, action)| *action != Action::Error);
        for &(terminal, action) in taken {
            let Variant { kind, split: Some(split), .. } = items.variant(terminal) else {
                continue;
            };
            let differs = |other| ![action, Action::Error].contains(&state.action(other));
            if !has_rival[usize::from(split)] {
                has_rival[usize::from(split)] =
                    !state.splits_on(terminal).is_empty() || items.terminals_of(kind).any(differs);
            }
        }
    }
    let needed = origins.iter().zip(has_rival).filter(|(_, has_rival)| *has_rival);
    let mut seen: BTreeSet<&Location> = needed.flat_map(|(origins, _)| origins).collect();
    for &origin in origins.iter().flatten().filter(|origin| seen.insert(origin)) {
        let warning = Diagnostic::warning("unused-split", "this `split` has only one reading");
        let note =
            "wherever the parser can take what it marks, it can take that token in no other way";
        diagnostics.push(warning.at(origin).with_note(note).with_help("remove `split`"));
    }
}

/// Warns of each level and each `greedy` that is not among the `grounds` of any settlement.
pub fn warn_of_devices(
    grammar: &Grammar,
    items: &Items,
    grounds: &BTreeSet<Location>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let syntax = items.syntax;
    let mut seen = grounds.clone();
    for production in &syntax.productions {
        if let Some(level) = production.precedence.filter(|level| seen.insert(level.origin)) {
            let rule = &syntax.nonterminals[production.left.index()].name;
            let warning = Diagnostic::warning("unused-precedence", "this level settles nothing");
            let own = Symbol::Nonterminal { id: production.left };
            let mut ends = production.right.first().into_iter().chain(production.right.last());
            let note = if ends.any(|used| used.symbol == own) {
                "no other operator competes with it for an operand".to_owned()
            } else {
                format!("levels only compare alternatives that begin or end with `{rule}`")
            };
            let help = "move it out of the `precedence` block";
            diagnostics.push(warning.at(level.origin).with_note(note).with_help(help));
        }
        for used in production.right.iter().filter(|u| u.is_greedy && seen.insert(u.origin)) {
            let Symbol::Token { kind } = used.symbol else { continue };
            let token = grammar.tokens[items.kind(kind).index()].info.display_name();
            let warning = Diagnostic::warning("unused-greedy", "this `greedy` settles nothing");
            let note = format!("the rule can never end here with {token} next");
            diagnostics.push(warning.at(used.origin).with_note(note).with_help("remove `greedy`"));
        }
    }
}
