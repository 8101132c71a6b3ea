//! Parses one file by recursive descent.
//!
//! A mistake costs only the declaration that it is in, and a missing `;` not even that.

mod cursor;
mod declarations;
mod layout;
mod rules;
mod symbols;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::SourceId;

use self::cursor::Parser;
use super::ast::File;
use super::scan::scan;

/// Parses `text`, the contents of `source`. What has a mistake is reported and left out.
pub fn parse(text: &str, source: SourceId, diagnostics: &mut Vec<Diagnostic>) -> File {
    let lexemes = &scan(text, source, diagnostics);
    let mut parser = Parser {
        text,
        source,
        lexemes,
        at: 0,
        depth: 0,
        broken: Vec::new(),
        symbols: Vec::new(),
        diagnostics,
    };
    let declarations = parser.declarations(false);
    File { declarations, broken: parser.broken, symbols: parser.symbols }
}
