//! The generator: from a grammar to tables and Rust.
//!
//! This crate is an implementation detail. The `muskox` crate is the public API.

#![forbid(unsafe_code)]

pub mod check;
mod code;
pub mod compile;
pub mod convert;
mod desugar;
mod dfa;
pub mod dialect;
pub mod grammar;
pub mod lex;
pub mod lr;
pub mod mox;
pub mod outline;
pub mod output;
pub mod pattern;
pub mod rust;
pub mod saved;
pub mod schema;
pub mod syntax;
pub mod yacc;
