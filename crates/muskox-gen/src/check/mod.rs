//! The checks that every reader shares: mistakes in names, parts that nothing uses, rules that are
//! too large, and how many messages are enough.

mod cap;
mod names;
mod size;
mod stranded;
mod unused;

pub(crate) use cap::{ERROR_LIMIT, cap_messages};
pub use names::{closest, duplicate, undefined};
pub(crate) use size::oversized_rule;
pub(crate) use stranded::stranded_literals;
pub(crate) use unused::{unused_modes, unused_tokens};
