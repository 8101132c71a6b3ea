//! One parse, from tokens to a tree.
//!
//! The [`buffer`] holds the tokens. A [`parse`] runs the fast loop over them with semantics that
//! [`build`] the tree, and takes the slow steps between. After an error, [`recovery`] edits the
//! buffer until the parse can go on.

mod buffer;
mod build;
mod choose;
mod finish;
mod parse;
mod parsed;
mod queue;
pub(crate) mod recovery;
mod room;
mod undo;

pub(crate) use buffer::{Buffer, OwnTokens, TokenSource};
pub(crate) use parse::{END_SHIFT_LIMIT, Parse};
pub use parsed::Parsed;
pub(crate) use parsed::RuleHooks;
