//! A grammar's file, its notation, and what the caller adds to it.

use std::path::Path;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Provider, Text};

use super::dialect::Dialect;
use crate::model::Method;
use crate::saved;

/// A grammar's text, and the name that gives its notation and the folder of its imports.
#[derive(Clone, Debug)]
pub struct GrammarFile {
    /// Its path.
    pub name: String,
    /// Its contents.
    pub text: Text<'static>,
}

impl GrammarFile {
    /// A file in memory.
    pub fn new(name: impl Into<String>, text: impl Into<Text<'static>>) -> Self {
        GrammarFile { name: name.into(), text: text.into() }
    }

    /// Reads the file at `path`.
    pub fn open(path: &Path, provider: &dyn Provider) -> Result<Self, Box<Diagnostic>> {
        let name = path.to_string_lossy();
        let text = provider.read(path).map_err(|error| saved::unreadable(&name, &error))?;
        Ok(GrammarFile::new(name, text))
    }

    /// The same file as the readers take it.
    pub(super) fn decoded(self) -> Result<Self, Box<Diagnostic>> {
        let text =
            saved::grammar(self.text).map_err(|error| saved::unreadable(&self.name, &error))?;
        Ok(GrammarFile { text, ..self })
    }
}

/// The notations that a grammar can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Our own.
    Mox,
    /// A lexer for lex, flex or GPLEX.
    Lex,
    /// A parser for yacc, bison or GPPG.
    Yacc,
}

impl Notation {
    /// The notation that a file's extension stands for. Any other than lex's or yacc's is `.mox`.
    pub fn of(path: impl AsRef<Path>) -> Notation {
        let extension = path.as_ref().extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str().unwrap_or_default() {
            "l" | "ll" | "lex" | "flex" | "lpp" | "lxx" | "l++" => Notation::Lex,
            "y" | "yy" | "yacc" | "bison" | "ypp" | "yxx" | "y++" => Notation::Yacc,
            _ => Notation::Mox,
        }
    }
}

/// What a grammar's own text does not say.
#[derive(Clone, Default)]
pub struct Options<'p> {
    /// The lex file that goes with a yacc file.
    pub lexer: Option<GrammarFile>,
    /// The dialect of lex and yacc files, in place of the one that their directives name.
    pub dialect: Option<Dialect>,
    /// The construction of the automaton, in place of the grammar's.
    pub method: Option<Method>,
    /// Where imports come from, in place of the disk.
    pub provider: Option<&'p dyn Provider>,
}
