//! Refuses a rule whose smallest tree is more than recovery or an example could make up.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{DERIVATION_LIMIT, ParserTables};

use crate::model::Grammar;
use crate::model::syntax::Syntax;

/// Blames the smallest of the rules that are too large. `rules` are those of `syntax`, as stored.
pub(crate) fn oversized_rule(
    grammar: &Grammar,
    syntax: &Syntax,
    rules: &ParserTables,
) -> Option<Diagnostic> {
    let sizes = rules.derivation_sizes().enumerate();
    let (index, _) = sizes.filter(|it| it.1 > Some(DERIVATION_LIMIT)).min_by_key(|it| it.1)?;
    let production = syntax.productions.iter().find(|it| it.left.index() == index)?;
    let name = &grammar.rules[production.written_in.0.index()].name;
    let message = format!("`{}` can need more than {DERIVATION_LIMIT} tokens and nodes", name.text);
    let help = "use a repetition, and check the count afterwards";
    Some(Diagnostic::error("rule-too-large", message).at(name.origin).with_help(help))
}
