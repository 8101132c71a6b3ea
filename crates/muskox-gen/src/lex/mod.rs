//! Reads lex files: those of POSIX lex, flex and GPLEX.
//!
//! A file becomes a [`LexFile`], which keeps the code, the named patterns and the comments that the
//! grammar model has no place for, and that lowers to a [`Grammar`](crate::grammar::Grammar).

mod class;
mod definitions;
mod lower;
mod options;
mod pattern;
pub(crate) mod plain;
mod regex;
mod rules;

use std::collections::BTreeMap;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{SourceId, Span};
use muskox_runtime::tables::ModeId;

use crate::dialect::Dialect;

pub(crate) use class::{PREDICATES, known_set};
pub(crate) use lower::{Target, branches, does_nothing, is_steered, lower, lower_for_actions};
pub use lower::{lower_numbered, rule_of_kind};
pub(crate) use regex::{Regex, range};

/// A lex file with its names resolved. Spans of code leave out the `%{ %}` around it.
#[derive(Clone, Debug)]
pub struct LexFile {
    /// The text that the spans lie in.
    pub(crate) source: SourceId,
    /// How it was read.
    pub(crate) dialect: Dialect,
    pub(crate) options: options::Options,
    /// Indexed by `ModeId`, starting with `INITIAL`.
    pub(crate) conditions: Vec<Condition>,
    /// Each name, and the text that it stands for.
    pub(crate) definitions: BTreeMap<String, Span>,
    /// As written, `<<EOF>>` rules included.
    pub(crate) rules: Vec<Rule>,
    /// The prologue and the epilogue.
    pub(crate) code: Vec<Span>,
    /// The code before the first rule, which runs whenever a token is asked for.
    pub(crate) entry_code: Vec<Span>,
    /// The code between rules, to which flex gives no meaning.
    pub(crate) stray_code: Vec<Span>,
    /// The comments outside code, with their delimiters.
    pub(crate) comments: Vec<Span>,
}

/// A start condition.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub name: String,
    pub is_exclusive: bool,
    pub origin: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// Its number among the rules with a pattern, from 1, as flex counts.
    pub number: usize,
    /// Every condition in which it is active, in order.
    pub conditions: Vec<ModeId>,
    /// `None` for `<<EOF>>`.
    pub pattern: Option<Pattern>,
    /// Its own action or, after `|`, that of the next rule.
    pub action: Span,
    /// The pattern's text.
    pub origin: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub at_line_start: bool,
    pub body: Regex,
    /// What follows `/`, or the line break that `$` stands for.
    pub context: Option<Regex>,
}

impl LexFile {
    pub(crate) fn condition(&self, name: &[u8]) -> Option<ModeId> {
        let name = if name == b"0" { b"INITIAL" } else { name };
        self.conditions.iter().position(|known| known.name.as_bytes() == name).map(ModeId::new)
    }
}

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
        options: options::Options::of(dialect),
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

struct Reader<'r> {
    text: &'r [u8],
    at: usize,
    file: LexFile,
    diagnostics: &'r mut Vec<Diagnostic>,
}
