//! What the command, its report and the playground all show of a grammar and of a tree.
//!
//! This crate is an implementation detail. It makes plain data, which the scripts in its `views`
//! folder draw: [`cards`] for a grammar, and [`rows`] for a parsed text. [`report`] puts the data
//! and the scripts in one page.

#![forbid(unsafe_code)]

pub mod cards;
pub mod markup;
pub mod mentions;
pub mod report;
pub mod rows;
pub mod utf16;

use muskox_gen::pipeline::Compilation;
use muskox_runtime::diagnostic::Diagnostic;

/// The remark for a tool that runs a grammar without its hooks, if it has any.
pub fn hooks_passed_over(compilation: &Compilation) -> Option<Diagnostic> {
    let hooks = &compilation.built.tables().filter(|it| !it.hooks.is_empty())?.hooks;
    let message = format!("hooks are Rust, so they are passed over: `{}`", hooks.join("`, `"));
    let help = "valid input may get errors; to run them, call the grammar from Rust";
    Some(Diagnostic::info("hooks-passed-over", message).with_help(help))
}
