//! The checks that every reader shares: mistakes in names, and parts that nothing uses.

mod curb;
mod names;
mod unused;

pub(crate) use curb::{ERROR_LIMIT, curb};
pub use names::{closest, duplicate, undefined};
pub use unused::{unused_modes, unused_tokens};
