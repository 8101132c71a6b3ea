//! Turns rules as written into plain productions, and works out the tree's schema.
//!
//! An empty or extra nonterminal makes the parser decide early, which invents conflicts. So
//! options, groups and helpers are expanded in place, and only lists, recursive helpers, hooks and
//! the parts of a very large expansion get a nonterminal, which all their equal uses share.

#[cfg(test)]
mod derivations;
mod draft;
mod expand;
mod fields;
mod rows;
mod rules;
mod sequence;
#[cfg(test)]
mod tests;
mod types;
mod useful;

use std::collections::BTreeSet;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;

use crate::grammar::Grammar;
use crate::schema::Schema;
use crate::syntax::Syntax;

/// The productions and the schema of `grammar`, or `None` after an error.
pub fn desugar(grammar: &Grammar, diagnostics: &mut Vec<Diagnostic>) -> Option<(Syntax, Schema)> {
    let mut report = Report::default();
    let result = run(grammar, &mut report);
    diagnostics.append(&mut report.diagnostics);
    result.ok()
}

fn run(grammar: &Grammar, report: &mut Report) -> Outcome<(Syntax, Schema)> {
    let draft = rules::draft(grammar, report)?;
    let live = useful::live_productions(grammar, &draft, report)?;
    let (syntax, numbering) = draft.number(grammar, &live);
    let fields = fields::find(&draft, &numbering, report)?;
    let schema = types::schema(grammar, &draft, &numbering, fields, report)?;
    useful::warn_of_unused_rules(grammar, &syntax, &schema, report);
    Ok((syntax, schema))
}

/// An error has been reported.
#[derive(Clone, Copy, Debug)]
struct Failed;

type Outcome<T> = Result<T, Failed>;

/// Diagnostics, one for each fault, however many times the text that holds it is expanded.
#[derive(Default)]
struct Report {
    diagnostics: Vec<Diagnostic>,
    /// The place and the code of each.
    seen: BTreeSet<(Option<Location>, String)>,
}

impl Report {
    fn add(&mut self, new: Diagnostic) -> Failed {
        if self.seen.insert((new.location, new.code.to_string())) {
            self.diagnostics.push(new);
        }
        Failed
    }

    fn unless_errors<T>(&self, value: T) -> Outcome<T> {
        if self.diagnostics.iter().any(Diagnostic::is_error) { Err(Failed) } else { Ok(value) }
    }
}
