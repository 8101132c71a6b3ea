//! Compiles a grammar's files, and gives the language, the cards or the Rust.

use std::io::{self, ErrorKind};
use std::path::Path;

use muskox_gen::emit;
use muskox_gen::pipeline::{self, Compilation, GrammarFile, Notation, Options};
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Files, Provider};
use muskox_runtime::tables::Tables;
use muskox_workbench::cards::Cards;
use muskox_workbench::hooks_passed_over;
use serde::Deserialize;
use serde_json::json;

use crate::reply::Reply;
use crate::{problems, stored};

#[derive(Clone, PartialEq, Deserialize)]
pub struct File {
    pub name: String,
    pub text: String,
}

pub struct Grammar {
    /// The main file, and then its imports or its lexer.
    pub files: Vec<File>,
    compilation: Compilation,
}

impl Grammar {
    pub fn compile(files: Vec<File>) -> Result<Self, String> {
        let (main, others) = files.split_first().ok_or("a grammar needs a file")?;
        let open = |file: &File| GrammarFile::new(&file.name, file.text.clone());
        let mut texts = Files::new();
        files.iter().for_each(|file| texts.insert(&file.name, file.text.clone()));
        let no_file = |_| io::Error::new(ErrorKind::NotFound, "the playground has no such file");
        let provider = |path: &Path| texts.read(path).map_err(no_file);
        let lexer = others.iter().find(|file| Notation::of(&file.name) == Notation::Lex).map(open);
        let options = Options { lexer, provider: Some(&provider), ..Options::default() };
        let compilation = pipeline::compile(open(main), options);
        Ok(Grammar { files, compilation })
    }

    /// Its problems and sizes and, if it can be run, its language.
    pub fn outcome(&self) -> Reply {
        let Compilation { sources, built, diagnostics, .. } = &self.compilation;
        let mut diagnostics = diagnostics.clone();
        let editor = self.compilation.editor_tables(&mut diagnostics);
        diagnostics.extend(hooks_passed_over(&self.compilation));
        let has_lexer = |tables: &&Tables| !tables.lexer.modes.is_empty();
        if built.tables().is_some_and(|tables| !has_lexer(&tables)) {
            diagnostics.push(Diagnostic::error("usage", "this grammar has no token rules"));
        }
        let files = Vec::from_iter(self.files.iter().map(|file| sources.find(&file.name)));
        let automaton = built.parser().map(|parser| {
            json!({ "states": parser.kernels.len(), "conflicts": parser.explanations.len() })
        });
        let problems = problems::in_files(sources, &files, &diagnostics);
        let reply = Reply::new(json!({ "problems": problems, "automaton": automaton }));
        match built.tables().filter(has_lexer).zip(self.compilation.grammar()) {
            Some((tables, grammar)) => {
                reply.with_bytes("language", stored::store(tables, &editor, &grammar.doubts))
            }
            None => reply,
        }
    }

    pub fn cards(&self) -> Reply {
        let cards = Cards::of(&self.compilation);
        cards.map_or_else(|| Reply::failure("this grammar has no automaton"), Reply::new)
    }

    /// Its Rust, or else the errors that only generating finds.
    pub fn into_rust(mut self) -> Reply {
        let code = emit::generate(&mut self.compilation);
        let Compilation { diagnostics, sources, .. } = &self.compilation;
        let errors = diagnostics.iter().filter(|it| it.is_error()).map(|it| it.render_in(sources));
        Reply::new(json!({ "code": code, "errors": Vec::from_iter(errors) }))
    }
}
