//! Finds a literal that a rule expects where the lexer is in a mode that lacks it.
//!
//! An undeclared literal goes into the first mode, which is easy to forget inside a string's rule.

use std::collections::BTreeSet;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{Action, Command, State, TokenKind};

use crate::model::{Grammar, Rule, TermKind, TokenRule};

/// Warns of each undeclared literal that can follow a token of a mode which does not have it.
/// `states` list every lookahead, with no default reductions.
pub fn stranded_literals(
    grammar: &Grammar,
    states: &[State],
    kind_of: impl Fn(TokenKind) -> TokenKind,
    diagnostics: &mut Vec<Diagnostic>,
) {
    // A hook can enter any mode, and a lex file has no undeclared literals.
    if grammar.modes.len() < 2 || !grammar.hooks.is_empty() || grammar.options.lenient {
        return;
    }
    let mut undeclared = BTreeSet::new();
    for term in grammar.rules.iter().flat_map(Rule::terms) {
        if let TermKind::Token(kind) = term.kind
            && grammar.tokens[kind.index()].origin == term.origin
        {
            undeclared.insert(kind);
        }
    }
    let (mut lexed, mut modes_after) = (BTreeSet::new(), vec![Vec::new(); grammar.tokens.len()]);
    for (index, mode) in grammar.modes.iter().enumerate() {
        let can_move = |rule: &TokenRule| rule.pattern.is_some() && !rule.commands.is_empty();
        let is_unseen = |rule: &&TokenRule| {
            grammar.tokens[rule.kind.index()].info.is_trivia
                || rule.commands.contains(&Command::More)
        };
        let moves_unseen = grammar.rules_in(mode).filter(is_unseen).any(can_move);
        for rule in grammar.rules_in(mode) {
            lexed.insert((index, rule.kind));
            let stays = !moves_unseen && rule.commands.is_empty();
            modes_after[rule.kind.index()].push(stays.then_some(index));
        }
    }
    let mut seen = BTreeSet::new();
    for &(terminal, action) in states.iter().flat_map(|state| &state.actions) {
        let kind = kind_of(terminal);
        let (Action::Shift { state }, modes) = (action, &modes_after[kind.index()]) else {
            continue;
        };
        let Some(&Some(mode)) = modes.first() else { continue };
        if !seen.insert(state) || modes.iter().any(|&other| other != Some(mode)) {
            continue;
        }
        for next in states[state.index()].actions.iter().map(|it| kind_of(it.0)) {
            if !lexed.contains(&(mode, next)) && undeclared.remove(&next) {
                diagnostics.push(warning(grammar, kind, mode, next));
            }
        }
    }
}

fn warning(grammar: &Grammar, before: TokenKind, mode: usize, literal: TokenKind) -> Diagnostic {
    let before = &grammar.tokens[before.index()];
    let literal = &grammar.tokens[literal.index()];
    let mode = &grammar.modes[mode].name.text;
    let name = &literal.info.name;
    Diagnostic::warning("literal-not-in-mode", format!("the mode `{mode}` cannot lex `{name}`"))
        .at(literal.origin)
        .with_label(before.origin, "it can follow this token, which stays in that mode")
        .with_note("a literal that is not declared belongs to the mode `default`")
        .with_help(format!("write `token {name};` in that mode"))
}
