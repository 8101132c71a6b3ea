//! From token rules to the stored lexer: one minimal DFA that holds every mode.
//!
//! Every state but the dead one can reach an accept, and a mode's start states accept nothing, so
//! no match is empty.

mod check;
mod classes;
mod contextual;
mod dfa;
mod limits;
mod lower;
mod minimize;
mod nfa;
mod store;
mod subset;
#[cfg(test)]
mod tests;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::LexerTables;

use crate::model::Grammar;

/// Builds the lexer of `grammar`, or reports why there is none.
pub fn build(grammar: &Grammar, diagnostics: &mut Vec<Diagnostic>) -> Option<LexerTables> {
    if grammar.modes.is_empty() {
        return Some(LexerTables { is_utf8: !grammar.options.bytes, ..LexerTables::default() });
    }
    check::refuse_empty_matches(grammar, diagnostics)?;
    let built = lower::lower(grammar).and_then(|lexer| {
        let dfa = subset::determinize(&lexer, &grammar.options)?;
        Ok((lexer, minimize::minimize(&dfa)))
    });
    let (lexer, dfa) = match built {
        Ok(built) => built,
        Err(excess) => {
            diagnostics.push(check::too_large(grammar, excess));
            return None;
        }
    };
    check::warn_of_shadowed_rules(grammar, &lexer, &dfa, diagnostics);
    crate::check::overlapping_openers(grammar, diagnostics);
    Some(store::store(grammar, lexer, &dfa))
}
