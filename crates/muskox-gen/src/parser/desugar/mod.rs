//! Turns rules as written into plain productions, and works out the tree's schema.
//!
//! An empty or extra nonterminal makes the parser decide early, which invents conflicts. So
//! options, groups and helpers are expanded in place, and only lists, recursive or `#[shared]`
//! helpers, hooks and the parts of a very large expansion get a nonterminal, which all their equal
//! uses share.

#[cfg(test)]
mod derivations;
mod draft;
mod exclusions;
mod expand;
mod fields;
mod markers;
mod report;
mod rows;
mod rules;
mod sequence;
#[cfg(test)]
mod tests;
mod types;
mod useful;

use muskox_runtime::diagnostic::Diagnostic;

pub use self::expand::{COUNT_LIMIT, RULE_LIMIT};
use self::report::{Outcome, Report};
use crate::model::Grammar;
use crate::model::markers::Role;
use crate::model::schema::Schema;
use crate::model::syntax::Syntax;

/// Plain productions, in which markers still stand for the marks and restrictions.
pub struct Desugared {
    pub syntax: Syntax,
    pub schema: Schema,
    /// Indexed by `NonterminalId`.
    pub roles: Vec<Role>,
}

/// The productions and the schema of `grammar`, or `None` after an error.
pub fn desugar(grammar: &Grammar, diagnostics: &mut Vec<Diagnostic>) -> Option<Desugared> {
    let mut report = Report::default();
    let result = run(grammar, &mut report);
    diagnostics.append(&mut report.diagnostics);
    result.ok()
}

fn run(grammar: &Grammar, report: &mut Report) -> Outcome<Desugared> {
    let draft = rules::draft(grammar, report)?;
    let live = useful::live_productions(grammar, &draft, report)?;
    let (syntax, numbering) = draft.number(grammar, &live);
    let fields = fields::find(&draft, &numbering, report)?;
    let schema = types::schema(grammar, &draft, &numbering, fields, report)?;
    useful::warn_of_unused_rules(grammar, &syntax, &schema, report);
    let roles = draft.roles.into_iter().zip(numbering.nonterminals);
    let roles = roles.filter_map(|(role, id)| id.map(|_| role)).collect();
    Ok(Desugared { syntax, schema, roles })
}
