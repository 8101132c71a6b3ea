//! A language server for your language.
//!
//! With only a grammar it gives errors, quick fixes, colours, completion, folds and an outline. Each
//! method of [`Server`] adds what only you can know.
//!
//! ```no_run
//! # let json = muskox::Language::from_bytes(&[]).unwrap();
//! muskox::lsp::Server::new("json", &json)
//!     .hover(|file, offset| Some(file.node_at(offset).name().to_owned()))
//!     .run();
//! ```
//!
//! [`classes`] and [`completions`] need only a tree, so a REPL or a web page can use them too.

mod features;
mod handlers;
mod project;
mod protocol;
mod requests;
mod server;
mod session;

pub use features::{Completion, classes, completions};
pub use muskox_runtime::editor::Class;
pub use project::File;
pub use server::Server;
