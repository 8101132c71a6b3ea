//! Writes lex and yacc files whose actions are Rust as one module.
//!
//! The author's code is copied as it stands, but for the words that lex and yacc give a meaning.
//! Around it go the tables and one `match` for each file; the runtime does the rest.

mod lexer;
mod parser;
mod reduction;
mod references;
mod scanning;
mod snippet;
mod support;
mod token;
mod types;

use std::collections::BTreeSet;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{SourceId, Span};
use muskox_runtime::tables::{LexerTables, Tables};

use self::snippet::{File, Snippet};
use self::support::allow_lints;
use self::token::Tokens;
use self::types::Types;
use crate::check;
use crate::emit::code::Code;
use crate::emit::tables;
use crate::parser::explain::Examples;
use crate::pipeline::{self, Compilation};
use crate::read::dialect::Dialect;
use crate::read::{Input, lex};

/// The module for the file called `name`, or `None` if it has errors, old or newly added.
pub(super) fn module(name: &str, compilation: &mut Compilation) -> Option<String> {
    compilation.built.tables()?;
    // These guess at actions, which rustc will read.
    let is_guess = |it: &Diagnostic| matches!(&*it.code, "action-not-run" | "undeclared-token");
    compilation.diagnostics.retain(|diagnostic| !is_guess(diagnostic));
    let mut errors = Vec::new();
    let text = write(name, compilation, &mut errors);
    errors.sort_by_key(|error| error.location);
    errors.dedup();
    compilation.diagnostics.append(&mut errors);
    text.filter(|_| !compilation.diagnostics.iter().any(Diagnostic::is_error))
}

fn write(name: &str, compilation: &Compilation, errors: &mut Vec<Diagnostic>) -> Option<String> {
    let Compilation { sources, input, built, .. } = compilation;
    let Input { lex, yacc, .. } = input.as_ref()?;
    let dialect = lex.as_ref().map(|it| it.dialect).or(yacc.as_ref().map(|it| it.0.dialect))?;
    if dialect != Dialect::Rust {
        errors.push(not_rust(name, yacc.is_some()));
        return None;
    }
    let open = |source: SourceId| File::new(sources, source);
    let lex = lex.as_ref().map(|it| (it, open(it.source)));
    let yacc = yacc.as_ref().map(|(it, lowered)| (it, lowered, open(it.source)));
    let parser = yacc.as_ref().map(|(yacc, lowered, file)| {
        let actions = references::resolve(yacc, file, errors);
        let types = Types::new(yacc, file, &actions, errors);
        let tokens = Tokens::new(yacc, lowered, &types);
        parser::Parser { yacc, lowered, file, actions, types, tokens, has_lexer: lex.is_some() }
    });

    let mut code = Code::default();
    code.line(Code::banner(name));
    code.gap();
    // Formatting would part the lines from their places in the grammar, and rustfmt leaves a macro.
    code.line("muskox::__private::verbatim! {");
    let mut imports = BTreeSet::new();
    let lexer_code = lex.iter().map(|(lex, file)| (file, &lex.code));
    for (file, blocks) in yacc.iter().map(|it| (&it.2, &it.0.code)).chain(lexer_code) {
        for &block in blocks {
            copy(&mut code, file, block, &mut imports, errors);
        }
    }
    if let Some(parser) = &parser {
        parser.write(&mut code, built.syntax()?, errors);
        embed(&mut code, "yyparser", &without_lexer(built.tables()?));
    }
    if let Some((lex, file)) = &lex {
        let grammar = lex::lower_for_actions(lex, file.text);
        let mut diagnostics = Vec::new();
        let scanner = pipeline::build(&grammar, Examples::Skipped, &mut diagnostics);
        check::cap_messages(&mut diagnostics);
        errors.extend(diagnostics.into_iter().filter(Diagnostic::is_error));
        lexer::write(&mut code, lex, file, parser.as_ref().map(|it| &it.tokens), errors);
        embed(&mut code, "yyscanner", scanner.tables()?);
    }
    code.line("}");
    Some(code.into_text())
}

/// The lexer's actions run, so the parser has no tokens to choose among.
fn without_lexer(tables: &Tables) -> Tables {
    let lexer = LexerTables { is_utf8: true, ..LexerTables::default() };
    let mut tables = Tables { lexer, ..tables.clone() };
    tables.tokens.iter_mut().for_each(|token| token.set_fallbacks(&[]));
    tables.parser.implied.clear();
    tables
}

fn not_rust(name: &str, is_yacc: bool) -> Diagnostic {
    let line = if is_yacc { "%language \"rust\"" } else { "%option rust" };
    let message = format!("`{name}` does not say that its actions are Rust");
    Diagnostic::error("not-rust", message).with_help(format!(
        "if they are, begin it with `{line}`; if not, `muskox convert` makes it a `.mox` file"
    ))
}

/// Copies a prologue or an epilogue. Both files of a pair may have the same `use`.
fn copy<'f>(
    code: &mut Code,
    file: &'f File<'f>,
    block: Span,
    imports: &mut BTreeSet<Vec<&'f str>>,
    errors: &mut Vec<Diagnostic>,
) {
    let mut snippet = Snippet::new(file, block);
    let mut at = 0;
    while at < snippet.len() {
        let end = snippet.statement_end(at);
        if snippet.word(at) == "use" && !imports.insert(snippet.words(at..end).collect()) {
            snippet.replace(at..end, "");
        }
        at = end;
    }
    code.gap();
    code.verbatim(&snippet.finish(errors));
}

fn embed(code: &mut Code, module: &str, tables: &Tables) {
    code.gap();
    allow_lints(code);
    code.block(format!("mod {module}"), |code| {
        code.line("use muskox::__private as support;");
        tables::language(code, tables, None);
    });
}
