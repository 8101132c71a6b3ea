//! Writes a grammar as Rust: its stored tables, and typed wrappers over the runtime's tree.
//!
//! The output depends on the grammar's text, its file name and the style alone. People check it in,
//! so all that it uses of `muskox::__private` must keep its meaning in every later release.

mod entries;
mod plan;
pub mod signatures;
mod types;

use self::plan::Plan;
use super::code::Code;
use super::style::Style;
use super::tables;
use crate::pipeline::{Built, Compilation};

/// The module for the file called `name`, or `None` if it has errors, old or newly added.
pub(super) fn module(name: &str, style: &Style, compilation: &mut Compilation) -> Option<String> {
    let editor = compilation.editor_tables(&mut Vec::new());
    let Compilation { input, built, diagnostics, .. } = compilation;
    let grammar = &input.as_ref()?.grammar;
    let Built::Tables { syntax, schema, tables, .. } = built else { return None };
    let mut clashes = Vec::new();
    let plan = Plan::new(grammar, schema, syntax, style, &mut clashes);
    if !clashes.is_empty() {
        diagnostics.append(&mut clashes);
        return None;
    }
    Some(Code::file(name, |code| {
        let has_parser = !grammar.starts.is_empty();
        if has_parser {
            entries::parsers(code, &plan);
        }
        if !grammar.token_rules.is_empty() {
            entries::lexer(code, &plan);
        }
        entries::hooks(code, &plan);
        types::choices(code, &plan);
        types::nodes(code, &plan);
        types::kinds(code, &plan);
        if has_parser {
            types::visitor(code, &plan);
        }
        match &style.tables_file {
            Some(file) => tables::language_in_file(code, file, &editor),
            None => tables::language(code, tables, Some(&editor)),
        }
    }))
}
