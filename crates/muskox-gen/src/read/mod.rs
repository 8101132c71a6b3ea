//! The first stage: chooses a file's reader by its name, and lowers the file to the model.

pub(crate) mod code;
pub mod dialect;
mod file;
mod foreign;
pub mod lex;
pub mod mox;
pub mod pattern;
pub mod yacc;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Files, Location, Provider, SourceId, Sources};

pub use file::{GrammarFile, Notation, Options};

use self::dialect::Dialect;
use self::lex::LexFile;
use self::yacc::{Lowered, YaccFile};
use crate::model::Grammar;

/// A grammar that has been read.
#[derive(Debug)]
pub struct Input {
    /// The model, which is all that the later stages see.
    pub grammar: Grammar,
    /// The lex file, if the grammar or its lexer is one.
    pub lex: Option<LexFile>,
    /// The yacc file, if the grammar is one, and the way back to it from the model.
    pub yacc: Option<(YaccFile, Lowered)>,
}

impl Input {
    /// How many token rules have a pattern. Those of a lex file count as written, as flex counts.
    pub fn lexer_rules(&self) -> usize {
        match &self.lex {
            Some(file) => file.rules.iter().filter(|rule| rule.pattern.is_some()).count(),
            None => self.grammar.token_rules.iter().filter(|rule| rule.pattern.is_some()).count(),
        }
    }
}

/// Reads `file`, and adds it and its lexer or its imports to `sources`.
pub(crate) fn read(
    file: GrammarFile,
    options: &Options<'_>,
    sources: &mut Sources<'static>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Input> {
    let mut decode = |file: GrammarFile| file.decoded().map_err(|error| diagnostics.push(*error));
    let file = decode(file).ok()?;
    let lexer = options.lexer.clone().map(decode).transpose().ok()?;
    let notation = Notation::of(&file.name);
    let mut texts = std::iter::once(&file).chain(&lexer).map(|it| it.text.as_bytes());
    let named = options.dialect.or_else(|| texts.find_map(Dialect::named_in));
    if lexer.is_some() && notation != Notation::Yacc {
        let message = format!("`{}` is no yacc file, so it takes no lexer", file.name);
        diagnostics.push(Diagnostic::error("wrong-notation", message));
        return None;
    }
    let dialect = named.unwrap_or(Dialect::Gnu);
    let mut reader = Reader { dialect, is_assumed: named.is_none(), sources, diagnostics };
    let mut input = match notation {
        Notation::Mox => reader.mox(&file, options.provider.unwrap_or(&Files::new()))?,
        Notation::Lex => reader.lex(&file, None)?,
        Notation::Yacc => reader.yacc(&file)?,
    };
    if let Some(lexer) = lexer {
        input = reader.lex(&lexer, input.yacc)?;
    }
    if let Some(method) = options.method {
        input.grammar.options.method = method;
    }
    Some(input)
}

struct Reader<'r> {
    dialect: Dialect,
    /// Whether nothing has named the dialect, so that a file may be another tool's.
    is_assumed: bool,
    sources: &'r mut Sources<'static>,
    diagnostics: &'r mut Vec<Diagnostic>,
}

impl Reader<'_> {
    fn add(&mut self, file: &GrammarFile) -> SourceId {
        self.sources.add(&*file.name, file.text.clone())
    }

    fn mox(&mut self, file: &GrammarFile, provider: &dyn Provider) -> Option<Input> {
        let source = self.add(file);
        if let Some(grammar) = mox::read(source, self.sources, provider, self.diagnostics) {
            return Some(Input { grammar, lex: None, yacc: None });
        }
        let text = file.text.as_bytes();
        let sections = text.windows(3).position(|bytes| bytes == b"\n%%");
        let is_mox = file.name.ends_with(".mox") && sections.is_none();
        if let Some(error) = foreign::in_unread(text, source).filter(|_| !is_mox) {
            *self.diagnostics = vec![error];
        } else if let Some(at) = sections {
            let error = Diagnostic::error("wrong-notation", "this looks like a lex or yacc file")
                .at(Location::new(source, at + 1..at + 3))
                .with_help("end its name in `.l` or `.y`");
            *self.diagnostics = vec![error];
        }
        None
    }

    /// Tells of another tool's file. If it could not be read, that is its only message.
    fn check_tool<F>(
        &mut self,
        read: Option<F>,
        search: fn(&F, &[u8]) -> Option<Diagnostic>,
        text: &[u8],
        source: SourceId,
    ) -> Option<F> {
        if !self.is_assumed {
            return read;
        }
        if let Some(file) = &read {
            self.diagnostics.extend(search(file, text));
        } else if let Some(error) = foreign::in_unread(text, source) {
            *self.diagnostics = vec![error];
        }
        read
    }

    fn yacc(&mut self, file: &GrammarFile) -> Option<Input> {
        let source = self.add(file);
        let text = file.text.as_bytes();
        let parser = yacc::read(text, source, self.dialect, self.diagnostics);
        let parser = self.check_tool(parser, foreign::in_yacc, text, source)?;
        let lowered = yacc::lower(&parser, self.diagnostics)?;
        Some(Input { grammar: lowered.grammar.clone(), lex: None, yacc: Some((parser, lowered)) })
    }

    /// The lexer of `file`, joined to the yacc file if there is one.
    fn lex(&mut self, file: &GrammarFile, yacc: Option<(YaccFile, Lowered)>) -> Option<Input> {
        let source = self.add(file);
        let text = file.text.as_bytes();
        let lexer = lex::read(text, source, self.dialect, self.diagnostics);
        let lexer = self.check_tool(lexer, foreign::in_lex, text, source)?;
        let parser = yacc.as_ref().map(|(file, lowered)| (file, lowered.grammar.clone()));
        let grammar = lex::lower(&lexer, parser, self.sources, self.diagnostics)?;
        Some(Input { grammar, lex: Some(lexer), yacc })
    }
}
