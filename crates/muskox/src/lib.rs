//! A lexer and LR(1) parser generator. One grammar gives a fast lexer, a parser that always returns
//! a tree, and typed, lossless nodes.
//!
//! | To | Start at | Feature |
//! |---|---|---|
//! | generate Rust from a grammar | `build`, [`include_grammar!`] | `generate`, for the build script |
//! | load a grammar while the program runs | `load`, [`Language`] | `generate` |
//! | derive a lexer for an enum | `derive` | `derive` |
//! | define a lexer while the program runs | `builder` | `generate` |
//! | read a tree | [`Tree`], [`Node`], [`Token`] | |
//! | find, edit and rewrite code | [`search`], [`Edits`] | |
//! | show a message | [`Diagnostic`] | `render`, which is on by default, or `json` |
//! | serve an editor | `lsp` | `lsp` |
//! | test a grammar with its hooks | `testing` | `testing` |
//!
//! The manual is in the repository's `docs` folder.

#![forbid(unsafe_code)]

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;
#[cfg(feature = "generate")]
mod build;
#[cfg(feature = "generate")]
pub mod builder;
#[cfg(feature = "derive")]
pub mod derive;
#[cfg(feature = "generate")]
mod load;
#[cfg(feature = "lsp")]
pub mod lsp;
#[cfg(feature = "testing")]
pub mod testing;
mod typed;

/// Finds and rewrites code by patterns that are written in the code's own language.
pub mod search {
    pub use muskox_runtime::search::{Found, Pattern, Rewrite, Rewritten};
}

#[cfg(feature = "generate")]
pub use build::build;
#[cfg(feature = "generate")]
pub use load::{Compiled, Dialect, Grammar, GrammarError, LrMethod, load, load_str};
#[cfg(feature = "derive")]
pub use muskox_derive::Lexer;
pub use muskox_runtime::api::LayoutFilter;
pub use muskox_runtime::api::yacc::Outcome;
pub use muskox_runtime::api::{Checkpoint, Include, Lexer, Match};
pub use muskox_runtime::api::{Hooks, NamedHooks, UnknownHook};
pub use muskox_runtime::api::{Parsed, Parser, Scopes, StartId};
#[cfg(feature = "json")]
pub use muskox_runtime::diagnostic::JsonSink;
#[cfg(feature = "render")]
pub use muskox_runtime::diagnostic::TerminalSink;
pub use muskox_runtime::diagnostic::{
    Counts, Diagnostic, Edit, Label, Severity, Sink, did_you_mean,
};
pub use muskox_runtime::edits::Edits;
#[doc(hidden)]
pub use muskox_runtime::language::Engine;
pub use muskox_runtime::language::Language;
pub use muskox_runtime::source::{
    Files, LineColumn, Lines, Location, Provider, Source, SourceId, Sources, Span, Text, Unit,
};
pub use muskox_runtime::tables::{HookId, LoadError, ModeId, NodeKind, TokenKind};
pub use muskox_runtime::tokens::{Lexeme, Tokens};
pub use muskox_runtime::tree::{
    Children, Comment, Element, Event, Node, NodeId, Placement, Token, Tree, Walk,
};
pub use typed::{
    Flow, Items, Kind, TypedLexer, TypedNode, TypedNodeId, TypedParser, TypedToken, TypedTree,
};
