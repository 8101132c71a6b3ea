//! The arguments that name a grammar, and its loading.

use std::cell::RefCell;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use encoding_rs::UTF_8;
use muskox_gen::model::Method;
use muskox_gen::pipeline::{self, Compilation, GrammarFile, Options};
use muskox_gen::read::dialect::Dialect;
use muskox_gen::saved::SizeLimit;
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::language::Language;
use muskox_runtime::source::{Provider, Sources};
use muskox_runtime::tables::ModeId;
use muskox_workbench::hooks_passed_over;

use crate::console::{Failure, Outcome, usage};
use crate::context::Context;
use crate::folders::{InputArgs, Inputs};
use crate::watch::Watch;
use crate::{advice, dialects, input, shipped};

/// To be flattened into a subcommand's arguments.
#[derive(Clone, clap::Args)]
pub struct GrammarArgs {
    /// A .mox file, a lex (.l) or yacc (.y) file, or a name that `muskox languages` lists
    pub grammar: PathBuf,

    /// The lex file that makes a yacc file's tokens
    #[arg(long, value_name = "FILE.l")]
    pub lexer: Option<PathBuf>,

    /// The tool that lex and yacc files are written for: flex, bison, gplex, gppg or rust
    /// [default: the one that their directives suggest]
    #[arg(long, value_name = "TOOL")]
    pub dialect: Option<Dialect>,

    /// How to build the parser [default: as the grammar says, or else ielr, and lalr for yacc]
    #[arg(long, value_name = "METHOD")]
    lr: Option<Lr>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Lr {
    Lalr,
    Ielr,
    Canonical,
}

/// What `--encoding` applies to.
#[derive(Clone, Copy)]
pub enum Encoded {
    Grammar,
    Inputs,
}

/// A grammar that is ready for its inputs.
pub struct Runnable {
    pub language: Language,
    pub extensions: Vec<String>,
}

impl Runnable {
    /// `language` has been taken from `compilation`.
    pub fn new(language: Language, compilation: &Compilation) -> Self {
        let extensions = compilation.grammar().map(|it| it.options.extensions.clone());
        Runnable { language, extensions: extensions.unwrap_or_default() }
    }
}

impl GrammarArgs {
    /// The files that the arguments name.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        std::iter::once(&self.grammar).chain(&self.lexer)
    }

    /// A shipped language from its stored tables, unless an option asks for others.
    pub fn stored(&self, inputs: &InputArgs) -> Option<Runnable> {
        let is_as_shipped = self.lexer.is_none() && self.lr.is_none();
        let shipped = shipped::named(&self.grammar).filter(|_| is_as_shipped)?;
        let extensions = shipped.extensions.iter().map(|&it| it.to_owned()).collect();
        Some(Runnable { language: shipped::load(shipped, inputs.size()), extensions })
    }

    /// Searches the folders among `inputs`, and tells if they hold files of a related language.
    pub fn find(&self, inputs: &InputArgs, extensions: &[String], context: &Context) -> Inputs {
        let found = inputs.find(extensions);
        let notice = shipped::named(&self.grammar)
            .and_then(|it| dialects::passed_over(it, &found.passed_over));
        _ = context.console.report(notice.as_slice(), &Sources::new());
        found
    }

    /// Reads the grammar's files as far as the model. Only an unreadable file is reported.
    pub fn read(&self, encoded: Encoded, context: &Context) -> Outcome<Compilation> {
        self.read_watching(encoded, context, &mut Watch::default())
    }

    /// The same, and adds each import to `files`, whether or not it is found.
    pub fn read_watching(
        &self,
        encoded: Encoded,
        context: &Context,
        files: &mut Watch,
    ) -> Outcome<Compilation> {
        if self.lexer.is_some() && pipeline::Notation::of(&self.grammar) != pipeline::Notation::Yacc
        {
            return Err(context.console.refuse(usage("`--lexer` goes only with a yacc file")));
        }
        input::check_streams(self.paths(), context)?;
        let (encoding, remedy): (_, fn(&str) -> String) = match encoded {
            Encoded::Grammar => (context.encoding.unwrap_or(UTF_8), advice::name_encoding),
            Encoded::Inputs => (UTF_8, advice::save_as_utf8),
        };
        let read = |path: &Path| input::read(path, Some(encoding), SizeLimit::GRAMMAR);
        // An import named `-` is a file like any other.
        let files = RefCell::new(files);
        let import = |path: &Path| {
            let path = Path::new(".").join(path);
            files.borrow_mut().add([&path]);
            read(&path)
        };
        let open = |path: &Path| match read(path) {
            Ok(text) => Ok(GrammarFile::new(input::name(path), text)),
            Err(error) => {
                let mut message = input::unreadable(path, &error);
                if error.kind() == ErrorKind::NotFound && path == self.grammar {
                    message.help = shipped::suggestion(path);
                }
                Err(context.console.refuse(message))
            }
        };
        let shipped_files = shipped::grammar_files();
        let (file, provider): (_, &dyn Provider) = match shipped::named(&self.grammar) {
            Some(language) => {
                let file = GrammarFile::open(&shipped::grammar_path(language), &shipped_files);
                (file.map_err(|error| context.console.refuse(*error))?, &shipped_files)
            }
            None => (open(&self.grammar)?, &import),
        };
        let method = self.lr.map(|lr| match lr {
            Lr::Lalr => Method::Lalr,
            Lr::Ielr => Method::Ielr,
            Lr::Canonical => Method::Canonical,
        });
        let lexer = self.lexer.as_deref().map(open).transpose()?;
        let options = Options { lexer, dialect: self.dialect, method, provider: Some(provider) };
        let mut compilation = pipeline::read(file, options);
        advice::on_saving(&mut compilation.diagnostics, &compilation.sources, remedy);
        Ok(compilation)
    }

    /// Runs every stage, for a command that has no inputs. The diagnostics are not yet reported.
    pub fn compile(&self, context: &Context) -> Outcome<Compilation> {
        let mut compilation = self.read(Encoded::Grammar, context)?;
        compilation.build();
        Ok(compilation)
    }
}

/// Builds what was read, for a command that runs it on text. The diagnostics are reported.
pub fn build_for_text(compilation: &mut Compilation, context: &Context) -> Outcome<Language> {
    if compilation.grammar().is_some_and(|grammar| grammar.modes.is_empty()) {
        return Err(context.console.refuse(no_lexer()));
    }
    compilation.build();
    take_to_run(compilation, context)
}

/// Like [`take_language`], for a command that runs the language without its hooks.
pub fn take_to_run(compilation: &mut Compilation, context: &Context) -> Outcome<Language> {
    compilation.diagnostics.extend(hooks_passed_over(compilation));
    take_language(compilation, context)
}

/// The mode that `--mode` names.
pub fn mode(language: &Language, name: Option<&str>, context: &Context) -> Outcome<ModeId> {
    let Some(name) = name else { return Ok(ModeId::DEFAULT) };
    language.mode(name).ok_or_else(|| {
        let names: Vec<_> = language.tables().lexer.modes.iter().map(|mode| &*mode.name).collect();
        let error = usage(format!("the grammar has no mode `{name}`"));
        context.console.refuse(error.with_note(format!("its modes are {}", names.join(", "))))
    })
}

/// The error for running a yacc file alone on text.
pub fn no_lexer() -> Diagnostic {
    usage("a yacc file has no token rules").with_help("add `--lexer FILE.l`")
}

/// Reports the diagnostics of a compilation that is built, and returns its language.
pub fn take_language(compilation: &mut Compilation, context: &Context) -> Outcome<Language> {
    let language = compilation.take_language();
    context.console.report(&compilation.diagnostics, &compilation.sources)?;
    language.ok_or(Failure::Errors)
}
