//! Runs the LR automaton. Nothing here knows of text, trees or hooks.
//!
//! The [`fast`] loop runs on its own [`table`]. Everything else takes the one slow [`step`], on the
//! parser's own stack or on [`stacks`] that share it. Where a token has several [`terminals`], the
//! [`fork`] engine follows every reading until the text decides.

mod entry;
mod fast;
pub(crate) mod fork;
mod history;
mod key;
mod moves;
mod stacks;
mod step;
mod table;
mod terminals;

pub use entry::LONGEST_REDUCTION;
pub(crate) use entry::{Entry, only_reduction};
pub(crate) use fast::{Machine, Semantics};
pub use history::Ties;
pub(crate) use key::{Key, PENDING, chosen};
pub(crate) use moves::{Cursor, Move};
pub(crate) use stacks::{StackId, StackMemory, Stacks, Taken};
pub(crate) use step::{Stack, Stepped, step, take};
pub(crate) use table::{Entries, ParseTable};
pub(crate) use terminals::{Gap, Terminal};
