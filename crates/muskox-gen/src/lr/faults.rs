//! The errors of the LR construction, conflicts aside.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{Growth, State, StateId};

use super::automaton::TooManyStates;
use super::endless;
use super::items::{ItemId, Items};
use super::stuck;
use super::table::Table;
use crate::grammar::{Grammar, Method};
use crate::syntax::Syntax;

/// What is wrong with a settled table, given also as `states` with their default reductions.
pub fn of_table(
    grammar: &Grammar,
    items: &Items,
    table: &Table,
    states: &[State],
) -> Option<Diagnostic> {
    let production =
        |state: StateId| table.kernels[state.index()].iter().find_map(|&i| items.production(i));
    if let Some(state) = endless::after_the_end(items.syntax, states) {
        let message = "the parser would take the end of input as a token for ever";
        let origin = production(state).map(|production| production.origin);
        return Some(
            Diagnostic::error("endless-reduction", message).at(origin.unwrap_or_default()),
        );
    }
    // Precedence can prune even the acceptance, if a yacc file gives the end of input a level.
    for (start, &rule) in states.iter().zip(&items.syntax.starts) {
        if start.goto(rule).is_some_and(|after| !states[after.index()].accepts()) {
            let own = items.syntax.productions.iter().find(|it| it.left == rule)?;
            let name = &grammar.rules[own.written_in.0.index()].name;
            let message = format!("no input can finish `{}`", name.text);
            let help = "give the end of input no precedence";
            return Some(
                Diagnostic::error("cannot-finish", message).at(name.origin).with_help(help),
            );
        }
    }
    // yacc accepts such grammars, and without settled conflicts there are none.
    if grammar.options.yacc.is_some() || table.grounds.is_empty() {
        return None;
    }
    let production = production(stuck::find(items, table)?)?;
    let rule = &grammar.rules[production.written_in.0.index()].name.text;
    let error = Diagnostic::error("cannot-finish", format!("no input can finish `{rule}` here"));
    let note = "each token that could come next is taken by `greedy` or forbidden by `nonassoc`";
    Some(error.at(production.origin).with_note(note).with_help("let some other token follow it"))
}

pub fn growth(
    grammar: &Grammar,
    syntax: &Syntax,
    Growth { production, token }: Growth,
) -> Diagnostic {
    let production = &syntax.productions[production.index()];
    let name = &syntax.nonterminals[production.left.index()].name;
    let token = grammar.tokens[token.index()].info.display_name();
    let message = format!("before {token}, the parser would match an empty `{name}` for ever");
    Diagnostic::error("endless-reduction", message)
        .at(production.origin)
        .with_help("a rule begins with this one and then itself: make it read a token first")
}

pub fn cycle(items: &Items, item: ItemId) -> Diagnostic {
    let name = items.left(item).map_or("", |id| &items.syntax.nonterminals[id.index()].name);
    let origin = items.next_use(item).map(|used| used.origin).unwrap_or_default();
    Diagnostic::error("cyclic-rule", format!("`{name}` can derive itself without reading a token"))
        .at(origin)
        .with_label(origin, format!("this can be the whole `{name}`"))
        .with_help("make something beside it match at least one token")
}

pub fn size(
    grammar: &Grammar,
    items: &Items,
    overflow: &TooManyStates,
    limit: usize,
) -> Diagnostic {
    let message = format!("the parser needs more than {limit} states, the limit for this grammar");
    let mut error = Diagnostic::error("too-many-states", message);
    if let Some(production) = overflow.kernel.iter().find_map(|&item| items.get(item).production) {
        let (rule, _) = items.syntax.productions[production.index()].written_in;
        let name = &grammar.rules[rule.index()].name;
        error = error
            .at(name.origin)
            .with_label(name.origin, format!("many are inside `{}`", name.text));
    }
    error.with_help(match grammar.options.method {
        Method::Canonical => "IELR(1) accepts the same language with far fewer states",
        _ => "look for many alternatives that can all go on matching the same text",
    })
}
