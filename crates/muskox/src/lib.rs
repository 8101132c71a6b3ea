//! A lexer and LR(1) parser generator. One grammar gives a fast lexer, a parser that always returns
//! a tree, and typed, lossless nodes.
//!
//! | To | Start at |
//! |---|---|
//! | generate Rust from a grammar | [`build()`], [`include_grammar!`] |
//! | load a grammar while the program runs | [`load()`], [`Language`] |
//! | derive a lexer for an enum | [`mod@derive`] |
//! | define a lexer while the program runs | [`builder`] |
//! | read a tree | [`Tree`], [`Node`], [`Token`] |
//! | find, edit and rewrite code | [`search`], [`Edits`] |
//! | show a message | [`Diagnostic`] |
//! | serve an editor | [`lsp`] |
//! | test a grammar with its hooks | [`testing`] |
//!
//! The manual is in the repository's `docs` folder.
//!
//! # Features
//!
//! Generated code needs none of them, and only `render` is on by default.
//!
//! | Feature | Adds |
//! |---|---|
//! | `render` | Messages with their source lines: [`Diagnostic::render`] and [`TerminalSink`]. |
//! | `json` | Messages and tables as JSON: [`JsonSink`] and [`Language::to_json`]. |
//! | `generate` | The generator: [`build()`], [`load()`], [`Grammar`] and [`builder`]. It turns on `render`. |
//! | `derive` | [`#[derive(Lexer)]`](mod@derive). |
//! | `lsp` | [A language server](lsp) that you can add to. |
//! | `testing` | [Folder tests](testing) that run your hooks. It turns on `render`. |

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
// The tables above link to what only a feature adds.
#![cfg_attr(
    not(all(
        feature = "derive",
        feature = "generate",
        feature = "json",
        feature = "lsp",
        feature = "testing"
    )),
    allow(rustdoc::broken_intra_doc_links)
)]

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
