//! Matches text against the lexer's DFA. Nothing here has an effect: commands and hooks are the
//! lexer's.
//!
//! The [`lanes`] match a block at a time. The plain [`walk`] matches one token, and defines what
//! the lanes must give.

mod closer;
mod dense;
mod exits;
mod extent;
pub(crate) mod lanes;
mod vector;
pub(crate) mod walk;

pub(crate) use dense::Dfa;
