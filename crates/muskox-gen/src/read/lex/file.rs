//! A lex file as it was written, with the code and the comments that the model has no place for.

use std::collections::BTreeMap;

use muskox_runtime::source::{Location, SourceId, Span};
use muskox_runtime::tables::ModeId;
use regex_syntax::hir::ClassUnicode;

use super::regex::{self, Regex};
use crate::read::dialect::Dialect;

/// A lex file with its names resolved. Spans of code leave out the `%{ %}` around it.
#[derive(Clone, Debug)]
pub struct LexFile {
    /// The text that the spans lie in.
    pub(crate) source: SourceId,
    /// How it was read.
    pub(crate) dialect: Dialect,
    pub(crate) options: Options,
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

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub is_unicode: bool,
    pub is_caseless: bool,
    /// `nodefault`: unmatched text is an error.
    pub jams: bool,
    /// `{2}` repeats all that goes before it, as in POSIX.
    pub repeats_bind_loosely: bool,
    /// A name expands with no brackets around it, as in AT&T lex.
    pub names_are_bare: bool,
    /// The Rust type of `yyextra`.
    pub extra_type: Option<Span>,
    /// The Rust type that actions return.
    pub token_type: Option<Span>,
}

impl Options {
    /// Actions in Rust work on `str`, and print nothing unasked.
    pub fn of(dialect: Dialect) -> Self {
        let is_rust = dialect == Dialect::Rust;
        Options { is_unicode: is_rust, jams: is_rust, ..Options::default() }
    }

    /// Every character that the input may hold.
    pub fn alphabet(&self) -> ClassUnicode {
        regex::range('\0', if self.is_unicode { char::MAX } else { '\u{FF}' })
    }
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
    /// Each definition's name, and where the text that it stands for is written.
    pub fn named_patterns(&self) -> impl Iterator<Item = (&str, Location)> {
        self.definitions.iter().map(|(name, &span)| (&**name, Location::new(self.source, span)))
    }

    pub(crate) fn condition(&self, name: &[u8]) -> Option<ModeId> {
        let name = if name == b"0" { b"INITIAL" } else { name };
        self.conditions.iter().position(|known| known.name.as_bytes() == name).map(ModeId::new)
    }
}
