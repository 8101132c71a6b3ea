//! Reads lex files: those of POSIX lex, flex and GPLEX.
//!
//! A file becomes a [`LexFile`], which keeps the code, the named patterns and the comments that the
//! grammar model has no place for, and that lowers to a [`Grammar`](crate::model::Grammar).

mod action;
mod class;
mod definitions;
mod file;
mod lower;
mod options;
mod pattern;
pub(crate) mod plan;
mod reader;
mod regex;
mod rules;

use std::collections::BTreeMap;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{SourceId, Span};

use self::file::Options;
use self::reader::Reader;
use crate::read::code::Malformed;
use crate::read::dialect::Dialect;

pub(crate) use class::{PREDICATES, known_set};
pub use file::LexFile;
pub(crate) use file::{Condition, Pattern};
pub(crate) use lower::{does_nothing, is_steered, lower, lower_for_actions};
pub use lower::{lower_numbered, rule_of_kind};
pub(crate) use regex::{Regex, range};

/// Reads a lex file. There is no result if an error was reported.
pub(crate) fn read(
    text: &[u8],
    source: SourceId,
    dialect: Dialect,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<LexFile> {
    let reported = diagnostics.len();
    let mut options = Options::of(dialect);
    loop {
        match read_with(options.clone(), text, source, dialect, diagnostics) {
            Ok(file) => return Some(file),
            // GPLEX's `/unicode` may be on its command line, and then only such an escape shows it.
            Err(fault)
                if fault.needs_unicode
                    && !options.is_unicode
                    && dialect == Dialect::GardensPoint =>
            {
                options.is_unicode = true;
                diagnostics.truncate(reported);
            }
            Err(fault) => {
                diagnostics.push(fault.into_diagnostic(source));
                return None;
            }
        }
    }
}

fn read_with(
    options: Options,
    text: &[u8],
    source: SourceId,
    dialect: Dialect,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<LexFile, Malformed> {
    let initial =
        Condition { name: "INITIAL".to_owned(), is_exclusive: false, origin: Span::default() };
    let file = LexFile {
        source,
        dialect,
        options,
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
    reader.definitions()?;
    reader.rules()?;
    Ok(reader.file)
}
