//! Applies marks and restrictions, by cloning the nonterminals that they change.
//!
//! `clones` derives a nonterminal for each way in which one is used, `merge` finds those that came
//! out alike, and `assemble` numbers what is left. So a restriction costs nothing where it changes
//! nothing, and equal restrictions share their clones wherever they are written. A clone builds the
//! same nodes as its original, and the tree's types stay as they are.

mod assemble;
mod clones;
#[cfg(test)]
mod derivations;
mod effects;
mod exposure;
mod guards;
mod merge;
mod template;
#[cfg(test)]
mod tests;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::Field;

use self::clones::Excess;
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
    let (syntax, fields) = run(grammar, &desugared, diagnostics).unwrap_or_else(|excess| {
        diagnostics.push(excess.error(grammar, &desugared.syntax));
        None
    })?;
    Some((syntax, Schema { fields, ..desugared.schema }))
}

fn run(
    grammar: &Grammar,
    desugared: &Desugared,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Option<(Syntax, Vec<Field>)>, Excess> {
    let templates = Templates::new(desugared);
    let mut clones = clones::derive(&templates)?;
    guards::judge(&templates, &mut clones.effects);
    let mut errors = clones.effects.empty_restrictions(&templates);
    let mut starts = Vec::new();
    for &start in &desugared.syntax.starts {
        match clones.unrestricted(start) {
            Some(clone) => starts.push(clone),
            None if errors.is_empty() => {
                errors.push(effects::empty_start(&desugared.syntax, start))
            }
            None => {}
        }
    }
    // What lies behind an empty restriction is never reached, so it would seem to bar nothing.
    if !errors.is_empty() {
        diagnostics.append(&mut errors);
        return Ok(None);
    }
    diagnostics.extend(clones.effects.unused_arguments(grammar, &templates));
    let classes = merge::classes(&templates, &clones.list)?;
    assemble::assemble(grammar, &templates, &clones.list, &classes, &starts).map(Some)
}
