//! Compiles a grammar while the program runs.

use std::fmt;
use std::path::{Path, PathBuf};

use muskox_gen::emit::Style;
pub use muskox_gen::model::Method as LrMethod;
use muskox_gen::pipeline::{self, Compilation, GrammarFile};
pub use muskox_gen::read::dialect::Dialect;

use crate::{Diagnostic, Files, Language, Provider, Sources, Text};

/// Compiles the `.mox`, lex or yacc file at `path`. For its warnings or for options, use
/// [`Grammar`].
///
/// ```no_run
/// let json = muskox::load("json.mox")?;
/// assert!(json.parse("[1, 2]").errors().is_empty());
/// # Ok::<(), muskox::GrammarError>(())
/// ```
pub fn load(path: impl AsRef<Path>) -> Result<Language, GrammarError> {
    Ok(Grammar::from_path(path).compile()?.language)
}

/// Compiles a grammar in the `.mox` notation.
///
/// ```
/// let language = muskox::load_str("token Word = /[a-z]+/; skip Space = / +/;")?;
/// assert!(language.token_kind("Word").is_some());
/// # Ok::<(), muskox::GrammarError>(())
/// ```
pub fn load_str(text: &str) -> Result<Language, GrammarError> {
    Ok(Grammar::from_text("grammar.mox", text).compile()?.language)
}

/// A grammar to compile, and how.
///
/// ```
/// let text = "token Word = /[a-z]+/; let digit = /[0-9]/;";
/// let compiled = muskox::Grammar::from_text("words.mox", text).compile()?;
/// assert_eq!(compiled.warnings[0].code, "unused-pattern");
/// eprintln!("{}", compiled.warnings[0].render_in(&compiled.sources));
/// # Ok::<(), muskox::GrammarError>(())
/// ```
#[must_use]
pub struct Grammar<'p> {
    file: File,
    lexer: Option<File>,
    options: pipeline::Options<'p>,
    pub(crate) style: Style,
}

#[derive(Debug)]
enum File {
    Path(PathBuf),
    Text(GrammarFile),
}

/// A grammar that has no errors.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// What lexers and parsers are made from.
    pub language: Language,
    /// What is probably a mistake in the grammar.
    pub warnings: Vec<Diagnostic>,
    /// The grammar's files, in which the warnings' locations lie.
    pub sources: Sources<'static>,
}

/// Why a grammar does not compile. It prints as its messages with their source lines.
#[derive(Clone)]
pub struct GrammarError {
    diagnostics: Vec<Diagnostic>,
    sources: Sources<'static>,
}

impl<'p> Grammar<'p> {
    /// The file at `path`. Its extension tells a lex or yacc file from a `.mox` file.
    pub fn from_path(path: impl AsRef<Path>) -> Self {
        Grammar::new(File::Path(path.as_ref().to_owned()))
    }

    /// `text`, as if it were in the file `name`: the extension gives the notation, and imports are
    /// relative to it.
    pub fn from_text<'t>(name: impl Into<String>, text: impl Into<Text<'t>>) -> Self {
        Grammar::new(File::Text(GrammarFile::new(name, text.into().into_owned())))
    }

    fn new(file: File) -> Self {
        Grammar { file, lexer: None, options: Default::default(), style: Style::default() }
    }

    /// Gives a yacc file the lex file that makes its tokens.
    pub fn with_lexer(self, lexer: Grammar<'_>) -> Self {
        Grammar { lexer: Some(lexer.file), ..self }
    }

    /// Reads lex and yacc files in this dialect, whatever their directives suggest.
    pub fn with_dialect(mut self, dialect: Dialect) -> Self {
        self.options.dialect = Some(dialect);
        self
    }

    /// Builds the parser by this method, whatever the grammar says.
    pub fn with_lr_method(mut self, method: LrMethod) -> Self {
        self.options.method = Some(method);
        self
    }

    /// Reads every file, imports included, from `provider` and not from the disk.
    pub fn with_provider(mut self, provider: &'p dyn Provider) -> Self {
        self.options.provider = Some(provider);
        self
    }

    /// Builds the lexer and the parser.
    pub fn compile(self) -> Result<Compiled, GrammarError> {
        let mut compilation = self.run()?;
        let language = compilation.take_language();
        let Compilation { diagnostics, sources, .. } = compilation;
        match language {
            Some(language) => Ok(Compiled { language, warnings: diagnostics, sources }),
            None => Err(GrammarError::new(diagnostics, sources)),
        }
    }

    /// Runs every stage. It fails only if a file cannot be read.
    pub(crate) fn run(self) -> Result<Compilation, GrammarError> {
        let open = |file| match file {
            File::Text(file) => Ok(file),
            File::Path(path) => {
                GrammarFile::open(&path, self.options.provider.unwrap_or(&Files::new()))
                    .map_err(|error| GrammarError::new(vec![*error], Sources::new()))
            }
        };
        let (file, lexer) = (open(self.file)?, self.lexer.map(open).transpose()?);
        Ok(pipeline::compile(file, pipeline::Options { lexer, ..self.options }))
    }
}

impl fmt::Debug for Grammar<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grammar").field("file", &self.file).finish_non_exhaustive()
    }
}

impl GrammarError {
    pub(crate) fn new(diagnostics: Vec<Diagnostic>, sources: Sources<'static>) -> Self {
        GrammarError { diagnostics, sources }
    }

    /// The errors, of which there is at least one, and the warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The grammar's files, in which the messages' locations lie.
    pub fn sources(&self) -> &Sources<'static> {
        &self.sources
    }
}

impl fmt::Display for GrammarError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let messages = self.diagnostics.iter().map(|it| it.render_in(&self.sources));
        f.write_str(&messages.collect::<Vec<_>>().join("\n\n"))
    }
}

/// The same as `Display`, since this is what `unwrap` and `main` print.
impl fmt::Debug for GrammarError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the grammar has errors\n{self}")
    }
}

impl std::error::Error for GrammarError {}
