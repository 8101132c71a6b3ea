//! Reads the `.mox` notation.
//!
//! Each file is scanned and parsed to an [`ast::File`] on its own. Imports then splice the files
//! together, and resolution turns their names into the ids of a [`Grammar`]. Every stage goes on
//! after a mistake, so that one run reports them all.

mod additions;
pub mod ast;
mod imports;
mod literal;
mod overrides;
mod parse;
mod resolve;
mod scan;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Provider, SourceId, Sources};

use crate::model::Grammar;
pub use literal::quote;
pub use parse::parse;

/// Reads the grammar in `source`, and adds the files that it imports to `sources`.
pub(crate) fn read(
    source: SourceId,
    sources: &mut Sources<'_>,
    provider: &dyn Provider,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Grammar> {
    let mut found = Vec::new();
    let file = imports::gather(source, sources, provider, &mut found);
    let grammar = file.and_then(|file| resolve::resolve(&file, source, &mut found));
    found.sort_by_key(|diagnostic| diagnostic.location);
    found.dedup();
    diagnostics.append(&mut found);
    grammar
}
