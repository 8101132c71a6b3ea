//! Writes a compiled grammar out: as typed Rust, as Rust around lex's and yacc's actions, or as
//! `.mox`.
//!
//! The writers stand above the pipeline, since two of them compile a grammar of their own making.

mod actions;
mod code;
pub mod mox;
mod names;
mod rust;
mod style;
mod tables;

use std::path::Path;

use muskox_runtime::source::SourceId;

pub use code::MARK;
pub use rust::signatures;
pub use style::Style;

use crate::pipeline::{Compilation, Notation};

/// The Rust for a compiled grammar, or `None` if the grammar has errors, old or newly added.
pub fn generate(compilation: &mut Compilation) -> Option<String> {
    generate_in(&Style::default(), compilation)
}

/// Like [`generate`], in another style.
pub fn generate_in(style: &Style, compilation: &mut Compilation) -> Option<String> {
    let name = file_name(compilation)?;
    match Notation::of(&name) {
        Notation::Mox => rust::module(&name, style, compilation),
        Notation::Lex | Notation::Yacc => actions::module(&name, compilation),
    }
}

/// The name of the grammar's file, without its folder.
pub fn file_name(compilation: &Compilation) -> Option<String> {
    let path = Path::new(compilation.sources.get(SourceId::FIRST)?.name());
    Some(path.file_name().unwrap_or_default().to_string_lossy().into_owned())
}
