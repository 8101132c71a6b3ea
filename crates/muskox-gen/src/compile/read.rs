//! The first stage: chooses a file's reader by its name, and lowers the file to the model.

use std::path::Path;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Files, Location, Provider, SourceId, Text};

use super::Compilation;
use crate::dialect::Dialect;
use crate::grammar::{Grammar, Method};
use crate::{lex, mox, saved, yacc};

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
    fn decoded(self) -> Result<Self, Box<Diagnostic>> {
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

/// Reads `file` as far as the model. [`Compilation::build`] does the rest.
pub fn read(file: GrammarFile, options: Options<'_>) -> Compilation {
    let mut compilation = Compilation::default();
    compilation.grammar = compilation.lower(file, &options);
    if let Some((grammar, method)) = compilation.grammar.as_mut().zip(options.method) {
        grammar.options.method = method;
    }
    compilation
}

impl Compilation {
    fn lower(&mut self, file: GrammarFile, options: &Options<'_>) -> Option<Grammar> {
        let mut decode =
            |file: GrammarFile| file.decoded().map_err(|error| self.diagnostics.push(*error));
        let file = decode(file).ok()?;
        let lexer = options.lexer.clone().map(decode).transpose().ok()?;
        let notation = Notation::of(&file.name);
        let mut texts = std::iter::once(&file).chain(&lexer).map(|it| it.text.as_bytes());
        let dialect =
            options.dialect.or_else(|| texts.find_map(Dialect::named_in)).unwrap_or(Dialect::Gnu);
        if lexer.is_some() && notation != Notation::Yacc {
            let message = format!("`{}` is no yacc file, so it takes no lexer", file.name);
            self.diagnostics.push(Diagnostic::error("wrong-notation", message));
            return None;
        }
        match notation {
            Notation::Mox => self.lower_mox(file, options.provider.unwrap_or(&Files::new())),
            Notation::Lex => self.lower_lex(&file, dialect),
            Notation::Yacc => {
                let grammar = self.lower_yacc(&file, dialect)?;
                lexer.map_or(Some(grammar), |lexer| self.lower_lex(&lexer, dialect))
            }
        }
    }

    fn add(&mut self, file: &GrammarFile) -> SourceId {
        self.sources.add(&*file.name, file.text.clone())
    }

    fn lower_mox(&mut self, file: GrammarFile, provider: &dyn Provider) -> Option<Grammar> {
        let source = self.add(&file);
        let grammar = mox::read(source, &mut self.sources, provider, &mut self.diagnostics);
        let separator = || file.text.as_bytes().windows(3).position(|bytes| bytes == b"\n%%");
        if let Some(at) = grammar.is_none().then(separator).flatten() {
            let error = Diagnostic::error("wrong-notation", "this looks like a lex or yacc file")
                .at(Location::new(source, at + 1..at + 3))
                .with_help("end its name in `.l` or `.y`");
            self.diagnostics = vec![error];
        }
        grammar
    }

    fn lower_yacc(&mut self, file: &GrammarFile, dialect: Dialect) -> Option<Grammar> {
        let (source, diagnostics) = (self.add(file), &mut self.diagnostics);
        let parser = yacc::read(file.text.as_bytes(), source, dialect, diagnostics)?;
        let lowered = yacc::lower(&parser, diagnostics)?;
        Some(self.yacc.insert((parser, lowered)).1.grammar.clone())
    }

    /// The lexer of `file`, joined to the yacc file if one has been read.
    fn lower_lex(&mut self, file: &GrammarFile, dialect: Dialect) -> Option<Grammar> {
        let (source, text) = (self.add(file), file.text.as_bytes());
        let lexer = self.lex.insert(lex::read(text, source, dialect, &mut self.diagnostics)?);
        let parser = self.yacc.as_ref().map(|(file, lowered)| (file, lowered.grammar.clone()));
        lex::lower(lexer, text, parser, &mut self.diagnostics)
    }
}
