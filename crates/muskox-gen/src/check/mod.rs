//! The checks that every reader shares: mistakes in names, rules too large, and unused parts.

mod names;
mod size;
mod unused;

pub use names::{closest, duplicate, undefined};
pub(crate) use size::oversized_rule;
pub use unused::{unused_modes, unused_tokens};
