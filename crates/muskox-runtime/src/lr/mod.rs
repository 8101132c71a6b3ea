//! Runs the LR automaton. Nothing here knows of text, trees or hooks.
//!
//! The [`fast`] loop runs the dense [`table`]. Everything else takes the one slow [`step`], on the
//! parser's own stack or on [`stacks`] that share it. Where a token has several [`terminals`], the
//! [`fork`] engine follows every reading until the text decides.

mod fast;
pub(crate) mod fork;
mod history;
mod moves;
mod stacks;
mod step;
mod table;
mod terminals;

pub(crate) use fast::{Machine, Semantics};
pub use history::Ties;
pub(crate) use moves::{Cursor, Move};
pub(crate) use stacks::{StackId, StackMemory, Stacks, Taken};
pub(crate) use step::{Stack, Stepped, step, take};
pub use table::LONGEST_REDUCTION;
pub(crate) use table::{ParseTable, only_reduction};
pub(crate) use terminals::{Gap, Terminal};
