//! Explains the conflicts that a grammar leaves open: one report for each cause, in the rules as
//! they are written.

mod advice;
mod causes;
mod idle;
mod message;
mod readings;
mod search;
mod shortest;
mod uses;

use std::collections::BTreeSet;

use muskox_runtime::diagnostic::{Diagnostic, Severity};

pub(crate) use advice::{GrammarText, Replacement};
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

/// Whether to search for examples and advice, which can take a second that is wasted if nobody reads
/// them.
#[derive(Clone, Copy)]
pub(crate) enum Examples<'a> {
    /// With the grammar's text, edits are tried too.
    Sought(Option<&'a dyn GrammarText>),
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
        idle::warn_of_devices(grammar, items, &table.grounds, diagnostics);
    }
    if table.conflicts.is_empty() {
        idle::warn_of_splits(items, table, diagnostics);
    }
    if policy.has_default_winner() || table.conflicts.is_empty() {
        idle::warn_of_alternatives(grammar, items, table, diagnostics);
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
    let shortest = shortest::Shortest::new(items);
    let mut search = search::Search::new(items, table, &shortest);
    let allowance = advice::Allowance::new();
    // Where a conflict has a winner anyway, no edit is needed to make the grammar work.
    let mut adviser = match examples {
        Examples::Sought(Some(text)) if severity == Severity::Error => {
            Some(advice::Adviser::new(grammar, items, table, &shortest, text, &allowance))
        }
        _ => None,
    };
    let describe = |mut cause: causes::Cause| {
        let found = match examples {
            Examples::Sought(_) => best_example(&mut search, &mut cause),
            Examples::Skipped => None,
        };
        let example = found.map(|found| readings::example(grammar, items, &shortest, &found));
        let message = message::write(grammar, items, table, &cause, example.as_ref());
        (cause, example, message)
    };
    let mut described: Vec<_> = causes::find(items, table).into_iter().map(describe).collect();
    // The first that the user reads gets the first trials.
    described.sort_by_key(|(.., message)| message.diagnostic.location);
    let mut explanations = Vec::new();
    for (cause, example, message) in described {
        let is_ambiguous = example.as_ref().is_some_and(|it| it.is_ambiguous);
        let mut diagnostic = match &mut adviser {
            Some(adviser) => adviser.advise(&cause, is_ambiguous, message),
            None => message.diagnostic,
        };
        diagnostic.severity = severity;
        let conflicts: BTreeSet<usize> = cause.clashes.iter().map(|clash| clash.conflict).collect();
        let conflicts = conflicts.into_iter().collect();
        explanations.push(Explanation { conflicts, example, diagnostic });
    }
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
    let is_strict = !counts.is_reduce_count_advisory;
    let mut are_right = true;
    for (kind, expected, found, is_binding) in [
        (
            "shift/reduce",
            counts.shift_reduce,
            facts.shift_reduce,
            is_strict || counts.shift_reduce.is_some(),
        ),
        ("reduce/reduce", counts.reduce_reduce, facts.reduce_reduce, is_strict),
    ] {
        // Declaring one kind says that there are none of the other.
        let (expected, origin) = expected.unwrap_or((0, either));
        are_right &= found == expected;
        if found != expected && is_binding {
            let message = format!("{kind} conflicts: {found} found, {expected} expected");
            diagnostics.push(Diagnostic::error("unexpected-conflicts", message).at(origin));
        }
    }
    are_right
}
