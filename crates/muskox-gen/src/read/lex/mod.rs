//! Reads lex files: those of POSIX lex, flex and GPLEX.
//!
//! A file becomes a [`LexFile`], which keeps the code, the named patterns and the comments that the
//! grammar model has no place for, and that lowers to a [`Grammar`](crate::model::Grammar).

mod class;
mod definitions;
mod file;
mod lower;
mod options;
mod pattern;
pub(crate) mod plain;
mod reader;
mod regex;
mod rules;

use std::collections::BTreeMap;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{SourceId, Span};

use self::file::{Condition, Options};
use self::reader::Reader;
use crate::read::dialect::Dialect;

pub(crate) use class::{PREDICATES, known_set};
pub use file::LexFile;
pub(crate) use file::Pattern;
pub(crate) use lower::{Target, branches, does_nothing, is_steered, lower, lower_for_actions};
pub use lower::{lower_numbered, rule_of_kind};
pub(crate) use regex::{Regex, range};

/// Reads a lex file. There is no result if an error was reported.
pub(crate) fn read(
    text: &[u8],
    source: SourceId,
    dialect: Dialect,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<LexFile> {
    let initial =
        Condition { name: "INITIAL".to_owned(), is_exclusive: false, origin: Span::default() };
    let file = LexFile {
        source,
        dialect,
        options: Options::of(dialect),
        conditions: vec![initial],
        definitions: BTreeMap::new(),
        rules: Vec::new(),
        code: Vec::new(),
        entry_code: Vec::new(),
        stray_code: Vec::new(),
        comments: Vec::new(),
    };
    let mut reader =
        Reader { text, at: muskox_runtime::source::mark_length(text), file, diagnostics };
    match reader.definitions().and_then(|()| reader.rules()) {
        Ok(()) => Some(reader.file),
        Err(fault) => {
            diagnostics.push(fault.into_diagnostic(source));
            None
        }
    }
}
