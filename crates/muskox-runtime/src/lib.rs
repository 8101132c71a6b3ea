//! What ships in a user's program: the engines that run Muskox's tables.
//!
//! This crate is an implementation detail. The `muskox` crate is the public API.

mod debug;
mod id;

pub mod actions;
pub mod derived;
pub mod diagnostic;
pub mod hooks;
pub mod language;
pub mod layout;
pub mod lexer;
mod memory;
pub mod parser;
pub mod source;
pub mod tables;
pub mod tokens;
pub mod tree;
