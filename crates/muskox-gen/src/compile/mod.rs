//! The pipeline, from a grammar's text to its [`Tables`].
//!
//! A stage runs if the ones that it needs gave a result, so one run reports all that it can, and
//! an editor or a report can use the stages that a faulty grammar got through. Only a grammar with
//! no error has tables.

mod read;
mod store;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::language::Language;
use muskox_runtime::source::Sources;
use muskox_runtime::tables::Tables;

pub use read::{GrammarFile, Notation, Options, read};

use crate::grammar::Grammar;
use crate::lex::LexFile;
use crate::lr::conflict::Examples;
use crate::schema::Schema;
use crate::syntax::Syntax;
use crate::yacc::{Lowered, YaccFile};
use crate::{check, desugar, dfa, lr};

/// What each stage made of one grammar.
#[derive(Debug, Default)]
pub struct Compilation {
    /// The grammar's file, then its lexer or its imports.
    pub sources: Sources<'static>,
    /// The errors and warnings of every stage.
    pub diagnostics: Vec<Diagnostic>,
    /// The lex file, if the grammar or its lexer is one.
    pub lex: Option<LexFile>,
    /// The yacc file, if the grammar is one, and the way back to it from the model.
    pub yacc: Option<(YaccFile, Lowered)>,
    /// The model.
    pub grammar: Option<Grammar>,
    /// The plain productions.
    pub syntax: Option<Syntax>,
    /// The types of the tree.
    pub schema: Option<Schema>,
    /// The automaton and its conflicts.
    pub parser: Option<lr::Parser>,
    /// What the engines run.
    pub tables: Option<Tables>,
}

/// Runs every stage on `file`.
pub fn compile(file: GrammarFile, options: Options<'_>) -> Compilation {
    let mut compilation = read(file, options);
    compilation.build();
    compilation
}

impl Compilation {
    /// Runs the stages that follow [`read`], on whatever [`grammar`](Self::grammar) now holds.
    pub fn build(&mut self) {
        self.build_with(Examples::Sought);
    }

    pub(crate) fn build_with(&mut self, examples: Examples) {
        self.run_stages(examples);
        check::curb(&mut self.diagnostics);
    }

    fn run_stages(&mut self, examples: Examples) {
        let (Some(grammar), diagnostics) = (&self.grammar, &mut self.diagnostics) else { return };
        let lexer = dfa::build(grammar, diagnostics);
        (self.syntax, self.schema) = desugar::desugar(grammar, diagnostics).unzip();
        let rules = self.syntax.as_ref().map(|syntax| store::rules(grammar, syntax));
        self.parser = self.syntax.as_ref().zip(rules.as_ref()).and_then(|(syntax, rules)| {
            if let Some(error) = check::oversized_rule(grammar, syntax, rules) {
                diagnostics.push(error);
                return None;
            }
            lr::build(grammar, syntax, examples, diagnostics)
        });
        diagnostics.sort_by_key(|it| (it.location.is_none(), it.location));
        if let (Some(lexer), Some(rules), Some(schema), Some(parser)) =
            (lexer, rules, &self.schema, &self.parser)
            && !diagnostics.iter().any(Diagnostic::is_error)
        {
            self.tables = Some(store::tables(grammar, lexer, rules, schema, parser));
        }
    }

    /// How many token rules have a pattern. Those of a lex file count as written, as flex counts.
    pub fn lexer_rules(&self) -> usize {
        if let Some(file) = &self.lex {
            return file.rules.iter().filter(|rule| rule.pattern.is_some()).count();
        }
        let rules = self.grammar.iter().flat_map(|grammar| &grammar.token_rules);
        rules.filter(|rule| rule.pattern.is_some()).count()
    }

    /// Makes the tables, which it takes, ready to run.
    pub fn take_language(&mut self) -> Option<Language> {
        let refused = |fault| {
            let message = format!("the runtime refuses this grammar's tables: {fault}");
            let error = Diagnostic::error("internal", message);
            self.diagnostics.push(error.with_note("this is a bug in Muskox: please report it"));
        };
        Language::new(self.tables.take()?).map_err(refused).ok()
    }
}
