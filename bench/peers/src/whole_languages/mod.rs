//! Other parsers of whole languages, behind one trait.

pub mod go;
pub mod oxc;
mod parser;
pub mod python;
pub mod rust;
pub mod toml;
pub mod tree_sitter;

pub use parser::{File, Parser, Work, time_each};
