//! Text, places in it, and the map of all the texts that one run reads.

mod files;
mod lines;
mod map;
mod span;
mod text;

pub use files::{Files, Provider, has_extension};
pub use lines::{LineColumn, Lines, Unit};
pub use map::{Source, Sources};
pub use span::{Location, SourceId, Span};
pub use text::Text;

pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// The length of the byte-order mark that `bytes` begin with, or 0.
pub fn mark_length(bytes: &[u8]) -> usize {
    if bytes.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 }
}
