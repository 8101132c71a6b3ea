//! The generator: from a grammar to tables and Rust.
//!
//! This crate is an implementation detail. The `muskox` crate is the public API. Begin with
//! [`pipeline`], which runs the stages in order. Imports run one way, between folders and between
//! the files of a folder.

#![forbid(unsafe_code)]

pub mod check;
pub mod emit;
pub mod highlight;
mod lexer;
pub mod model;
pub mod outline;
pub mod output;
pub mod parser;
pub mod pipeline;
pub mod read;
mod revise;
pub mod saved;
mod store;
