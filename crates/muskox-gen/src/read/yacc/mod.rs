//! Reads yacc files: those of POSIX yacc, bison and GPPG.
//!
//! A file becomes a [`YaccFile`], which keeps the code, type tags and comments that the grammar
//! model has no place for, and that lowers to a [`Grammar`](crate::model::Grammar).

mod declarations;
mod file;
mod lower;
mod reader;
mod rules;
mod scan;

pub(crate) use file::{Class, Production, Use};
pub use file::{Spelling, Symbol, SymbolId, YaccFile};
pub use lower::{Lowered, Meaning};
pub(crate) use lower::{derive_sentences, lower, token_info};
pub(crate) use reader::read;
