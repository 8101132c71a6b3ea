//! The checks that every reader shares: mistakes in names, parts that nothing uses, rules that are
//! too large, tokens that take each other's text, and how many messages are enough.

mod cap;
mod delimiters;
mod names;
mod rivals;
mod size;
mod stranded;
mod swallowed;
mod symbols;
mod takeable;
mod unused;

pub(crate) use cap::{ERROR_LIMIT, cap_messages, is_past_error_limit};
pub(crate) use delimiters::overlapping_openers;
pub use names::{closest, duplicate, undefined};
pub(crate) use size::oversized_rule;
pub(crate) use stranded::stranded_literals;
pub(crate) use symbols::symbols;
pub(crate) use unused::{unused_modes, unused_tokens};

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::Tables;

use crate::model::Grammar;

/// Warns of tokens that the parser's context could tell apart, or is asked to and cannot.
pub(crate) fn tokens_in_context(
    grammar: &Grammar,
    tables: &Tables,
    diagnostics: &mut Vec<Diagnostic>,
) {
    if tables.parser.starts.is_empty() {
        return;
    }
    let takeable = takeable::Takeable::new(tables);
    rivals::undecided_tokens(grammar, tables, &takeable, diagnostics);
    swallowed::swallowed_signs(grammar, tables, &takeable, diagnostics);
}
