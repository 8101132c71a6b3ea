//! What ships in a user's program: the engines that run Muskox's tables.
//!
//! This crate is an implementation detail. The `muskox` crate is the public API.
//!
//! The modules stand here in layers, and each imports only from those above it.

mod debug;
mod hash;
mod id;
mod memory;
mod shared_stack;

// Plain data.
pub mod source;

pub mod diagnostic;

pub mod tables;

pub mod doubt;
pub mod editor;
pub mod tokens;

// The engines, each of which takes its own tables.
mod dfa;
mod forms;
mod layout;
mod lr;
mod schema;

// The engines' tables together.
pub mod language;

// What runs on a language.
mod lexer;
pub mod tree;

mod parser;

pub mod api;

// Tools on a tree.
pub mod edits;

pub mod search;
