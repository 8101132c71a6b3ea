//! Explains the conflicts that a grammar leaves open: one report for each cause, in the rules as
//! they are written.

mod causes;
mod message;
mod readings;
mod search;
mod shortest;

use std::collections::BTreeSet;

use muskox_runtime::diagnostic::{Diagnostic, Severity};
use muskox_runtime::source::Location;
use muskox_runtime::tables::Symbol;

pub use readings::{Example, Piece, Reading};

use crate::model::{ExpectedConflicts, Grammar};
use crate::parser::facts::Facts;
use crate::parser::lr::items::Items;
use crate::parser::resolve::Table;

/// One cause of conflicts.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The conflicts that it accounts for, as indexes into the parser's list.
    pub conflicts: Vec<usize>,
    /// Text that shows it, if the search found some within its steps.
    pub example: Option<Example>,
    /// The message, which includes the example.
    pub diagnostic: Diagnostic,
}

/// Whether to search for examples, which can take a second that is wasted if nobody reads them.
#[derive(Clone, Copy)]
pub(crate) enum Examples {
    Sought,
    Skipped,
}

/// Explains every cause, and reports those that the grammar does not say it expects.
pub(super) fn report(
    grammar: &Grammar,
    items: &Items,
    table: &Table,
    facts: Facts,
    examples: Examples,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Explanation> {
    let explanations =
        if table.conflicts.is_empty() { vec![] } else { explain(grammar, items, table, examples) };
    let policy = &grammar.options.conflicts;
    if !policy.expected().is_some_and(|counts| are_expected(counts, facts, diagnostics)) {
        diagnostics.extend(explanations.iter().map(|explanation| explanation.diagnostic.clone()));
    }
    // A device may look idle only because of a conflict. And yacc files give levels to tokens
    // wholesale, which yacc does not remark on.
    if !policy.has_token_precedence() && table.conflicts.is_empty() {
        warn_of_idle_devices(grammar, items, &table.grounds, diagnostics);
    }
    explanations
}

fn explain(
    grammar: &Grammar,
    items: &Items,
    table: &Table,
    examples: Examples,
) -> Vec<Explanation> {
    let severity = if grammar.options.conflicts.has_default_winner() {
        Severity::Warning
    } else {
        Severity::Error
    };
    let mut search = search::Search::new(items, table);
    let explain = |mut cause: causes::Cause| {
        let found = match examples {
            Examples::Sought => best_example(&mut search, &mut cause),
            Examples::Skipped => None,
        };
        let example =
            found.map(|found| readings::example(grammar, items, &search.shortest, &found));
        let mut diagnostic = message::write(grammar, items, &cause, example.as_ref());
        diagnostic.severity = severity;
        let conflicts: BTreeSet<usize> = cause.clashes.iter().map(|clash| clash.conflict).collect();
        Explanation { conflicts: conflicts.into_iter().collect(), example, diagnostic }
    };
    let mut explanations: Vec<_> = causes::find(items, table).into_iter().map(explain).collect();
    explanations.sort_by_key(|explanation| explanation.diagnostic.location);
    explanations
}

/// An ambiguity says more than a lack of lookahead, so a few of a cause's tokens are tried for one.
/// The clash of the example becomes the first.
fn best_example(search: &mut search::Search, cause: &mut causes::Cause) -> Option<search::Found> {
    const TOKENS_TRIED: usize = 3;
    let first = search.run(&cause.clashes[0]);
    let mut tried = vec![cause.clashes[0].token];
    for index in 1..cause.clashes.len() {
        if first.as_ref().is_some_and(|found| found.is_ambiguous) || tried.len() == TOKENS_TRIED {
            break;
        } else if !tried.contains(&cause.clashes[index].token) {
            tried.push(cause.clashes[index].token);
            if let Some(found) = search.run(&cause.clashes[index]).filter(|it| it.is_ambiguous) {
                cause.clashes.swap(0, index);
                return Some(found);
            }
        }
    }
    first
}

/// Whether `%expect` and `%expect-rr` account for the conflicts. A wrong count is an error.
fn are_expected(
    counts: &ExpectedConflicts,
    facts: Facts,
    diagnostics: &mut Vec<Diagnostic>,
) -> bool {
    let Some((_, either)) = counts.shift_reduce.or(counts.reduce_reduce) else {
        return false;
    };
    let before = diagnostics.len();
    for (kind, expected, found) in [
        ("shift/reduce", counts.shift_reduce, facts.shift_reduce),
        ("reduce/reduce", counts.reduce_reduce, facts.reduce_reduce),
    ] {
        // Declaring one kind says that there are none of the other.
        let (expected, origin) = expected.unwrap_or((0, either));
        if found != expected {
            let message = format!("{kind} conflicts: {found} found, {expected} expected");
            diagnostics.push(Diagnostic::error("unexpected-conflicts", message).at(origin));
        }
    }
    diagnostics.len() == before
}

/// Warns of each level and each `greedy` that is not among the `grounds` of any settlement.
fn warn_of_idle_devices(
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
