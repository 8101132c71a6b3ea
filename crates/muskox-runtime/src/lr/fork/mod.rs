//! The fork engine: follows every reading of the tokens ahead, on stacks that share their nodes.
//!
//! It is a generalised LR parser (Tomita, 1985) that builds nothing. The parser asks it which
//! moves to make at a soft keyword, a split, a contextual token or an implied one, and recovery
//! asks it how far a repair gets.
//!
//! The [`readings`] go through the text together, each with its own cursor, and those that shift
//! into one state at one place [`join`] in one node from then on. The [`graph`] gives one terminal to such
//! nodes. There is no cap on readings: time is linear where few are alive, and otherwise cubic, but for
//! joined readings that take different tokens. Those are parted again, one by one.
//!
//! The parser first tries a [`race`], which gives the same answer sooner, or none.

mod ahead;
mod graph;
mod join;
mod race;
mod readings;

pub(crate) use ahead::TokensAhead;
pub(crate) use race::Race;
pub(crate) use readings::{Fork, ForkMemory, Progress, Reading};
