//! Applies marks and restrictions, by cloning the nonterminals that they change.
//!
//! `clones` derives a nonterminal for each way in which one is used, `merge` finds those that came
//! out alike, and `assemble` numbers what is left. So a restriction costs nothing where it changes
//! nothing, and equal restrictions share their clones wherever they are written. A clone builds the
//! same nodes as its original, and the tree's types stay as they are.

mod assemble;
mod clones;
mod effects;
mod exposure;
mod merge;
mod template;

use muskox_runtime::diagnostic::Diagnostic;

use self::template::Templates;
use super::desugar::Desugared;
use crate::model::Grammar;
use crate::model::markers::Role;
use crate::model::schema::Schema;
use crate::model::syntax::Syntax;

/// The productions with no marker left, and the schema with its fields in them. `None` after an
/// error.
pub fn restrict(
    grammar: &Grammar,
    desugared: Desugared,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<(Syntax, Schema)> {
    if !desugared.roles.iter().any(|role| matches!(role, Role::Marker(_))) {
        return Some((desugared.syntax, desugared.schema));
    }
    let templates = Templates::new(&desugared);
    let too_large = |excess: clones::Excess| excess.error(grammar, &desugared.syntax);
    let clones = clones::derive(&templates).map_err(|it| diagnostics.push(too_large(it))).ok()?;
    let faults = clones.effects.faults(grammar, &templates);
    let has_errors = faults.iter().any(Diagnostic::is_error);
    diagnostics.extend(faults);
    if has_errors {
        return None;
    }
    let starts = clones.starts(&desugared.syntax).map_err(|error| diagnostics.push(*error)).ok()?;
    let classes = merge::classes(&templates, &clones.list);
    let assembled = assemble::assemble(grammar, &templates, &clones.list, &classes, &starts);
    let (syntax, fields) = assembled.map_err(|it| diagnostics.push(too_large(it))).ok()?;
    Some((syntax, Schema { fields, ..desugared.schema }))
}
