//! The passes in their order, from a grammar's text to its [`Tables`].
//!
//! A pass is a function from one plain type to the next, and gives `None` after an error. It runs
//! if the ones that it needs gave a result, so one run reports all that it can, and an editor or a
//! report can use the stages that a faulty grammar got through.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::editor::EditorTables;
use muskox_runtime::language::Language;
use muskox_runtime::source::Sources;
use muskox_runtime::tables::Tables;

pub use crate::read::{GrammarFile, Notation, Options};

use crate::model::Grammar;
use crate::model::schema::Schema;
use crate::model::syntax::Syntax;
use crate::parser::desugar::desugar;
use crate::parser::explain::{Examples, GrammarText};
use crate::parser::restrict::restrict;
use crate::parser::{self, Parser};
use crate::read::Input;
use crate::revise::MoxText;
use crate::{check, highlight, lexer, store};

/// Runs every pass on `file`.
pub fn compile(file: GrammarFile, options: Options<'_>) -> Compilation {
    let mut compilation = read(file, options);
    compilation.build();
    compilation
}

/// Reads `file` as far as the model. [`Compilation::build`] does the rest.
pub fn read(file: GrammarFile, options: Options<'_>) -> Compilation {
    let mut sources = Sources::default();
    let mut diagnostics = Vec::new();
    let input = crate::read::read(file, &options, &mut sources, &mut diagnostics);
    Compilation { sources, diagnostics, input, built: Built::Nothing }
}

/// Runs the passes that follow reading, and puts their messages in the order of the text.
pub(crate) fn build(
    grammar: &Grammar,
    examples: Examples,
    diagnostics: &mut Vec<Diagnostic>,
) -> Built {
    let built = run_passes(grammar, examples, diagnostics);
    diagnostics.sort_by_key(|it| (it.location.is_none(), it.location));
    built
}

fn run_passes(grammar: &Grammar, examples: Examples, diagnostics: &mut Vec<Diagnostic>) -> Built {
    let lexer = lexer::build(grammar, diagnostics);
    let Some(desugared) = desugar(grammar, diagnostics) else {
        return Built::Nothing;
    };
    let Some((syntax, schema)) = restrict(grammar, desugared, diagnostics) else {
        return Built::Nothing;
    };
    check::symbols(grammar, &schema, diagnostics);
    let rules = store::rules(grammar, &syntax);
    if let Some(error) = check::oversized_rule(grammar, &syntax, &rules) {
        diagnostics.push(error);
        return Built::Productions { syntax, schema };
    }
    let Some(parser) = parser::build(grammar, &syntax, examples, diagnostics) else {
        return Built::Productions { syntax, schema };
    };
    match lexer {
        Some(lexer) if !diagnostics.iter().any(Diagnostic::is_error) => {
            let tables = Box::new(store::tables(grammar, lexer, rules, &schema, &parser));
            check::tokens_in_context(grammar, &tables, diagnostics);
            Built::Tables { syntax, schema, parser, tables }
        }
        _ => Built::Automaton { syntax, schema, parser },
    }
}

/// One grammar on its way through the passes.
#[derive(Debug)]
pub struct Compilation {
    /// The grammar's file, then its lexer or its imports.
    pub sources: Sources<'static>,
    /// The errors and warnings of every pass.
    pub diagnostics: Vec<Diagnostic>,
    /// What was read, unless that failed.
    pub input: Option<Input>,
    /// What was made of it.
    pub built: Built,
}

impl Compilation {
    /// Runs the passes that follow [`read`], on whatever [`input`](Self::input) now holds.
    pub fn build(&mut self) {
        if let Some(Input { grammar, lex, yacc }) = &self.input {
            let text = MoxText { sources: &self.sources, method: grammar.options.method };
            let text = (lex.is_none() && yacc.is_none()).then_some(&text as &dyn GrammarText);
            self.built = build(grammar, Examples::Sought(text), &mut self.diagnostics);
        }
        check::cap_messages(&mut self.diagnostics);
    }

    /// The same, with only the plainest account of each conflict.
    pub(crate) fn build_without_examples(&mut self) {
        if let Some(input) = &self.input {
            self.built = build(&input.grammar, Examples::Skipped, &mut self.diagnostics);
        }
        check::cap_messages(&mut self.diagnostics);
    }

    /// The model.
    pub fn grammar(&self) -> Option<&Grammar> {
        self.input.as_ref().map(|input| &input.grammar)
    }

    /// What the grammar says for editors. It warns of each attribute that names no class.
    pub fn editor_tables(&self, warnings: &mut Vec<Diagnostic>) -> EditorTables {
        let tables = |grammar| highlight::editor_tables(grammar, self.built.desugared(), warnings);
        self.grammar().map(tables).unwrap_or_default()
    }

    /// Makes the tables, which it takes, ready to run.
    pub fn take_language(&mut self) -> Option<Language> {
        let editor = self.editor_tables(&mut Vec::new());
        let doubts = self.grammar().map(|grammar| grammar.doubts.clone()).unwrap_or_default();
        let refused = |fault| {
            let message = format!("the runtime refuses this grammar's tables: {fault}");
            let error = Diagnostic::error("internal", message);
            self.diagnostics.push(error.with_note("this is a bug in Muskox: please report it"));
        };
        let language = Language::new(self.built.take_tables()?).map_err(refused).ok()?;
        Some(language.with_editor(editor).with_doubts(doubts))
    }
}

/// How far the passes got. Each stage keeps the results of those before it.
#[derive(Debug, Default)]
#[expect(missing_docs, reason = "each field is named for its type")]
pub enum Built {
    /// The passes have not run, or the rules have errors.
    #[default]
    Nothing,
    /// The rules are desugared, but too large for an automaton.
    Productions { syntax: Syntax, schema: Schema },
    /// There is an automaton, but it or the lexer has errors, or the tables have been taken.
    Automaton { syntax: Syntax, schema: Schema, parser: Parser },
    /// The grammar has no error.
    Tables { syntax: Syntax, schema: Schema, parser: Parser, tables: Box<Tables> },
}

impl Built {
    /// The plain productions.
    pub fn syntax(&self) -> Option<&Syntax> {
        self.desugared().map(|(syntax, _)| syntax)
    }

    /// The types of the tree.
    pub fn schema(&self) -> Option<&Schema> {
        self.desugared().map(|(_, schema)| schema)
    }

    fn desugared(&self) -> Option<(&Syntax, &Schema)> {
        match self {
            Built::Nothing => None,
            Built::Productions { syntax, schema }
            | Built::Automaton { syntax, schema, .. }
            | Built::Tables { syntax, schema, .. } => Some((syntax, schema)),
        }
    }

    /// The automaton and its conflicts.
    pub fn parser(&self) -> Option<&Parser> {
        match self {
            Built::Nothing | Built::Productions { .. } => None,
            Built::Automaton { parser, .. } | Built::Tables { parser, .. } => Some(parser),
        }
    }

    /// What the engines run.
    pub fn tables(&self) -> Option<&Tables> {
        match self {
            Built::Tables { tables, .. } => Some(tables),
            _ => None,
        }
    }

    fn take_tables(&mut self) -> Option<Tables> {
        match std::mem::take(self) {
            Built::Tables { syntax, schema, parser, tables } => {
                *self = Built::Automaton { syntax, schema, parser };
                Some(*tables)
            }
            earlier => {
                *self = earlier;
                None
            }
        }
    }
}
