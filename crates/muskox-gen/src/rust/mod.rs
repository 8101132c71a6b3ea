//! Writes a grammar as Rust: its stored tables, and typed wrappers over the runtime's tree.
//!
//! The output depends on the grammar's text and file name alone. People check it in, so all that it
//! uses of `muskox::__private` must keep its meaning in every later release.

mod actions;
pub(crate) mod code;
mod entries;
pub(crate) mod names;
mod plan;
pub(crate) mod tables;
mod types;

use std::path::Path;

use muskox_runtime::source::SourceId;

use crate::compile::{Compilation, Notation};
use code::Code;
pub use code::MARK;
use plan::Plan;

/// The Rust for a compiled grammar, or `None` if the grammar has errors, old or newly added.
pub fn generate(compilation: &mut Compilation) -> Option<String> {
    let name = file_name(compilation)?;
    match Notation::of(&name) {
        Notation::Mox => typed_module(&name, compilation),
        Notation::Lex | Notation::Yacc => actions::module(&name, compilation),
    }
}

/// The name of the grammar's file, without its folder.
pub fn file_name(compilation: &Compilation) -> Option<String> {
    let path = Path::new(compilation.sources.get(SourceId::FIRST)?.name());
    Some(path.file_name().unwrap_or_default().to_string_lossy().into_owned())
}

fn typed_module(name: &str, compilation: &mut Compilation) -> Option<String> {
    let Compilation { grammar, schema, tables, diagnostics, .. } = compilation;
    let (grammar, schema, tables) = (grammar.as_ref()?, schema.as_ref()?, tables.as_ref()?);
    let mut clashes = Vec::new();
    let plan = Plan::new(grammar, schema, tables, &mut clashes);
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
        tables::language(code, tables);
    }))
}
