//! What users call: lexers and parsers with their settings, hooks, and what derived lexers and
//! yacc's actions run on.

mod checkpoint;
pub mod derive;
mod hooks;
mod lexer;
mod parser;
mod replay;
mod scopes;
pub mod yacc;

pub use checkpoint::Checkpoint;
pub use hooks::{Hooks, NamedHooks, UnknownHook};
pub use lexer::Lexer;
pub use parser::{Parser, StartId};
pub use replay::Replayed;
pub use scopes::Scopes;

pub use crate::layout::LayoutFilter;
pub use crate::lexer::{Include, Match};
pub use crate::lr::Ties;
pub use crate::parser::Parsed;
