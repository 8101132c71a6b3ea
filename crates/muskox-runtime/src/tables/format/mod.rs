//! Stores the model as bytes or as JSON, and chooses the format. Every format stays readable.
//!
//! | To store | Add |
//! |---|---|
//! | a new field | a section, in `v2.rs` |
//! | a new variant or a new type | its tag or its fields, in `values.rs` |
//!
//! Until then the sample in `tests.rs`, which names every field, does not compile or round-trip.

mod bytes;
mod macros;
mod sections;
#[cfg(all(test, feature = "json"))]
mod tests;
mod v1;
mod v2;
mod values;

use bytes::{Reader, Stored, undecodable};

use super::error::LoadError;
use super::model::Tables;

/// The number of the latest format.
pub const FORMAT: u32 = v2::NUMBER;

/// Whether this release knows the format and the sections of `bytes`. They may still be damaged.
pub const fn is_known_format(bytes: &[u8]) -> bool {
    let [format, rest @ ..] = bytes else { return false };
    match *format as u32 {
        v1::NUMBER => true,
        v2::NUMBER => sections::are_known(rest, v2::IDS),
        _ => false,
    }
}

impl Tables {
    /// The form that generated code embeds, in the latest format.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        v2::NUMBER.write(&mut bytes);
        v2::write_bytes(self, &mut bytes);
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in any release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Tables, LoadError> {
        let mut reader = Reader::new(bytes);
        match u32::read(&mut reader).ok_or_else(undecodable)? {
            v1::NUMBER => v1::read_bytes(reader),
            v2::NUMBER => v2::read_bytes(reader),
            format => Err(LoadError::UnknownFormat(format)),
        }
    }

    /// The form that `muskox export --format tables` writes, on one line. Programs in other
    /// languages read it, so it has the oldest format that loses nothing.
    #[cfg(feature = "json")]
    pub fn to_json(&self) -> String {
        let json = if v1::holds(self) { v1::write_json(self) } else { v2::write_json(self) };
        json.expect("the tables are plain data")
    }

    /// Reads what [`to_json`](Self::to_json) wrote, in any release.
    #[cfg(feature = "json")]
    pub fn from_json(json: &str) -> Result<Tables, LoadError> {
        #[derive(serde::Deserialize)]
        struct Header {
            format: u32,
        }

        let json = json.strip_prefix('\u{FEFF}').unwrap_or(json);
        let header: Header = super::error::parse_json(json)?;
        match header.format {
            v1::NUMBER => v1::read_json(json),
            v2::NUMBER => v2::read_json(json),
            format => Err(LoadError::UnknownFormat(format)),
        }
    }
}
