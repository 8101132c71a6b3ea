//! The errors of the LR construction, conflicts aside.

mod endless;
mod stuck;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{Growth, PARSER_CELL_LIMIT, State, StateId};

use crate::model::syntax::Production;
use crate::model::{Grammar, Method, Name};
use crate::parser::lr::budget::{Budget, Limit, STATE_LIMIT, STEP_LIMIT};
use crate::parser::lr::items::Items;
use crate::parser::resolve::Table;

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
    if grammar.options.lenient || table.grounds.is_empty() && table.barring.is_empty() {
        return None;
    }
    let production = production(stuck::find(items, table)?)?;
    let rule = &grammar.rules[production.written_in.0.index()].name.text;
    let error = Diagnostic::error("cannot-finish", format!("no input can finish `{rule}` here"));
    let note = match production.not_before.is_empty() {
        true => "each token that could come next is taken by `greedy` or forbidden by `nonassoc`",
        false => "each token that could come next is barred by `not_before`, or taken otherwise",
    };
    Some(error.at(production.origin).with_note(note).with_help("let some other token follow it"))
}

pub fn growth(
    grammar: &Grammar,
    items: &Items,
    Growth { production, token }: Growth,
) -> Diagnostic {
    let production = &items.syntax.productions[production.index()];
    let name = &items.syntax.nonterminals[production.left.index()].name;
    let token = grammar.tokens[items.kind(token).index()].info.display_name();
    let message = format!("before {token}, the parser would match an empty `{name}` for ever");
    Diagnostic::error("endless-reduction", message)
        .at(production.origin)
        .with_help("a rule begins with this one and then itself: make it read a token first")
}

/// With no production to blame, the message points at the start rule.
pub fn size(
    grammar: &Grammar,
    blamed: Option<&Production>,
    limit: Limit,
    budget: &Budget,
) -> Diagnostic {
    let rule = blamed.map_or(grammar.starts[0], |production| production.written_in.0);
    let Name { text, origin } = &grammar.rules[rule.index()].name;
    let excess = match limit {
        Limit::States => format!("{} states", budget.states),
        Limit::Steps => format!("{STEP_LIMIT} steps to build"),
    };
    let message = format!("`{text}` takes the parser past its limit of {excess}");
    let mut error = Diagnostic::error("parser-too-large", message).at(*origin);
    if matches!(limit, Limit::States) && budget.states < STATE_LIMIT {
        error = error.with_note(format!(
            "states times symbols may be {PARSER_CELL_LIMIT}, and this grammar has {} symbols",
            budget.symbols
        ));
    }
    error.with_help(match (grammar.options.method, limit) {
        (Method::Canonical, _) => "IELR(1) accepts the same language with far fewer states",
        (_, Limit::States) => {
            "look for many alternatives that can all go on matching the same text"
        }
        (_, Limit::Steps) => "let one token stand for many keywords or operators that act alike",
    })
}
